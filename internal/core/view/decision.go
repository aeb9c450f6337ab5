package view

import (
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// allowed is the status of a call that would start, where nothing is started.
const allowed = "allowed"

// Decision is the gate's word on a call, apart from any run.
type Decision struct {
	Verdict string       `json:"verdict"`
	Status  event.Status `json:"status"`
	Rule    string       `json:"rule"`
	Outcome string       `json:"outcome"`
	Reason  string       `json:"reason"`
	Args    exact.Value  `json:"args"`
	Rules   []string     `json:"rules,omitempty"`
	// Who is who would be asked: an approver, if one is needed at all.
	Who     event.Who      `json:"who,omitempty"`
	Says    string         `json:"says,omitempty"`
	Shadows []event.Shadow `json:"shadows,omitempty"`
	// ThenDenied is the rule that would deny the call even if it were approved.
	ThenDenied *event.Citation `json:"then_denied,omitempty"`
	Error      string          `json:"error,omitempty"`
}

// OfRuling reports a ruling.
func OfRuling(r event.Ruling) Decision {
	decision := Decision{r.Verdict, r.Status, r.Rule, r.Outcome, r.Reason, r.Args, askers(r), r.Who, r.Says.Text, r.Shadows, r.ThenDenied, r.Error}
	if r.ThenApprover {
		decision.Who = event.WhoApprover
	}
	if r.Status == event.Running {
		decision.Status = allowed
	}
	return decision
}

func askers(r event.Ruling) []string {
	var rules []string
	for _, ask := range r.Asks {
		rules = append(rules, ask.Rule)
	}
	return rules
}
