package openai

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

// The types of item.
const (
	messageItem   = "message"
	reasoningItem = "reasoning"
	callItem      = "function_call"
	resultItem    = "function_call_output"
)

// inputItem is an item of any type, as sent.
type inputItem struct {
	Type   string `json:"type"`
	ID     string `json:"id,omitempty"`
	Role   string `json:"role,omitempty"`
	Status string `json:"status,omitempty"`
	Phase  string `json:"phase,omitempty"`
	// Content is a string or a list of parts.
	Content   json.RawMessage `json:"content,omitempty"`
	Summary   json.RawMessage `json:"summary,omitempty"`
	Encrypted string          `json:"encrypted_content,omitempty"`
	CallID    string          `json:"call_id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments string          `json:"arguments,omitempty"`
	Output    *string         `json:"output,omitempty"`
}

func textItem(role, text string) inputItem {
	return inputItem{Type: messageItem, Role: role, Content: rawjson.Encode(text)}
}

type responsesTool struct {
	Type string `json:"type"`
	function
	// Strict is sent as false. Left out, it is taken as true, and the model must then fill in every optional argument.
	Strict bool `json:"strict"`
}

func (r *responsesAPI) preamble(request model.Request, quirks preset.Quirks) preamble {
	type key struct {
		api    *responsesAPI
		quirks preset.Quirks
	}
	return model.FromPreamble(request, key{r, quirks}, func() preamble {
		p := preamble{names: modeltext.NewToolNames(request.Tools)}
		if request.System != "" {
			// Not `instructions`: JSON mode is refused unless the input itself mentions JSON.
			p.system = rawjson.Encode(textItem("system", request.System))
		}
		var tools []responsesTool
		for _, t := range request.Tools {
			tools = append(tools, responsesTool{Type: "function", function: newFunction(t, p.names, quirks)})
		}
		if tools != nil {
			p.tools = rawjson.Encode(tools)
		}
		return p
	})
}

func (r *responsesAPI) body(request model.Request, p preamble, quirks preset.Quirks) rawjson.Object {
	var body rawjson.Object
	body.Set("model", rawjson.Encode(r.config.Name))
	body.Set("input", rawjson.Array(r.input(request.Messages, p, quirks)))
	if p.tools != nil {
		body.Set("tools", p.tools)
	}
	body.Set("stream", json.RawMessage("true"))
	body.Set("store", json.RawMessage("false"))
	if !quirks.Has(preset.NoInclude) {
		body.Set("include", json.RawMessage(`["reasoning.encrypted_content"]`))
	}
	if r.config.MaxTokens > 0 {
		body.Set("max_output_tokens", rawjson.Encode(r.config.MaxTokens))
	}
	if r.config.Temperature != "" {
		body.Set("temperature", json.RawMessage(r.config.Temperature))
	}
	body = endpoint.WithExtra(body, responsesExtra(r.config.Extra))
	switch {
	case request.Format == nil || request.Format.Schema == nil || quirks.Has(preset.NoJSONMode):
	case quirks.Has(preset.NoSchema):
		body.Set("text", withMember(body.Get("text"), "format", json.RawMessage(`{"type":"json_object"}`)))
	default:
		format := `{"type":"json_schema","name":"reply","strict":false,"schema":` + string(request.Format.Schema) + `}`
		body.Set("text", withMember(body.Get("text"), "format", json.RawMessage(format)))
	}
	return body
}

// responsesExtra moves the fields that Chat Completions names otherwise, so that one `extra` serves under either API.
func responsesExtra(extra map[string]json.RawMessage) map[string]json.RawMessage {
	moved := maps.Clone(extra)
	for field, value := range extra {
		switch field {
		case "max_tokens", "max_completion_tokens":
			moved["max_output_tokens"] = value
		case "reasoning_effort":
			moved["reasoning"] = withMember(moved["reasoning"], "effort", value)
		case "verbosity":
			moved["text"] = withMember(moved["text"], "verbosity", value)
		case "response_format":
			moved["text"] = withMember(moved["text"], "format", unnested(value, "json_schema"))
		case "tool_choice":
			moved[field] = unnested(value, "function")
			continue
		case "stream_options":
		default:
			continue
		}
		delete(moved, field)
	}
	return moved
}

func withMember(object json.RawMessage, key string, value json.RawMessage) json.RawMessage {
	members, _ := rawjson.Parse(object)
	members.Set(key, value)
	return members.JSON()
}

// unnested lifts the members of an object's inner object into it.
func unnested(object json.RawMessage, key string) json.RawMessage {
	outer, _ := rawjson.Parse(object)
	inner, found := rawjson.Parse(outer.Get(key))
	if !found {
		return object
	}
	return slices.Concat(outer.Without(key), inner).JSON()
}

// beforeStop does the work of stop sequences, which this API lacks.
func beforeStop(text string, stops []string) string {
	for _, stop := range stops {
		text, _, _ = strings.Cut(text, stop)
	}
	return text
}

// itemsForm is all that a message's items depend on, but for the message and the tools.
type itemsForm struct {
	api           *responsesAPI
	withReasoning bool
}

func (r *responsesAPI) input(history []model.Message, p preamble, quirks preset.Quirks) []json.RawMessage {
	input := make([]json.RawMessage, 0, len(history)+1)
	if p.system != nil {
		input = append(input, p.system)
	}
	thinkingFrom := endpoint.ThinkingFrom(history, r.endpoint, quirks)
	for i, m := range history {
		f := itemsForm{r, i >= thinkingFrom}
		input = append(input, model.FromMessage(m, f, func() (encoded []json.RawMessage) {
			for _, item := range f.items(m, p.names) {
				encoded = append(encoded, rawjson.Encode(item))
			}
			return encoded
		})...)
	}
	return input
}

func (f itemsForm) items(m model.Message, names modeltext.ToolNames) []inputItem {
	if m.Role == model.Result {
		return []inputItem{{Type: resultItem, CallID: modeltext.PlainID(m.Call.ID), Output: &m.Text}}
	}
	if m.Role != model.Assistant {
		return []inputItem{textItem("user", m.Text)}
	}
	var items []inputItem
	if f.withReasoning {
		items = restoreItems(m.Reply, f.api.endpoint.Origin())
	}
	if items == nil {
		if text := modeltext.Said(m.Reply); text != "" {
			items = append(items, textItem("assistant", text))
		}
		items = append(items, slices.Repeat([]inputItem{{Type: callItem}}, len(m.Reply.Calls))...)
	}
	calls := m.Reply.Calls
	for i := range items {
		if item := &items[i]; item.Type == callItem {
			item.CallID, item.Name, item.Arguments = modeltext.PlainID(calls[0].ID), names.Wire(calls[0].Tool), modeltext.ArgumentsObject(calls[0].Arguments)
			calls = calls[1:]
		}
	}
	return items
}
