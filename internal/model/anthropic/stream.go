package anthropic

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// event is one event of a stream or, with the type "message", a whole plain response.
type event struct {
	Type    string `json:"type"`
	Message struct {
		Usage usage `json:"usage"`
	} `json:"message"`
	Index int   `json:"index"`
	Block block `json:"content_block"`
	Delta struct {
		Text        string      `json:"text"`
		Thinking    string      `json:"thinking"`
		PartialJSON string      `json:"partial_json"`
		Signature   string      `json:"signature"`
		StopReason  string      `json:"stop_reason"`
		StopDetails stopDetails `json:"stop_details"`
	} `json:"delta"`
	Content     []block          `json:"content"`
	StopReason  string           `json:"stop_reason"`
	StopDetails stopDetails      `json:"stop_details"`
	Usage       usage            `json:"usage"`
	Error       *json.RawMessage `json:"error"`
}

// stopDetails explains a refusal.
type stopDetails struct {
	Category    string `json:"category"`
	Explanation string `json:"explanation"`
}

func (d stopDetails) String() string {
	if d.Category == "" {
		return d.Explanation
	}
	return cmp.Or(d.Explanation, "The model refused.") + " (category: " + d.Category + ")"
}

type usage struct {
	Input      int `json:"input_tokens"`
	Output     int `json:"output_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
}

// update takes the greater of each count, since they are running totals and an event may omit some.
func (u *usage) update(v usage) {
	*u = usage{max(u.Input, v.Input), max(u.Output, v.Output), max(u.CacheRead, v.CacheRead), max(u.CacheWrite, v.CacheWrite)}
}

type draftBlock struct {
	block
	// streamed is the block's text, thinking or input, and signature the seal of its thinking.
	streamed, signature strings.Builder
}

// stream gathers the events of one response.
type stream struct {
	drafts      []*draftBlock
	byIndex     map[int]*draftBlock
	stopReason  string
	stopDetails stopDetails
	usage       usage
	answer      *modeltext.Draft
}

func (s *stream) receive(received endpoint.Event) (endpoint.Progress, error) {
	data := bytes.TrimSpace(received.Data)
	var e event
	if bytes.HasPrefix(data, []byte("{")) {
		if err := json.Unmarshal(data, &e); err != nil {
			return 0, err
		}
	}
	if e.Error != nil || received.Name == "error" {
		return 0, endpoint.ParseFailure(data)
	}
	s.usage.update(e.Message.Usage)
	s.usage.update(e.Usage)
	s.stopReason = cmp.Or(e.StopReason, e.Delta.StopReason, s.stopReason)
	s.stopDetails = cmp.Or(e.StopDetails, e.Delta.StopDetails, s.stopDetails)
	if s.stopReason == "model_context_window_exceeded" {
		return 0, endpoint.ContextFull()
	}
	if _, known := endings[s.stopReason]; !known && s.stopReason != "" {
		return 0, endpoint.BadEnding(s.stopReason)
	}
	switch cmp.Or(e.Type, received.Name) {
	case "message":
		for i, b := range e.Content {
			s.start(i, b)
		}
		return endpoint.Ended, nil
	case "message_stop":
		if s.stopReason == "" {
			return 0, endpoint.BadEnding("no stop reason")
		}
		return endpoint.Ended, nil
	case "content_block_start":
		s.start(e.Index, e.Block)
		s.passOn(e.Block.Type, e.Block.Text)
	case "content_block_delta":
		draft := s.byIndex[e.Index]
		if draft == nil {
			return 0, errors.New("a delta for a block that never started")
		}
		draft.streamed.WriteString(e.Delta.Text + e.Delta.Thinking + e.Delta.PartialJSON)
		draft.signature.WriteString(e.Delta.Signature)
		s.passOn(draft.Type, e.Delta.Text)
	}
	if s.stopReason != "" {
		return endpoint.Whole, nil
	}
	return endpoint.Partial, nil
}

func (s *stream) passOn(blockType, text string) {
	switch blockType {
	case "text":
		s.answer.Write(text)
	case "thinking":
		s.answer.ThoughtApart()
	}
}

func (s *stream) start(index int, b block) {
	if s.byIndex == nil {
		s.byIndex = map[int]*draftBlock{}
	}
	if earlier := s.byIndex[index]; earlier != nil && b.ID != "" && b.ID == earlier.ID {
		// A call that is sent again is still one call.
		*earlier = draftBlock{block: b}
		return
	}
	s.byIndex[index] = &draftBlock{block: b}
	s.drafts = append(s.drafts, s.byIndex[index])
}

var endings = map[string]modeltext.Ending{
	"end_turn":                  modeltext.Finished,
	"tool_use":                  modeltext.Finished,
	"stop_sequence":             modeltext.Finished,
	"schema_enforcement_failed": modeltext.Garbled,
	"max_tokens":                modeltext.Cut,
	"pause_turn":                modeltext.Cut,
	"refusal":                   modeltext.Filtered,
}

func (s *stream) reply(request model.Request, names modeltext.ToolNames, stamp endpoint.Stamp) model.Reply {
	var (
		blocks          []block
		texts, thoughts []string
	)
	output := modeltext.Output{Ending: endings[s.stopReason], Refusal: s.stopDetails.String()}
	for _, draft := range s.drafts {
		b, streamed := draft.block, draft.streamed.String()
		switch b.Type {
		case "text":
			b.Text += streamed
			texts = append(texts, b.Text)
			if strings.TrimSpace(b.Text) == "" {
				// The API sends blank text that it refuses to take back.
				continue
			}
		case "thinking":
			b.Thinking, b.Signature = new(*cmp.Or(b.Thinking, new(""))+streamed), b.Signature+draft.signature.String()
			thoughts = append(thoughts, *b.Thinking)
		case "tool_use":
			output.Calls = append(output.Calls, model.Call{ID: b.ID, Tool: names.Own(b.Name), Arguments: cmp.Or(streamed, string(b.Input))})
		case "redacted_thinking":
		default:
			continue
		}
		blocks = append(blocks, b)
	}
	output.Content, output.Reasoning = strings.Join(texts, ""), strings.Join(thoughts, "\n\n")
	reply := output.Reply(request)
	reply.Usage = model.Usage{
		InputTokens:  s.usage.Input + s.usage.CacheRead + s.usage.CacheWrite,
		OutputTokens: s.usage.Output,
		CachedTokens: s.usage.CacheRead,
	}
	reply.Replay = store(blocks, reply, stamp)
	return reply
}
