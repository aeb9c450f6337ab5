package openai

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// outputItem is an item of any type, as received.
type outputItem struct {
	Type      string          `json:"type"`
	ID        string          `json:"id"`
	Status    string          `json:"status"`
	Phase     string          `json:"phase"`
	Content   content         `json:"content"`
	Summary   json.RawMessage `json:"summary"`
	Encrypted string          `json:"encrypted_content"`
	CallID    string          `json:"call_id"`
	Name      string          `json:"name"`
	Arguments rawjson.Loose   `json:"arguments"`
}

// text is what a message says, or reasoning that came in the clear.
func (item outputItem) text() string {
	if item.Type == reasoningItem {
		return item.Content.thinking + item.Content.text
	}
	return item.Content.text
}

const (
	inProgress      = "in_progress"
	commentaryPhase = "commentary"
)

// ending allows for servers that never update an item's status. A call that such a server cut short is not
// valid JSON, which the gate refuses, unless it was cut before its arguments began.
func (item outputItem) ending() modeltext.Ending {
	switch {
	case item.Status == "incomplete":
		return modeltext.Cut
	case item.Status == "" || item.Status == "completed" || item.Type != callItem && item.Type != messageItem:
		return modeltext.Finished
	case item.Status == inProgress && (item.Type == messageItem || item.Arguments != ""):
		return modeltext.Finished
	}
	return modeltext.Garbled
}

// repeats reports whether an item is an earlier one that was sent again. Calls that differ are two, whatever their ids.
func (item outputItem) repeats(earlier outputItem) bool {
	sameID := item.ID != "" && item.ID == earlier.ID
	if item.Type == callItem {
		sameID = item.CallID == earlier.CallID && (sameID || item.CallID != "")
	}
	return sameID && item.Type == earlier.Type && item.Name == earlier.Name && item.Arguments == earlier.Arguments && item.Content == earlier.Content
}

func withoutRepeats(items []outputItem) []outputItem {
	var distinct []outputItem
	for _, item := range items {
		if !slices.ContainsFunc(distinct, item.repeats) {
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// readItems gathers what the model wrote. Items of other types, such as a hosted tool's, are passed over.
func readItems(items []outputItem, names modeltext.ToolNames) modeltext.Output {
	var (
		output                      modeltext.Output
		texts, commentary, thoughts []string
	)
	for _, item := range items {
		switch {
		case item.Type == callItem:
			output.Calls = append(output.Calls, model.Call{ID: item.CallID, Tool: names.Own(item.Name), Arguments: string(item.Arguments)})
		case item.Type == reasoningItem:
			thoughts = append(thoughts, cmp.Or(item.text(), thinkingText(item.Summary)))
		case item.Type == messageItem && item.Phase == commentaryPhase:
			commentary = append(commentary, item.text())
		case item.Type == messageItem:
			texts = append(texts, item.text())
		}
		output.Ending = max(output.Ending, item.ending())
		output.Refusal = cmp.Or(output.Refusal, strings.TrimSpace(item.Content.refusal))
	}
	if output.Refusal != "" {
		output.Ending = modeltext.Filtered
	}
	// Commentary is what the model says on its way to a call or an answer. It is never the answer.
	if len(output.Calls) > 0 {
		texts = append(commentary, texts...)
	} else {
		thoughts = append(thoughts, commentary...)
	}
	output.Content, output.Reasoning = modeltext.Paragraphs(texts...), modeltext.Paragraphs(thoughts...)
	return output
}
