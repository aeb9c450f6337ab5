package openai

import (
	"encoding/json"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
)

// content is a message's content, which comes as a string or as a list of parts.
type content struct {
	text, thinking, signature, refusal string
}

type part struct {
	Type      string          `json:"type"`
	Text      rawjson.Loose   `json:"text"`
	Refusal   rawjson.Loose   `json:"refusal"`
	Thinking  json.RawMessage `json:"thinking"`
	Thought   bool            `json:"thought"`
	Signature rawjson.Loose   `json:"signature"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &c.text)
	}
	var parts []json.RawMessage
	if data[0] == '{' {
		parts = append(parts, data)
	} else if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	var text, thinking, signature, refusal strings.Builder
	for _, raw := range parts {
		var p part
		if plain, ok := rawjson.String(raw); ok {
			p.Text = rawjson.Loose(plain)
		} else if err := json.Unmarshal(raw, &p); err != nil {
			return err
		}
		switch {
		case p.Type == "thinking" || p.Type == "reasoning" || p.Type == "reasoning_text" || p.Thought:
			thinking.WriteString(string(p.Text) + thinkingText(p.Thinking))
			signature.WriteString(string(p.Signature))
		case p.Type == "refusal":
			refusal.WriteString(string(p.Refusal + p.Text))
		case p.Type == "text" || p.Type == "output_text" || p.Type == "":
			text.WriteString(string(p.Text))
		}
	}
	*c = content{text.String(), thinking.String(), signature.String(), refusal.String()}
	return nil
}

// thinkingText reads a string or, as Mistral sends it, a further list of text parts.
func thinkingText(data json.RawMessage) string {
	var parts []part
	if json.Unmarshal(data, &parts) != nil {
		text, _ := rawjson.String(data)
		return text
	}
	var text strings.Builder
	for _, p := range parts {
		text.WriteString(string(p.Text))
	}
	return text.String()
}

// sentPart is a part of an assistant message's content, as Mistral takes it back.
type sentPart struct {
	Type      string     `json:"type"`
	Text      string     `json:"text,omitempty"`
	Thinking  []sentPart `json:"thinking,omitempty"`
	Signature string     `json:"signature,omitempty"`
}

func withThinking(thinking, signature, text string) []sentPart {
	parts := []sentPart{{Type: "thinking", Thinking: []sentPart{{Type: "text", Text: thinking}}, Signature: signature}}
	if text != "" {
		parts = append(parts, sentPart{Type: "text", Text: text})
	}
	return parts
}
