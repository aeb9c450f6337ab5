//go:build linux

package torture

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/testkit"
)

// run is what the API says of one.
type run struct {
	Run, State, Reason, Message string
	Calls                       []struct{ ID, Status, Rule string }
}

// isStill reports whether it has ended, or is blocked on something that the reviewer will not answer.
func (r run) isStill() bool {
	return r.State != "pending" && r.State != "running" && r.Reason != "approval"
}

// audit waits for every run, settles the doubts as a person would, and holds the store against the shop's record.
func (w *world) audit() {
	w.awaitRuns()
	w.checkRecovered()
	all := w.awaitRuns()
	if w.t.Failed() {
		return
	}
	paid := map[int]bool{}
	for _, payment := range w.shop.payments() {
		paid[payment.Ticket] = true
	}
	seen := map[int]string{}
	for _, r := range all {
		var asked refund
		testkit.Check(w.t, json.Unmarshal([]byte(r.Message), &asked))
		if seen[asked.Ticket] != "" {
			w.t.Errorf("one request started both %s and %s", seen[asked.Ticket], r.Run)
		}
		seen[asked.Ticket] = r.Run
		w.checkRun(r, paid[asked.Ticket])
	}
	for ticket, id := range w.accepted {
		if seen[ticket] != id {
			w.t.Errorf("%s was accepted, and is lost", id)
		}
	}
	w.until("the runs that were resolved to go on", func() error {
		if left := w.listRuns("reason=in_doubt"); len(left) > 0 {
			return fmt.Errorf("%+v", left[0])
		}
		return nil
	})
	w.awaitRuns()
	w.checkLedger()
}

// awaitRuns returns every run, once none will move by itself.
func (w *world) awaitRuns() (all []run) {
	w.until("every run to end or block", func() error {
		for _, filter := range []string{"state=running", "state=pending", "reason=approval", ""} {
			all = w.listRuns(filter)
			for _, r := range all {
				if !r.isStill() {
					return fmt.Errorf("%+v", r)
				}
			}
		}
		return nil
	})
	return all
}

func (w *world) listRuns(filter string) (all []run) {
	for cursor := "0"; cursor != ""; {
		var page struct {
			Items []run
			Next  string
		}
		w.insist(request{route: "GET /v1/runs?limit=200&cursor=" + cursor + "&" + filter, answer: &page})
		all, cursor = append(all, page.Items...), page.Next
	}
	return all
}

// checkRecovered has each server make a refund, since servers that did nothing would pass every other check.
func (w *world) checkRecovered() {
	for _, s := range w.servers {
		w.until("a server to make a refund again", func() error {
			var answer run
			r := w.shop.request(&order{Amount: 1})
			if err := s.ask(startRun(r, true, &answer), patience); err != nil {
				return err
			}
			if w.accept(r, answer); len(answer.Calls) != 1 || answer.Calls[0].Status != "executed" {
				return fmt.Errorf("%+v", answer)
			}
			return nil
		})
	}
}

func (w *world) checkRun(r run, paid bool) {
	w.count("runs")
	w.count("run: " + r.State + ", " + r.Reason)
	status := "no call"
	for _, call := range r.Calls {
		status = call.Status
		w.count(fmt.Sprintf("call: %s, rule %s, paid %t", status, call.Rule, paid))
		if status == "in_doubt" {
			w.insist(request{route: "POST /v1/calls/" + call.ID + "/resolve", body: fmt.Sprintf(`{"happened": %t}`, paid)})
		}
	}
	if len(r.Calls) > 1 || (status != "in_doubt" && paid != (status == "executed")) {
		w.t.Errorf("the shop says paid: %t, and bridle says %+v", paid, r)
	}
}

func (w *world) checkLedger() {
	var ledger struct {
		Rows   []struct{ Type string }
		Bodies []struct {
			Seq  int
			Body string
		}
	}
	testkit.Check(w.t, json.Unmarshal([]byte(w.command("ledger", "export")), &ledger))
	receipts, decisions := map[refund]int{}, 0
	for _, body := range ledger.Bodies {
		if ledger.Rows[body.Seq].Type != "decided" {
			continue
		}
		var decided struct {
			Status string
			Args   refund
		}
		testkit.Check(w.t, json.Unmarshal([]byte(body.Body), &decided))
		if decisions++; decided.Status == "running" {
			receipts[decided.Args]++
		}
	}
	for _, payment := range w.shop.payments() {
		if w.count("payments"); receipts[payment] != 1 {
			w.t.Errorf("%+v has %d receipts", payment, receipts[payment])
		}
	}
	verdict, _, _ := strings.Cut(w.command("ledger", "verify"), "\n")
	testkit.Contains(w.t, verdict, fmt.Sprintf("CHAIN OK %d rows", len(ledger.Rows)))
	var replay struct {
		Decisions int
		Changed   []json.RawMessage
	}
	testkit.Check(w.t, json.Unmarshal([]byte(w.command("replay", "--json")), &replay))
	if replay.Decisions != decisions || len(replay.Changed) > 0 {
		w.t.Errorf("replay derived %d of %d decisions, and these changed: %s", replay.Decisions, decisions, replay.Changed)
	}
	w.t.Logf("%s; %d decisions replayed", verdict, decisions)
}
