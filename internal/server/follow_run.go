package server

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
)

const (
	// quietPoll is how soon a stream finds out by itself that a run's driver has died.
	quietPoll = 5 * time.Second
	// stoppedPoll is for a run that has stopped and is about to go on, or to lose its driver, which no row may tell of.
	stoppedPoll = 250 * time.Millisecond
)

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
	for isDraft, isMoving := false, true; ; {
		// A draft that has gone may have become the answer. It is read before the rows, which then say so.
		draft, err := follower.Draft(), error(nil)
		if !isDraft || !f.deltas.Extends(draft) {
			if isMoving, err = f.readRows(ctx); err != nil {
				return err
			}
		}
		poll := stoppedPoll
		switch f.conversation.Run(f.id).State() {
		case event.StateRunning:
			f.send(f.deltas.To(draft))
			poll = quietPoll
		case event.StatePending:
			poll = quietPoll
		default:
		}
		if !isMoving {
			f.send(f.deltas.End(""))
		}
		if err := f.out.flush(ctx); err != nil || !isMoving {
			return err
		}
		if isDraft, err = f.out.wait(ctx, follower, poll); err != nil {
			return err
		}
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
