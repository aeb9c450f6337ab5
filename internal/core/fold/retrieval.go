package fold

import (
	"slices"
	"strconv"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// Retrieval is the passages that one turn's searches found, numbered from 1 across them all.
type Retrieval struct {
	// Origin is the run that searched, and "" if there are no passages.
	Origin   string
	Passages []exact.Value
}

// Searches returns the run's searches that have run. One that failed found nothing.
func (r *Run) Searches() []*Call {
	var searches []*Call
	for _, call := range r.Calls {
		if call.Sources == event.Searches && call.Shared().Finish != nil {
			searches = append(searches, call)
		}
	}
	return searches
}

// Recalled reports whether the run asked to see the last retrieval.
func (r *Run) Recalled() bool {
	return slices.ContainsFunc(r.Calls, func(c *Call) bool { return c.Sources == event.Recalls && c.Shared().Status == event.Executed })
}

// LastRetrieval is that of the latest turn, up to this one, that searched. So a search that finds nothing clears it.
func (r *Run) LastRetrieval() Retrieval {
	for _, run := range slices.Backward(r.Conversation.Runs[:r.Turn]) {
		if searches := run.Searches(); len(searches) > 0 {
			var last Retrieval
			for _, search := range searches {
				last.Passages = append(last.Passages, search.Numbered().Get("passages").Items...)
			}
			if len(last.Passages) > 0 {
				last.Origin = run.ID
			}
			return last
		}
	}
	return Retrieval{}
}

// Sources is the last retrieval, if the run made it, asked to see it or cited it.
func (r *Run) Sources() Retrieval {
	if len(r.Searches()) > 0 || r.Recalled() || len(r.Stop.Cites) > 0 {
		return r.LastRetrieval()
	}
	return Retrieval{}
}

// Numbered is the result of the call or of the one that it joined, with a search's passages numbered on from those of
// the turn's earlier searches. The tool cannot do that, since the searches of a step run side by side.
func (c *Call) Numbered() exact.Value {
	result := c.Shared().Result()
	passages := slices.Clone(result.Get("passages").Items)
	if c.Sources != event.Searches || len(passages) == 0 {
		return result
	}
	before := 0
	for _, earlier := range c.Run.Calls[:c.inRun-1] {
		if earlier.Sources == event.Searches {
			before += len(earlier.Shared().Result().Get("passages").Items)
		}
	}
	for i, passage := range passages {
		passages[i] = passage.With("n", exact.MustParse(strconv.Itoa(before+i+1)))
	}
	return result.With("passages", exact.NewArray(passages...))
}
