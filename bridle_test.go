package bridle_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bridle/bridle"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
)

var dana = bridle.Person{By: "dana", Verified: true}

// shop is a copy of testdata/shop, and a bank that remembers what it was asked to pay.
type shop struct {
	*testing.T
	dir     string
	options bridle.Options
	store   *bridle.Store
	agent   *bridle.Agent
	// fail, if set, is what the bank does after it has been asked.
	fail func(context.Context) error
	mu   sync.Mutex
	paid []string
}

// newShop replaces pairs of texts in the agent file.
func newShop(t *testing.T, edits ...string) *shop {
	s := &shop{T: t, dir: t.TempDir()}
	s.check(os.CopyFS(s.dir, os.DirFS("testdata/shop")))
	s.write("agent.yaml", strings.NewReplacer(edits...).Replace(string(must(os.ReadFile("testdata/shop/agent.yaml")))))
	s.options.Functions = map[string]bridle.Function{"get_order": bridle.Func(getOrder), "refund": bridle.Func(s.pay)}
	return s
}

func (s *shop) pay(ctx context.Context, args RefundArgs) (string, error) {
	s.mu.Lock()
	s.paid = append(s.paid, args.OrderID+" "+args.Amount.String())
	s.mu.Unlock()
	if s.fail != nil {
		return "paid", s.fail(ctx)
	}
	return "paid", nil
}

func (s *shop) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *shop) write(name, text string) string {
	path := filepath.Join(s.dir, name)
	s.check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (s *shop) storePath() string { return filepath.Join(s.dir, "data", "ledger.db") }

func (s *shop) close() {
	if s.agent != nil {
		s.check(s.agent.Close())
	}
	if s.store != nil {
		s.check(s.store.Close())
	}
	s.agent, s.store = nil, nil
}

// load starts the program anew.
func (s *shop) load() (err error) {
	s.close()
	s.Cleanup(s.close)
	s.store, err = bridle.Open(s.Context(), s.storePath())
	s.check(err)
	s.agent, err = bridle.Load(s.store, s.dir, s.options)
	return err
}

func (s *shop) got(run bridle.Run, err error) bridle.Run {
	s.Helper()
	s.check(err)
	return run
}

func (s *shop) ask(order string) bridle.Run {
	s.Helper()
	if s.agent == nil {
		s.check(s.load())
	}
	return s.got(s.agent.Run(s.Context(), bridle.Turn{Message: "Refund " + order, Principal: "ada"}))
}

func (s *shop) expect(run bridle.Run, reason, status string, paid ...string) {
	s.Helper()
	if run.Reason != reason || len(run.Calls) == 0 || run.Calls[0].Status != status || !slices.Equal(s.paid, paid) {
		s.Fatalf("want %s, %s and payments %q; got payments %q and %s", reason, status, paid, s.paid, must(json.Marshal(run)))
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("want an error with %q, got %v", text, err)
	}
}

func TestHowAWriteEnds(t *testing.T) {
	for name, test := range map[string]struct {
		fail           func(context.Context) error
		reason, status string
	}{
		"error":     {func(context.Context) error { return io.ErrUnexpectedEOF }, "in_doubt", "in_doubt"},
		"panic":     {func(context.Context) error { panic("oh") }, "in_doubt", "in_doubt"},
		"time-out":  {func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }, "in_doubt", "in_doubt"},
		"harmless":  {func(context.Context) error { return bridle.Harmless(io.EOF) }, "answered", "tool_error"},
		"temporary": {func(context.Context) error { return bridle.Temporary(io.EOF) }, "answered", "tool_error"},
		"reported":  {func(context.Context) error { return bridle.Reported(io.EOF) }, "answered", "tool_error"},
		"not found": {func(context.Context) error { return bridle.NotFound(io.EOF) }, "answered", "tool_error"},
		"nothing to mark": {func(context.Context) error {
			return bridle.Harmless(bridle.NotFound(bridle.Temporary(bridle.Reported(nil))))
		}, "answered", "executed"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, "function: refund", "function: refund\n    timeout: 50ms")
			s.fail = test.fail
			run := s.ask("ORD-1")
			s.expect(run, test.reason, test.status, "ORD-1 19.99")
			s.check(s.load())
			s.expect(s.got(s.agent.Resume(t.Context(), run.ID)), test.reason, test.status, "ORD-1 19.99")
		})
	}
}

