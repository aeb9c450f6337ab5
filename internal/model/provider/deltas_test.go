package provider_test

import (
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/provider"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func TestEachAPIPassesOnTheAnswerAndNoThought(t *testing.T) {
	for name, c := range map[string]struct {
		config model.Config
		events []string
	}{
		"chat": {model.Config{Provider: "openai", Name: "deepseek-r1", API: model.Chat}, []string{
			`{"choices": [{"delta": {"reasoning_content": "Secret."}}]}`, `{"choices": [{"delta": {"content": "We "}}]}`,
			`{"choices": [{"delta": {"content": "open."}, "finish_reason": "stop"}]}`, `[DONE]`}},
		"responses": {model.Config{Provider: "openai", Name: "m", API: model.Responses}, []string{
			`{"type": "response.output_item.added", "item": {"type": "message", "id": "a", "phase": "commentary"}}`,
			`{"type": "response.output_text.delta", "item_id": "a", "delta": "Secret."}`,
			`{"type": "response.output_item.added", "item": {"type": "message", "id": "b"}}`,
			`{"type": "response.output_text.delta", "item_id": "b", "delta": "We "}`,
			`{"type": "response.output_text.delta", "item_id": "b", "delta": "open."}`, `{"type": "response.completed", "response": {}}`}},
		"messages": {model.Config{Provider: "anthropic", Name: "m"}, []string{
			`{"type": "content_block_start", "index": 0, "content_block": {"type": "thinking"}}`,
			`{"type": "content_block_delta", "index": 0, "delta": {"thinking": "Secret."}}`,
			`{"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": "We "}}`,
			`{"type": "content_block_delta", "index": 1, "delta": {"text": "open."}}`,
			`{"type": "message_delta", "delta": {"stop_reason": "end_turn"}}`, `{"type": "message_stop"}`}},
	} {
		t.Run(name, func(t *testing.T) {
			cut := wiretest.Stream(c.events[:len(c.events)-2]...)
			c.config.BaseURL = wiretest.Serve(t, cut, wiretest.Stream(c.events...)).URL
			m, err := provider.New(c.config)
			testkit.Check(t, err)
			heard, request := "", wiretest.Ask()
			request.OnDelta = func(delta model.Delta) {
				if heard += delta.Text + "|"; delta.Reset {
					heard = "reset|"
				}
			}
			testkit.Equal(t, wiretest.Reply(t, m, request).Text, "We open.")
			testkit.Equal(t, heard, "reset|We |open.|")
		})
	}
}
