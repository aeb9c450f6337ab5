package anthropic

import (
	"encoding/json"
	"slices"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
)

// replay is the stored outline of a message with thinking, which must go back signed and in its place.
// It leaves out what the reply holds: the calls, and any text equal to its Text or Thought.
type replay struct {
	endpoint.Stamp
	Blocks []block `json:"blocks,omitempty"`
}

func store(blocks []block, reply model.Reply, stamp endpoint.Stamp) json.RawMessage {
	usable := reply.Kind == model.Calls || reply.Kind == model.Answer
	if !usable || !slices.ContainsFunc(blocks, func(b block) bool { return b.Type == "thinking" || b.Type == "redacted_thinking" }) {
		blocks = nil
	}
	if blocks == nil && !stamp.DropsEarlier {
		return nil
	}
	r := replay{Stamp: stamp}
	for _, b := range blocks {
		switch {
		case b.Type == "tool_use", b.Type == "text" && b.Text == reply.Text:
			b = block{Type: b.Type}
		case b.Type == "thinking" && *b.Thinking == reply.Thought:
			b.Thinking = nil
		}
		r.Blocks = append(r.Blocks, b)
	}
	return rawjson.Encode(r)
}

// restore returns a message's blocks, with its calls left blank, or nil if none were stored for this origin.
func restore(reply *model.Reply, origin string) []block {
	var r replay
	if len(reply.Replay) == 0 || json.Unmarshal(reply.Replay, &r) != nil || r.Origin != origin {
		return nil
	}
	calls := 0
	for i := range r.Blocks {
		switch b := &r.Blocks[i]; {
		case b.Type == "tool_use":
			calls++
		case b.Type == "text" && b.Text == "":
			b.Text = reply.Text
		case b.Type == "thinking" && b.Thinking == nil:
			b.Thinking = &reply.Thought
		}
	}
	if calls != len(reply.Calls) {
		return nil
	}
	return r.Blocks
}