func TestResolveCountsOnce(t *testing.T) {
	s := newShop(t)
	s.fail = func(context.Context) error { return io.EOF }
	call := s.ask("ORD-1").Calls[0].ID
	s.expect(s.got(s.agent.Resolve(t.Context(), call, dana, false)), "answered", "tool_error", "ORD-1 19.99")
	if _, err := s.agent.Resolve(t.Context(), call, dana, true); !errors.Is(err, bridle.ErrTooLate) {
		t.Errorf("the second word gave %v", err)
	}
}

func TestIdempotencyKeyIsTheSameInEachAttempt(t *testing.T) {
	s := newShop(t, "function: refund", "function: refund\n    idempotent: true")
	var keys []string
	s.fail = func(ctx context.Context) error {
		if keys = append(keys, bridle.IdempotencyKey(ctx)); len(keys) == 1 {
			return io.EOF
		}
		return nil
	}
	run := s.ask("ORD-1")
	s.expect(run, "answered", "executed", "ORD-1 19.99", "ORD-1 19.99")
	if id := run.Calls[0].ID; !slices.Equal(keys, []string{id, id}) || bridle.IdempotencyKey(t.Context()) != "" {
		t.Errorf("the keys were %q", keys)
	}
}

func TestApproveAfterReopening(t *testing.T) {
	s := newShop(t)
	run := s.ask("ORD-2")
	s.expect(run, "approval", "waiting")
	s.check(s.load())
	s.expect(s.got(s.agent.Approve(t.Context(), must(s.store.Approvals(t.Context()))[0].ID, dana, nil)), "answered", "executed", "ORD-2 620")
	if reviews := s.got(s.store.Read(t.Context(), run.ID)).Calls[0].Reviews; len(reviews) != 1 || reviews[0].By != "dana" || !reviews[0].Verified {
		t.Errorf("the reviews are %+v", reviews)
	}
}

func TestNamedApprovers(t *testing.T) {
	s := newShop(t, "then: ask", `then: ask, approvers: ["group:finance"], people: 2`)
	id := s.ask("ORD-2").Approvals[0].ID
	finance := func(name string) bridle.Person {
		return bridle.Person{By: name, Verified: true, Also: []string{"group:finance"}}
	}
	for _, person := range []bridle.Person{dana, finance("ada")} {
		if _, err := s.agent.Approve(t.Context(), id, person, nil); !errors.Is(err, bridle.ErrNotYours) {
			t.Errorf("%s got %v", person.By, err)
		}
	}
	s.expect(s.got(s.agent.Approve(t.Context(), id, finance("eli"), nil)), "approval", "waiting")
	s.expect(s.got(s.agent.Approve(t.Context(), id, finance("fay"), nil)), "answered", "executed", "ORD-2 620")
}

func TestAnEditIsGatedAgain(t *testing.T) {
	s := newShop(t)
	id := s.ask("ORD-2").Approvals[0].ID
	for _, unfit := range []string{``, `{`, `null`, `{"order_id": 1}`, `{"order_id": "ORD-2", "amount": 9}`} {
		_, err := s.agent.Approve(t.Context(), id, dana, json.RawMessage(unfit))
		wantError(t, err, "the edit")
	}
	_, err := s.agent.Approve(t.Context(), id, bridle.Person{}, nil)
	wantError(t, err, "give their name")
	s.expect(s.got(s.agent.Approve(t.Context(), id, dana, json.RawMessage(`{"order_id": "ORD-3"}`))), "answered", "denied")
	id = s.ask("ORD-2").Approvals[0].ID
	s.expect(s.got(s.agent.Approve(t.Context(), id, dana, json.RawMessage(`{"order_id": "ORD-1"}`))), "answered", "executed", "ORD-1 19.99")
}

