package testkit

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// Summary is a run in a line: why it stopped, then each call's status, with the rule behind one that waits or was denied.
// An example is "approval: executed waiting/R6".
func Summary(run *fold.Run) string {
	words := []string{cmp.Or(string(run.Stop.Reason), string(event.StateRunning)) + ":"}
	for _, own := range run.Calls {
		call := own.Shared()
		word := string(call.Status)
		if call.Decision != nil && (call.Status == event.Waiting || call.Status == event.Denied) {
			word += "/" + call.Decision.Rule
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// Expect stops the test unless the run has that Summary.
func Expect(t testing.TB, run *fold.Run, want string) {
	t.Helper()
	if got := Summary(run); got != want {
		t.Fatalf("the run is %q, want %q", got, want)
	}
}

// Check stops the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Is stops the test unless err is that error.
func Is(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

// Equal fails the test unless the two are equal.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Contains fails the test unless the text holds each part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %q", part, text)
		}
	}
}
