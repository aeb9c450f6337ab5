package console

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
)

const (
	spans    = 24
	maxRules = 8
)

// Totals are what a period came to.
type Totals struct {
	Spans []Span   `json:"spans"`
	Rules []Firing `json:"rules"`
	// Waits is how many seconds each request that an approver answered had waited, shortest first. Expired counts
	// those that an approver could have answered.
	Waits   []float64 `json:"waits"`
	Expired int       `json:"expired"`
	// Counters are the quotas that were charged, the latest first.
	Counters []Counter `json:"-"`
}

// Span counts the verdicts of one part of the period.
type Span struct {
	From  time.Time `json:"from"`
	Allow int       `json:"allow"`
	Ask   int       `json:"ask"`
	Deny  int       `json:"deny"`
}

// Rule is one rule of one tool, or the status of a refusal that came before the rules.
type Rule struct {
	Agent   string `json:"agent"`
	Tool    string `json:"tool"`
	Rule    string `json:"rule"`
	Verdict string `json:"verdict"`
}

// Firing is for how many calls a rule decided.
type Firing struct {
	Rule
	Calls int `json:"calls"`
}

// Counter is a quota as it stands for one value of its `per`, and a conversation that charged it.
type Counter struct{ Agent, Quota, Per, Conversation string }

// Tally adds up a period's decisions and reviews for the charts. It takes events in order.
// Until Totals, a policy's digest stands for the name of its agent.
type Tally struct {
	totals      Totals
	span        time.Duration
	reachedBack bool
	// A call that asks is decided again, and counts once for each verdict and rule.
	counted  map[[3]string]bool
	fired    map[Rule]int
	opened   map[string]time.Time
	forUser  map[string]bool
	runUnder map[string]string
}

// NewTally returns an empty tally of the period that ends now.
func NewTally(now time.Time, period time.Duration) *Tally {
	t := &Tally{totals: Totals{Spans: make([]Span, spans), Waits: []float64{}}, span: period / spans,
		counted: map[[3]string]bool{}, fired: map[Rule]int{}, opened: map[string]time.Time{}, forUser: map[string]bool{},
		runUnder: map[string]string{}}
	for i := range spans {
		t.totals.Spans[i].From = now.Add(-period + time.Duration(i)*t.span)
	}
	return t
}

// ReachedBack reports whether an event from before the period was seen, so that none within it can have been missed.
func (t *Tally) ReachedBack() bool { return t.reachedBack }

// Add counts an event.
func (t *Tally) Add(e event.Event) {
	elapsed := e.At.Sub(t.totals.Spans[0].From)
	t.reachedBack = t.reachedBack || elapsed < 0
	switch body := e.Body.(type) {
	case *event.Decided:
		if body.Opens != "" {
			t.opened[body.Opens], t.forUser[body.Opens] = e.At, body.Who == event.WhoUser
		}
		if elapsed >= 0 {
			t.decided(e, body, &t.totals.Spans[min(elapsed/t.span, spans-1)])
		}
	case *event.Reviewed:
		switch opened, known := t.opened[body.Approval]; {
		case elapsed < 0 || body.Answer == event.Endorse || body.AsUser || t.forUser[body.Approval]:
		case body.Answer == event.Expire:
			t.totals.Expired++
		case known:
			t.totals.Waits = append(t.totals.Waits, e.At.Sub(opened).Seconds())
		}
	}
}

func (t *Tally) decided(e event.Event, d *event.Decided, span *Span) {
	t.runUnder[d.Policy] = e.Run
	for _, charge := range d.Charges {
		t.totals.Counters = append(t.totals.Counters, Counter{d.Policy, charge.Quota, charge.Per, e.Conversation})
	}
	count, cited := &span.Deny, []event.Citation{{Rule: cmp.Or(d.Rule, string(d.Status))}}
	switch agent.Verdict(d.Verdict) {
	case agent.Allow:
		count, cited = &span.Allow, []event.Citation{d.Citation}
	case agent.Ask:
		count, cited = &span.Ask, d.Asks
	default:
	}
	if t.isNew(d, "") {
		*count++
	}
	tool := d.Tool
	if d.Status == event.UnknownTool {
		tool = "" // The model made the name up, and it may hold anything.
	}
	for _, citation := range cited {
		if t.isNew(d, citation.Rule) {
			t.fired[Rule{d.Policy, tool, citation.Rule, d.Verdict}]++
		}
	}
}

func (t *Tally) isNew(d *event.Decided, rule string) bool {
	key := [3]string{d.Call, d.Verdict, rule}
	seen := t.counted[key]
	t.counted[key] = true
	return !seen
}

// Totals sums up. It asks for the agent of one run under each policy.
func (t *Tally) Totals(agentOf func(run string) (string, error)) (totals Totals, err error) {
	agents := map[string]string{}
	for policy, run := range t.runUnder {
		if agents[policy], err = agentOf(run); err != nil {
			return totals, err
		}
	}
	totals = Totals{Spans: t.totals.Spans, Rules: []Firing{}, Waits: t.totals.Waits, Expired: t.totals.Expired}
	slices.Sort(totals.Waits)
	fired := map[Rule]int{}
	for rule, calls := range t.fired {
		rule.Agent = agents[rule.Agent]
		fired[rule] += calls
	}
	ranked := slices.SortedFunc(maps.Keys(fired), func(a, b Rule) int {
		return cmp.Or(fired[b]-fired[a], slices.Compare([]string{a.Agent, a.Tool, a.Rule, a.Verdict}, []string{b.Agent, b.Tool, b.Rule, b.Verdict}))
	})
	for _, rule := range ranked[:min(len(ranked), maxRules)] {
		totals.Rules = append(totals.Rules, Firing{rule, fired[rule]})
	}
	listed := map[[3]string]bool{}
	for _, counter := range slices.Backward(t.totals.Counters) {
		counter.Agent = agents[counter.Agent]
		if key := [3]string{counter.Agent, counter.Quota, counter.Per}; !listed[key] {
			listed[key], totals.Counters = true, append(totals.Counters, counter)
		}
	}
	return totals, nil
}
