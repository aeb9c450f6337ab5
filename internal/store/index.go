package store

import (
	"errors"

	"github.com/bridle/bridle/internal/core/event"
)

// index keeps the tables that are derived from the ledger in step with it.
func (tx *Tx) index(e event.Event) error {
	if err := tx.tally(e); err != nil {
		return err
	}
	switch body := e.Body.(type) {
	case *event.Policy:
		return tx.exec("INSERT INTO policies VALUES ($1, $2, $3)", body.Digest, body.Agent, e.Seq)
	case *event.Setup:
		return tx.exec("INSERT INTO setups VALUES ($1, $2)", body.Digest, e.Seq)
	case *event.Started:
		return tx.indexStart(e, body)
	case *event.Resumed:
		return tx.indexState(e, "")
	case *event.Stopped:
		return tx.indexState(e, body.Reason)
	case *event.Moved: // The tokens were given for the backends that the run had.
		return tx.dropTokens(e.Run)
	case *event.Decided:
		return tx.indexDecision(e, body)
	case *event.Deferred:
		return errors.Join(tx.Unlock(body.Call), tx.refund(body.Call), tx.deletePermit(body.Call))
	case *event.Retried:
		return tx.markLocksRunning(body.Call)
	case *event.Finished:
		return tx.indexFinish(e, body)
	case *event.Resolved:
		return tx.indexResolution(e, body)
	case *event.Reviewed:
		return tx.indexReview(e, body)
	case *event.HandedOff:
		return tx.exec("INSERT INTO hand_offs VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", e.Seq, e.Conversation, e.Run)
	case *event.HandedBack:
		return tx.exec("DELETE FROM hand_offs WHERE conversation = $1", e.Conversation)
	case *event.Tainted:
		return tx.indexTaint(body)
	case *event.Unlocked:
		return tx.clearStanding(e.Principal)
	case *event.Paused:
		return errors.Join(tx.indexPause(e, body), tx.makeReady("state = $1 AND reason = $2 AND agent = $3 AND queued AND NOT $4",
			event.StateBlocked, event.ReasonUnavailable, body.Agent, body.On))
	}
	return nil
}

func (tx *Tx) indexStart(e event.Event, started *event.Started) error {
	if started.Message != "" {
		if err := tx.endModelRetries(e, started); err != nil {
			return err
		}
	}
	if started.Guest != "" {
		if err := tx.exec("INSERT INTO guest_runs VALUES ($1, $2)", e.Run, started.Guest); err != nil {
			return err
		}
	}
	agentsOfRuns.set(tx, lookupKey{e.Run}, &started.Agent)
	return tx.exec("INSERT INTO runs VALUES ($1, $2, $3, $4, $5, $6, $7, '', $8, $8, $9, $10, $10, 0, $11)", e.Seq, e.Run, e.Conversation,
		started.Turn, started.Agent, e.Principal, event.StateRunning, e.At.UnixMilli(), started.Door, started.Driver == event.ByQueue, customerKey(e.Principal))
}

func (tx *Tx) indexState(e event.Event, reason event.Reason) error {
	state := reason.State()
	if reason.IsFinal() {
		if err := tx.dropTokens(e.Run); err != nil {
			return err
		}
	}
	if reason.WaitsOnCalls() {
		if err := tx.keepTokensForRequests(e.Run); err != nil {
			return err
		}
	}
	if err := tx.wakeAfterEnding(e, state); err != nil {
		return err
	}
	err := tx.exec("UPDATE runs SET state = $1, reason = $2, updated_ms = $3, ready = (queued AND $4), retry_ms = 0 WHERE id = $5",
		state, reason, e.At.UnixMilli(), state == event.StateRunning, e.Run)
	if err != nil || state != event.StatePending {
		return err
	}
	return tx.makeReady("id = $1 AND queued", e.Run)
}

// unansweredIn finds a conversation's runs that have stopped with no answer. It repeats the condition of their index, without
// which every turn would read all the earlier ones.
const unansweredIn = "conversation = $1 AND reason NOT IN ('', 'answered')"

