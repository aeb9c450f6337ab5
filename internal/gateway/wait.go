package gateway

import (
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
)

const (
	// pollInterval is how soon a held call sees what a person has decided.
	pollInterval  = 50 * time.Millisecond
	progressEvery = 20 * pollInterval
)

// waitForOutcome returns when a call is settled or in doubt, or has waited for a person for as long as it may.
// It is all that ever resumes a gateway's run, and it does so under the host's own context.
func (tc *toolCall) waitForOutcome(ctx context.Context, j *journal.Journal, own *fold.Call, driven bool) error {
	deadline, nextProgress := time.After(tc.Loop.Agent.Limits.Hold), time.Now()
	var rows <-chan struct{}
	if tc.Follow != nil {
		var stop func()
		rows, stop = tc.Follow(j.ID)
		defer stop()
	}
	pause := pollInterval
	for progress := 0; ctx.Err() == nil; {
		call := own.Shared()
		var err error
		switch {
		case own.Run.Stop.Reason == event.ReasonRestored || call.Run.Stop.Reason == event.ReasonRestored:
			return nil
		case call.Status.IsSettled():
			if own.Run.Stop.Reason.IsFinal() {
				return nil
			}
			return tc.driver.Resume(ctx, j, own.Run, 0)
		case (call.Status == event.InDoubt || call.IsDeferred()) && driven:
			return nil
		case call.Run.Stop.Reason == event.ReasonTimeLimit:
			err = loop.Cancel(ctx, j, call.Run, "")
		case !call.Request.IsOpen():
			driven, err = true, tc.driver.Resume(ctx, j, call.Run, 0)
		default:
			if !time.Now().Before(nextProgress) {
				progress, nextProgress = progress+1, time.Now().Add(progressEvery)
				tc.notify(ctx, progress, call.Request)
			}
			select {
			case <-rows:
				err = catchUp(ctx, j, own.Run)
			case <-time.After(pause):
				err = catchUp(ctx, j, own.Run)
			case <-deadline:
				return nil
			case <-tc.Closing:
				return nil
			case <-ctx.Done():
			}
			if rows != nil { // The first look has found what was recorded before it followed.
				pause = progressEvery
			}
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func catchUp(ctx context.Context, j *journal.Journal, run *fold.Run) error {
	events, err := j.Store.Events(ctx, j.ID, j.LastSeq)
	for i := 0; err == nil && i < len(events); i++ {
		err = j.Apply(events[i])
	}
	if err != nil {
		return err
	}
	return gate.ExpireDue(j, run)
}

func (tc *toolCall) notify(ctx context.Context, count int, request *fold.Request) {
	if token := tc.request.Params.GetProgressToken(); token != nil {
		_ = tc.request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: float64(count),
			Message: "Waiting for a person to decide on " + request.ID + "."}) // A host that has gone ends ctx.
	}
}
