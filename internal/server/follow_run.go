package server

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

// stoppedPoll is for a run that has stopped and is about to go on, or to lose its driver, which no row may tell of.
const stoppedPoll = 250 * time.Millisecond

// runFollower sends what happens in a run, in any format, until the run ends or blocks.
// It holds the run's own rows alone, and borrows the conversation for a moment where it needs a mask.
type runFollower struct {
	out *eventStream
	run store.RunEntry
	// onRow, if set, is given each of the run's rows, with the run as it then stood. onDelta is given no zero Delta.
	onRow   func(event.Event, *fold.Run) error
	onDelta func(model.Delta) error
	// beforeFlush, if set, is called when rows have been read.
	beforeFlush func(*fold.Run) error

	folded *fold.Conversation
	// needsOthers says that the run shares a request with another, so that all of the conversation is folded.
	needsOthers bool
	// next is the first row that has not been passed on.
	next   int64
	deltas view.Deltas
}

func (f *runFollower) follow(ctx context.Context) error {
	follower := f.out.server.scheduler.Follow(f.run.Conversation, f.run.ID)
	defer follower.Close()
	f.folded = fold.New(f.run.Conversation)
	for hasRows, isMoving := true, true; ; {
		// A draft that has gone may have become the answer. It is read before the rows, which then say so.
		draft, err := follower.Draft(), error(nil)
		if hasRows || !f.deltas.Extends(draft) {
			if isMoving, err = f.catchUp(ctx); err != nil {
				return err
			}
		}
		state := f.folded.Run(f.run.ID).State()
		if state == event.StateRunning {
			err = f.send(f.deltas.To(draft))
		}
		if err == nil && !isMoving {
			err = f.send(f.deltas.End(""))
		}
		if err != nil {
			return err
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

func (f *runFollower) send(delta model.Delta) error {
	if delta == (model.Delta{}) {
		return nil
	}
	return f.onDelta(delta)
}

func (f *runFollower) catchUp(ctx context.Context) (isMoving bool, err error) {
	if isMoving, err = f.out.server.store.IsMoving(ctx, f.run.ID); err != nil { // before the rows, or the last could be missed
		return false, err
	}
	if err := f.readRows(ctx); err != nil {
		return false, err
	}
	run := f.folded.Run(f.run.ID)
	if run == nil { // It has just been erased.
		return false, errStreamEnded
	}
	if f.beforeFlush == nil {
		return isMoving, nil
	}
	return isMoving, f.beforeFlush(run)
}

func (f *runFollower) readRows(ctx context.Context) error {
	if f.needsOthers {
		return f.readConversation(ctx)
	}
	events, err := f.out.server.store.EventsOfRun(ctx, f.run, f.folded.LastSeq)
	for i := 0; err == nil && i < len(events); i++ {
		if !f.folded.ApplyAlone(events[i]) {
			f.folded, f.needsOthers = fold.New(f.run.Conversation), true
			return f.readConversation(ctx)
		}
		err = f.passOn(ctx, events[i])
	}
	return err
}

func (f *runFollower) readConversation(ctx context.Context) error {
	events, err := f.out.server.store.Events(ctx, f.run.Conversation, f.folded.LastSeq)
	for i := 0; err == nil && i < len(events); i++ {
		e := events[i]
		if err = f.folded.Apply(e); err == nil && e.Run == f.run.ID && e.Seq >= f.next {
			err = f.passOn(ctx, e)
		}
	}
	return err
}

// passOn tells of a row that has just been folded.
func (f *runFollower) passOn(ctx context.Context, e event.Event) error {
	f.next = e.Seq + 1
	run := f.folded.Run(f.run.ID)
	if _, stops := e.Body.(*event.Stopped); stops && f.deltas.HasSent() {
		var answer string
		if err := f.out.server.withMask(ctx, f.run.Conversation, func(mask view.Mask) { answer = mask.Text(run.Answer()) }); err != nil {
			return err
		}
		if err := f.send(f.deltas.End(answer)); err != nil {
			return err
		}
	}
	if f.onRow == nil {
		return nil
	}
	return f.onRow(e, run)
}
