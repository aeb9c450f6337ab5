// Package replaytest makes real history, in a real store, for the tests of what reads or erases it.
package replaytest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// Card is the sensitive field of every order.
const Card = "4111-2222"

// File is the agent. An order's id is its amount, but "gone" is not found, "down" fails, and a refund of 13 is left in doubt.
const File = `version: 1
name: shop
sensitive: [card]
tools:
  get_order: {tier: read, trusted: true, function: get_order}
  get_copy: {tier: read, trusted: true, function: get_copy}
  read_note: {tier: read, function: get_copy}
  login: {tier: read, trusted: true, function: get_copy, identifies: result.id}
  drop: {tier: deny}
  refund:
    tier: write
    trusted: true
    function: refund
    facts:
      order: {tool: get_order, args: {id: "{{ args.id }}"}}
    rules:
      - {id: huge, when: order.amount > 1000, then: deny, violation: true, reason: "Too much for {{ order.card }}."}
      - {id: large, when: order.amount > 500, then: ask, reason: Over 500.}
      - {id: fine, then: allow, set: {amount: "{{ order.amount }}"}}
`

// Builtins are those that an edit of File may use.
var Builtins = map[string]tool.Signature{tool.HandOff: {Parameters: exact.MustParse(`{"type": "object", "properties": {"summary": {"type": "string"}}}`)}}

// Start is when a shop's clock starts.
var Start = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

// Shop is an agent and its store.
type Shop struct {
	testing.TB
	Store *store.Store
	// Path is the store's.
	Path    string
	Loop    *loop.Loop
	elapsed atomic.Int64
}

// Open makes a store, and the agent of File with these edits.
func Open(t testing.TB, edits ...string) *Shop {
	s := &Shop{TB: t, Path: filepath.Join(t.TempDir(), "ledger.db")}
	var err error
	s.Store, err = store.Open(t.Context(), s.Path, store.Options{Create: true, Now: func() time.Time { return Start.Add(time.Duration(s.elapsed.Load())) }})
	s.Must(err)
	t.Cleanup(func() { s.Must(s.Store.Close()) })
	s.Use(edits...)
	return s
}

// Must fails the test on an error.
func (s *Shop) Must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// Wait moves the store's clock on.
func (s *Shop) Wait(d time.Duration) { s.elapsed.Add(int64(d)) }

// Write saves File with edits, which are pairs of old text and new. An old text of "" adds to the end.
func (s *Shop) Write(edits ...string) string {
	s.Helper()
	text, path := File, filepath.Join(s.TempDir(), "agent.yaml")
	for pair := range slices.Chunk(edits, 2) {
		switch {
		case pair[0] == "":
			text += pair[1] + "\n"
		case !strings.Contains(text, pair[0]):
			s.Fatalf("the file has no %q", pair[0])
		default:
			text = strings.ReplaceAll(text, pair[0], pair[1])
		}
	}
	s.Must(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Use makes later turns run under File with these edits.
func (s *Shop) Use(edits ...string) {
	s.Helper()
	signature := tool.Signature{Parameters: exact.MustParse(`{"type": "object", "required": ["id"],
		"properties": {"id": {"type": "string"}, "card": {"type": "string"}, "more": {}, "amount": {"type": "number"}}}`)}
	a, err := agent.Load(s.Write(edits...), agent.Options{Builtins: Builtins,
		Functions: map[string]tool.Signature{"get_order": signature, "get_copy": signature, "refund": signature}})
	s.Must(err)
	tools, secrets := map[string]tool.Tool{}, secret.NewEnv(nil)
	for _, t := range a.Tools {
		tools[t.Name] = tool.Func(backend)
	}
	s.Loop = &loop.Loop{Agent: a, Gate: gate.New(a, tools, nil, secrets), Model: echo{}, ModelLabel: "script/echo", Redact: secrets.Redact}
}

func backend(_ context.Context, call tool.Call) (tool.Result, error) {
	id := call.Args.Get("id")
	switch {
	case id.Text == "gone":
		return tool.Result{}, tool.NotFound(errors.New("no such order"))
	case id.Text == "down", id.Text == "13" && call.Write:
		return tool.Result{}, errors.New("no answer")
	}
	amount, _ := exact.Parse(id.Text) // Another id has no amount.
	order := exact.NewObject().With("id", id).With("card", exact.NewString(Card))
	if amount.Kind == exact.Number {
		order = order.With("amount", amount)
	}
	return tool.Result{Value: order}, nil
}

// echo proposes the lines of the message, one a step. A line is a tool, and its arguments or just an id.
type echo struct{}

func (echo) Reply(_ context.Context, request model.Request) (model.Reply, error) {
	var lines []string
	for _, message := range request.Messages {
		if message.Role == model.User {
			lines = strings.Split(message.Text, "\n")
		} else if message.Role == model.Assistant && len(lines) > 0 {
			lines = lines[1:]
		}
	}
	if len(lines) == 0 {
		return model.Reply{Kind: model.Answer, Text: "Done."}, nil
	}
	name, args, _ := strings.Cut(lines[0], " ")
	if !strings.HasPrefix(args, "{") {
		args = exact.NewObject().With("id", exact.NewString(args)).String()
	}
	return model.Reply{Kind: model.Calls, Calls: []model.Call{{Tool: name, Arguments: args}}}, nil
}

// Run begins a conversation in which the model makes these calls, such as "refund 20".
func (s *Shop) Run(principal string, calls ...string) *fold.Run {
	s.Helper()
	return s.turn(event.Principal{ID: principal, Verified: principal != ""}, "", calls)
}

// Next is a later turn of a run's conversation.
func (s *Shop) Next(after *fold.Run, calls ...string) *fold.Run {
	s.Helper()
	return s.turn(after.Caller, after.Conversation.ID, calls)
}

func (s *Shop) turn(principal event.Principal, conversation string, calls []string) *fold.Run {
	s.Helper()
	run, err := s.Loop.Start(s.Context(), s.Store, loop.Turn{Message: strings.Join(calls, "\n"), Principal: principal, Conversation: conversation})
	s.Must(err)
	return run
}

// Review answers a run's latest request as dana, with an edit or "", and goes on with the run.
func (s *Shop) Review(run *fold.Run, answer event.Answer, edit string) *fold.Run {
	s.Helper()
	j, request, err := gate.FindRequest(s.Context(), s.Store, run.Requests[len(run.Requests)-1].ID)
	s.Must(err)
	review := event.Reviewed{Answer: answer, Person: event.Person{By: "dana"}}
	if edit != "" {
		review.Edit = exact.MustParse(edit)
	}
	s.Must(gate.Review(j, request, review))
	s.Must(s.Loop.Resume(s.Context(), j, request.Call.Run, 0))
	return request.Call.Run
}

// Cancel cancels a run as erin.
func (s *Shop) Cancel(run *fold.Run) {
	s.Helper()
	j, run, err := journal.OpenRun(s.Context(), s.Store, run.ID)
	s.Must(err)
	s.Must(loop.Cancel(s.Context(), j, run, "erin"))
}
