package gate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const callersTools = `
version: 1
name: shop
tools:
  look: {tier: read, trusted: true, function: f}
  find: {tier: read, trusted: true, caller: true, identifies: result.id, parameters: {type: object, properties: {email: {type: string}}}}
  pay: {tier: write, trusted: true, caller: true, rules: [{id: any, then: allow}], confirm: {tool: look, when: result.paid}}
`

func permitted(t *testing.T, w *World, tool, args, message string) (*journal.Journal, *fold.Call) {
	turn := Turn("", message)
	turn.Call, turn.Proposer = new(Call(tool, args)), "app"
	call, err := w.Loop.ProposeCall(t.Context(), w.Store, turn)
	Check(t, err)
	Expect(t, call.Run, "caller: running")
	return &journal.Journal{Store: w.Store, Conversation: call.Run.Conversation}, call
}

func TestOurOwnModelIsNotOfferedACallersToolAndCannotCallIt(t *testing.T) {
	w := New(t, callersTools)
	Equal(t, len(w.Loop.Gate.Offered()), 1)
	Expect(t, w.Propose("ann", Call("pay", "{}"), Call("find", "{}")), "answered: denied/caller denied/caller")
}

func TestACallersReadIdentifiesByWhatTheUserTyped(t *testing.T) {
	w := New(t, callersTools)
	for message, want := range map[string]string{"I am ann@example.com": "C1", "Hello": ""} {
		j, call := permitted(t, w, "find", `{"email":"ann@example.com"}`, message)
		Check(t, gate.RecordReport(t.Context(), j, call, gate.Report{By: "app", Result: exact.MustParse(`{"id":"C1"}`)}, w.Agent, secret.NewEnv(nil)))
		Equal(t, j.Principal.ID, want)
	}
}

func TestConfirmSettlesAPermitThatWasNeverReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := New(t, callersTools)
		w.Backend.Returns("look", `{"paid":true}`)
		_, write := permitted(t, w, "pay", "{}", "")
		_, read := permitted(t, w, "find", "{}", "")
		time.Sleep(29 * time.Second)
		Expect(t, w.Must(w.Resume(t.Context(), write.Run.ID, 0)), "caller: running")
		Expect(t, w.Must(w.Resume(t.Context(), read.Run.ID, 0)), "caller: running")
		time.Sleep(time.Second)
		Expect(t, w.Must(w.Resume(t.Context(), write.Run.ID, 0)), "answered: executed")
		Expect(t, w.Must(w.Resume(t.Context(), read.Run.ID, 0)), "answered: tool_error")
	})
}

func TestARestoreKeepsAPermitReportable(t *testing.T) {
	w := New(t, callersTools)
	j, call := permitted(t, w, "pay", "{}", "")
	_, err := w.Store.DeclareRestored(event.Person{By: "dana"})
	Check(t, err)
	Check(t, gate.RecordReport(t.Context(), j, call, gate.Report{By: "app", Result: exact.NullValue()}, w.Agent, secret.NewEnv(nil)))
	Expect(t, call.Run, "restored: executed")
	Check(t, loop.Release(j, call.Run, event.Person{By: "dana"}))
	Expect(t, w.Must(w.Resume(t.Context(), call.Run.ID, 0)), "answered: executed")
}

func TestAFactCannotComeFromTheCaller(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.yaml")
	for _, use := range []string{"facts: {x: {tool: find}}", "confirm: {tool: find, when: result.paid}"} {
		Check(t, os.WriteFile(path, []byte(callersTools+"  other: {tier: write, caller: true, "+use+"}\n"), 0o600))
		_, err := agent.Load(path, agent.Options{AnyFunction: true})
		Contains(t, fmt.Sprint(err), "find is run by the caller, so it cannot give a fact")
	}
}

func TestACallersToolCannotBeIdempotent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.yaml")
	Check(t, os.WriteFile(path, []byte(callersTools+"  other: {tier: write, caller: true, idempotent: true}\n"), 0o600))
	_, err := agent.Load(path, agent.Options{AnyFunction: true})
	Contains(t, fmt.Sprint(err), "a permit is given once")
}
