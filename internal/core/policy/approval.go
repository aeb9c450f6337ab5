package policy

import (
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// Approval is what a person agreed to.
type Approval struct {
	// Shown is the ruling that the request showed.
	Shown event.Ruling
	// Edit is the proposal that the person typed in place of the model's, or Absent.
	Edit exact.Value
	// People are all who approved. An edit voids the approvals before it.
	People []event.Person
	// Void says that it was given for another backend.
	Void bool
}

var stale = event.Citation{Rule: RuleStale, Reason: "The call is no longer the one that was approved."}

// conclude gives the verdict of a call that nothing has refused.
func (j *judge) conclude() {
	r := &j.ruling
	if r.Write || len(r.Asks) > 0 || j.Approval != nil || j.Confirmation != nil {
		r.Definition = j.tool.Definition
	}
	j.say()
	r.SendsOutsideText = j.sendsOutsideText()
	approved := j.Approval != nil && j.Approval.covers(j.tool, *r)
	confirmed := j.Confirmation != nil && j.Confirmation.showed(j.tool, *r)
	if len(r.Asks) == 0 && !approved && !confirmed {
		j.askIfStale()
	}
	if len(r.Asks) == 0 {
		r.Verdict, r.Status = string(agent.Allow), event.Running
		return
	}
	r.Verdict, r.Status = string(agent.Ask), event.Waiting
	needsApprover := j.asks(event.WhoApprover) && !approved
	switch {
	case j.asks(event.WhoUser) && !confirmed && r.ThenDenied == nil:
		r.Who, r.ThenApprover = event.WhoUser, needsApprover
	case needsApprover:
		r.Who = event.WhoApprover
	case j.asks(event.WhoEither) && !approved && !confirmed:
		r.Who = event.WhoEither
	default:
		r.Status = event.Running
	}
	r.Reworked = j.reworkedForUser()
}

func (j *judge) reworkedForUser() []string {
	if who := j.ruling.Who; who != event.WhoUser && who != event.WhoEither {
		return nil
	}
	return j.reworkedArgs
}

// askIfStale is for a call that no rule asks about. Saying yes to one call must not set a different one off.
func (j *judge) askIfStale() {
	switch approval, confirmation := j.Approval, j.Confirmation; {
	case approval != nil && !approval.Shown.BeforeFacts && (approval.Edit.IsZero() || approval.Void):
		j.ask(finding{Citation: stale, who: event.WhoApprover})
	case approval == nil && confirmation != nil && !confirmation.Shown.BeforeFacts:
		j.ask(finding{Citation: stale, who: event.WhoUser})
	}
}

// showed reports whether the user was shown what the ruling would do. Why anybody asked is nothing to them.
func (a *Approval) showed(t *agent.Tool, r event.Ruling) bool {
	return !a.Void && a.Shown.Args.Equal(r.Args) && a.Shown.Says.Text == r.Says.Text && sameEffect(t, a.Shown, r)
}

// covers reports whether enough people have seen or typed everything that the ruling would do.
func (a *Approval) covers(t *agent.Tool, r event.Ruling) bool {
	if a.Void || !event.AllMet(r.Needs, a.People) {
		return false
	}
	if a.Edit.IsZero() {
		return SameRequest(t, a.Shown, r)
	}
	for _, arg := range r.Args.Fields {
		typed := a.Edit.Has(arg.Name) && arg.Value.Equal(a.Edit.Get(arg.Name))
		shown := a.Shown.Args.Has(arg.Name) && arg.Value.Equal(a.Shown.Args.Get(arg.Name))
		if !typed && !shown {
			return false
		}
	}
	return sameEffect(t, a.Shown, r) &&
		!slices.ContainsFunc(r.Asks, func(ask event.Citation) bool { return !slices.Contains(a.Shown.Asks, ask) })
}

// SameRequest reports whether two rulings on a tool ask a person the same thing.
func SameRequest(t *agent.Tool, shown, r event.Ruling) bool {
	sameAsks := slices.Equal(shown.Asks, r.Asks) || (len(r.Asks) == 0 && slices.Equal(shown.Asks, []event.Citation{stale}))
	return sameAsks && shown.Args.Equal(r.Args) && shown.Says.Text == r.Says.Text && sameEffect(t, shown, r)
}

func sameEffect(t *agent.Tool, shown, r event.Ruling) bool {
	return shown.Definition == r.Definition &&
		!slices.ContainsFunc(t.FactsSent, func(fact string) bool { return !shown.Facts.Get(fact).Equal(r.Facts.Get(fact)) })
}
