package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
)

type response struct {
	Status     string          `json:"status"`
	Output     []outputItem    `json:"output"`
	Usage      json.RawMessage `json:"usage"`
	Error      json.RawMessage `json:"error"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details"`
}

// responseEvent is one event of a stream or, by its embedded fields, a whole plain response.
type responseEvent struct {
	response
	Type     string        `json:"type"`
	Response response      `json:"response"`
	Sequence int           `json:"sequence_number"`
	Index    rawjson.Loose `json:"output_index"`
	ItemID   string        `json:"item_id"`
	Item     outputItem    `json:"item"`
	Delta    rawjson.Loose `json:"delta"`
	// Arguments is the whole of what a call's deltas have spelt out.
	Arguments rawjson.Loose `json:"arguments"`
}

type numberedDelta struct {
	// sequence is 0 from a server that does not number its events.
	sequence int
	text     string
}

// joinDeltas puts deltas in the order in which they were written, and leaves out those that came twice.
func joinDeltas(deltas []numberedDelta) string {
	slices.SortStableFunc(deltas, func(a, b numberedDelta) int { return cmp.Compare(a.sequence, b.sequence) })
	var text strings.Builder
	for i, delta := range deltas {
		if repeated := i > 0 && delta.sequence > 0 && delta == deltas[i-1]; !repeated {
			text.WriteString(delta.text)
		}
	}
	return text.String()
}

type draftItem struct {
	outputItem
	index string
	done  bool
	// streamed is the item's text or arguments.
	streamed, refusal []numberedDelta
	wholeArguments    rawjson.Loose
}

// responseStream gathers the events of one response. It is whole only once an event has said how the response ended.
type responseStream struct {
	drafts []*draftItem
	final  response
	answer *modeltext.Draft
	// sequence is the number of the latest event that had one.
	sequence int
}

func (s *responseStream) receive(received endpoint.Event) (endpoint.Progress, error) {
	data := bytes.TrimSpace(received.Data)
	if received.Name == "error" || bytes.HasPrefix(data, []byte("[{")) {
		return 0, endpoint.ParseFailure(data)
	}
	if !bytes.HasPrefix(data, []byte("{")) {
		return endpoint.Partial, nil
	}
	var e responseEvent
	if err := json.Unmarshal(data, &e); err != nil {
		return 0, err
	}
	if e.Type == "error" || !blank(e.Error) {
		return 0, endpoint.ParseFailure(data)
	}
	if e.Sequence > 0 {
		if s.sequence > 0 && e.Sequence != s.sequence+1 { // A text with a piece out of place could not be masked.
			s.answer.Drop()
		}
		s.sequence = e.Sequence
	}
	switch kind := strings.TrimPrefix(cmp.Or(e.Type, received.Name), "response."); kind {
	case "":
		if e.Status != "" {
			return s.finish(e.response)
		}
	case "completed", "done":
		e.Response.Status = cmp.Or(e.Response.Status, "completed")
		return s.finish(e.Response)
	case "incomplete", "failed", "cancelled":
		e.Response.Status = kind
		return s.finish(e.Response)
	case "output_item.added":
		if s.begin(e).Type == reasoningItem {
			s.answer.ThoughtApart()
		}
	case "output_item.done":
		s.end(e)
	case "output_text.delta":
		draft := s.draftOf(e, messageItem)
		draft.streamed = append(draft.streamed, e.numbered())
		if draft.Phase != commentaryPhase {
			s.answer.Write(string(e.Delta))
		}
	case "refusal.delta":
		draft := s.draftOf(e, messageItem)
		draft.refusal = append(draft.refusal, e.numbered())
	case "function_call_arguments.delta":
		draft := s.draftOf(e, callItem)
		draft.streamed = append(draft.streamed, e.numbered())
	case "function_call_arguments.done":
		if draft := s.open(callItem, e.ItemID, e.Index.Trimmed()); draft != nil {
			draft.wholeArguments = cmp.Or(e.Arguments, rawjson.Loose(joinDeltas(draft.streamed)), draft.Arguments, "{}")
		}
	}
	if len(s.drafts) > maxCalls {
		return 0, errTooManyItems
	}
	return endpoint.Partial, nil
}

var errTooManyItems = errors.New("too many items")

var incompleteEndings = map[string]modeltext.Ending{
	"max_output_tokens": modeltext.Cut,
	"max_tokens":        modeltext.Cut,
	"content_filter":    modeltext.Filtered,
}

