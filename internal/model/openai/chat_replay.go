package openai

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
)

// replay is the stored form of what a server wants back with an assistant message.
type replay struct {
	Origin string `json:"origin"`
	// ReasoningIsThought stands for a Reasoning that the reply's Thought already holds.
	ReasoningIsThought bool                    `json:"reasoning_is_thought,omitempty"`
	Reasoning          *string                 `json:"reasoning_content,omitempty"`
	Details            []json.RawMessage       `json:"reasoning_details,omitempty"`
	Extra              json.RawMessage         `json:"extra_content,omitempty"`
	CallExtra          map[int]json.RawMessage `json:"call_extra_content,omitempty"`
	// OtherIsThought says that the reply's Thought came as reasoning or as a thinking part, which Signature may seal.
	OtherIsThought bool   `json:"other_is_thought,omitempty"`
	Signature      string `json:"signature,omitempty"`
}

func (r replay) store(thought string) json.RawMessage {
	if r.Reasoning == nil && r.Details == nil && r.Extra == nil && r.CallExtra == nil && !r.OtherIsThought {
		return nil
	}
	if r.Reasoning != nil && *r.Reasoning == thought {
		r.Reasoning, r.ReasoningIsThought = nil, true
	}
	return rawjson.Encode(r)
}

// replayFor returns nothing for a reply from another server or model.
func replayFor(reply *model.Reply, origin string) replay {
	if len(reply.Replay) == 0 {
		return replay{}
	}
	var r replay
	if json.Unmarshal(reply.Replay, &r) != nil || r.Origin != origin {
		return replay{}
	}
	if r.ReasoningIsThought {
		r.Reasoning = &reply.Thought
	}
	return r
}

// details gathers reasoning_details. A stream cuts one entry's text into many, and a signature
// holds only for the whole text, so the pieces are joined again.
type details []*detail

type detail struct {
	fields rawjson.Object
	// textKey is "text" or "summary", or empty for an entry that is never cut.
	textKey string
	text    strings.Builder
}

func (d *details) add(entry json.RawMessage, streamed bool) {
	fields, ok := rawjson.Parse(entry)
	if !ok {
		return
	}
	if last := len(*d) - 1; streamed && last >= 0 && (*d)[last].continuesWith(fields) {
		(*d)[last].absorb(fields)
		return
	}
	next := &detail{fields: fields}
	if kind, _ := rawjson.String(fields.Get("type")); kind == "reasoning.text" || kind == "reasoning.summary" {
		next.textKey = strings.TrimPrefix(kind, "reasoning.")
		text, _ := rawjson.String(fields.Get(next.textKey))
		next.text.WriteString(text)
	}
	*d = append(*d, next)
}

func (d *detail) continuesWith(piece rawjson.Object) bool {
	for _, key := range []string{"type", "index", "id", "signature"} {
		if have, got := d.fields.Get(key), piece.Get(key); !blank(have) && !blank(got) && !bytes.Equal(have, got) {
			return false
		}
	}
	return d.textKey != "" && blank(d.fields.Get("signature"))
}

func (d *detail) absorb(piece rawjson.Object) {
	for _, field := range piece {
		if field.Key == d.textKey {
			text, _ := rawjson.String(field.Value)
			d.text.WriteString(text)
		} else if !blank(field.Value) {
			d.fields.Set(field.Key, field.Value)
		}
	}
}

func (d details) entries() (entries []json.RawMessage, text string) {
	var all strings.Builder
	for _, entry := range d {
		if entry.text.Len() > 0 {
			entry.fields.Set(entry.textKey, rawjson.Encode(entry.text.String()))
			all.WriteString(entry.text.String())
		}
		entries = append(entries, entry.fields.JSON())
	}
	return entries, all.String()
}

func blank(value json.RawMessage) bool {
	switch string(value) {
	case "", "null", `""`, "{}", "false":
		return true
	}
	return false
}
