//go:build linux

package torture

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/test/testkit"
)

// run is what the API says of one.
type run struct {
	Run, State, Reason, Message string
	Calls                       []call
}

type call struct {
	ID, Tool, Status, Rule string
	Reviews                []struct{ Answer string }
	Accepted               bool
	MayHaveActed           bool `json:"may_have_acted"`
}

// isTrue reports whether what bridle says of the call fits what the shop did and answered.
func (c call) isTrue(paid bool, answers []ending) bool {
	switch {
	case c.Status == "in_doubt":
		return c.Tool == "refund"
	case c.Accepted:
		return paid && slices.ContainsFunc(answers, func(e ending) bool { return e.status == http.StatusAccepted })
	case c.MayHaveActed:
		return slices.ContainsFunc(answers, func(e ending) bool { return e.status == http.StatusConflict || e.body == `{"ok": false}` })
	case c.Status == "executed":
		return paid && slices.Contains(answers, done)
	}
	return !paid
}

// lostItsApproval reports whether a fault that passed was the end of an approved call.
func (c call) lostItsApproval(answers []ending) bool {
	wasBusy := len(answers) == 1 && answers[0].status == http.StatusTooManyRequests
	return len(c.Reviews) > 0 && ((c.Status == "denied" && c.Rule == "fact:order") || (c.Status == "tool_error" && wasBusy))
}

// isStill reports whether it has ended, or is blocked on something that only a person can find out.
func (r run) isStill() bool {
	if r.Reason == "in_doubt" {
		return r.Calls[0].Tool == "refund" // The servers settle an idempotent write.
	}
	return r.State != "pending" && r.State != "running" && r.Reason != "approval" && r.Reason != "unavailable"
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
		w.checkRun(r, paid[asked.Ticket], w.shop.answersTo(asked.Ticket))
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
		for _, filter := range []string{"state=running", "state=pending", "reason=approval", "reason=unavailable", "reason=in_doubt", ""} {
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

func (w *world) checkRun(r run, paid bool, answers []ending) {
	w.count("runs")
	w.count("run: " + r.State + ", " + r.Reason)
	for _, answer := range answers {
		w.count("shop: " + answer.name)
	}
	var c call
	if len(r.Calls) > 0 {
		c = r.Calls[0]
	}
	w.count(fmt.Sprintf("call: %s, %s, rule %s, paid %t", c.Tool, c.Status, c.Rule, paid))
	if len(r.Calls) > 1 || !c.isTrue(paid, answers) || c.lostItsApproval(answers) {
		w.t.Errorf("the shop says paid: %t, and answered %+v, but bridle says %+v", paid, answers, r)
	}
	if c.Status == "in_doubt" {
		w.insist(request{route: "POST /v1/calls/" + c.ID + "/resolve", body: fmt.Sprintf(`{"happened": %t}`, paid)})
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
	receipts, started, decisions := map[refund]int{}, map[string]refund{}, 0
	for _, body := range ledger.Bodies {
		kind := ledger.Rows[body.Seq].Type
		if kind != "decided" && kind != "deferred" && kind != "retried" {
			continue
		}
		var row struct {
			Call, Status string
			Args         refund
		}
		testkit.Check(w.t, json.Unmarshal([]byte(body.Body), &row))
		w.count("row: " + kind)
		if kind == "decided" {
			decisions++
		}
		if row.Status == "running" {
			started[row.Call] = row.Args
			receipts[row.Args]++
		}
		if kind == "deferred" { // If it had started, it did nothing, and will have another receipt.
			receipts[started[row.Call]]--
			delete(started, row.Call)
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
