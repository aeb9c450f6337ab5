package promises

import (
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/reporting/replay"
	"github.com/bridle/bridle/internal/test/testkit"
)

// outcomes are the rows that some history must have, since a gate that let nothing through would keep every promise.
var outcomes = map[string]string{
	"an approved write":       "type = 'decided' AND body->>'status' = 'running' AND body->>'approved' IS NOT NULL",
	"a denial":                "type = 'decided' AND body->>'status' = 'denied'",
	"an ask for taint":        "type = 'decided' AND body->>'rule' = 'tainted'",
	"an ask for a repeat":     "type = 'decided' AND body->'state'->>'earlier' IS NOT NULL AND body->>'status' = 'waiting'",
	"a joined call":           "type = 'decided' AND body->>'joins' IS NOT NULL",
	"a joined call cancelled": "type = 'decided' AND body->>'joins' IS NOT NULL AND run IN (" + cancelledRuns + ")",
	"a rejection":             "type = 'reviewed' AND body->>'answer' = 'rejected'",
	"a deferral":              "type = 'deferred'",
	"a retry":                 "type = 'retried'",
	"a write accepted":        "type = 'finished' AND body->>'accepted'",
	"a write that may act":    "type = 'finished' AND body->>'may_have_acted'",
	"a resolution":            "type = 'resolved'",
	"a reply overtaken":       "type = 'waited'",
	"a token repeated":        "type = 'finished' AND body LIKE '%(token for bank)%'",
	"a spending limit":        "type = 'stopped' AND body->>'reason' = 'cost_limit'",
	"a move":                  "type = 'moved'",
}

const cancelledRuns = "SELECT run FROM events WHERE type = 'stopped' AND body->>'reason' = 'cancelled'"

// checkTheEnd compares what bridle says with what the backend did, and counts the outcomes in seen.
func (s *simulation) checkTheEnd(seen map[string]int) {
	clear(s.ended)
	runs := s.runs()
	for _, run := range runs {
		s.checkRun(run)
	}
	for outcome, condition := range outcomes {
		seen[outcome] += s.oracle.count(condition)
	}
	s.checkActions(runs)
	s.checkApprovalsStood()
	s.checkQuotas()
	s.checkTokensAreGone(runs)
	if stuck := s.oracle.number("SELECT count(*) FROM locks WHERE status != 'waiting'"); stuck > 0 { // One that is waiting goes with its lapsed lease.
		s.t.Errorf("P6: %d locks are held although every call is settled", stuck)
	}
	testkit.Check(s.t, s.Store.Snapshot(s.t.Context(), s.checkReplay))
}

// checkReplay also verifies the chain.
func (s *simulation) checkReplay(source ledger.Source) error {
	report, err := replay.Run(s.t.Context(), source, replay.Options{})
	if err != nil {
		return err
	}
	if report.Decisions != s.oracle.count("type = 'decided'") || len(report.Changed)+len(report.Unknown) > 0 {
		s.t.Errorf("P5: the history does not replay: %+v", report)
	}
	return nil
}

func (s *simulation) checkRun(run *fold.Run) {
	state := run.State()
	if state == event.StateRunning || state == event.StatePending || len(run.Unsettled()) > 0 || (state != event.StateDone && run.Stop.Detail == "") {
		s.t.Errorf("P6: %s has not come to an ending that it explains: %s", run.ID, testkit.Summary(run))
	}
	started := 0
	for _, call := range run.Calls {
		if call.Finish != nil {
			started++
		}
	}
	if len(run.Steps) > 4 || started > 10 {
		s.t.Errorf("P6: %s took %d steps and started %d calls", run.ID, len(run.Steps), started)
	}
}

func (s *simulation) checkApprovalsStood() {
	denied := s.oracle.count(`type = 'decided' AND body->>'approved' IS NOT NULL AND body->>'status' = 'denied'
		AND (body->>'rule' IN ('paused', 'lock') OR body->>'error' = 'unavailable')`)
	failed := s.oracle.count(`type = 'finished' AND body->>'status' = 'tool_error' AND body->>'error' = 'busy' AND run NOT IN (` + cancelledRuns + `)
		AND body->>'call' IN (SELECT body->>'call' FROM events WHERE type = 'decided' AND body->>'approved' IS NOT NULL)`)
	if denied+failed > 0 {
		s.t.Errorf("P3: a passing fault used up an approval: %d calls were denied, and %d failed", denied, failed)
	}
}

func (s *simulation) checkQuotas() {
	payments := s.oracle.payments()
	for _, last := range payments {
		refunded, credits := 0, 0
		for _, w := range payments {
			if age := last.at.Sub(w.at); age < 0 || age >= 24*time.Hour {
				continue
			}
			if w.tool == "credit" {
				credits++
			} else if w.Customer == last.Customer {
				refunded += w.Amount
			}
		}
		if refunded > 1000 || credits > 5 {
			s.t.Errorf("quota: the day up to %s has %d refunded to %s, and %d credits", last.call, refunded, last.Customer, credits)
		}
	}
}