func (s *responseStream) finish(final response) (endpoint.Progress, error) {
	_, explained := incompleteEndings[final.Incomplete.Reason]
	switch {
	case !blank(final.Error):
		return 0, endpoint.ParseFailure(final.Error)
	case len(final.Output) > maxCalls:
		return 0, errTooManyItems
	case !explained && (final.Status != "completed" || final.Incomplete.Reason != ""):
		return 0, endpoint.BadEnding(cmp.Or(final.Incomplete.Reason, final.Status))
	}
	s.final = final
	return endpoint.Ended, nil
}

func (s *responseStream) begin(e responseEvent) *draftItem {
	index := e.Index.Trimmed()
	for _, draft := range s.drafts {
		if draft.Type == e.Item.Type && draft.index == index && draft.ID == e.Item.ID && draft.CallID == e.Item.CallID && !draft.done {
			return draft
		}
	}
	draft := &draftItem{outputItem: e.Item, index: index}
	s.drafts = append(s.drafts, draft)
	return draft
}

func (s *responseStream) end(e responseEvent) {
	draft := s.open(e.Item.Type, e.Item.ID, e.Index.Trimmed())
	if draft == nil {
		draft = s.begin(e)
	}
	draft.outputItem, draft.done = e.Item, true
}

// open returns the unfinished item that an event is about. Some servers give no index, and some a new id in each event.
func (s *responseStream) open(kind, id, index string) *draftItem {
	var byIndex *draftItem
	for _, draft := range slices.Backward(s.drafts) {
		switch {
		case draft.done || draft.Type != kind:
		case id != "" && draft.ID == id:
			return draft
		case byIndex == nil && draft.index == index:
			byIndex = draft
		}
	}
	return byIndex
}

// draftOf returns the item that a delta belongs to, and begins one if none was announced.
func (s *responseStream) draftOf(e responseEvent, kind string) *draftItem {
	if draft := s.open(kind, e.ItemID, e.Index.Trimmed()); draft != nil {
		return draft
	}
	return s.begin(responseEvent{Index: e.Index, Item: outputItem{Type: kind, ID: e.ItemID}})
}

func (e responseEvent) numbered() numberedDelta { return numberedDelta{e.Sequence, string(e.Delta)} }

// sortDrafts puts items in the order in which they were written, since calls run in that order.
func (s *responseStream) sortDrafts() {
	if slices.ContainsFunc(s.drafts, func(draft *draftItem) bool { return draft.index == "" }) {
		return
	}
	slices.SortStableFunc(s.drafts, func(a, b *draftItem) int {
		// Of two numbers, the one with fewer digits is the smaller.
		return cmp.Or(cmp.Compare(len(a.index), len(b.index)), cmp.Compare(a.index, b.index))
	})
}

// items prefers the final list, then finished items, then deltas: servers and proxies leave out one or another.
func (s *responseStream) items() []outputItem {
	s.sortDrafts()
	var finished, all []outputItem
	for _, draft := range s.drafts {
		item := draft.outputItem
		switch {
		case draft.done:
			finished = append(finished, item)
		case slices.ContainsFunc(s.drafts, func(other *draftItem) bool { return other.done && other.ID != "" && other.ID == item.ID }):
			continue
		case item.Type == reasoningItem:
			continue // Its encrypted content may be partial.
		case item.Type == callItem:
			item.Status = inProgress
			item.Arguments = cmp.Or(draft.wholeArguments, rawjson.Loose(joinDeltas(draft.streamed)), item.Arguments)
		default:
			item.Content = content{text: joinDeltas(draft.streamed), refusal: joinDeltas(draft.refusal)}
		}
		all = append(all, item)
	}
	if final := withoutRepeats(s.final.Output); len(final) > 0 && len(final) >= len(withoutRepeats(finished)) {
		return final
	}
	return withoutRepeats(all)
}

// ending also goes by the count of tokens, since llama-server calls a reply that it cut off completed.
func (s *responseStream) ending(maxTokens int) modeltext.Ending {
	ending := incompleteEndings[s.final.Incomplete.Reason]
	if maxTokens > 0 && s.usage().OutputTokens == maxTokens {
		return max(ending, modeltext.Cut)
	}
	return ending
}

// usage that cannot be read is left to be estimated.
func (s *responseStream) usage() model.Usage {
	var usage struct {
		Input   int `json:"input_tokens"`
		Output  int `json:"output_tokens"`
		Details struct {
			Cached int `json:"cached_tokens"`
		} `json:"input_tokens_details"`
	}
	if json.Unmarshal(s.final.Usage, &usage) != nil {
		return model.Usage{}
	}
	input := max(usage.Input, 0)
	return model.Usage{InputTokens: input, OutputTokens: max(usage.Output, 0), CachedTokens: min(max(usage.Details.Cached, 0), input)}
}
