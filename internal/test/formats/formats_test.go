// Package formats opens a store of every released format, each written by the version that released it.
//
// Until a format is released, write its fixture anew when it changes, with `go test ./internal/test/formats -write testdata/N`. Change no other.
// That needs Linux, BRIDLE_TEST_POSTGRES and pg_dump.
package formats

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/reporting/replay"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

var write = flag.String("write", "", "write a fixture of today's format to this new folder")

const file = `version: 1
name: shop
sensitive: [card]
scorecard: {start: 0, lock_below: -50}
quotas: [{id: Q1, tools: [refund], per: principal.id, sum: args.amount, max: 1000, window: 24h, then: deny}]
guards: [{id: G1, tools: [refund], when: args.amount > 100, then: ask, mode: shadow}]
tools:
  drop: {tier: deny}
  get_order: {tier: read, trusted: true, function: f}
  close: {tier: write, function: f, says: Close the account, rules: [{id: C1, then: ask_user}]}
  mail: {tier: write, function: f, idempotent: true, rules: [{id: M1, then: allow}]}
  refund:
    tier: write
    trusted: true
    function: f
    facts: {order: {tool: get_order}}
    rules:
      - {id: R1, when: args.amount > 500, then: ask, reason: Over $500.}
      - {id: R2, then: allow, set: {card: "{{ order.card }}"}}
`

// expected is what the writer of a fixture saw.
type expected struct {
	Key  string                 `json:"key"`
	Runs map[string]exact.Value `json:"runs"`
}

func refund(amount string) model.Call { return testkit.Call("refund", `{"amount": `+amount+`}`) }

func world(t *testing.T, text string) *testkit.World {
	w := testkit.New(t, text)
	w.Agent.Path = "/srv/shop/agent.yaml"
	w.Backend.Returns("get_order", `{"id": 9007199254740993123, "card": "4111", "note": "已退款"}`)
	return w
}

func reported(t *testing.T, w *testkit.World, run *fold.Run) exact.Value {
	text, err := json.Marshal(view.Unmasked.Run(run, w.Store.Now()))
	testkit.Check(t, err)
	return exact.MustParse(string(text))
}

func writeFixture(t *testing.T) {
	w, dana := world(t, file), event.Person{By: "dana"}
	runs := map[string]*fold.Run{
		"paid":      w.Propose("paid", testkit.Call("get_order", "{}"), refund("499.99")),
		"edited":    w.Approve(w.Propose("edited", refund("700")), `{"amount": 600}`),
		"waiting":   w.Propose("waiting", refund("620")),
		"cancelled": w.Must(w.Cancel(t.Context(), w.Propose("cancelled", refund("620")).ID)),
		"locked":    w.Propose("locked", testkit.Call("drop", "{}")),
		"unlocked":  w.Propose("unlocked", testkit.Call("drop", "{}")),
	}
	runs["asked"] = w.Propose("asked", testkit.Call("close", "{}"))
	for name, reply := range map[string]string{"confirmed": "yes", "withdrawn": "Let me think."} {
		runs[name] = w.Propose(name, testkit.Call("close", "{}"))
		w.Play(testkit.Next(runs[name], reply))
	}
	w.Approve(w.Propose("erased", refund("900")), "")
	w.Backend.Fails("refund", errors.New("timed out"))
	w.Backend.Fails("mail", errors.New("timed out"))
	runs["in_doubt"] = w.Propose("in_doubt", refund("5"))
	runs["resolved"] = w.Must(w.Resolve(t.Context(), w.Propose("resolved", testkit.Call("mail", "{}")).Calls[0].ID, true))
	_, unlocking := gate.Unlock(w.Store, "unlocked", dana)
	_, erasing := w.Store.Forget(t.Context(), "erased", dana)
	key, err := auth.CreateKey(w.Store, "approver", "dana")
	testkit.Check(t, errors.Join(unlocking, erasing, err, gate.Pause(w.Store, event.Paused{Agent: "shop", Tool: "mail", On: true, Person: dana})))

	runs["held"] = w.Propose("held", refund("620"))
	_, err = w.Store.DeclareRestored(dana)
	testkit.Check(t, err)
	release(t, w, runs["waiting"].ID, runs["in_doubt"].ID, runs["asked"].ID)
	testkit.Check(t, w.Store.Update(store.Synced, func(tx *store.Tx) error {
		return tx.KeepTokens(runs["asked"].ID, credential.Tokens{"mail": "a-users-token"})
	}))
	_, err = w.Store.Rotate(dana)
	testkit.Check(t, errors.Join(err, os.Remove(store.KeyPath(w.Path))))

	want := expected{key, map[string]exact.Value{}}
	for name, run := range runs {
		want.Runs[name] = reported(t, w, w.Fresh(run))
	}
	text, err := json.MarshalIndent(want, "", " ")
	testkit.Check(t, errors.Join(err, w.Store.Close()))
	testkit.Check(t, errors.Join(os.CopyFS(*write, os.DirFS(filepath.Dir(w.Path))),
		os.WriteFile(filepath.Join(*write, "agent.yaml"), []byte(file), 0o600), os.WriteFile(filepath.Join(*write, "expected.json"), text, 0o600)))
}

