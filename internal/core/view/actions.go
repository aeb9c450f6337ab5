package view

import (
	"cmp"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

const maxValueRunes = 60

// Actions says in plain words what each write of a run came to. It reads the ledger alone, so it is always true,
// and it shows nothing that a customer must not see.
func (m Mask) Actions(run *fold.Run) []string {
	actions := []string{}
	for _, call := range run.Calls {
		if call.IsWrite() {
			actions = append(actions, m.action(call))
		}
	}
	return actions
}

// Statements is Actions with the reason of each rule that allowed a write, to be said in place of the model's answer.
func (m Mask) Statements(run *fold.Run) []string {
	var statements []string
	for _, call := range run.Calls {
		if !call.IsWrite() {
			continue
		}
		statement := m.action(call)
		if shared := call.Shared(); shared.Status == event.Executed && shared.Decision.Approved == "" {
			statement = strings.TrimSpace(statement + " " + m.Text(shared.Decision.ShownCitation().Reason))
		}
		statements = append(statements, statement)
	}
	return statements
}

func (m Mask) action(own *fold.Call) string {
	call := own.Shared()
	what := call.Tool
	if call.Decision != nil && len(call.Decision.ShownArgs().Fields) > 0 {
		what += " (" + arguments(m.Value(call.Decision.ShownArgs())) + ")"
	}
	if call != own {
		what += ", the same request as before"
	}
	switch {
	case call.MayBeForgotten:
		return "Unknown whether it happened: " + what + ". The records were restored from a backup made before it could start."
	case call.IsAccepted():
		return "Accepted, not yet finished: " + what + "." + how(call)
	case call.MayHaveActed():
		return "It reported an error, and may have acted: " + what + "."
	case call.Status == event.Executed:
		return "Done: " + what + "." + how(call)
	case call.Status == event.Running:
		return "Started, with no result yet: " + what + "."
	case call.Status == event.InDoubt:
		return "Unknown whether it happened: " + what + ". A person must check."
	case call.Request.IsOpen():
		return "Waiting for approval: " + what + "."
	case call.Status == event.Waiting && call.Deferral != nil:
		return "Approved, and not carried out yet: " + what + "."
	case call.Status == event.Waiting:
		return "Not started yet: " + what + "."
	}
	return "Not done: " + what + ". " + m.Text(whyNot(call))
}

func arguments(args exact.Value) string {
	parts := make([]string, len(args.Fields))
	for i, field := range args.Fields {
		parts[i] = texts.Excerpt(field.Name, maxValueRunes) + ": " + texts.Excerpt(field.Value.String(), maxValueRunes)
	}
	return strings.Join(parts, ", ")
}

func how(call *fold.Call) string {
	switch {
	case call.Resolution != nil:
		return " It was in doubt, and was found to have happened."
	case call.Decision.Approved != "":
		return " A person approved it."
	}
	return ""
}

func whyNot(call *fold.Call) string {
	switch call.Status {
	case event.Denied:
		return cmp.Or(call.Decision.ShownCitation().Reason, "Rule "+call.Decision.Rule+" denied it.")
	case event.Rejected:
		return "A person rejected it."
	case event.Expired:
		if call.Deferral != nil {
			return "It was approved, but could not be carried out in time."
		}
		return "Nobody approved it in time."
	case event.Cancelled:
		return "The run was cancelled."
	case event.ToolError:
		return "It failed, and changed nothing."
	case event.ForbiddenAction:
		return "It is forbidden."
	case event.Locked:
		return "The account is locked."
	case event.InvalidArguments:
		return "The request was not valid."
	default:
		return "It was refused."
	}
}
