package console

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
)

// Period is the last so many hours, in equal spans. It begins up to a store.TallySlot early, and its last span runs until now.
type Period struct {
	Since time.Time
	Span  time.Duration
	spans int
}

// LastHours returns the period that ends now.
func LastHours(now time.Time, hours int64) Period {
	length, spans := time.Duration(hours)*time.Hour, 24
	if hours%2 == 1 { // A span is whole slots.
		spans = 12
	}
	return Period{now.Add(-length).Truncate(store.TallySlot), length / time.Duration(spans), spans}
}

// Totals are what a period came to.
type Totals struct {
	Writes []Span   `json:"writes"`
	Reads  []Span   `json:"reads"`
	Rules  []Firing `json:"rules"`
	// Barred counts the calls that were refused before any rule, and PreviewsDenied the previews that said no.
	Barred         int `json:"barred"`
	PreviewsDenied int `json:"previews_denied"`
	// Answers counts what became of the requests for approvers, and Waits how long those that were answered had waited.
	Answers map[string]int `json:"answers"`
	Waits   map[string]int `json:"waits"`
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

// Total adds up the period's tallies for the charts.
func (p Period) Total(tallies []store.Tally) Totals {
	totals := Totals{Writes: p.emptySpans(), Reads: p.emptySpans(), Answers: map[string]int{}, Waits: map[string]int{}}
	fired := map[Rule]int{}
	for _, t := range tallies {
		spans, verdict := totals.Reads, t.Kind
		if t.IsWrite {
			spans = totals.Writes
		}
		switch span := &spans[min(t.Span, p.spans-1)]; t.Kind {
		case "allow":
			span.Allow += t.Total
		case "ask":
			span.Ask += t.Total
		case "deny":
			span.Deny += t.Total
		case store.TallyAlsoAsked:
			verdict = "ask"
		case store.TallyBarred:
			verdict, totals.Barred = "deny", totals.Barred+t.Total
		case store.TallyPreviewDenied:
			verdict, totals.PreviewsDenied = "deny", totals.PreviewsDenied+t.Total
		default:
			totals.addAnswers(t)
			continue
		}
		fired[Rule{t.Agent, t.Tool, t.Detail, verdict}] += t.Total
	}
	totals.Rules = mostFiredFirst(fired)
	return totals
}

func (totals *Totals) addAnswers(t store.Tally) {
	totals.Answers[t.Kind] += t.Total
	if t.Kind != string(event.Expire) {
		totals.Waits[t.Detail] += t.Total
	}
}

func (p Period) emptySpans() []Span {
	spans := make([]Span, p.spans)
	for i := range spans {
		spans[i].From = p.Since.Add(time.Duration(i) * p.Span)
	}
	return spans
}

func mostFiredFirst(fired map[Rule]int) []Firing {
	ranked := slices.SortedFunc(maps.Keys(fired), func(a, b Rule) int {
		return cmp.Or(fired[b]-fired[a], slices.Compare([]string{a.Agent, a.Tool, a.Rule, a.Verdict}, []string{b.Agent, b.Tool, b.Rule, b.Verdict}))
	})
	firings := make([]Firing, len(ranked))
	for i, rule := range ranked {
		firings[i] = Firing{rule, fired[rule]}
	}
	return firings
}
