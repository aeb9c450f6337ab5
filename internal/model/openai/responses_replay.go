package openai

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
)

// itemsReplay is the stored outline of a response with reasoning or phases, which must go back in their places.
// It leaves out what the reply holds: the calls, and any text equal to its Text or Thought.
type itemsReplay struct {
	endpoint.Stamp
	Items []storedItem `json:"items,omitempty"`
}

type storedItem struct {
	Type  string `json:"type"`
	ID    string `json:"id,omitempty"`
	Phase string `json:"phase,omitempty"`
	// Text is a message's, or that of reasoning which came in the clear.
	Text      string          `json:"text,omitempty"`
	Summary   json.RawMessage `json:"summary,omitempty"`
	Encrypted string          `json:"encrypted_content,omitempty"`
}

func storeItems(items []outputItem, reply model.Reply, stamp endpoint.Stamp) json.RawMessage {
	r := itemsReplay{Stamp: stamp}
	usable := reply.Kind == model.Calls || reply.Kind == model.Answer
	if usable && slices.ContainsFunc(items, func(item outputItem) bool { return item.Type == reasoningItem || item.Phase != "" }) {
		r.Items = outline(items, reply)
	}
	if r.Items == nil && !r.DropsEarlier {
		return nil
	}
	return rawjson.Encode(r)
}

func outline(items []outputItem, reply model.Reply) []storedItem {
	var stored []storedItem
	complete := true
	for _, item := range items {
		s := storedItem{Type: item.Type, ID: item.ID, Phase: item.Phase}
		text := item.text()
		switch {
		case item.Type == callItem:
		case item.Type == messageItem && text != "":
			s.Text = unlessEqual(text, reply.Text)
		case item.Type == reasoningItem && item.Encrypted != "":
			s.Summary, s.Encrypted = item.Summary, item.Encrypted
		case item.Type == reasoningItem && text != "":
			s.Summary, s.Text = item.Summary, unlessEqual(text, reply.Thought)
		default:
			complete = false
			continue
		}
		stored = append(stored, s)
	}
	// Reasoning is refused without the item that it led to.
	for len(stored) > 0 && stored[len(stored)-1].Type == reasoningItem {
		stored = stored[:len(stored)-1]
	}
	for i := range stored {
		// An id ties an item to its neighbours, and the server refuses it if one of those is missing.
		if !complete && stored[i].Type != reasoningItem {
			stored[i].ID = ""
		}
	}
	return stored
}

func unlessEqual(text, known string) string {
	if text == known {
		return ""
	}
	return text
}

// restoreItems returns a reply's items, with its calls left blank, or nil if none were stored for this origin.
func restoreItems(reply *model.Reply, origin string) []inputItem {
	var r itemsReplay
	if len(reply.Replay) == 0 || json.Unmarshal(reply.Replay, &r) != nil || r.Origin != origin {
		return nil
	}
	var items []inputItem
	calls := 0
	for _, s := range r.Items {
		if s.Type == callItem {
			calls++
		}
		items = append(items, s.restore(reply))
	}
	if calls != len(reply.Calls) {
		return nil
	}
	return items
}

func (s storedItem) restore(reply *model.Reply) inputItem {
	item := inputItem{Type: s.Type, ID: s.ID, Phase: s.Phase, Encrypted: s.Encrypted}
	switch s.Type {
	case messageItem:
		item.Role, item.Content = "assistant", rawjson.Encode(cmp.Or(s.Text, reply.Text))
		if s.ID != "" {
			item.Status = "completed"
			item.Content = json.RawMessage(`[{"type":"output_text","text":` + string(item.Content) + `,"annotations":[]}]`)
		}
	case reasoningItem:
		item.Summary = json.RawMessage("[]")
		if !blank(s.Summary) {
			item.Summary = s.Summary
		}
		if s.Encrypted == "" {
			item.Content = json.RawMessage(`[{"type":"reasoning_text","text":` + string(rawjson.Encode(cmp.Or(s.Text, reply.Thought))) + `}]`)
		}
	}
	return item
}
