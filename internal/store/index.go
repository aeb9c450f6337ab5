package store

import (
	"errors"

	"github.com/bridle/bridle/internal/event"
)

// index keeps the tables that are derived from the ledger in step with it.
func (tx *Tx) index(e event.Event) error {
	at := e.At.UnixMilli()
	switch body := e.Body.(type) {
	case *event.Policy:
		return tx.exec("INSERT INTO policies VALUES ($1, $2, $3)", body.Digest, body.Agent, e.Seq)
	case *event.Started:
		return tx.exec("INSERT INTO runs VALUES ($1, $2, $3, $4, $5, $6, $7, '', $8, $8, $9, $10)",
			e.Seq, e.Run, e.Conversation, body.Turn, body.Agent, e.Principal, event.Active, at, body.Door, body.Door == event.Server)
	case *event.Resumed:
		return tx.indexState(e, "")
	case *event.Stopped:
		return tx.indexState(e, body.Reason)
	case *event.Decided:
		return tx.indexDecision(e, body)
	case *event.Retried:
		return tx.markLock(body.Call, event.Running)
	case *event.Finished:
		return tx.indexFinish(e, body)
	case *event.Resolved:
		if !body.Happened {
			return errors.Join(tx.Unlock(body.Call), tx.wake(e), tx.refund(body.Call))
		}
		return errors.Join(tx.Unlock(body.Call), tx.wake(e))
	case *event.Unlocked:
		return tx.clearStanding(e.Principal)
	case *event.Paused:
		return tx.indexPause(body)
	case *event.Reviewed:
		return tx.indexReview(e, body)
	}
	return nil
}

func (tx *Tx) indexReview(e event.Event, review *event.Reviewed) error {
	if review.Answer == event.Endorse {
		return nil
	}
	return errors.Join(tx.exec("DELETE FROM open_approvals WHERE id = $1", review.Approval), tx.wake(e))
}

// wake notes that the blocked runs of an event's conversation may now be able to go on.
func (tx *Tx) wake(e event.Event) error {
	return tx.makeReady("conversation = $1 AND door = $2 AND reason IN ($3, $4)", e.Conversation, event.Server, event.NeedsApproval, event.NeedsResolving)
}

func (tx *Tx) indexState(e event.Event, reason event.Reason) error {
	if reason == event.CalledOff {
		if err := errors.Join(tx.exec("DELETE FROM open_approvals WHERE run = $1", e.Run), tx.wake(e)); err != nil {
			return err
		}
	}
	state := reason.State()
	// A run that joined one of this run's calls has no request of its own to wake it, and this run's driver may not get to it.
	if state == event.Done || state == event.Failed {
		err := tx.makeReady(`conversation = $1 AND door = $2 AND reason = $3
			AND NOT EXISTS (SELECT 1 FROM open_approvals a WHERE a.run = runs.id)`, e.Conversation, event.Server, event.NeedsApproval)
		if err != nil {
			return err
		}
	}
	err := tx.exec("UPDATE runs SET state = $1, reason = $2, updated_ms = $3, ready = (door = $4 AND $5) WHERE id = $6",
		state, reason, e.At.UnixMilli(), event.Server, state == event.Active, e.Run)
	if err != nil || state != event.Pending {
		return err
	}
	return tx.makeReady("id = $1 AND door = $2", e.Run, event.Server)
}

func (tx *Tx) indexDecision(e event.Event, decision *event.Decided) error {
	if decision.Opens != "" {
		err := tx.exec("INSERT INTO open_approvals VALUES ($1, $2, $3, $4)", e.Seq, decision.Opens, e.Run, decision.Expires.UnixMilli())
		if err != nil {
			return err
		}
	}
	for i := 0; decision.Status == event.Running && i < len(decision.Charges); i++ {
		if err := tx.charge(e, decision.Call, decision.Charges[i]); err != nil {
			return err
		}
	}
	if err := tx.score(e, decision.Conduct); err != nil || !decision.Write {
		return err
	}
	return tx.markLock(decision.Call, decision.Status)
}

func (tx *Tx) indexFinish(e event.Event, finished *event.Finished) error {
	err := errors.Join(tx.markLock(finished.Call, finished.Status), tx.score(e, finished.Conduct))
	if finished.Status == event.ToolError {
		err = errors.Join(err, tx.refund(finished.Call))
	}
	if finished.Identity != nil && finished.Identity.Principal.ID != "" {
		err = errors.Join(err, tx.exec("UPDATE runs SET principal = $1 WHERE conversation = $2",
			finished.Identity.Principal.ID, e.Conversation))
	}
	return err
}
