package store_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func payment(verdict string, status event.Status, rules ...string) *event.Decided {
	d := &event.Decided{Call: "call", Tool: "pay", Ruling: event.Ruling{Verdict: verdict, Status: status, Write: true}}
	d.Rule = rules[0]
	for _, rule := range rules {
		d.Asks = append(d.Asks, event.Citation{Rule: rule})
	}
	if status == event.Waiting {
		d.Opens = strings.Join(rules, "")
	}
	return d
}

func TestEachCallIsCountedOnceAndFoundByItsRulings(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		done, answered := &event.Finished{Call: "call", Status: event.Executed}, &event.Stopped{Reason: event.ReasonAnswered}
		lock := func(run string) {
			s.update(func(tx *store.Tx) error {
				_, err := tx.Lock(run, "call", store.Lock{Kind: store.OwnLock})
				return err
			})
		}
		lock("too_old")
		s.update(add("too_old", shopRun, payment("allow", event.Running, "small"), done, answered))
		s.now = s.now.Add(time.Hour)
		since := s.now
		s.update(add("approved", shopRun, payment("ask", event.Waiting, "Big", "new")))
		s.update(add("rejected", shopRun, payment("ask", event.Waiting, "Big"), &event.Reviewed{Approval: "Big", Answer: event.Reject}, answered))
		s.now = s.now.Add(30 * time.Minute)
		again := payment("ask", event.Running, "Big", "new")
		again.Approved = "Bignew"
		lock("approved")
		s.update(add("approved", &event.Reviewed{Approval: "Bignew", Answer: event.Approve}, again, done, answered))
		s.update(add("made_up", shopRun, &event.Decided{Tool: "secret", Ruling: event.Ruling{Verdict: "deny", Status: event.UnknownTool}}, answered))
		s.update(add("previewed", shopRun, &event.Finished{Status: event.Executed,
			Preview: &event.Preview{Tool: "pay", Ruling: event.Ruling{Verdict: "deny", Citation: event.Citation{Rule: "late"}}}}, answered))

		counted := func(scope store.Scope) string {
			tallies, err := s.Tallies(t.Context(), scope, since, 30*time.Minute)
			testkit.Check(t, err)
			var lines []string
			for _, tally := range tallies {
				lines = append(lines, fmt.Sprint(tally))
			}
			slices.Sort(lines)
			return strings.Join(lines, " ")
		}
		const want = "{0 shop also_ask pay new true 1} {0 shop ask pay Big true 2} {0 shop rejected pay minute true 1} " +
			"{1 shop approved pay hour true 1} {1 shop barred  unknown_tool false 1} {1 shop preview_deny pay late false 1}"
		testkit.Equal(t, counted(nil), want)
		testkit.Equal(t, counted(store.Scope{"other"}), "")

		for want, filter := range map[string]store.RunFilter{
			"approved too_old": {Outcome: store.OutcomeDone}, "rejected": {Outcome: store.OutcomeRejected, Customer: "ANN"},
			"previewed made_up": {Outcome: store.OutcomeRefused}, "previewed": {Tool: "pay", Verdict: "deny"},
			"rejected approved": {Rule: "big"}, "approved": {Rule: "NEW"}, "": {Rule: "big", Verdict: "allow"},
		} {
			filter.Limit = 10
			runs, err := s.Runs(t.Context(), filter)
			testkit.Check(t, err)
			var found []string
			for _, run := range runs {
				found = append(found, run.ID)
			}
			testkit.Equal(t, strings.Join(found, " "), want)
		}

		_, err := s.Forget(t.Context(), "ann", event.Person{})
		testkit.Check(t, err)
		testkit.Equal(t, counted(nil), want)
		s.update(add("approved", shopRun)) // A ruling that had outlived its run would be found now.
		runs, err := s.Runs(t.Context(), store.RunFilter{Rule: "big", Limit: 10})
		testkit.Check(t, err)
		testkit.Equal(t, len(runs), 0)
	})
}

func TestACustomerIsFoundInAnyCase(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(func(tx *store.Tx) error {
			_, err := tx.Append(event.Event{Run: "signed_in", Envelope: event.Envelope{Conversation: "signed_in", Principal: "Żaneta"}, Body: shopRun})
			return err
		})
		s.update(add("identified", shopRun, &event.Finished{Status: event.Executed, Identity: &event.Identity{Principal: event.Principal{ID: "ΝΙΚΟΣ"}}}))
		for customer, want := range map[string]int{"Żaneta": 1, "żANETA": 1, "z\u0307aneta": 1, "zaneta": 0, "νικος": 1} {
			runs, err := s.Runs(t.Context(), store.RunFilter{Customer: customer, Limit: 10})
			testkit.Check(t, err)
			events, err := s.LatestEvents(t.Context(), nil, customer, -1, 100, 1)
			testkit.Check(t, err)
			testkit.Equal(t, [2]int{len(runs), len(events)}, [2]int{want, want})
		}
	})
}

// BenchmarkOverview has the indexes of a million rows: 200,000 runs of one call, spread evenly over 30 days and 5 rules.
func BenchmarkOverview(b *testing.B) {
	s := newSuite(b, filepath.Join(b.TempDir(), "ledger.db"))
	db, err := sql.Open("sqlite", s.location)
	testkit.Check(b, err)
	defer db.Close()
	_, err = db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)
		INSERT INTO runs (seq, id, conversation, turn, agent, principal, state, reason, started_ms, updated_ms, door, ready, customer)
		SELECT i, hex(randomblob(8)), i, 1, 'shop', 'C' || i, 'done', 'answered', i * 12960, 0, '', FALSE, 'c' || i FROM n;
		INSERT INTO rulings SELECT id, id, 'allow', 'R' || (seq % 5), 'pay', TRUE, 'done', '', started_ms FROM runs;
		INSERT INTO tallies SELECT at_ms / 300000 * 300000, 'shop', verdict, tool, rule, TRUE, count(*) FROM rulings GROUP BY 1, rule`)
	testkit.Check(b, err)
	b.Run("30 days", func(b *testing.B) {
		for b.Loop() {
			_, err := s.Tallies(b.Context(), nil, time.UnixMilli(0), 30*time.Hour)
			testkit.Check(b, err)
		}
	})
	for name, filter := range map[string]store.RunFilter{"customer": {Customer: "c7", Limit: 30}, "rule that never fired": {Rule: "none", Limit: 30}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := s.Runs(b.Context(), filter)
				testkit.Check(b, err)
			}
		})
	}
}
