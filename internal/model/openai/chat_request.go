package openai

import (
	"encoding/json"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

type message struct {
	Role string `json:"role"`
	// Content is a string, a []sentPart, or nil beside calls.
	Content          any               `json:"content"`
	ToolCalls        []toolCall        `json:"tool_calls,omitempty"`
	ToolCallID       string            `json:"tool_call_id,omitempty"`
	Reasoning        string            `json:"reasoning,omitempty"`
	ReasoningContent *string           `json:"reasoning_content,omitempty"`
	ReasoningDetails []json.RawMessage `json:"reasoning_details,omitempty"`
	ExtraContent     json.RawMessage   `json:"extra_content,omitempty"`
}

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content,omitempty"`
}

type tool struct {
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type function struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

func newFunction(t model.Tool, names modeltext.ToolNames, quirks preset.Quirks) function {
	return function{names.Wire(t.Name), t.Description, endpoint.Parameters(t, quirks)}
}

// preamble is what every request of a run has in common.
type preamble struct {
	names modeltext.ToolNames
	// system and tools are nil if there are none.
	system, tools json.RawMessage
}

func newPreamble(request model.Request, quirks preset.Quirks) preamble {
	p := preamble{names: modeltext.NewToolNames(request.Tools)}
	if request.System != "" {
		p.system = rawjson.Encode(message{Role: "system", Content: request.System})
	}
	if len(request.Tools) > 0 {
		tools := make([]tool, len(request.Tools))
		for i, t := range request.Tools {
			tools[i] = tool{"function", newFunction(t, p.names, quirks)}
		}
		p.tools = rawjson.Encode(tools)
	}
	return p
}

func (c *chatAPI) body(request model.Request, p preamble, quirks preset.Quirks) rawjson.Object {
	var body rawjson.Object
	body.Set("model", rawjson.Encode(c.config.Name))
	body.Set("messages", rawjson.Array(c.messages(request, p, quirks)))
	if p.tools != nil {
		body.Set("tools", p.tools)
	}
	body.Set("stream", json.RawMessage("true"))
	if stream, set := c.config.Extra["stream"]; !quirks.Has(preset.NoStreamOptions) && (!set || string(stream) == "true") {
		body.Set("stream_options", json.RawMessage(`{"include_usage":true}`))
	}
	if c.config.MaxTokens > 0 {
		field := "max_tokens"
		if quirks.Has(preset.CompletionTokens) {
			field = "max_completion_tokens"
		}
		body.Set(field, rawjson.Encode(c.config.MaxTokens))
	}
	if c.config.Temperature != "" {
		body.Set("temperature", json.RawMessage(c.config.Temperature))
	}
	if stops := endpoint.Stops(c.config, request); len(stops) > 0 && !quirks.Has(preset.NoStop) {
		body.Set("stop", rawjson.Encode(stops))
	}
	switch {
	case request.Format == nil || request.Format.Schema == nil || quirks.Has(preset.NoJSONMode):
	case quirks.Has(preset.NoSchema):
		body.Set("response_format", json.RawMessage(`{"type":"json_object"}`))
	default:
		body.Set("response_format", json.RawMessage(`{"type":"json_schema","json_schema":{"name":"reply","schema":`+string(request.Format.Schema)+`}}`))
	}
	if quirks.Has(preset.SplitsReasoning) {
		body.Set("reasoning_split", json.RawMessage("true"))
	}
	return endpoint.WithExtra(body, c.config.Extra)
}

// form is all that a message's JSON depends on, but for the message and the tools.
type form struct {
	api    *chatAPI
	quirks preset.Quirks
}

func (c *chatAPI) messages(request model.Request, p preamble, quirks preset.Quirks) []json.RawMessage {
	messages := make([]json.RawMessage, 0, len(request.Messages)+1)
	if p.system != nil {
		messages = append(messages, p.system)
	}
	if request.Format != nil {
		quirks &^= preset.NeedsReasoning
	}
	for i := 0; i < len(request.Messages); i++ {
		m := request.Messages[i]
		if fromUser(m) && i > 0 && request.Messages[i-1].Role == model.Result && quirks.Has(preset.NoUserAfterResult) {
			messages = append(messages, rawjson.Encode(message{Role: "assistant", Content: modeltext.NoReply}))
		}
		// Many chat templates insist that roles alternate.
		for ; fromUser(m) && i+1 < len(request.Messages) && fromUser(request.Messages[i+1]); i++ {
			m = model.Message{Role: model.User, Text: m.Text + "\n\n" + request.Messages[i+1].Text}
		}
		messages = append(messages, model.FromMessage(m, form{c, quirks}, func() json.RawMessage {
			return rawjson.Encode(c.message(m, p.names, quirks))
		}))
	}
	return messages
}

func fromUser(m model.Message) bool { return m.Role != model.Assistant && m.Role != model.Result }

func (c *chatAPI) message(m model.Message, names modeltext.ToolNames, quirks preset.Quirks) message {
	switch m.Role {
	case model.Assistant:
		return c.assistantMessage(m.Reply, names, quirks)
	case model.Result:
		return message{Role: "tool", Content: m.Text, ToolCallID: callID(*m.Call, quirks)}
	default:
		return message{Role: "user", Content: m.Text}
	}
}

// unsigned is the signature that Gemini documents for calls that it did not make itself.
const unsigned = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`

func (c *chatAPI) assistantMessage(reply *model.Reply, names modeltext.ToolNames, quirks preset.Quirks) message {
	state := replayFor(reply, c.endpoint.Origin())
	m := message{Role: "assistant", ExtraContent: state.Extra}
	said := modeltext.Said(reply)
	if said != "" {
		m.Content = said
	}
	switch {
	case state.OtherIsThought && quirks.Has(preset.ReasoningField):
		m.Reasoning = reply.Thought
	case state.OtherIsThought && quirks.Has(preset.ThinkingPart):
		m.Content = withThinking(reply.Thought, state.Signature, said)
	}
	if !quirks.Has(preset.NoReasoning) {
		m.ReasoningContent, m.ReasoningDetails = state.Reasoning, state.Details
	}
	if m.ReasoningContent == nil && quirks.Has(preset.NeedsReasoning) {
		// Some servers take an empty string for a missing one.
		m.ReasoningContent = new(" ")
	}
	if len(reply.Calls) == 0 {
		return m
	}
	m.ToolCalls = make([]toolCall, len(reply.Calls))
	for i, call := range reply.Calls {
		sent := &m.ToolCalls[i]
		sent.ID, sent.Type, sent.ExtraContent = callID(call, quirks), "function", state.CallExtra[i]
		sent.Function.Name, sent.Function.Arguments = names.Wire(call.Tool), modeltext.ArgumentsObject(call.Arguments)
	}
	if m.ToolCalls[0].ExtraContent == nil && quirks.Has(preset.NeedsSignature) {
		m.ToolCalls[0].ExtraContent = json.RawMessage(unsigned)
	}
	return m
}

func callID(call model.Call, quirks preset.Quirks) string {
	if quirks.Has(preset.ShortIDs) {
		return modeltext.ShortID(call.ID)
	}
	return call.ID
}
