package policy

import (
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
)

// refusal is why a call goes no further. Its status is Waiting if somebody must first let its facts be fetched.
type refusal struct {
	status event.Status
	finding
	violation bool
	// failure is what went wrong inside the gate, if that is the cause.
	failure error
}

func refusef(status event.Status, format string, args ...any) *refusal {
	return &refusal{status: status, finding: ownFinding("", fmt.Sprintf(format, args...))}
}

func deny(rule, reason string) *refusal {
	return &refusal{status: event.Denied, finding: ownFinding(rule, reason)}
}

func denyByRule(rule *agent.Rule, f finding) *refusal {
	return &refusal{status: event.Denied, finding: f, violation: rule.Violation}
}

// NobodyIdentified ends the reason of a call that failed for want of a principal.
const NobodyIdentified = " Nobody is identified in this conversation."

// fail denies a call because a part of the gate could not do its work.
func (j *judge) fail(rule, reason string, failure error) *refusal {
	if j.Principal.ID == "" && lacksPrincipalField(failure) {
		reason += NobodyIdentified
	}
	return &refusal{status: event.Denied, finding: ownFinding(rule, reason), failure: failure}
}

func (j *judge) failRule(rule *agent.Rule, failure error) *refusal {
	return j.fail(rule.ID, "Rule "+rule.ID+" could not be checked.", failure)
}

// lacksPrincipalField reports whether an expression failed on a field that it takes from `principal`.
// It goes by the words, since those are what a receipt keeps of a failure.
func lacksPrincipalField(failure error) bool {
	expression, field, found := strings.Cut(failure.Error(), expr.NoField+" ")
	return found && strings.Contains(expression, "principal."+field)
}

func (j *judge) refuse(r *refusal) {
	j.ruling.Verdict, j.ruling.Status, j.ruling.Violation = string(agent.Deny), r.status, r.violation
	j.cite(r.finding)
	j.ruling.Asks, j.ruling.ThenDenied, j.ruling.Needs, j.ruling.Told = nil, nil, nil, nil
	if r.failure != nil {
		j.ruling.Error = r.failure.Error()
	}
}
