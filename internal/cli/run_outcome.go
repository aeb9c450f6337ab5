package cli

import (
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// report prints how a run stands: its answer on standard output, and what can be done next on standard error.
func (a *app) report(run *fold.Run, now time.Time) error {
	report := view.Unmasked.Run(run, now)
	if a.json {
		return printJSON(a.out, report)
	}
	if !a.draft.settle(report.Answer) {
		a.log.linef("")
		a.out.quote("", report.Answer)
	}
	if report.Reason == event.ReasonHandedOff {
		a.log.linef("%s", a.log.paint(faint, "People have this conversation. They reply in the console of `bridle serve`."))
	}
	printSources(a.out, "", report.Sources)
	if report.Audit.Flagged {
		a.log.linef("%s", a.log.paint(yellow, "The audit withheld the model's own answer. To read it: "+a.command("show", run.ID)))
	}
	if run.Stop.Instead == "" {
		for _, action := range view.MaskOf(run.Conversation).Actions(run) {
			if !strings.Contains(run.Stop.Opening, action) {
				a.log.linef("%s %s", a.log.paint(faint, "•"), texts.SafeLine(action))
			}
		}
	}
	if !run.Usage.Cost.IsZero() {
		a.log.linef("%s", a.log.paint(faint, view.Spent(run.Usage)))
	}
	if report.State != event.StateDone {
		a.out.linef("%s", strings.TrimSpace(paintState(a.out, report.State, report.Reason)+" "+texts.SafeLine(report.Detail)))
	}
	for _, command := range a.nextSteps(report, run.Door) {
		a.log.linef("  %s", command)
	}
	return nil
}

func paintState(s *printer, state event.State, reason event.Reason) string {
	text, shade := string(state), yellow
	if reason != "" && string(reason) != text {
		text += " (" + string(reason) + ")"
	}
	switch state {
	case event.StateDone:
		shade = green
	case event.StateFailed, event.StateCancelled:
		shade = red
	default:
	}
	return s.paint(shade, text+".")
}

// nextSteps lists the commands that would move a run on.
func (a *app) nextSteps(run view.Run, door string) []string {
	if run.Reason == event.ReasonRestored {
		return []string{a.command("release", run.ID), a.command("cancel", run.ID)}
	}
	var commands []string
	for _, approval := range run.Approvals {
		which := []string{approval.ID}
		if approval.Who == event.WhoUser {
			which = append(which, "--as", approval.Principal)
		}
		commands = append(commands, a.command(append([]string{"approve"}, which...)...), a.command(append([]string{"reject"}, which...)...))
	}
	for _, call := range run.Calls {
		if call.Status == event.InDoubt {
			commands = append(commands, a.command("resolve", call.ID, "--happened"), a.command("resolve", call.ID, "--not-happened"))
		}
	}
	switch {
	case len(commands) > 0, run.Reason.IsFinal(), run.State == event.StateRunning, door != runtime.CommandLine:
	case run.Reason == event.ReasonStepLimit:
		commands = append(commands, a.command("resume", run.ID, "--max-steps", strconv.Itoa(2*run.Steps)))
	default:
		commands = append(commands, a.command("resume", run.ID))
	}
	return commands
}

// command is a line that the user can paste, which names the store if it has to.
func (a *app) command(words ...string) string {
	if fromEnv := os.Getenv("BRIDLE_STORE"); a.storePath != fromEnv && (a.storePath != defaultStore || fromEnv != "") {
		words = append(words, "--store", store.Name(a.storePath))
	}
	for i, word := range words {
		words[i] = shellWord(word)
	}
	return "bridle " + strings.Join(words, " ")
}

var plainWord = pattern.New(`^[\w./:=-]+$`)

func shellWord(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(texts.SafeLine(word), "'", `'\''`) + "'"
}
