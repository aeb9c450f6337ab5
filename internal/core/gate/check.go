package gate

import (
	"context"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
)

// Effect is what an approval would lead to.
type Effect string

// The effects.
const (
	WouldRun         Effect = "runs"
	WouldBeDenied    Effect = "denied"
	WouldNeedOthers  Effect = "needs_others"
	WouldAskUser     Effect = "asks_user"
	WouldFetchFacts  Effect = "fetches_facts"
	EffectNotChecked Effect = "unknown"
)

// Check is the gate's word on an approval that has not been given.
type Check struct {
	Effect Effect
	// Ruling is on facts that were fetched just now, and as if no stop were on.
	Ruling event.Ruling
	State  event.Circumstances
	// Paused says that the call would wait until the emergency stop is lifted.
	Paused bool
	// Saw is what the approval must record, so as to cover no more than this showed.
	Saw *event.Ruling
}

// NotChecked is the Check of an approval that the gate cannot try. An edit then covers nothing, so that the gate asks again
// and shows what it has made of it.
func NotChecked(edit exact.Value, cause string) Check {
	check := Check{Effect: EffectNotChecked, Ruling: event.Ruling{Error: cause}}
	if !edit.IsZero() {
		check.Saw = &event.Ruling{}
	}
	return check
}

// Check tries a person's approval of an open request, with an edit or none. It runs only the reads that give facts, and records nothing.
func (g *Gate) Check(ctx context.Context, j *journal.Journal, request *fold.Request, edit exact.Value, by event.Person) (Check, error) {
	call := *request.Call
	if !edit.IsZero() {
		call.Edit = edit
	}
	a, err := g.newAttempt(ctx, j, &call)
	if err != nil {
		return Check{}, err
	}
	paused := a.input.State.Paused
	a.input.State.Paused, a.input.State.MayHaveAskedAgain = false, request.Decision.State.MayHaveAskedAgain
	a.input.Approval = nil
	// Facts that could leak stay unfetched until somebody has said yes to that.
	a.input.MayFetch = a.input.MayFetch || !request.Decision.BeforeFacts
	g.decide(ctx, j.Store.Reader, a, g.fetcher(WithTokens(ctx, tokensForCheck(j.Store, call.Run, edit))))
	if ctx.Err() != nil {
		return Check{}, ctx.Err()
	}
	var check Check
	err = j.Record(store.Unsynced, func(c *journal.Change) error {
		if err := g.lookAtEarlierWrites(c, a); err != nil {
			return err
		}
		check = g.supposeApproved(c, a, request, edit, by)
		return nil
	})
	check.State, check.Paused = a.input.State, paused
	return check, err
}

// lookAtEarlierWrites decides again in the light of the writes that are unsure, without taking a lock.
func (g *Gate) lookAtEarlierWrites(c *journal.Change, a *attempt) (err error) {
	if !a.ruling.Write || !a.mayStart() {
		return nil
	}
	locks := []store.Lock{{Kind: store.OwnLock, Name: a.ruling.Lock}}
	for _, f := range a.fetched {
		locks = append(locks, g.factLocks(a, f.fact, f.args)...)
	}
	for _, lock := range locks {
		holder, err := c.HolderOf(lock)
		if err != nil {
			return err
		}
		if holder != nil && holder.Status == event.InDoubt {
			a.input.State.Obstacle = &lockInDoubt
		}
	}
	a.input.State.Earlier, err = c.EarlierWrite(g.sameWriteLocks(a), g.similarWriteLocks(a))
	g.decideAgain(c, a)
	return err
}

func (g *Gate) supposeApproved(c *journal.Change, a *attempt, request *fold.Request, edit exact.Value, by event.Person) Check {
	if a.metPassingFault() {
		return NotChecked(edit, a.ruling.Reason+" "+a.ruling.Error)
	}
	shown, t := a.ruling, g.agent.Tool(a.call.Tool)
	switch {
	case shown.Verdict == string(agent.Deny):
		return Check{Effect: WouldBeDenied, Ruling: shown, Saw: &event.Ruling{}}
	case shown.ThenDenied != nil:
		shown.Verdict, shown.Status, shown.Citation = string(agent.Deny), event.Denied, *shown.ThenDenied
		return Check{Effect: WouldBeDenied, Ruling: shown, Saw: &event.Ruling{}}
	case shown.BeforeFacts:
		return Check{Effect: WouldFetchFacts, Ruling: shown, Saw: NotChecked(edit, "").Saw}
	}
	shown.Definition = t.Definition
	check, people := Check{Ruling: shown, Saw: &shown}, []event.Person{by}
	if edit.IsZero() && policy.SameRequest(t, request.Decision.Ruling, shown) {
		isSamePerson := func(p event.Person) bool { return p.MayBe(by.By) || by.MayBe(p.By) }
		check.Saw, people = nil, append(people, slices.DeleteFunc(request.Approvers(), isSamePerson)...)
	}
	a.input.Approval = &policy.Approval{Shown: shown, People: people}
	g.decideAgain(c, a)
	switch {
	case a.ruling.Status == event.Running:
		check.Effect = WouldRun
	case a.ruling.Status != event.Waiting:
		return Check{Effect: WouldBeDenied, Ruling: a.ruling, Saw: &event.Ruling{}}
	case a.ruling.Who == event.WhoUser:
		check.Effect = WouldAskUser
	default:
		check.Effect = WouldNeedOthers
	}
	return check
}