// wakeAfterEnding wakes the runs that joined a call of a run which has ended. They have no request of their own to do it.
func (tx *Tx) wakeAfterEnding(e event.Event, state event.State) error {
	switch state {
	case event.StateCancelled:
		return errors.Join(tx.exec("DELETE FROM open_approvals WHERE run = $1", e.Run), tx.wakeConversation(e))
	case event.StateDone, event.StateFailed:
		return tx.makeReady(unansweredIn+` AND queued AND reason IN ($2, $3, $4)
			AND NOT EXISTS (SELECT 1 FROM open_approvals a WHERE a.run = runs.id)`,
			e.Conversation, event.ReasonApproval, event.ReasonInDoubt, event.ReasonUnavailable)
	default:
		return nil
	}
}

// wakeConversation notes that the blocked runs of an event's conversation may now be able to go on.
func (tx *Tx) wakeConversation(e event.Event) error {
	return tx.makeReady(unansweredIn+" AND queued AND reason IN ($2, $3, $4)",
		e.Conversation, event.ReasonApproval, event.ReasonInDoubt, event.ReasonUnavailable)
}

func (tx *Tx) indexReview(e event.Event, review *event.Reviewed) error {
	if review.Answer == event.Endorse {
		return nil
	}
	return errors.Join(tx.exec("DELETE FROM open_approvals WHERE id = $1", review.Approval), tx.wakeConversation(e))
}

func (tx *Tx) indexDecision(e event.Event, decision *event.Decided) error {
	if decision.Opens != "" {
		err := tx.exec("INSERT INTO open_approvals VALUES ($1, $2, $3, $4, $5)",
			e.Seq, decision.Opens, e.Run, decision.Expires.UnixMilli(), decision.Who != event.WhoUser)
		if err != nil {
			return err
		}
	}
	starts := decision.Status == event.Running
	if starts {
		for _, charge := range decision.Charges {
			if err := tx.charge(e, decision.Call, charge); err != nil {
				return err
			}
		}
	}
	if err := errors.Join(tx.score(e, decision.Conduct), tx.indexPermit(e, decision)); err != nil {
		return err
	}
	switch {
	case !decision.Write:
		return nil
	case starts:
		return tx.markLocksRunning(decision.Call)
	}
	return tx.Unlock(decision.Call)
}

func (tx *Tx) indexFinish(e event.Event, finished *event.Finished) error {
	if err := errors.Join(tx.indexEnding(finished), tx.indexPermitEnd(finished), tx.score(e, finished.Conduct)); err != nil {
		return err
	}
	if finished.Identity == nil || finished.Identity.Principal.ID == "" {
		return nil
	}
	id := finished.Identity.Principal.ID
	return tx.exec("UPDATE runs SET principal = $1, customer = $2 WHERE conversation = $3", id, customerKey(id), e.Conversation)
}

func (tx *Tx) indexEnding(finished *event.Finished) error {
	call := finished.Call
	switch {
	case finished.OfRead && finished.Status == event.Executed:
		return nil
	case finished.Status == event.InDoubt:
		return errors.Join(tx.rememberUnsure(call, finished.Status), tx.markLocksInDoubt(call))
	case finished.IsUnsure():
		return errors.Join(tx.rememberUnsure(call, finished.Status), tx.Unlock(call))
	}
	return tx.settleCall(call, finished.Status == event.Executed)
}

func (tx *Tx) indexResolution(e event.Event, resolved *event.Resolved) error {
	return errors.Join(tx.settleCall(resolved.Call, resolved.Happened), tx.wakeConversation(e))
}

// settleCall is for a call whose fate is known.
func (tx *Tx) settleCall(call string, happened bool) error {
	if happened {
		return errors.Join(tx.Unlock(call), tx.markUnsure(call, settledWrite))
	}
	return errors.Join(tx.Unlock(call), tx.deleteUnsure("call_id = $1", call), tx.refund(call))
}
