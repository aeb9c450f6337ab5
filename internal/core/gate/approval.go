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
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

// ErrTooLate marks a person's word that was not applied because the matter was already closed.
var ErrTooLate = errors.New("this was not applied")

// ErrNotYours marks an approval by somebody who may not give it.
var ErrNotYours = errors.New("somebody else must answer it")

// ErrNothingToTell refuses a rejection that is to be explained to the user, and has no approver's note.
var ErrNothingToTell = errors.New("only an approver's note can be shown to the user; write one, or do not ask to tell them")

// RestoredError is the refusal to move a run that is held.
func RestoredError(run *fold.Run) error {
	return fmt.Errorf("%s is held, because the store was restored and the run may already have gone on; %w. "+
		"Look whether it did, and release or cancel it", run.ID, ErrTooLate)
}

// ExpireDue closes the requests and the permit that a run has waited on for too long.
func ExpireDue(j *journal.Journal, run *fold.Run) error {
	if err := expirePermit(j, run); err != nil {
		return err
	}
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
	if err := checkRole(request, review); err != nil {
		return err
	}
	if review.TellUser && (review.AsUser || strings.TrimSpace(review.Note) == "") {
		return ErrNothingToTell
	}
	review.Approval = request.ID
	if principal := request.Call.Run.Conversation.Principal; review.AsUser {
		review.By, review.Verified = principal.ID, principal.Verified
	}
	applied := false
	err := j.Record(store.Synced, func(c *journal.Change) error {
		run := request.Call.Run
		switch {
		case !request.IsOpen():
			return nil
		case run.Stop.Reason == event.ReasonRestored && review.Answer == event.Approve:
			return RestoredError(run)
		case request.IsDue(c.Now()):
			c.Add(run.ID, &event.Reviewed{Approval: request.ID, Answer: event.Expire})
			return nil
		}
		if review.Answer == event.Approve && !review.AsUser {
			if err := checkApprover(request, review); err != nil {
				return err
			}
			review.Answer = approveOrEndorse(request, review)
		}
		c.Add(run.ID, &review)
		applied = true
		return nil
	})
	if err != nil || applied {
		return err
	}
	if review.AsUser { // An approver's name and note are not for the user.
		return fmt.Errorf("%s is no longer open; %w", request.ID, ErrTooLate)
	}
	return whyClosed(request)
}

// checkRole keeps an approver from answering for the user, and the user for an approver.
func checkRole(request *fold.Request, review event.Reviewed) error {
	switch {
	case !review.AsUser && !request.IsForApprover():
		return fmt.Errorf("%s asks the user whether this is what they want; %w", request.ID, ErrNotYours)
	case !review.AsUser:
		return nil
	case !request.IsForUser():
		return fmt.Errorf("%s is for an approver; %w", request.ID, ErrNotYours)
	case review.By != request.Call.Run.Conversation.Principal.ID && review.By != request.Call.Run.Caller.ID:
		return fmt.Errorf("%s asks another user; %w", request.ID, ErrNotYours)
	case !review.Edit.IsZero():
		return fmt.Errorf("a user says yes or no to %s, and only an approver edits; %w", request.ID, ErrNotYours)
	}
	return nil
}

// RecordAsked notes that the question of a run, as it is being shown, has been given out.
func RecordAsked(j *journal.Journal, shown *fold.Run) error {
	ids := shown.NotYetAsked()
	if len(ids) == 0 || shown.Direct {
		return nil
	}
	return j.Record(store.Unsynced, func(c *journal.Change) error {
		// One that was opened just now is not in what the caller is about to give out.
		still := slices.DeleteFunc(j.Run(shown.ID).NotYetAsked(), func(id string) bool { return !slices.Contains(ids, id) })
		if len(still) > 0 {
			c.Add(shown.ID, &event.Asked{Approvals: still})
		}
		return nil
	})
}

func whyClosed(request *fold.Request) error {
	earlier := request.Review
	switch {
	case earlier == nil:
		return fmt.Errorf("the run of %s was cancelled; %w", request.ID, ErrTooLate)
	case earlier.Answer == event.Expire:
		return fmt.Errorf("%s expired at %s; %w. Resume %s to tell the model", request.ID,
			request.Decision.Expires.Format(time.RFC3339), ErrTooLate, request.Call.Run.ID)
	}
	return fmt.Errorf("%s already %s %s at %s%s; %w", cmp.Or(earlier.By, "somebody"), earlier.Answer, request.ID,
		request.ReviewedAt.Format(time.RFC3339), noted(earlier.Note), ErrTooLate)
}

// checkApprover refuses an approval that cannot count.
func checkApprover(request *fold.Request, review event.Reviewed) error {
	needs := request.Decision.Needs
	isSamePerson := func(p event.Person) bool { return p.MayBe(review.By) || review.MayBe(p.By) }
	switch {
	case review.MayBe(request.Call.Run.Conversation.Principal.ID):
		return fmt.Errorf("nobody approves a call made on their own behalf; %w", ErrNotYours)
	case len(needs) > 0 && !review.Verified:
		return fmt.Errorf("%s needs a signed-in approver, in the console or with a key, and a typed name is not one; %w", needs[0].Rule, ErrNotYours)
	case len(needs) > 0 && !slices.ContainsFunc(needs, func(n event.Need) bool { return n.Counts(review.Person) }):
		return fmt.Errorf("%s is for %s to approve; %w", needs[0].Rule, strings.Join(needs[0].Approvers, " or "), ErrNotYours)
	case !review.IsRevised() && slices.ContainsFunc(request.Approvers(), isSamePerson):
		return fmt.Errorf("%s has already approved %s, which needs somebody else too; %w", review.By, request.ID, ErrTooLate)
	}
	return nil
}

// approveOrEndorse leaves a request open until enough people have approved. An edit is gated anew, and asks again if
// its editor is not enough.
func approveOrEndorse(request *fold.Request, review event.Reviewed) event.Answer {
	if !review.IsRevised() && !event.AllMet(request.Decision.Needs, append(request.Approvers(), review.Person)) {
		return event.Endorse
	}
	return event.Approve
}

func noted(note string) string {
	if note == "" {
		return ""
	}
	return fmt.Sprintf(" (%q)", note)
}
