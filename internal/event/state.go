package event

// State is where a run stands.
type State string

// The states.
const (
	Pending   State = "pending"
	Active    State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Blocked   State = "blocked"
	Abandoned State = "cancelled"
)

// Reason is why a run stopped.
type Reason string

// The reasons.
const (
	Answered            Reason = "answered"
	ClarificationNeeded Reason = "clarification_needed"
	InsufficientContext Reason = "insufficient_context"
	Declined            Reason = "rejected"
	ModelError          Reason = "model_error"
	ParseError          Reason = "parse_error"
	EmptyMessage        Reason = "empty_message"
	MessageTooLong      Reason = "message_too_long"
	InvalidMessage      Reason = "invalid_message"
	NeedsApproval       Reason = "approval"
	NeedsResolving      Reason = "in_doubt"
	Unavailable         Reason = "unavailable"
	StepLimit           Reason = "step_limit"
	TokenLimit          Reason = "token_limit"
	TimeLimit           Reason = "time_limit"
	Looping             Reason = "loop"
	Refused             Reason = "refused"
	CalledOff           Reason = "cancelled"
	Interrupted         Reason = "interrupted"
	Queued              Reason = "queued"
	Held                Reason = "restored"
)

// State is the state of a run that stopped for this reason, or has not stopped if there is none.
func (r Reason) State() State {
	switch r {
	case "":
		return Active
	case Answered, ClarificationNeeded, InsufficientContext, Declined:
		return Done
	case ModelError, ParseError, EmptyMessage, MessageTooLong, InvalidMessage:
		return Failed
	case CalledOff:
		return Abandoned
	case Interrupted, Queued:
		return Pending
	default:
		return Blocked
	}
}

// WaitsOnCalls reports whether a run that stopped for this reason can go on once its calls can.
func (r Reason) WaitsOnCalls() bool {
	return r == NeedsApproval || r == NeedsResolving || r == Unavailable
}

// IsBadMessage reports whether the run's message was refused, and so never reached a model.
func (r Reason) IsBadMessage() bool {
	return r == EmptyMessage || r == MessageTooLong || r == InvalidMessage
}

// IsFinal reports whether a run that stopped for this reason can never go on.
func (r Reason) IsFinal() bool { return r.State() == Done || r == CalledOff || r.IsBadMessage() }
