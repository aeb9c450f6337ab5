package auditlog_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/reporting/auditlog"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAUsersAnswerIsNotAnApprovers(t *testing.T) {
	w := testkit.New(t, `
version: 1
name: shop
tools:
  order: {tier: write, trusted: true, function: f, rules: [{id: dear, when: has(args.dear), then: ask}, {id: sure, then: ask_user}]}
`)
	for _, c := range [][2]string{{"yes", "the user confirmed"}, {"no", "the user declined"}, {"Wait.", "the user did not confirm"}} {
		run := w.Propose("ann", testkit.Call("order", "{}"))
		w.Play(testkit.Next(run, c[0]))
		testkit.Contains(t, view.Unmasked.Call(w.Fresh(run).Calls[0]).Reviews[0].String(), c[1], "as ann")
	}
	dear := w.Play(testkit.Next(w.Propose("ann", testkit.Call("order", `{"dear": true}`)), "yes"))
	j, request, err := gate.FindRequest(t.Context(), w.Store, dear.OpenRequests()[0].ID)
	testkit.Check(t, err)
	testkit.Check(t, gate.Review(j, request, event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}}))

	var got []string
	for row, err := range auditlog.Calls(t.Context(), w.Store, auditlog.Filter{}) {
		testkit.Check(t, err)
		got = append(got, string(row.Decision)+" "+row.DecidedBy)
	}
	testkit.Equal(t, strings.Join(got, ", "), "CONFIRMED ann, DECLINED ann, CANCELLED ann, APPROVED dana")
}
