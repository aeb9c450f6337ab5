package main

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"text/template"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

//go:embed agent.yaml.tmpl
var agentSource string

var agentTemplate = template.Must(template.New("agent").Parse(agentSource))

// arena is what the contestants of one command share.
type arena struct {
	*mock
	cache string
	// scratch is in the cache because the temporary folder may be in memory, where a sync costs nothing.
	scratch string
}

func newArena(cache string) (*arena, error) {
	cache, err := filepath.Abs(cache)
	if err != nil {
		return nil, err
	}
	a := &arena{cache: cache, scratch: filepath.Join(cache, "scratch-"+rand.Text())}
	if err := os.MkdirAll(a.scratch, 0o755); err != nil {
		return nil, err
	}
	a.mock = newMock()
	return a, nil
}

func (a *arena) close() {
	a.Close()
	os.RemoveAll(a.scratch)
}

// newFolder names a place for a store. It is made by whatever first starts there.
func (a *arena) newFolder() string { return filepath.Join(a.scratch, rand.Text()) }

// toolKind is how bridle's agent runs its tool.
type toolKind string

const (
	goFunction     toolKind = "function"
	requestToMock  toolKind = "http"
	callerFunction toolKind = "caller"
)

// agentFile writes bridle's agent.
func (a *arena) agentFile(tool protocol.Tool, kind toolKind) (string, error) {
	var text bytes.Buffer
	if err := agentTemplate.Execute(&text, struct {
		Instructions, Description, URL string
		Tool                           protocol.Tool
		MaxSteps                       int
		Kind                           toolKind
	}{protocol.Instructions, protocol.Description, a.URL, tool, protocol.MaxSteps, kind}); err != nil {
		return "", err
	}
	path := filepath.Join(a.scratch, rand.Text()+".yaml")
	return path, os.WriteFile(path, text.Bytes(), 0o600)
}

// enter starts a contestant and waits until it is ready. The binary takes no commands: it does one run and ends.
func (a *arena) enter(c contestant, folder string, tool protocol.Tool, env ...string) (*process, error) {
	kind := goFunction
	if c.name == binary.name {
		kind = requestToMock
	}
	agent, err := a.agentFile(tool, kind)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	if c.name == binary.name {
		return start(folder, slices.Concat(c.command, []string{"run", agent, protocol.Message, "--store", "ledger.db"}))
	}
	p, err := start(folder, slices.Concat(c.command, []string{a.URL, folder, string(tool), c.option}), append(env, "BENCH_AGENT="+agent)...)
	if err != nil {
		return nil, err
	}
	if line, _ := p.output.ReadString('\n'); line != protocol.Ready+"\n" {
		p.kill()
		return nil, fmt.Errorf("it did not start: %s%s", line, &p.log)
	}
	return p, nil
}

// work has a contestant do runs, and the mock vouch for them.
func (a *arena) work(p *process, tool protocol.Tool, steps, runs int) error {
	j := a.serve(&job{tool: tool, steps: steps})
	for range runs {
		reply, err := p.ask(protocol.Run, rand.Text(), "")
		if err != nil {
			return err
		}
		if reply != finalAnswer {
			return fmt.Errorf("the run ended with %q", reply)
		}
	}
	return j.prove(runs)
}
