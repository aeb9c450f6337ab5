package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

// A call of a tool that the caller runs goes through the gate only while that caller waits for the answer. Any other driver
// leaves it as it is, so a permit is made only for the one request that can be given it.

// ProposeCall starts the run of a turn that has a Proposer. If the call then has a permit, that is the caller's, and
// nobody else is ever given it.
func (l *Loop) ProposeCall(ctx context.Context, s *store.Store, turn Turn) (*fold.Call, error) {
	present := l.withCaller()
	run, err := present.Start(ctx, s, turn)
	if run == nil {
		return nil, err
	}
	call := run.Calls[0]
	if call.Decision != nil && !present.madePermit {
		return call, cmp.Or(err, checkNoPermit(call))
	}
	if call.Decision != nil && !mustTakeBack(ctx, call, err) {
		return call, err
	}
	wasDecided, lasting := call.Decision != nil, context.WithoutCancel(ctx)
	j, call, unread := gate.FindCall(lasting, s, call.ID) // afresh, since a commit may have failed
	switch {
	case unread != nil:
		return nil, errors.Join(err, unread)
	case wasDecided:
		return call, errors.Join(err, gate.TakeBackPermit(j, call), checkNoPermit(call))
	}
	// Nobody can come back for a call that has asked nobody.
	return call, errors.Join(err, Cancel(lasting, j, call.Run, ""), checkNoPermit(call))
}

// StartCall takes an approved call through the gate again. If it succeeds and the call has a permit, that is the caller's.
func (l *Loop) StartCall(ctx context.Context, j *journal.Journal, call *fold.Call) error {
	present := l.withCaller()
	err := present.resume(ctx, j, call.Run, 0)
	if !present.madePermit {
		return cmp.Or(err, checkNoPermit(call))
	}
	if mustTakeBack(ctx, call, err) {
		return errors.Join(err, gate.TakeBackPermit(j, call), checkNoPermit(call))
	}
	return err
}

// callersLoop drives a run for one request of its caller.
type callersLoop struct {
	Loop
	// madePermit is false for a permit that only shows in the fold: another request was given that, and may be using it.
	madePermit bool
}

func (l *Loop) withCaller() *callersLoop {
	present := &callersLoop{Loop: *l}
	present.hasCaller = true
	present.Observe = func(run *fold.Run, body event.Body) {
		if decided, ok := body.(*event.Decided); ok && !decided.ReportBy.IsZero() {
			present.madePermit = true
		}
		if l.Observe != nil {
			l.Observe(run, body)
		}
	}
	return present
}

func checkNoPermit(call *fold.Call) error {
	if call.HasPermit() {
		return fmt.Errorf("%s has already been started; %w", call.ID, gate.ErrTooLate)
	}
	return nil
}

// mustTakeBack follows the drive that decided a call. Its permit is given out only if nothing has gone wrong since.
func mustTakeBack(ctx context.Context, call *fold.Call, failure error) bool {
	return call.HasPermit() && (failure != nil || ctx.Err() != nil || call.Run.Stop.Reason != event.ReasonCaller)
}

// checkAwaitsStart is for the transaction in which a caller takes a run over. Of several, it lets only the first in.
func (d *driver) checkAwaitsStart() error {
	if !d.hasCaller {
		return nil
	}
	switch call := d.run.Calls[0]; {
	case d.run.Stop.Reason == event.ReasonRestored:
		return gate.RestoredError(d.run)
	case call.AwaitsStart():
		return nil
	case call.Request.IsOpen():
		return fmt.Errorf("%s still waits for an answer to %s; %w", call.ID, call.Request.ID, gate.ErrTooLate)
	default:
		return fmt.Errorf("%s is %s, and only an approved call that waits can be started; %w", call.ID, call.Status, gate.ErrTooLate)
	}
}

func (d *driver) advanceCalls(ctx context.Context) error {
	if d.run.Proposer != "" && !d.hasCaller {
		return gate.ExpireDue(d.journal, d.run)
	}
	return d.Gate.Advance(ctx, d.journal, d.run)
}

// callerStop is the ending of a run whose next move is its caller's, or nil.
func callerStop(run *fold.Run) *event.Stopped {
	if run.Proposer == "" {
		return nil
	}
	switch call := run.Calls[0]; {
	case call.HasPermit():
		return &event.Stopped{Reason: event.ReasonCaller,
			Detail: "The caller may run " + call.Tool + ", and must report by " + call.Decision.ReportBy.Format(time.RFC3339) + "."}
	case call.AwaitsStart():
		return &event.Stopped{Reason: event.ReasonCaller, Detail: call.Tool + " is approved, and waits for its caller to start it."}
	case call.Decision == nil:
		return &event.Stopped{Reason: event.ReasonCancelled, Detail: "The caller left before the call was decided. Nothing was done."}
	}
	return nil
}
