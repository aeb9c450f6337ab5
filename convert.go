package bridle

import (
	"encoding/json"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
)

// The public types use only standard types, so each is converted from the view that the other doors print.
// Each conversion begins by listing its view's fields without keys. A field that is added to the view is then
// a compile error here, and cannot go missing from the library.
type (
	runFields      view.Run
	callFields     view.Call
	approvalFields view.Approval
)

// report returns a run, if there is one, beside whatever went wrong with it.
func (s *Store) report(run *fold.Run, cause error) (Run, error) {
	if run == nil {
		return Run{}, cause
	}
	now := s.ledger.Now()
	report := publicRun(view.Unmasked.Run(run, now))
	report.Ready = isReady(run, now)
	return report, cause
}

func publicRun(v view.Run) Run {
	_ = runFields{v.ID, v.Conversation, v.Turn, v.Agent, v.Principal, v.Model, v.Scripted, v.State, v.Reason, v.Detail,
		v.Message, v.Answer, v.Steps, v.Calls, v.Approvals, v.Actions, v.Sources, v.SourceOrigin, v.Audit, v.Usage, v.Replies}
	return Run{ID: v.ID, Conversation: v.Conversation, Turn: v.Turn, Agent: v.Agent, Principal: v.Principal, Model: v.Model,
		Scripted: v.Scripted, State: string(v.State), Reason: string(v.Reason), Detail: v.Detail, Message: v.Message,
		Answer: v.Answer, Steps: v.Steps, Actions: v.Actions, SourceOrigin: v.SourceOrigin,
		Calls:     convertEach(v.Calls, publicCall),
		Approvals: convertEach(v.Approvals, publicApproval),
		Replies:   convertEach(v.Replies, func(r view.StaffReply) StaffReply { return r }),
		Sources:   convertEach(v.Sources, func(s view.Source) Source { return s }),
		Audit:     Audit{v.Audit.Flagged, convertEach(v.Audit.Flags, func(f event.Flag) Flag { return f })},
		Usage:     Usage{v.Usage.InputTokens, v.Usage.OutputTokens, v.Usage.CachedTokens, v.Usage.Estimated, rawOrNil(v.Usage.Cost)},
	}
}

func publicCall(v view.Call) Call {
	_ = callFields{v.ID, v.Step, v.Tool, v.Says, v.Proposed, v.Edited, v.Args, v.Verdict, v.Rule, v.Outcome, v.Reason, v.Status,
		v.Origins, v.Shadows, v.Facts, v.Result, v.Cut, v.Error, v.Accepted, v.MayHaveActed, v.DecidedBy, v.Reviews, v.ReportedBy,
		v.Joined, v.Preview}
	return Call{ID: v.ID, Step: v.Step, Tool: v.Tool, Says: v.Says, Proposed: raw(v.Proposed), Edited: rawOrNil(v.Edited), Args: raw(v.Args),
		Verdict: v.Verdict, Rule: v.Rule, Outcome: v.Outcome, Reason: v.Reason, Status: string(v.Status), Origins: v.Origins,
		Facts: rawOrNil(v.Facts), Result: raw(v.Result), Cut: v.Cut, Error: v.Error, Accepted: v.Accepted,
		MayHaveActed: v.MayHaveActed, DecidedBy: v.DecidedBy, ReportedBy: v.ReportedBy, Joined: v.Joined, Preview: publicPreview(v.Preview),
		Shadows: convertEach(v.Shadows, func(s event.Shadow) Shadow { return Shadow{s.Verdict, Citation(s.Citation)} }),
		Reviews: convertEach(v.Reviews, func(r view.Review) Review { return Review{r.Answer, r.At, Person(r.Person), r.AsUser, r.TellUser} }),
	}
}

func publicPreview(v *view.Preview) *Preview {
	if v == nil {
		return nil
	}
	return &Preview{v.Tool, v.Verdict, string(v.Status), Citation(v.Citation), rawOrNil(v.Facts)}
}

func publicApproval(v view.Approval) Approval {
	_ = approvalFields{v.ID, v.Call, v.Run, v.Agent, v.Principal, v.Tool, v.Says, v.Who, v.Question, v.SaidSince,
		v.Proposed, v.Args, v.Origins, v.Rules, v.Asks, v.Needs, v.Changed, v.ApprovedBy, v.ThenDenied, v.Facts, v.Tainted, v.OpenedAt, v.ExpiresAt, v.Held}
	return Approval{ID: v.ID, Call: v.Call, Run: v.Run, Agent: v.Agent, Principal: v.Principal, Tool: v.Tool,
		Says: v.Says, Who: string(v.Who), Question: v.Question, SaidSince: v.SaidSince, Changed: v.Changed,
		Proposed: raw(v.Proposed), Args: raw(v.Args), Origins: v.Origins, Rules: v.Rules, ApprovedBy: v.ApprovedBy,
		ThenDenied: (*Citation)(v.ThenDenied), Facts: raw(v.Facts), Tainted: v.Tainted, OpenedAt: v.OpenedAt,
		ExpiresAt: v.ExpiresAt, Held: v.Held,
		Asks:  convertEach(v.Asks, func(c event.Citation) Citation { return Citation(c) }),
		Needs: convertEach(v.Needs, func(n event.Need) Need { return n }),
	}
}

// convertEach keeps nil and empty apart, since JSON does.
func convertEach[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// raw gives null for an absent value.
func raw(v exact.Value) json.RawMessage { return json.RawMessage(v.String()) }

func rawOrNil(v exact.Value) json.RawMessage {
	if v.IsZero() {
		return nil
	}
	return raw(v)
}
