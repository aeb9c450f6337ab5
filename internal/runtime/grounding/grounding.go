// Package grounding holds an agent with documents to its sources: an answer must rest on what its searches found.
package grounding

import (
	"context"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/sources"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/tool"
)

var sourceUses = map[string]event.SourceUse{tool.AnswerFromDocuments: event.Searches, tool.ShowLastSources: event.Recalls}

// The details of an ending without sources.
const (
	belowThreshold  = "below_threshold"
	noUsableResults = "no_usable_results"
)

// Grounding is a loop.Extension.
type Grounding struct{ Agent *agent.Agent }

// Mark notes what a call does with the conversation's sources.
func (g Grounding) Mark(proposal *event.Proposal) {
	if t := g.Agent.Tool(proposal.Tool); t != nil {
		proposal.Sources = sourceUses[t.Builtin]
	}
}

// Context lets the run's tools see the last retrieval.
func (Grounding) Context(ctx context.Context, run *fold.Run) context.Context {
	return tool.WithLastPassages(ctx, sources.LastRetrieval(run).Passages)
}

// Conclude replaces an answer that lacks the sources which it needs.
func (g Grounding) Conclude(run *fold.Run, stopped *event.Stopped) *event.Stopped {
	reason := stopped.Reason
	instead := func(reason event.Reason, detail string, sentence sentences.Key) *event.Stopped {
		stopped.Reason, stopped.Detail = reason, detail
		stopped.Instead = strings.Join(append([]string{run.Say(sentence)}, view.Unmasked.Statements(run)...), "\n")
		return stopped
	}
	searches, passages := sources.Searches(run), sources.LastRetrieval(run).Passages
	ranNothing := !slices.ContainsFunc(run.Calls, hasStatus(event.Executed))
	onlyRefused := ranNothing && g.Agent.OnlyAnswers()
	switch {
	case len(searches) > 0 && len(passages) == 0 && slices.ContainsFunc(searches, lostToThreshold):
		return instead(event.ReasonInsufficientContext, belowThreshold, sentences.NothingFound)
	case len(searches) > 0 && len(passages) == 0 && slices.ContainsFunc(searches, hasStatus(event.Executed)):
		return instead(event.ReasonInsufficientContext, noUsableResults, sentences.NothingFound)
	case len(searches) > 0 && len(passages) == 0:
		return instead(event.ReasonInsufficientContext, noUsableResults, sentences.SearchFailed)
	case reason == event.ReasonAnswered && sources.Recalled(run) && len(passages) == 0:
		return instead(event.ReasonClarificationNeeded, "", sentences.NothingRecalled)
	case reason == event.ReasonAnswered && onlyRefused && slices.ContainsFunc(run.Calls, hasStatus(event.ForbiddenAction)):
		stopped.Reason, stopped.Detail, stopped.Instead = event.ReasonRejected, string(event.ForbiddenAction), run.Say(sentences.CannotAct)
		return stopped
	case reason == event.ReasonAnswered && ranNothing && slices.ContainsFunc(run.Calls, isBotchedSearch):
		return instead(event.ReasonInsufficientContext, noUsableResults, sentences.SearchFailed)
	case reason == event.ReasonRejected && onlyRefused:
		stopped.Detail = string(event.ForbiddenAction)
	}
	searcher := g.Agent.Searcher()
	if searcher == nil {
		return stopped
	}
	cites, unretrieved := citations(run.LastStep().Reply.Text, passages)
	if unretrieved != "" {
		stopped.Flags = append(stopped.Flags, event.Flag{Kind: unretrievedSource, Tool: searcher.Name, Quote: unretrieved})
		return instead(reason, stopped.Detail, sentences.BadCitation)
	}
	stopped.Cites = cites
	return stopped
}

func hasStatus(status event.Status) func(*fold.Call) bool {
	return func(c *fold.Call) bool { return c.Shared().Status == status }
}

// isBotchedSearch tells a search that never ran, for its arguments or for a limit. The model may explain one that a rule denied.
func isBotchedSearch(c *fold.Call) bool {
	return c.Sources == event.Searches && (c.Status == event.InvalidArguments || c.Status == event.ToolRejected)
}

func lostToThreshold(search *fold.Call) bool {
	removed := search.Shared().Result().Get("diagnostics").Get("below_threshold").Text
	return removed != "" && removed != "0"
}