func TestRejectAndCancel(t *testing.T) {
	s := newShop(t)
	s.expect(s.got(s.agent.Reject(t.Context(), s.ask("ORD-2").Approvals[0].ID, dana)), "answered", "rejected")
	run := s.ask("ORD-2")
	s.expect(s.got(s.agent.Cancel(t.Context(), run.ID, "dana")), "cancelled", "cancelled")
	late, err := s.agent.Approve(t.Context(), run.Approvals[0].ID, dana, nil)
	if s.expect(late, "cancelled", "cancelled"); !errors.Is(err, bridle.ErrTooLate) {
		t.Errorf("approving a cancelled run gave %v", err)
	}
}

func TestUnknownIDsAreNotFound(t *testing.T) {
	s, ctx := newShop(t), t.Context()
	known := s.ask("ORD-1").ID
	errorOf := func(_ bridle.Run, err error) error { return err }
	for _, id := range []string{"", "run_nothing", "apr" + known[3:] + "_9", "call" + known[3:] + "_9"} {
		for i, err := range []error{errorOf(s.store.Read(ctx, id)), errorOf(s.agent.Resume(ctx, id)), errorOf(s.agent.Cancel(ctx, id, "dana")),
			errorOf(s.agent.Approve(ctx, id, dana, nil)), errorOf(s.agent.Resolve(ctx, id, dana, true)),
			errorOf(s.agent.Run(ctx, bridle.Turn{Message: "Hello", Conversation: id + "x"}))} {
			if !errors.Is(err, bridle.ErrNotFound) {
				t.Errorf("method %d with %q gave %v", i, id, err)
			}
		}
	}
}

func TestAnotherAgentCannotDecide(t *testing.T) {
	s := newShop(t)
	run := s.ask("ORD-2")
	other := must(bridle.Load(s.store, newShop(t, "name: shop", "name: other").dir, s.options))
	defer other.Close()
	_, err := other.Approve(t.Context(), run.Approvals[0].ID, dana, nil)
	wantError(t, err, "a run of the agent shop")
	if open, unfinished := must(s.store.Approvals(t.Context())), must(other.Unfinished(t.Context())); len(open) != 1 || len(unfinished) != 0 {
		t.Errorf("%d requests are open, and the other agent has %d runs", len(open), len(unfinished))
	}
}

func TestUnfinishedFindsWhatWasApprovedElsewhere(t *testing.T) {
	s := newShop(t)
	s.ask("ORD-3")
	waiting, approved := s.ask("ORD-2"), s.ask("ORD-2")
	s.close()

	// This is all that the command line does with a run of the library.
	elsewhere := must(store.Open(t.Context(), s.storePath(), store.Options{}))
	j, request, err := gate.FindRequest(t.Context(), elsewhere, approved.Approvals[0].ID)
	s.check(err)
	s.check(errors.Join(gate.Review(j, request, event.Reviewed{Answer: event.Approve}), elsewhere.Close()))

	s.check(s.load())
	runs := must(s.agent.Unfinished(t.Context()))
	if len(runs) != 2 || runs[0].ID != waiting.ID || runs[0].Ready || runs[1].ID != approved.ID || !runs[1].Ready {
		t.Fatalf("unfinished: %+v", runs)
	}
	s.expect(s.got(s.agent.Resume(t.Context(), approved.ID)), "answered", "executed", "ORD-2 620")
}

func TestAnExpiredRequestMakesItsRunReady(t *testing.T) {
	s := newShop(t, "tools:", "limits: {approval: 1ms}\ntools:")
	id := s.ask("ORD-2").ID
	for run := s.got(s.store.Read(t.Context(), id)); run.State == "blocked"; run = s.got(s.store.Read(t.Context(), id)) {
		if len(run.Approvals) == 0 && !run.Ready {
			t.Fatal("the run waits for nothing, and is not ready")
		} else if run.Ready {
			break
		}
	}
	s.expect(s.got(s.agent.Resume(t.Context(), id)), "answered", "expired")
}

