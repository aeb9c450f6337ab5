// Package sources numbers the passages that a run's calls returned, so that an answer can cite them.
package sources

import (
	"slices"
	"strconv"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// Retrieval is the passages that one turn's searches found, numbered from 1 across them all.
type Retrieval struct {
	// Origin is the run that searched, and "" if there are no passages.
	Origin   string
	Passages []exact.Value
}

// Searches returns the run's searches that have run. One that failed found nothing.
func Searches(r *fold.Run) []*fold.Call {
	var searches []*fold.Call
	for _, call := range r.Calls {
		if call.Sources == event.Searches && call.Shared().Finish != nil {
			searches = append(searches, call)
		}
	}
	return searches
}

// Recalled reports whether the run asked to see the last retrieval.
func Recalled(r *fold.Run) bool {
	return slices.ContainsFunc(r.Calls, func(c *fold.Call) bool { return c.Sources == event.Recalls && c.Shared().Status == event.Executed })
}

// LastRetrieval is that of the latest turn, up to this one, that searched. So a search that finds nothing clears it.
func LastRetrieval(r *fold.Run) Retrieval {
	for _, run := range slices.Backward(r.Conversation.Runs[:r.Turn]) {
		if searches := Searches(run); len(searches) > 0 {
			var last Retrieval
			for _, search := range searches {
				last.Passages = append(last.Passages, Numbered(search).Get("passages").Items...)
			}
			if len(last.Passages) > 0 {
				last.Origin = run.ID
			}
			return last
		}
	}
	return Retrieval{}
}

// Of is the last retrieval, if the run made it, asked to see it or cited it.
func Of(r *fold.Run) Retrieval {
	if len(Searches(r)) > 0 || Recalled(r) || len(r.Stop.Cites) > 0 {
		return LastRetrieval(r)
	}
	return Retrieval{}
}

// Numbered is the result of the call or of the one that it joined, with a search's passages numbered on from those of
// the turn's earlier searches. The tool cannot do that, since the searches of a step run side by side.
func Numbered(c *fold.Call) exact.Value {
	result := c.Shared().Result()
	passages := slices.Clone(result.Get("passages").Items)
	if c.Sources != event.Searches || len(passages) == 0 {
		return result
	}
	before := 0
	for _, earlier := range c.Run.Calls[:slices.Index(c.Run.Calls, c)] {
		if earlier.Sources == event.Searches {
			before += len(earlier.Shared().Result().Get("passages").Items)
		}
	}
	for i, passage := range passages {
		passages[i] = passage.With("n", exact.MustParse(strconv.Itoa(before+i+1)))
	}
	return result.With("passages", exact.NewArray(passages...))
}
