package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/runtime"
)

// askInPlace puts a run's requests to the person at the terminal as an approver, until none is left or they put one off.
// It passes over those for which isTheirs is false.
func (a *app) askInPlace(ctx context.Context, r *runtime.Runtime, run *fold.Run, isTheirs func(*fold.Request) bool) (*fold.Run, error) {
	for a.isInteractive() && run.Stop.Reason == event.ReasonApproval {
		next := slices.IndexFunc(run.OpenRequests(), isTheirs)
		if next < 0 {
			break
		}
		request := run.OpenRequests()[next]
		a.log.linef("")
		printApproval(a.log, view.OfRequest(request))
		review, err := a.askReview(ctx, a.agent.Loop, request)
		if errors.Is(err, io.EOF) {
			return run, nil
		}
		if err != nil {
			return run, err
		}
		after, err := a.answerInPlace(ctx, r, run, request, review)
		run = cmp.Or(after, run)
		if errors.Is(err, gate.ErrNotYours) {
			a.log.linef("%s", texts.SafeLine(err.Error()))
			return run, nil
		}
		if err != nil {
			return run, err
		}
	}
	return run, nil
}

// answerInPlace cancels the run if there is no review. It goes on even if somebody else has answered first.
func (a *app) answerInPlace(ctx context.Context, r *runtime.Runtime, run *fold.Run, request *fold.Request, review *event.Reviewed) (after *fold.Run, err error) {
	if review == nil {
		_, err = r.Cancel(ctx, run.ID, withLoginName(event.Person{}).By)
	} else {
		_, err = r.Review(ctx, request.ID, *review)
	}
	if errors.Is(err, gate.ErrTooLate) {
		a.log.linef("%s", texts.SafeLine(err.Error()))
		return r.Resume(ctx, run.ID, 0)
	}
	_, after, failure := journal.OpenRun(context.WithoutCancel(ctx), r.Store, run.ID) // The request may be that of a run which it joined.
	return after, cmp.Or(err, failure)
}

// askReview returns no review to cancel the run, and io.EOF to leave the request open.
func (a *app) askReview(ctx context.Context, l *loop.Loop, request *fold.Request) (*event.Reviewed, error) {
	for {
		review := &event.Reviewed{Answer: event.Approve, Person: withLoginName(event.Person{})}
		choice, err := a.askLine(ctx, "Approve? [y]es, [n]o, [e]dit, [l]ater, [c]ancel the run: ")
		if err != nil {
			return nil, err
		}
		switch strings.ToLower(choice) {
		case "y", "yes":
			return review, nil
		case "n", "no":
			review.Answer = event.Reject
			review.Note, err = a.askText(ctx, "Why? The model is told (optional): ", "")
			return review, err
		case "l", "later":
			return nil, io.EOF
		case "c", "cancel":
			return nil, nil
		case "e", "edit":
			proposal := view.OfRequest(request).Proposed.String()
			a.log.linef("The proposal is %s", texts.SafeLine(proposal))
			if texts.SafeLine(proposal) != proposal {
				proposal = "" // It has characters that the terminal would hide or obey.
			}
			text, err := a.askText(ctx, "Approve with: ", proposal)
			if err != nil {
				return nil, err
			}
			if text == "" || text == proposal {
				a.log.linef("Nothing was changed.")
				continue
			}
			if review.Edit, err = exact.Parse(text); err == nil {
				err = gate.CheckEdit(l.Agent, request, review.Edit)
			}
			if err == nil {
				return review, nil
			}
			a.log.linef("%s", a.log.paint(red, texts.SafeLine(err.Error())))
		}
	}
}
