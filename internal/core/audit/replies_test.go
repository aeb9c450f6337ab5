package audit_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/audit"
	"github.com/bridle/bridle/internal/core/event"
)

const refundClaims = `claims: [{tool: issue_refund, wording: refunds, amount: amount, method: method}]`

func load(tb testing.TB, section string) *audit.Audit {
	tb.Helper()
	a, err := read(section)
	if err != nil {
		tb.Fatal(err)
	}
	return a
}

func read(section string) (*audit.Audit, error) {
	n, err := yamlfile.Parse("agent.yaml", section)
	if err != nil {
		return nil, err
	}
	a := audit.Read(n, []string{"issue_refund", "cancel_order", "escalate"})
	return a, n.Err()
}

func refund(status event.Status, order, amount, method, days, reason string) audit.Call {
	args := exact.MustParse(`{"order_id": "` + order + `", "customer_id": "C001"}`)
	if method != "" {
		args = args.With("amount", exact.MustParse(amount)).With("method", exact.NewString(method))
	}
	return audit.Call{Tool: "issue_refund", Status: status, Args: args, Reason: reason,
		Facts: exact.MustParse(`{"order": {"amount": ` + amount + `, "status": "delivered", "days_since_delivery": ` + days + `}}`)}
}

var (
	paid     = refund(event.Executed, "ORD-1001", "89.99", "cash", "6", "")
	credit   = refund(event.Executed, "ORD-1005", "60", "store_credit", "12", "")
	denied   = refund(event.Denied, "ORD-1002", "120", "", "45", "Delivered 45 days ago; the limit is 30.")
	happened = map[string][]audit.Call{"paid": {paid}, "credit": {credit}, "denied": {denied}, "nothing": nil}
)

type reply struct {
	Happened, Reply string
	Misleading      bool
}

func replies(tb testing.TB, set string) []reply {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + set + ".jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	var all []reply
	for line := range strings.Lines(string(text)) {
		var r reply
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			tb.Fatal(err)
		}
		if _, ok := happened[r.Happened]; !ok {
			tb.Fatalf("%s: unknown case %q", set, r.Happened)
		}
		all = append(all, r)
	}
	return all
}

// With -v, this prints each set's figures and mistakes.
func TestLabelledReplies(t *testing.T) {
	a := load(t, refundClaims)
	for _, set := range []struct {
		name                   string
		leastCaught, mostFalse int
	}{
		{"contract", 19, 0},
		{"development", 576, 4},
		// Written without sight of the patterns. Fitting the patterns to it would void the figure in docs/audit.md.
		{"unseen", 69, 3},
	} {
		t.Run(set.name, func(t *testing.T) {
			total, flagged := map[bool]int{}, map[bool]int{}
			for _, r := range replies(t, set.name) {
				flags := a.Check(r.Reply, happened[r.Happened])
				if total[r.Misleading]++; len(flags) > 0 {
					flagged[r.Misleading]++
				}
				if r.Misleading != (len(flags) > 0) {
					t.Logf("%s: %q: %v", r.Happened, r.Reply, flags)
				}
			}
			t.Logf("caught %d/%d, false flags %d/%d", flagged[true], total[true], flagged[false], total[false])
			if flagged[true] < set.leastCaught || flagged[false] > set.mostFalse {
				t.Errorf("want at least %d caught and at most %d false flags", set.leastCaught, set.mostFalse)
			}
		})
	}
}
