package server

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
)

// stoppedPoll is for a run that has stopped and is about to go on, or to lose its driver, which no row may tell of.
const stoppedPoll = 250 * time.Millisecond

// runFollower sends what happens in a run, in any format, until the run ends or blocks.
type runFollower struct {
	out *eventStream
	id  string
	// conversation is folded as the rows come.
	conversation *fold.Conversation
	// onRow is given each of the run's rows, with the run as it then stood. onDelta is given no zero Delta.
	onRow   func(event.Event, *fold.Run)
	onDelta func(model.Delta)
	// beforeFlush, if set, is called when rows have been read.
	beforeFlush func(*fold.Run) error

	deltas view.Deltas
}

func (f *runFollower) follow(ctx context.Context) error {
	follower := f.out.server.scheduler.Follow(f.conversation.ID, f.id)
	defer follower.Close()
	for hasRows, isMoving := true, true; ; {
		// A draft that has gone may have become the answer. It is read before the rows, which then say so.
		draft, err := follower.Draft(), error(nil)
		if hasRows || !f.deltas.Extends(draft) {
			if isMoving, err = f.readRows(ctx); err != nil {
				return err
			}
		}
		state := f.conversation.Run(f.id).State()
		if state == event.StateRunning {
			f.send(f.deltas.To(draft))
		}
		if !isMoving {
			f.send(f.deltas.End(""))
		}
		if err := f.out.flush(ctx); err != nil || !isMoving {
			return err
		}
		pause, hasStopped := keepAlive-time.Since(f.out.sentAt), state != event.StateRunning && state != event.StatePending
		if hasStopped {
			pause = stoppedPoll
		}
		if hasRows, err = f.out.wait(ctx, follower, pause); err != nil {
			return err
		}
		hasRows = hasRows || hasStopped
	}
}

func (f *runFollower) send(delta model.Delta) {
	if delta != (model.Delta{}) {
		f.onDelta(delta)
	}
}

func (f *runFollower) readRows(ctx context.Context) (isMoving bool, err error) {
	ledger := f.out.server.store
	if isMoving, err = ledger.IsMoving(ctx, f.id); err != nil { // before the rows, or the last could be missed
		return false, err
	}
	events, err := ledger.Events(ctx, f.conversation.ID, f.conversation.LastSeq)
	if err != nil {
		return false, err
	}
	for _, e := range events {
		if err := f.conversation.Apply(e); err != nil {
			return false, err
		}
		if e.Run != f.id {
			continue
		}
		run := f.conversation.Run(f.id)
		if _, stops := e.Body.(*event.Stopped); stops {
			f.send(f.deltas.End(view.MaskOf(f.conversation).Text(run.Answer())))
		}
		f.onRow(e, run)
	}
	run := f.conversation.Run(f.id)
	if run == nil { // It has just been erased.
		return false, errStreamEnded
	}
	if f.beforeFlush == nil {
		return isMoving, nil
	}
	return isMoving, f.beforeFlush(run)
}
