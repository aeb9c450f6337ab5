package loop

import (
	"context"
	"errors"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

// ask has the model take one step, and records it.
func (d *driver) ask(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if d.Model == nil {
		return d.stop(&event.Stopped{Reason: event.ReasonModelError, Detail: "The agent file has no model. Give it one, and resume the run."})
	}
	tainted, moves := d.journal.Tainted, d.journal.Moves
	var recording error
	request := model.Request{System: d.instructions(), Messages: d.transcript.forRun(d.run), Memo: &d.transcript.preamble}
	request.OnRetry = func(retry model.Retry) {
		recording = errors.Join(recording, d.journal.RecordUnlessCancelled(d.run, store.Unsynced, d.Waited(retry)))
	}
	for _, t := range d.Gate.Offered() {
		request.Tools = append(request.Tools, model.Tool{Name: t.Name, Description: t.Description, Parameters: t.Parameters.JSON})
	}
	if d.mayShowDraft() {
		request.OnDelta = d.draftWriter()
	}
	reply, err := d.replyWithinSpending(ctx, request)
	if reply.Kind != model.Answer {
		d.showDraft("")
	}
	if cause, ok := errors.AsType[spendingError](err); ok {
		return d.stopForSpending(cause)
	}
	switch {
	case recording != nil:
		return recording
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return d.stopForModel(err)
	}
	return d.Gate.Propose(ctx, d.journal, d.run, d.stored(reply, tainted), moves)
}

// instructions end by saying who the user is. The principal's attributes are for the rules alone.
func (d *driver) instructions() string {
	caller := d.run.Caller
	if caller.ID == "" {
		return d.Agent.Instructions
	}
	who := "The user is signed in, and their id is "
	if !caller.Verified {
		who = "The user is not signed in, and says that their id is "
	}
	return strings.TrimSpace(d.Agent.Instructions + "\n\n" + who + exact.NewString(caller.ID).String() + ".")
}

func (d *driver) stopForModel(failure error) error {
	fault, isFault := errors.AsType[*model.Fault](failure)
	d.modelMayRecover = isFault && fault.Transient
	return d.stop(&event.Stopped{Reason: event.ReasonModelError, Again: !d.run.ModelFailedAt.IsZero(),
		Detail: sentence("The model failed: "+d.Redact(failure.Error())) + " " + progressSummary(d.run)})
}

// stored is a reply as the ledger keeps it. Text is made valid first, so that what is acted on is what is read back.
func (d *driver) stored(reply model.Reply, tainted bool) *event.Replied {
	replied := &event.Replied{Kind: string(reply.Kind), Text: valid(reply.Text), Thought: valid(reply.Thought), Raw: valid(reply.Raw),
		Problem: valid(d.Redact(reply.Problem)), Replay: reply.Replay, Tainted: tainted, Usage: usage(reply.Usage, d.Prices[reply.Model])}
	if d.Secrets != nil && d.Secrets.RedactCredentials(replied.Text) != replied.Text {
		replied.Text, replied.Raw = d.Secrets.RedactCredentials(replied.Text), d.Secrets.RedactCredentials(replied.Raw)
		replied.Replay = nil // It may hold the text again.
	}
	if label := d.Redact(reply.Model); label != d.run.Model {
		replied.Model = label
	}
	if reply.Kind != model.Calls {
		return replied
	}
	for _, call := range reply.Calls {
		replied.Calls = append(replied.Calls, d.proposal(call))
	}
	return replied
}

func valid(text string) string { return exact.NewString(text).Text }

func (l *Loop) proposal(call model.Call) event.Proposal {
	t := l.Agent.Tool(call.Tool)
	proposal := event.Proposal{ModelID: valid(call.ID), Tool: valid(call.Tool), Arguments: valid(call.Arguments)}
	proposal.Write = t != nil && t.Tier != agent.Read
	if l.Extension != nil {
		l.Extension.Mark(&proposal)
	}
	return proposal
}

func usage(u model.Usage, prices *agent.Prices) event.Usage {
	counted := event.Usage{InputTokens: max(u.InputTokens, 0), OutputTokens: max(u.OutputTokens, 0), CachedTokens: max(u.CachedTokens, 0),
		Estimated: u.Estimated}
	if prices != nil {
		counted.Cost = prices.Cost(counted.InputTokens, counted.CachedTokens, counted.OutputTokens)
	}
	return counted
}

// Waited is the record of a pause before the model is asked again, with no secret in it.
func (l *Loop) Waited(retry model.Retry) *event.Waited {
	return &event.Waited{Cause: l.Redact(retry.Cause), Milliseconds: retry.Wait.Milliseconds()}
}
