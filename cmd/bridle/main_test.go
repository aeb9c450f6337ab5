package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on the PATH as bridle.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"bridle": main}) }

func TestTranscripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "keep": keep, "line": line, "return-ends": returnEnds},
	})
}

// exits CODE COMMAND... is exec, for a command that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// keep NAME PREFIX sets a variable to the first id with that prefix in the last command's output.
func keep(ts *testscript.TestScript, _ bool, args []string) {
	id := firstID(args[1], ts.ReadFile("stdout")+ts.ReadFile("stderr"))
	if id == "" {
		ts.Fatalf("the output has no id that begins with %s", args[1])
	}
	ts.Setenv(args[0], id)
}

// line NAME sets a variable to the one line that the last command printed.
func line(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

func firstID(prefix, text string) string {
	return regexp.MustCompile(prefix + `_[a-z0-9]{12}(_\d+)?\b`).FindString(text)
}

// return-ends FILE ends the file's lines with \r\n and \r by turns, and gives it a byte order mark.
func returnEnds(ts *testscript.TestScript, _ bool, args []string) {
	var text strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(ts.ReadFile(args[0])), "\n") {
		text.WriteString(line + []string{"\r\n", "\r"}[i%2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte("\ufeff"+text.String()), 0o644))
}
