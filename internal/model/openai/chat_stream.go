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

// chunk is one event of a stream, or a whole plain response.
type chunk struct {
	Choices []choice        `json:"choices"`
	Usage   json.RawMessage `json:"usage"`
	Groq    struct {
		Usage json.RawMessage `json:"usage"`
	} `json:"x_groq"`
	Error json.RawMessage `json:"error"`
	// Code and Message are an error that no object encloses.
	Code    json.RawMessage `json:"code"`
	Message json.RawMessage `json:"message"`
	// MiniMaxStatus comes with every response of that server, and is an error unless its code is 0.
	MiniMaxStatus json.RawMessage `json:"base_resp"`
}

type choice struct {
	Delta        *delta          `json:"delta"`
	Message      *delta          `json:"message"`
	FinishReason rawjson.Loose   `json:"finish_reason"`
	Error        json.RawMessage `json:"error"`
}

type delta struct {
	Content          content           `json:"content"`
	Refusal          rawjson.Loose     `json:"refusal"`
	Reasoning        rawjson.Loose     `json:"reasoning"`
	ReasoningContent *string           `json:"reasoning_content"`
	ReasoningDetails []json.RawMessage `json:"reasoning_details"`
	ExtraContent     json.RawMessage   `json:"extra_content"`
	ToolCalls        []fragment        `json:"tool_calls"`
	FunctionCall     *functionFragment `json:"function_call"`
}

// stream gathers the chunks of one response.
type stream struct {
	text, refusal strings.Builder
	// reasoningContent goes back to any server that sent it, and otherReasoning only to one known to take it.
	reasoningContent, otherReasoning strings.Builder
	hasReasoningContent              bool
	signature                        string
	details                          details
	extra                            json.RawMessage
	calls                            assembler
	streamed                         bool
	ending                           modeltext.Ending
	progress                         endpoint.Progress
	usage                            model.Usage
	draft                            *modeltext.Draft
}

func newStream(names modeltext.ToolNames) *stream { return &stream{calls: assembler{names: names}} }

func (s *stream) receive(event endpoint.Event) (endpoint.Progress, error) {
	data := bytes.TrimSpace(event.Data)
	switch {
	case event.Name == "error":
		return 0, endpoint.ParseFailure(data)
	case string(data) == "[DONE]":
		return endpoint.Ended, s.checkEnd()
	case bytes.HasPrefix(data, []byte("[")):
		// Gemini wraps an error in a list.
		return 0, endpoint.ParseFailure(data)
	case !bytes.HasPrefix(data, []byte("{")):
		return s.progress, nil
	}
	var c chunk
	if err := json.Unmarshal(data, &c); err != nil {
		return 0, err
	}
	if !blank(c.Error) || len(c.Choices) == 0 && !blank(c.Code) && !blank(c.Message) {
		return 0, endpoint.ParseFailure(data)
	}
	if status, ok := rawjson.Parse(c.MiniMaxStatus); ok && !blank(status.Get("status_code")) && string(status.Get("status_code")) != "0" {
		return 0, endpoint.ParseFailure(c.MiniMaxStatus)
	}
	s.count(c.Groq.Usage)
	s.count(c.Usage)
	for _, choice := range c.Choices {
		if err := s.addChoice(choice); err != nil {
			return 0, err
		}
	}
	return s.progress, nil
}

// checkEnd refuses a stream that ends inside a call and gives no finish reason, as when a proxy has lost its upstream.
// The missing reason proves nothing alone, since some servers never give one.
func (s *stream) checkEnd() error {
	isOpen := func(call *draftCall) bool { return !call.tentative && !json.Valid(call.arguments) }
	if s.progress != endpoint.Whole && slices.ContainsFunc(s.calls.calls, isOpen) {
		return errors.New("the stream ended inside a tool call")
	}
	return nil
}

func (s *stream) addChoice(c choice) error {
	if !blank(c.Error) {
		return endpoint.ParseFailure(c.Error)
	}
	var err error
	switch {
	case c.Message != nil && c.Delta == nil && !s.streamed:
		err = s.addDelta(c.Message, true)
		s.progress = endpoint.Whole
	case c.Delta != nil:
		err = s.addDelta(c.Delta, false)
		s.streamed = true
	}
	reason := strings.ToLower(c.FinishReason.Trimmed())
	if reason == "" || reason == "null" {
		return err
	}
	if reason == "model_context_window_exceeded" {
		return endpoint.ContextFull()
	}
	ending, known := endingOf(reason)
	if !known {
		return endpoint.BadEnding(reason)
	}
	s.progress, s.ending = endpoint.Whole, max(s.ending, ending)
	return err
}

