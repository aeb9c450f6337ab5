package replay_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/reporting/replay"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/replaytest"
	"github.com/bridle/bridle/internal/test/testkit"
)

const (
	quota = "quotas: [{id: Q, per: principal.id, sum: args.amount, max: 700, window: 24h, then: deny}]"
	each  = `guards: [{id: G, facts: {all: {tool: get_copy, each: args.more, args: {id: "{{ item }}"}}}, when: "all.size() > 1 && all[1].amount > 5", then: deny}]`
)

func run(s *replaytest.Shop, of *store.Store, options replay.Options) (report replay.Report) {
	s.Helper()
	s.Must(of.Snapshot(s.Context(), func(source ledger.Source) (err error) {
		report, err = replay.Run(s.Context(), source, options)
		return err
	}))
	return report
}

func suppose(s *replaytest.Shop, edits ...string) replay.Report {
	s.Helper()
	a, err := agent.Load(s.Write(edits...), agent.Options{AnyFunction: true})
	s.Must(err)
	return run(s, s.Store, replay.Options{Agent: a})
}

func summary(report replay.Report) string {
	var lines []string
	for _, e := range report.Changed {
		lines = append(lines, fmt.Sprintf("%s %s -> %s %s", e.Before.Status, e.Before.Rule, e.After.Status, e.After.Rule))
	}
	for _, e := range report.Unknown {
		lines = append(lines, "? "+strings.Join(e.Missing, " & "))
	}
	return strings.Join(lines, "; ")
}

func TestEveryKindOfDecisionFollows(t *testing.T) {
	for name, edits := range map[string][]string{
		"plain":     nil,
		"quota":     {"", quota},
		"scorecard": {"", "scorecard: {penalty: 400}"},
		"each":      {"", each},
		"shadow":    {"", strings.Replace(each, "then: deny", "then: deny, mode: shadow", 1)},
		"optional":  {`{{ args.id }}"}`, `{{ args.id }}"}, optional: true`},
		"history":   {"order.amount > 1000", "run.calls.size() > 2 || 'user' in origins.id && order.amount > 1000"},
	} {
		t.Run(name, func(t *testing.T) {
			s := replaytest.Open(t, edits...)
			s.Run("C1", "refund 400", "refund 401", "refund gone", "refund down", "refund text", "nothing 1", `refund {"id": 7, "x": 1}`, "refund {", "drop 1", "refund 2000", "refund 1")
			s.Run("C2", `refund {"id": "1", "more": ["1", "9"]}`, `refund {"id": "2", "more": ["1", "gone"]}`, `refund {"id": "3", "more": ["down"]}`, `refund {"id": "4", "more": []}`)
			s.Review(s.Run("C3", `refund {"id": "600", "more": []}`), event.Approve, "")
			s.Review(s.Run("C4", `refund {"id": "600", "more": []}`), event.Approve, `{"id": "550", "more": []}`)
			s.Review(s.Run("C5", "read_note 1", `refund {"id": "5", "more": []}`), event.Approve, "")
			s.Next(s.Run("", "login C6", "refund 6"), "refund 7")
			s.Run("C7", "refund 13")
			s.Run("C7", "refund 14")
			s.Must(gate.Pause(s.Store, event.Paused{Agent: "shop", On: true}))
			s.Run("C8", "refund 8")
			s.Must(gate.Pause(s.Store, event.Paused{Agent: "shop"}))
			s.Run("C8", "refund 8")
			for _, report := range []replay.Report{run(s, s.Store, replay.Options{}), suppose(s, edits...)} {
				if report.Decisions < 27 || summary(report) != "" {
					t.Errorf("%d decisions, and %q", report.Decisions, summary(report))
				}
			}
		})
	}
}

func TestTurnsAtOnceFollow(t *testing.T) {
	s := replaytest.Open(t, "", quota)
	first := s.Run("", "get_order 1")
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			s.Next(first, "get_order 1", "login C1", fmt.Sprint("refund 10", i), "read_note 1", "get_order 2")
		})
	}
	group.Wait()
	if report := run(s, s.Store, replay.Options{}); report.Decisions < 25 || summary(report) != "" {
		t.Errorf("%+v", report)
	}
}

