// Package tooltest is what the tests of every tool kind share.
package tooltest

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

// MaxBytes is the limit on the output of the calls made here.
const MaxBytes = 1000

// Env has the variables in pairs, which is a name, its value, and so on.
func Env(pairs ...string) *secret.Env {
	return secret.NewEnv(func(name string) (string, bool) {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == name {
				return pairs[i+1], true
			}
		}
		return "", false
	})
}

// Read is a call of a read tool with these JSON arguments.
func Read(args string) tool.Call {
	call := tool.Call{Args: exact.MustParse(args), Scope: expr.NewScope(time.Time{}), MaxBytes: MaxBytes}
	call.Scope.Set("args", call.Args)
	return call
}

// Write is a call of a write tool with these JSON arguments.
func Write(args string) tool.Call {
	call := Read(args)
	call.Write = true
	return call
}

// Outcome makes the call, and gives the result's JSON or the error's text, after a word for its mark, such as "cut: ".
// An error with no mark is "unclear: ".
func Outcome(ctx context.Context, subject tool.Tool, call tool.Call) string {
	result, err := subject.Call(ctx, call)
	switch {
	case tool.IsNotFound(err):
		return "not found: " + err.Error()
	case tool.IsTemporary(err):
		return "temporary: " + err.Error()
	case tool.IsReported(err):
		return "reported: " + err.Error()
	case tool.IsHarmless(err):
		return "harmless: " + err.Error()
	case err != nil:
		return "unclear: " + err.Error()
	case result.Complaint != "":
		return "complaint: " + result.Value.String()
	case result.Accepted:
		return "accepted: " + result.Value.String()
	case result.Cut:
		return "cut: " + result.Value.String()
	}
	return result.Value.String()
}

// Want makes the call, and checks its Outcome with Match.
func Want(t *testing.T, subject tool.Tool, call tool.Call, want string) {
	t.Helper()
	Match(t, Outcome(t.Context(), subject, call), want)
}

// Match fails the test unless got is want. For "head...words", got must begin with head and hold words later on.
func Match(t *testing.T, got, want string) {
	t.Helper()
	head, tail, open := strings.Cut(want, "...")
	if rest, begins := strings.CutPrefix(got, head); got != want && (!open || !begins || !strings.Contains(rest, tail)) {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

// Refused fails the test unless err holds these words.
func Refused(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

// Must fails the test at once if err is set.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