func TestConcurrentRunsAndApprovals(t *testing.T) {
	const runs, approvers = 12, 3
	s := newShop(t)
	s.check(s.load())
	var group sync.WaitGroup
	results := make(chan error, runs*approvers)
	for range runs {
		group.Go(func() {
			run, err := s.agent.Run(t.Context(), bridle.Turn{Message: "Refund ORD-2", Principal: "ada"})
			if err != nil || len(run.Approvals) != 1 {
				t.Errorf("%v: %+v", err, run)
				return
			}
			for range approvers {
				group.Go(func() {
					_, err := s.agent.Approve(t.Context(), run.Approvals[0].ID, dana, nil)
					results <- err
				})
			}
		})
	}
	group.Wait()
	close(results)
	applied := 0
	for err := range results {
		if err == nil {
			applied++
		} else if !errors.Is(err, bridle.ErrTooLate) {
			t.Error(err)
		}
	}
	if _, err := s.store.Verify(t.Context(), ""); err != nil || applied != runs || len(s.paid) != runs {
		t.Errorf("%d runs had %d approvals and %d payments; the ledger: %v", runs, applied, len(s.paid), err)
	}
}

func TestExportAndVerify(t *testing.T) {
	s := newShop(t)
	s.ask("ORD-1")
	var export bytes.Buffer
	s.check(s.store.Export(t.Context(), &export))
	source := must(ledger.ReadExport(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(export.Bytes())), nil }))
	report := must(ledger.Verify(source, ledger.Pins{}))
	if rows, err := s.store.Verify(t.Context(), report.Key); err != nil || rows != report.Rows || rows == 0 {
		t.Errorf("the export has %d rows, and the store %d (%v)", report.Rows, rows, err)
	}
	_, err := s.store.Verify(t.Context(), "another key")
	wantError(t, err, "BROKEN")
}

func TestThePrincipal(t *testing.T) {
	s := newShop(t, "order.amount > 500", "order.amount > principal.limit")
	s.check(s.load())
	run := func(principal string, attributes map[string]any) (bridle.Run, error) {
		return s.agent.Run(t.Context(), bridle.Turn{Message: "Refund ORD-1", Principal: principal, Attributes: attributes})
	}
	s.expect(s.got(run("ada", map[string]any{"limit": 10})), "approval", "waiting")
	s.expect(s.got(run("", nil)), "answered", "denied")
	s.expect(s.got(run(`{"id": "ada", "limit": 99}`, nil)), "answered", "denied")
	_, err := run("bo", map[string]any{"id": "ada"})
	wantError(t, err, "Turn.Principal")
	_, err = run("", map[string]any{"limit": 99})
	wantError(t, err, "needs an id")
	_, err = run("ada\xff", nil)
	wantError(t, err, "UTF-8")
}

func TestGuardsFile(t *testing.T) {
	s := newShop(t)
	s.options.Guards = s.write("guards.yaml", "guards:\n  - {id: G1, tools: [refund], when: args.amount > 10, then: deny}\n")
	s.expect(s.ask("ORD-1"), "answered", "denied")
}

func TestEnvFile(t *testing.T) {
	s := newShop(t, "model: script/script.yaml", `model: {provider: openai, name: "${SHOP_TEST_MODEL}", api_key: ""}`)
	wantError(t, s.load(), "SHOP_TEST_MODEL")
	s.options.EnvFile = s.write(".env", "SHOP_TEST_MODEL=small\n")
	s.check(s.load())
}

func TestTheWorkspaceCannotHoldTheStore(t *testing.T) {
	wantError(t, newShop(t, "tools:", "workspace: data\ntools:").load(), "the workspace holds the store")
}