func endingOf(reason string) (ending modeltext.Ending, known bool) {
	switch {
	case strings.Contains(reason, "malformed_function_call"):
		return modeltext.Garbled, true
	case strings.HasPrefix(reason, "content_filter"):
		return modeltext.Filtered, true
	}
	switch reason {
	case "stop", "tool_calls", "tool_call", "function_call", "tool_use", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed":
		return modeltext.Finished, true
	case "length", "model_length", "max_tokens":
		return modeltext.Cut, true
	case "refusal", "sensitive", "safety", "recitation", "prohibited_content", "blocklist", "spii", "guardrail_intervened":
		return modeltext.Filtered, true
	}
	return 0, false
}

func (s *stream) addDelta(d *delta, whole bool) error {
	s.text.WriteString(d.Content.text)
	s.refusal.WriteString(string(d.Refusal) + d.Content.refusal)
	s.otherReasoning.WriteString(string(d.Reasoning) + d.Content.thinking)
	s.signature = cmp.Or(d.Content.signature, s.signature)
	if d.ReasoningContent != nil {
		s.hasReasoningContent = true
		s.reasoningContent.WriteString(*d.ReasoningContent)
	}
	if s.otherReasoning.Len()+s.reasoningContent.Len()+len(d.ReasoningDetails) > 0 {
		s.draft.ThoughtApart()
	}
	if !whole {
		s.draft.Write(d.Content.text)
	}
	for _, entry := range d.ReasoningDetails {
		s.details.add(entry, !whole)
	}
	if !blank(d.ExtraContent) {
		s.extra = d.ExtraContent
	}
	if d.FunctionCall != nil && len(d.ToolCalls) == 0 {
		d.ToolCalls = []fragment{{Function: *d.FunctionCall}}
	}
	for _, f := range d.ToolCalls {
		if s.calls.add(f, whole); len(s.calls.calls) > maxCalls {
			return errors.New("too many calls")
		}
	}
	return nil
}

// count keeps the latest usage. One that cannot be read is left to be estimated.
func (s *stream) count(data json.RawMessage) {
	if blank(data) {
		return
	}
	var usage struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
		Total      int `json:"total_tokens"`
		CacheHits  int `json:"prompt_cache_hit_tokens"`
		Details    struct {
			Cached int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	}
	if json.Unmarshal(data, &usage) != nil || usage.Prompt <= 0 && usage.Completion <= 0 {
		return
	}
	input := max(usage.Prompt, 0)
	s.usage = model.Usage{
		InputTokens: input,
		// Gemini counts thinking in the total alone.
		OutputTokens: max(usage.Completion, usage.Total-input, 0),
		CachedTokens: min(max(usage.Details.Cached, usage.CacheHits, 0), input),
	}
}

func (s *stream) reply(request model.Request, origin string) model.Reply {
	state := replay{Origin: origin, Extra: s.extra, Signature: s.signature}
	var detailText string
	state.Details, detailText = s.details.entries()
	if s.hasReasoningContent {
		state.Reasoning = new(s.reasoningContent.String())
	}
	output := modeltext.Output{
		Content:   s.text.String(),
		Reasoning: cmp.Or(s.reasoningContent.String(), s.otherReasoning.String(), detailText),
		Ending:    s.ending,
		Refusal:   strings.TrimSpace(s.refusal.String()),
	}
	if output.Refusal != "" {
		output.Ending = modeltext.Filtered
	}
	for i, call := range s.calls.finished() {
		output.Calls = append(output.Calls, model.Call{ID: call.id, Tool: s.calls.names.Own(call.name), Arguments: string(call.arguments)})
		if call.extra != nil {
			if state.CallExtra == nil {
				state.CallExtra = map[int]json.RawMessage{}
			}
			state.CallExtra[i] = call.extra
		}
	}
	reply := output.Reply(request)
	reply.Usage = s.usage
	if reply.Kind == model.Calls || reply.Kind == model.Answer {
		state.OtherIsThought = reply.Thought != "" && reply.Thought == s.otherReasoning.String()
		reply.Replay = state.store(reply.Thought)
	}
	return reply
}