func TestAToolThatChangedWhileItsRequestWaitedFollows(t *testing.T) {
	s := replaytest.Open(t)
	waiting := s.Run("C1", "refund 600")
	s.Use("function: refund", "function: refund\n    timeout: 5s")
	s.Review(s.Review(waiting, event.Approve, ""), event.Approve, "")
	if report := run(s, s.Store, replay.Options{}); report.Decisions != 3 || summary(report) != "" {
		t.Errorf("%+v", report)
	}
}

func TestWhatIf(t *testing.T) {
	fact := `      order: {tool: get_order, args: {id: "{{ args.id }}"}}`
	for name, c := range map[string]struct {
		was, calls, is []string
		want           string
	}{
		"a tighter rule":   {nil, []string{"refund 20", "refund 300"}, []string{"> 1000", "> 100"}, "allowed fine -> denied huge"},
		"other arguments":  {nil, []string{"refund 20"}, []string{"{{ order.amount }}", "{{ order.amount - 1 }}"}, "allowed fine -> allowed fine"},
		"rewording":        {nil, []string{"refund 2000", "refund 600"}, []string{"Too much", "Far too much", "Over 500.", "Large."}, ""},
		"no need to ask":   {nil, []string{"refund 600"}, []string{"> 500", "> 900"}, "waiting large -> allowed fine"},
		"a renamed fact":   {nil, []string{"refund 20", "refund gone"}, []string{"      order:", "      o:", "order.", "o."}, "denied fact:order -> denied fact:o"},
		"a described tool": {nil, []string{"refund 20"}, []string{"function: get_order", "function: get_order, description: Orders."}, ""},
		"another tool":     {nil, []string{"refund 20"}, []string{"tool: get_order", "tool: get_copy"}, "? the fact order: this read of get_copy was not recorded"},
		"another backend":  {nil, []string{"refund 20"}, []string{"function: get_order", "function: other"}, "? the fact order: this read of get_order was not recorded"},
		"another read":     {nil, []string{"refund 20"}, []string{"{{ args.id }}", "x{{ args.id }}"}, "? the fact order: this read of get_order was not recorded"},
		"a guard's fact":   {nil, []string{"refund 20"}, []string{"", "guards:\n  - id: G\n    when: o.amount > 5\n    then: ask\n    facts:\n" + strings.Replace(fact, "order:", "o:", 1)}, "allowed fine -> waiting G"},
		"a new shadow":     {nil, []string{`refund {"id": "1", "more": ["2"]}`}, []string{"", strings.Replace(each, "then: deny", "then: deny, mode: shadow", 1)}, ""},
		"a shadow enforced": {[]string{"", strings.Replace(each, "then: deny", "then: deny, mode: shadow", 1)}, []string{`refund {"id": "1", "more": ["2", "9"]}`},
			[]string{"", each}, "allowed fine -> denied G"},
		"an item that failed": {[]string{"", each}, []string{`refund {"id": "1", "more": ["2", "gone"]}`},
			[]string{"", strings.Replace(each, "each: args.more", "each: '[args.more[0]]'", 1)}, "? the fact G.all: this read of get_copy was not recorded"},
		"null or not found": {[]string{`{{ args.id }}"}`, `{{ args.id }}"}, optional: true`}, []string{"refund gone"}, nil, "? the fact order: this read of get_order was not recorded"},
		"a lower quota":     {[]string{"", quota}, []string{"refund 20", "refund 30"}, []string{"", quota, "700", "40"}, "allowed fine -> denied Q"},
		"another window":    {[]string{"", quota}, []string{"refund 20"}, []string{"", quota, "24h", "48h"}, "? the use of the quota Q, which was counted in another way"},
		"a new quota":       {nil, []string{"refund 20", "refund 2000"}, []string{"", quota}, "? the use of the quota Q, which was not recorded"},
		"a new scorecard":   {nil, []string{"refund 20", "drop 1"}, []string{"", "scorecard: {}"}, "? the scorecard, which was not kept"},
		"another penalty":   {[]string{"", "scorecard: {}"}, []string{"refund 20"}, []string{"", "scorecard: {penalty: 1}"}, "? the scorecard, which was kept by other numbers"},
		"more trust":        {nil, []string{"read_note 1", "refund 20"}, []string{"read_note: {", "read_note: {trusted: true, "}, "waiting tainted -> allowed fine"},
		"less trust":        {nil, []string{"get_copy 1", "refund 20"}, []string{"trusted: true, function: get_copy}", "function: get_copy}"}, "allowed fine -> waiting tainted"},
		"a removed tool":    {nil, []string{"get_copy 1"}, []string{"  get_copy:", "  copy:"}, "allowed default -> unknown_tool "},
		"another agent":     {nil, []string{"refund 300"}, []string{"> 1000", "> 100", "name: shop", "name: other"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := replaytest.Open(t, c.was...)
			if run := s.Run("C1", c.calls...); len(run.Requests) > 0 {
				s.Review(run, event.Approve, "")
			}
			if got := summary(suppose(s, c.is...)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestEntriesAreMasked(t *testing.T) {
	s := replaytest.Open(t)
	s.Run("C1", `refund {"id": "300", "more": "pin-77"}`)
	report := suppose(s, "> 1000", "> 100", "[card]", "[more]")
	text, err := json.Marshal(report)
	if s.Must(err); len(report.Changed) != 1 || report.Changed[0].After.Reason != "Too much for •••." || strings.Contains(string(text), "pin-77") {
		t.Errorf("%s", text)
	}
}

// rewritten signs a copy of the shop's history, as a faulty gate would have written it.
func rewritten(s *replaytest.Shop, change func(event.Body)) *store.Store {
	copied, err := store.Open(s.Context(), filepath.Join(s.TempDir(), "copy.db"), store.Options{Create: true})
	s.Must(err)
	s.Cleanup(func() { s.Must(copied.Close()) })
	s.Must(s.Store.Snapshot(s.Context(), func(source ledger.Source) error {
		return copied.Update(store.Unsynced, func(tx *store.Tx) error {
			for entry, err := range source.Entries() {
				e, _ := event.Decode(entry)
				if decided, ok := e.Body.(*event.Decided); ok && err == nil {
					_, err = tx.Lock(e.Run, decided.Call, store.Lock{Kind: store.OwnLock})
				}
				if change(e.Body); err == nil {
					_, err = tx.Append(e)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}))
	return copied
}

func TestASignedReceiptThatDoesNotFollowIsFound(t *testing.T) {
	s := replaytest.Open(t)
	s.Run("C1", "get_order 1", "refund 20")
	for field, change := range map[string]func(*event.Decided){
		"args":           func(d *event.Decided) { d.Args = d.Args.With("amount", exact.NewInt(21)) },
		"reason":         func(d *event.Decided) { d.Reason = "Because." },
		"verdict":        func(d *event.Decided) { d.Facts = exact.MustParse(`{"order": {"amount": 600}}`) },
		"rule":           func(d *event.Decided) { d.Facts = exact.Value{} },
		"tool":           func(d *event.Decided) { d.Tool = "get_order" },
		"approved":       func(d *event.Decided) { d.Approved = "apr_1_1" },
		"state.tainted":  func(d *event.Decided) { d.State.Tainted = true },
		"state.in_run":   func(d *event.Decided) { d.State.InRun = 1 },
		"state.in_step":  func(d *event.Decided) { d.State.InStep = 2 },
		"state.executed": func(d *event.Decided) { d.State.Executed = 0 },
		"state.seen":     func(d *event.Decided) { d.State.Seen = nil },
		"state.claimed":  func(d *event.Decided) { d.State.Claimed, d.State.Executed = true, 99 },
	} {
		report := run(s, rewritten(s, func(body event.Body) {
			if d, ok := body.(*event.Decided); ok && d.Write {
				change(d)
			}
		}), replay.Options{})
		if len(report.Changed) != 1 || !slices.Contains(report.Changed[0].Differs, field) {
			t.Errorf("%s: %+v", field, report)
		}
	}
	report := run(s, rewritten(s, func(body event.Body) {
		if p, ok := body.(*event.Policy); ok {
			p.Text += " "
		}
	}), replay.Options{})
	if len(report.Unknown) != 2 || !strings.Contains(summary(report), "does not match its digest") {
		t.Errorf("%+v", report)
	}
}

func TestErasedDecisionsAreCounted(t *testing.T) {
	s := replaytest.Open(t, "", strings.Replace(quota, "per: principal.id, ", "", 1))
	s.Run("C1", "refund 400")
	s.Run("C2", "refund 400")
	done, err := s.Store.Forget(t.Context(), "C1", event.Person{})
	s.Must(err)
	if report := run(s, s.Store, replay.Options{}); report.Decisions != 1 || report.Erased != int64(done.Bodies) || summary(report) != "" {
		t.Errorf("%+v", report)
	}
}

func BenchmarkReplay(b *testing.B) {
	s := replaytest.Open(b)
	for range 200 {
		s.Run("C1", "get_order 20", "refund 20", "refund 2000")
	}
	for name, options := range map[string]replay.Options{"own": {}, "proposed": {Agent: s.Loop.Agent}} {
		b.Run(name, func(b *testing.B) {
			decisions := 0
			for b.Loop() {
				decisions += run(s, s.Store, options).Decisions
			}
			b.ReportMetric(float64(decisions)/b.Elapsed().Seconds(), "decisions/s")
		})
	}
}

func TestAPreviewIsDerivedAgain(t *testing.T) {
	edits := []string{"", "  try: {tier: read, preview: refund}", "", quota}
	s := replaytest.Open(t, edits...)
	s.Run("C1", "refund 400", "try 400", "try 2000", "try gone", "try down", "try 5")
	s.Run("C2", "try 600", "read_note 1", "try 6")
	s.Next(s.Run("", "try 1", "login C6", "try 6"), "try 7")
	s.Must(gate.Pause(s.Store, event.Paused{Agent: "shop", On: true}))
	s.Run("C3", "try 8")
	testkit.Equal(t, summary(run(s, s.Store, replay.Options{}))+summary(suppose(s, edits...)), "")

	report := suppose(s, append(edits, "order.amount > 500", "order.amount > 650")...)
	testkit.Equal(t, summary(report), "waiting large -> allowed fine")
	testkit.Equal(t, report.Changed[0].Tool, "try")

	forged := rewritten(s, func(body event.Body) {
		if finished, ok := body.(*event.Finished); ok && finished.Preview != nil && finished.Preview.Rule == "huge" {
			finished.Preview.Rule = "fine"
		}
	})
	testkit.Equal(t, summary(run(s, forged, replay.Options{})), "denied fine -> denied huge")
}

func TestAnAgentsStopLeavesItsHandOffAlone(t *testing.T) {
	s := replaytest.Open(t, "", "  hand_off: {tier: write, builtin: hand_off, rules: [{id: H, then: allow}]}")
	const call = `hand_off {"summary": "Cross."}`
	s.Must(gate.Pause(s.Store, event.Paused{Agent: "shop", On: true}))
	testkit.Equal(t, s.Run("C1", call).Stop.Reason, event.ReasonHandedOff)
	s.Must(gate.Pause(s.Store, event.Paused{Agent: "shop", Tool: "hand_off", On: true}))
	testkit.Equal(t, s.Run("C2", call).Calls[0].Decision.Rule, "paused")
	testkit.Equal(t, summary(run(s, s.Store, replay.Options{Builtins: replaytest.Builtins})), "")
}
