package event

// State is where a run stands.
type State string

// The states.
const (
	StatePending   State = "pending"
	StateRunning   State = "running"
	StateDone      State = "done"
	StateFailed    State = "failed"
	StateBlocked   State = "blocked"
	StateCancelled State = "cancelled"
)

// Reason is why a run stopped.
type Reason string

// The reasons.
const (
	ReasonAnswered            Reason = "answered"
	ReasonClarificationNeeded Reason = "clarification_needed"
	ReasonInsufficientContext Reason = "insufficient_context"
	ReasonRejected            Reason = "rejected"
	ReasonHandedOff           Reason = "handed_off"
	ReasonModelError          Reason = "model_error"
	ReasonParseError          Reason = "parse_error"
	ReasonEmptyMessage        Reason = "empty_message"
	ReasonMessageTooLong      Reason = "message_too_long"
	ReasonInvalidMessage      Reason = "invalid_message"
	ReasonApproval            Reason = "approval"
	ReasonInDoubt             Reason = "in_doubt"
	ReasonUnavailable         Reason = "unavailable"
	ReasonCaller              Reason = "caller"
	ReasonStepLimit           Reason = "step_limit"
	ReasonTokenLimit          Reason = "token_limit"
	ReasonCostLimit           Reason = "cost_limit"
	ReasonTimeLimit           Reason = "time_limit"
	ReasonLoop                Reason = "loop"
	ReasonRefused             Reason = "refused"
	ReasonCancelled           Reason = "cancelled"
	ReasonInterrupted         Reason = "interrupted"
	ReasonQueued              Reason = "queued"
	ReasonRestored            Reason = "restored"
)

// State is the state of a run that stopped for this reason, or has not stopped if there is none.
func (r Reason) State() State {
	switch r {
	case "":
		return StateRunning
	case ReasonAnswered, ReasonClarificationNeeded, ReasonInsufficientContext, ReasonRejected, ReasonHandedOff:
		return StateDone
	case ReasonModelError, ReasonParseError, ReasonEmptyMessage, ReasonMessageTooLong, ReasonInvalidMessage:
		return StateFailed
	case ReasonCancelled:
		return StateCancelled
	case ReasonInterrupted, ReasonQueued:
		return StatePending
	default:
		return StateBlocked
	}
}

// WaitsOnCalls reports whether a run that stopped for this reason can go on once its calls can.
func (r Reason) WaitsOnCalls() bool {
	return r == ReasonApproval || r == ReasonInDoubt || r == ReasonUnavailable
}

// IsBadMessage reports whether the run's message was refused, and so never reached a model.
func (r Reason) IsBadMessage() bool {
	return r == ReasonEmptyMessage || r == ReasonMessageTooLong || r == ReasonInvalidMessage
}

// IsFinal reports whether a run that stopped for this reason can never go on.
func (r Reason) IsFinal() bool {
	return r.State() == StateDone || r == ReasonCancelled || r.IsBadMessage()
}
