package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/policy"
	"github.com/bridle/bridle/internal/store"
)

// ErrTooLate marks a person's word that was not applied because the matter was already closed.
var ErrTooLate = errors.New("this was not applied")

// ErrNotYours marks an approval by somebody who may not give it.
var ErrNotYours = errors.New("somebody else must approve it")

// HeldBack is the refusal to move a run that is held.
func HeldBack(run *fold.Run) error {
	return fmt.Errorf("%s is held, because the store was restored and the run may already have gone on; %w. "+
		"Look whether it did, and release or cancel it", run.ID, ErrTooLate)
}

// sameRequest returns a call of the conversation that is waiting on the very request that this attempt would open.
// One that must wait for this call will not do: each would then wait for the other.
func (g *Gate) sameRequest(a *attempt, now time.Time) *fold.Call {
	for _, run := range a.call.Run.Conversation.Runs {
		for _, other := range run.Unsettled() {
			request := other.Request
			lapsed := request.CanExpire() && request.IsDue(now)
			live := !lapsed && (request.IsOpen() || (request.IsApproved() && request.Review.Edit.IsZero()))
			if live && other.Leader == nil && other.Status == event.Waiting && other.Tool == a.call.Tool &&
				policy.SameRequest(g.agent.Tool(other.Tool), request.Decision.Ruling, a.ruling) && !other.WaitsFor(a.call) {
				return other
			}
		}
	}
	return nil
}

// ExpireDue closes the requests that a run has waited on for too long.
func ExpireDue(j *journal.Journal, run *fold.Run) error {
	due := func(now time.Time) []*fold.Request {
		var requests []*fold.Request
		for _, call := range run.Unsettled() {
			if request := call.Shared().Request; request.CanExpire() && request.IsDue(now) && !slices.Contains(requests, request) {
				requests = append(requests, request)
			}
		}
		return requests
	}
	if len(due(j.Store.Now())) == 0 {
		return nil
	}
	return j.Record(store.Unsynced, func(c *journal.Change) error {
		for _, request := range due(c.Now()) {
			c.Add(request.Call.Run.ID, &event.Reviewed{Approval: request.ID, Answer: event.Expire})
		}
		return nil
	})
}

// FindRequest reads the conversation of a request.
func FindRequest(ctx context.Context, s *store.Store, id string) (*journal.Journal, *fold.Request, error) {
	j, _, err := journal.OpenRun(ctx, s, event.RunOf(id))
	if errors.Is(err, store.ErrNotFound) || (err == nil && j.Request(id) == nil) {
		err = fmt.Errorf("the approval %q was %w in this store; `bridle approvals` lists them", id, store.ErrNotFound)
	}
	if err != nil {
		return nil, nil, err
	}
	return j, j.Request(id), nil
}

// CheckEdit refuses an edit that does not fit the tool, before it can use the request up.
func CheckEdit(a *agent.Agent, request *fold.Request, edit exact.Value) error {
	t := a.Tool(request.Call.Tool)
	if t == nil || edit.IsZero() {
		return nil
	}
	if err := t.Parameters.Check(edit); err != nil {
		return fmt.Errorf("the edit does not fit %s (%w); give the whole proposal, like %s", t.Name, err, request.Call.Proposed())
	}
	return nil
}

// Review records a person's answer. It runs nothing: the run's next driver takes the call through the gate again.
func Review(j *journal.Journal, request *fold.Request, review event.Reviewed) error {
	review.Approval = request.ID
	applied := false
	err := j.Record(store.Synced, func(c *journal.Change) error {
		if !request.IsOpen() {
			return nil
		}
		if run := request.Call.Run; run.Stop.Reason == event.Held && review.Answer == event.Approve {
			return HeldBack(run)
		}
		if applied = !request.IsDue(c.Now()); !applied {
			review = event.Reviewed{Approval: request.ID, Answer: event.Expire}
		}
		if err := weigh(request, &review); err != nil {
			return err
		}
		c.Add(request.Call.Run.ID, &review)
		return nil
	})
	if err != nil || applied {
		return err
	}
	switch earlier := request.Review; {
	case earlier == nil:
		return fmt.Errorf("the run of %s was cancelled; %w", request.ID, ErrTooLate)
	case earlier.Answer == event.Expire:
		return fmt.Errorf("%s expired at %s; %w. Resume %s to tell the model", request.ID,
			request.Decision.Expires.Format(time.RFC3339), ErrTooLate, request.Call.Run.ID)
	default:
		return fmt.Errorf("%s already %s %s at %s%s; %w", cmp.Or(earlier.By, "somebody"), earlier.Answer, request.ID,
			request.ReviewedAt.Format(time.RFC3339), noted(earlier.Note), ErrTooLate)
	}
}

// weigh refuses an approval that cannot count, and makes an endorsement of one that is not yet enough.
func weigh(request *fold.Request, review *event.Reviewed) error {
	needs, people := request.Decision.Needs, request.Approvers()
	switch {
	case review.Answer != event.Approve:
	case review.MayBe(request.Call.Run.Conversation.Principal.ID):
		return fmt.Errorf("nobody approves a call made on their own behalf; %w", ErrNotYours)
	case len(needs) > 0 && !review.Verified:
		return fmt.Errorf("%s needs a signed-in approver, in the console or with a key, and a typed name is not one; %w", needs[0].Rule, ErrNotYours)
	case len(needs) > 0 && !slices.ContainsFunc(needs, func(n event.Need) bool { return n.Counts(review.Person) }):
		return fmt.Errorf("%s is for %s to approve; %w", needs[0].Rule, strings.Join(needs[0].Approvers, " or "), ErrNotYours)
	case !review.Edit.IsZero(): // The edit is gated anew, and asks again if its editor is not enough.
	case slices.ContainsFunc(people, func(p event.Person) bool { return p.MayBe(review.By) || review.MayBe(p.By) }):
		return fmt.Errorf("%s has already approved %s, which needs somebody else too; %w", review.By, request.ID, ErrTooLate)
	case !event.AllMet(needs, append(people, review.Person)):
		review.Answer = event.Endorse
	}
	return nil
}

func noted(note string) string {
	if note == "" {
		return ""
	}
	return fmt.Sprintf(" (%q)", note)
}
