//go:build unix

package command_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/command"
)

func toolOf(t *testing.T, spec tool.Command) tool.Tool {
	t.Helper()
	subject, err := command.New(spec, tooltest.Env("KEY", "sk-secret"))
	tooltest.Must(t, err)
	return subject
}

func script(t *testing.T, dir, text string) tool.Tool {
	t.Helper()
	env := map[string]string{"PATH": os.Getenv("PATH")}
	return toolOf(t, tool.Command{Argv: []string{"sh", "-c", text}, Dir: dir, Env: env, Harmless: []int{3}})
}

func TestOutcomes(t *testing.T) {
	const args = `{"id":9007199254740993123,"x":"$(exit 1) ${KEY}"}`
	for text, want := range map[string]string{
		"cat":                       args,
		"echo paid":                 `"paid"`,
		`printf '\357\273\277[]'`:   `[]`,
		`echo '{"ok": false}'`:      `complaint: {"ok":false}`,
		"true":                      "null",
		"echo no funds >&2; exit 3": "harmless: the program failed (exit status 3): no funds",
		`echo "in $PWD/pay.py: ${KEY}" >&2; exit 1`: "unclear: the program failed (exit status 1): in pay.py: ${KEY}",
		"kill -9 $$":                       "unclear: the program failed (signal: killed)",
		"yes | head -n 100000 >&2; echo 1": "1",
	} {
		tooltest.Want(t, script(t, t.TempDir(), text), tooltest.Write(args), want)
	}
}

func TestOutputThatIsNotTextIsNoFact(t *testing.T) {
	subject := script(t, t.TempDir(), `printf 'caf\351'`)
	tooltest.Want(t, subject, tooltest.Read(`{}`), "harmless: the answer is not text...")
	tooltest.Want(t, subject, tooltest.Write(`{}`), `"[The answer is not text...`)
}

func TestTheProgramGetsOnlyWhatIsListed(t *testing.T) {
	call := tooltest.Write(`{}`)
	tooltest.Want(t, toolOf(t, tool.Command{Argv: []string{"env"}}), call, "null")
	tooltest.Want(t, toolOf(t, tool.Command{Argv: []string{"echo", "${KEY};", "$HOME", "*"}}), call, `"sk-secret; $HOME *"`)
	call.IdempotencyKey = "k1"
	tooltest.Want(t, toolOf(t, tool.Command{Argv: []string{"env"}, Env: map[string]string{"A": "${KEY}"}}), call,
		`"A=sk-secret\nBRIDLE_IDEMPOTENCY_KEY=k1"`)
}

func TestStarting(t *testing.T) {
	dir := t.TempDir()
	tooltest.Must(t, os.WriteFile(filepath.Join(dir, "pay"), []byte("#!/bin/sh\necho 1"), 0o700))
	tooltest.Must(t, os.WriteFile(filepath.Join(dir, "data"), nil, 0o600))
	const unstarted = "harmless: the program could not be started: "
	for name, want := range map[string]string{
		"./pay": "1", "./data": unstarted + "permission denied", "./gone": unstarted + "no such file or directory",
		"bridle-no-such-program": unstarted + "executable file not found...",
	} {
		tooltest.Want(t, toolOf(t, tool.Command{Argv: []string{name}, Dir: dir}), tooltest.Write(`{}`), want)
	}
}

func TestTooMuchOutputStopsAReadButNotAWrite(t *testing.T) {
	dir := t.TempDir()
	tooltest.Want(t, script(t, dir, "yes"), tooltest.Read(`{}`), `cut: "y\ny...`)
	tooltest.Want(t, script(t, dir, "yes | head -n 1000000; echo 1 > finished"), tooltest.Write(`{}`), `cut: "y\ny...`)
	tooltest.Want(t, script(t, dir, "cat finished"), tooltest.Read(`{}`), "1")
}

func TestInputThatIsNeverReadDoesNotBlock(t *testing.T) {
	tooltest.Want(t, script(t, "", "echo 1"), tooltest.Write(`["`+strings.Repeat("x", 1<<20)+`"]`), "1")
}

// The pipe opens once the grandchild is running, and ends once it is dead.
func TestAnEndedContextKillsTheWholeGroup(t *testing.T) {
	dir := t.TempDir()
	tooltest.Must(t, syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	subject, outcome := script(t, dir, "sleep 1000 > alive & wait"), make(chan string)
	go func() { outcome <- tooltest.Outcome(ctx, subject, tooltest.Write(`{}`)) }()
	alive, err := os.Open(filepath.Join(dir, "alive"))
	cancel()
	tooltest.Must(t, err)
	defer alive.Close()
	tooltest.Match(t, <-outcome, "unclear: the call was cancelled, and the program was stopped")
	_, err = io.ReadAll(alive)
	tooltest.Must(t, err)
	tooltest.Match(t, tooltest.Outcome(ctx, subject, tooltest.Write(`{}`)), "harmless: the program could not be started...")
}

func TestAGrandchildOutlivesTheCallInAGroupOfItsOwn(t *testing.T) {
	pid, err := strconv.Atoi(tooltest.Outcome(t.Context(), script(t, "", "sleep 1000 & echo $!"), tooltest.Write(`{}`)))
	tooltest.Must(t, err)
	if group, err := syscall.Getpgid(pid); err != nil || group == syscall.Getpgrp() {
		t.Errorf("its group is %d, %v, and ours is %d", group, err, syscall.Getpgrp())
	}
	tooltest.Must(t, syscall.Kill(pid, syscall.SIGKILL))
}

func TestNewRefuses(t *testing.T) {
	for want, spec := range map[string]tool.Command{
		"names no program":  {},
		"NO_PROGRAM":        {Argv: []string{"${NO_PROGRAM}"}},
		"NO_VALUE":          {Argv: []string{"env"}, Env: map[string]string{"A": "${NO_VALUE}"}},
		"a variable's name": {Argv: []string{"env"}, Env: map[string]string{"A=B": ""}},
		"harmless_exits":    {Argv: []string{"env"}, Harmless: []int{-1}},
	} {
		_, err := command.New(spec, tooltest.Env())
		tooltest.Refused(t, err, want)
	}
}