func release(t *testing.T, w *testkit.World, ids ...string) {
	for _, id := range ids {
		j, run, err := journal.OpenRun(t.Context(), w.Store, id)
		testkit.Check(t, err)
		testkit.Check(t, loop.Release(j, run, event.Person{By: "dana"}))
	}
}

// holds reports whether got has all that want has. A later version may add fields.
func holds(got, want exact.Value) bool {
	for _, field := range want.Fields {
		if !holds(got.Get(field.Name), field.Value) {
			return false
		}
	}
	same := got.Kind == want.Kind && got.Text == want.Text && len(got.Items) == len(want.Items)
	for i := 0; same && i < len(want.Items); i++ {
		same = holds(got.Items[i], want.Items[i])
	}
	return same
}

// written is a minute after each fixture was begun, on synctest's clock.
func written() time.Time { return time.Date(2000, 1, 1, 0, 1, 0, 0, time.UTC) }

// open goes on from a copy of a fixture.
func open(t *testing.T, fixture string, options store.Options) (*testkit.World, expected) {
	text, err := os.ReadFile(filepath.Join(fixture, "agent.yaml"))
	testkit.Check(t, err)
	w, dir := world(t, string(text)), t.TempDir()
	testkit.Check(t, os.CopyFS(dir, os.DirFS(fixture)))
	w.Path = filepath.Join(dir, "ledger.db")
	w.Process = w.Spawn(options)
	var want expected
	text, err = os.ReadFile(filepath.Join(fixture, "expected.json"))
	testkit.Check(t, errors.Join(err, json.Unmarshal(text, &want)))
	return w, want
}

func check(t *testing.T, w *testkit.World, want expected) {
	runs := map[string]*fold.Run{}
	for name, before := range want.Runs {
		runs[name] = w.Must(w.Read(t.Context(), before.Get("run").Text))
		got := reported(t, w, runs[name])
		// Actions are sentences that are made when a run is read, so a later version may word them differently.
		if !holds(got, before.Without("actions")) || len(got.Get("actions").Items) != len(before.Get("actions").Items) {
			t.Errorf("the run %q reads as\n%s\nand was written as\n%s", name, got, before)
		}
	}
	caller, err := auth.Identify(t.Context(), w.Store, want.Key)
	testkit.Check(t, err)
	testkit.Equal(t, caller.Name, "dana")

	testkit.Expect(t, w.Approve(runs["waiting"], ""), "answered: executed")
	testkit.Expect(t, w.Propose("in_doubt", refund("5")), "answered: denied/in_doubt")
	testkit.Expect(t, w.Must(w.Resolve(t.Context(), runs["in_doubt"].Calls[0].ID, true)), "answered: executed")
	testkit.Expect(t, w.Propose("erased", refund("100.01")), "answered: denied/Q1")
	testkit.Expect(t, w.Propose("locked", refund("1")), "answered: locked")
	testkit.Expect(t, w.Propose("unlocked", testkit.Call("mail", "{}")), "answered: denied/paused")
	testkit.Expect(t, w.Play(testkit.Next(runs["paid"], "Again."), testkit.Step(refund("1"))), "answered: executed")
	testkit.Equal(t, w.Backend.Count("refund"), 2)
	if asked := runs["asked"]; asked != nil { // from format 3
		tokens, err := w.Store.Tokens(t.Context(), asked.ID)
		testkit.Check(t, err)
		testkit.Equal(t, tokens["mail"], "a-users-token")
		testkit.Expect(t, w.Must(w.Review(t.Context(), asked.Requests[0].ID, event.UserAnswer(event.Approve, "asked"))), "answered: executed")
	}

	testkit.Check(t, w.Store.Snapshot(t.Context(), func(source ledger.Source) error {
		report, err := replay.Run(t.Context(), source, replay.Options{})
		if err == nil && (report.Decisions < 15 || report.Erased == 0 || len(report.Changed)+len(report.Unknown) > 0) {
			t.Errorf("replay gave %+v", report)
		}
		return err
	}))
}

func TestEveryReleasedFormatOpensWholeAndGoesOn(t *testing.T) {
	if *write != "" {
		synctest.Test(t, writeFixture)
		t.Run("dump", writeDump)
	}
	fixtures, _ := filepath.Glob("testdata/*")
	if len(fixtures) != store.Format() {
		t.Fatalf("there are %d fixtures for %d formats", len(fixtures), store.Format())
	}
	for _, fixture := range fixtures {
		t.Run(fixture, func(t *testing.T) {
			w, want := open(t, fixture, store.Options{Now: written})
			check(t, w, want)
		})
		t.Run(fixture+" moved to PostgreSQL", func(t *testing.T) {
			w, want := open(t, fixture, store.Options{Now: written})
			move(t, w)
			check(t, w, want)
		})
		t.Run(fixture+" as PostgreSQL kept it", func(t *testing.T) {
			w, want := open(t, fixture, store.Options{Now: written})
			load(t, w)
			if fixture != filepath.Join("testdata", "1") { // which does not know its place
				release(t, w, want.Runs["waiting"].Get("run").Text, want.Runs["in_doubt"].Get("run").Text)
			}
			if asked, has := want.Runs["asked"]; has {
				release(t, w, asked.Get("run").Text)
			}
			check(t, w, want)
		})
	}
}
