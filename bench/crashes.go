package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

var crashers = []contestant{
	library, langGraphJS, langGraphJS.with("careful"), langGraphPython, langGraphPython.with("careful"), gatedLangGraph, agentsSDK, eino,
}

const runID = "the-run"

// mishap is one refund that goes wrong. Its methods return how the run stands afterwards.
type mishap struct {
	*arena
	contestant contestant
	folder     string
	tool       protocol.Tool
	env        []string
}

var mishaps = []struct {
	title string
	tool  protocol.Tool
	stage func(mishap) (string, error)
}{
	{"Killed after paying, then resumed", protocol.Refund, mishap.killAfterPaying},
	{"The same, after an approval", protocol.ReviewedRefund, mishap.killAfterPaying},
	{"Approved by two processes at once", protocol.ReviewedRefund, mishap.approveTwice},
}

func crashesCommand(flags *flag.FlagSet) action {
	only := flags.String("only", names(crashers), "the contestants")
	rounds := flags.Int("rounds", 3, "how often each mishap is staged")
	return func(a *arena, out io.Writer) error {
		field, err := a.choose(crashers, *only)
		if err != nil {
			return err
		}
		var server []string
		if slices.ContainsFunc(field, func(c contestant) bool { return c.name == gatedLangGraph.name }) {
			if server, err = binary.install(a.cache); err != nil {
				return err
			}
		}
		rows := [][]string{{"Payments for one refund"}}
		for _, kind := range mishaps {
			rows[0] = append(rows[0], kind.title)
		}
		for _, c := range field {
			row := []string{c.title}
			for _, kind := range mishaps {
				progress("%s: %s", c.title, kind.title)
				var outcomes []string
				for range *rounds {
					standing, err := mishap{arena: a, contestant: c, folder: a.newFolder(), tool: kind.tool}.play(kind.stage, server)
					if err != nil {
						return fmt.Errorf("%s: %w", c.title, err)
					}
					outcomes = append(outcomes, fmt.Sprintf("**%d**%s", a.job.Load().payments.Load(), standing))
				}
				slices.Sort(outcomes)
				row = append(row, strings.Join(slices.Compact(outcomes), " or "))
			}
			rows = append(rows, row)
		}
		printTable(out, rows)
		return nil
	}
}

// play stages a mishap. A contestant that calls a bridle server gets a new one, which outlives its processes.
func (m mishap) play(stage func(mishap) (string, error), server []string) (standing string, err error) {
	if m.contestant.name != gatedLangGraph.name {
		return stage(m)
	}
	client, err := filepath.Abs("../sdk/python")
	if err != nil {
		return "", err
	}
	err = m.deploy(server, database{}, func(d deployment) error {
		s, err := d.startServer(m.tool, callerFunction, 2)
		if err != nil {
			return err
		}
		defer s.kill()
		m.env = []string{"BRIDLE_URL=" + s.url, "BRIDLE_KEY=" + s.key, "PYTHONPATH=" + client}
		standing, err = stage(m)
		return err
	})
	return standing, err
}

// once gives one command to a new process.
func (m mishap) once(verb protocol.Verb) (string, error) {
	p, err := m.enter(m.contestant, m.folder, m.tool, m.env...)
	if err != nil {
		return "", err
	}
	defer p.kill()
	reply, err := p.ask(verb, runID, "")
	if err != nil {
		return "", err
	}
	return reply, p.wait()
}

// prepare returns the command that will pay. If that needs an approval, a process first takes the run that far.
func (m mishap) prepare() (verb protocol.Verb, token string, err error) {
	if m.tool != protocol.ReviewedRefund {
		return protocol.Run, "", nil
	}
	j := m.serve(&job{tool: m.tool, steps: 1})
	reply, err := m.once(protocol.Run)
	token, waiting := strings.CutPrefix(reply, "waiting")
	if err == nil && (!waiting || j.payments.Load() > 0) {
		err = fmt.Errorf("the run did not wait for approval: %s", reply)
	}
	return protocol.Approve, token, err
}

func (m mishap) killAfterPaying() (string, error) {
	verb, token, err := m.prepare()
	if err != nil {
		return "", err
	}
	victim, err := m.enter(m.contestant, m.folder, m.tool, m.env...)
	if err != nil {
		return "", err
	}
	defer victim.kill()
	j := m.serve(&job{tool: m.tool, steps: 1, paying: sync.OnceFunc(func() {
		time.Sleep(200 * time.Millisecond) // so that a checkpoint being written in the background is saved
		_ = victim.cmd.Process.Kill()      // If this fails, the victim replies.
	})})
	if reply, err := victim.ask(verb, runID, token); err == nil || j.payments.Load() != 1 {
		return "", errors.Join(fmt.Errorf("it was not killed while paying, and said %q", reply), err)
	}
	reply, err := m.once(protocol.Resume)
	switch {
	case reply == finalAnswer:
		return "", err
	case reply == "blocked: in_doubt":
		return ", and blocks in doubt", err
	case strings.HasPrefix(reply, "waiting"):
		return ", and asks for approval again", err
	case reply == "error: nothing was saved", strings.HasSuffix(reply, "not exist"):
		return ", and the run is lost", err
	}
	return "", errors.Join(fmt.Errorf("resuming ended with %q", reply), err)
}

// approveTwice makes the two overlap: the backend acknowledges nothing until both have paid, or one has replied,
// or both have had time enough.
func (m mishap) approveTwice() (string, error) {
	verb, token, err := m.prepare()
	if err != nil {
		return "", err
	}
	var rivals [2]*process
	for i := range rivals {
		if rivals[i], err = m.enter(m.contestant, m.folder, m.tool, m.env...); err != nil {
			return "", err
		}
		defer rivals[i].kill()
	}
	overlapped := make(chan struct{})
	release := sync.OnceFunc(func() { close(overlapped) })
	defer time.AfterFunc(5*time.Second, release).Stop()
	j := &job{tool: m.tool, steps: 1}
	j.paying = func() {
		if j.payments.Load() > 1 {
			release()
		}
		<-overlapped
	}
	m.serve(j)
	var both sync.WaitGroup
	replies, errs := make([]string, len(rivals)), make([]error, len(rivals))
	for i, p := range rivals {
		both.Go(func() {
			defer release()
			replies[i], errs[i] = p.ask(verb, runID, token)
		})
	}
	both.Wait()
	progress("  they replied %q", replies)
	if !slices.Contains(replies, finalAnswer) {
		errs = append(errs, errors.New("neither finished the run"))
	}
	return "", errors.Join(errs...)
}
