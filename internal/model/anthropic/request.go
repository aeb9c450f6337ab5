package anthropic

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

// defaultMaxTokens is needed because this API has no default of its own.
const defaultMaxTokens = 8192

// cacheHere asks the server to cache the request up to and including the part that carries it.
const cacheHere = `{"type":"ephemeral"}`

// block is a content block of any type, as sent, received or stored.
type block struct {
	Type         string          `json:"type"`
	Text         string          `json:"text,omitempty"`
	Thinking     *string         `json:"thinking,omitempty"`
	Signature    string          `json:"signature,omitempty"`
	Data         string          `json:"data,omitempty"`
	ID           string          `json:"id,omitempty"`
	Name         string          `json:"name,omitempty"`
	Input        json.RawMessage `json:"input,omitempty"`
	ToolUseID    string          `json:"tool_use_id,omitempty"`
	Content      rawjson.Loose   `json:"content,omitempty"`
	CacheControl json.RawMessage `json:"cache_control,omitempty"`
}

type tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"input_schema"`
}

// preamble is what every request of a run has in common.
type preamble struct {
	names modeltext.ToolNames
	// system and tools are nil if there are none.
	system, tools json.RawMessage
}

func (c *client) preamble(request model.Request, quirks preset.Quirks) preamble {
	type key struct {
		client *client
		quirks preset.Quirks
	}
	return model.FromPreamble(request, key{c, quirks}, func() preamble { return newPreamble(request, quirks) })
}

func newPreamble(request model.Request, quirks preset.Quirks) preamble {
	p := preamble{names: modeltext.NewToolNames(request.Tools)}
	if len(request.Tools) > 0 {
		tools := make([]tool, len(request.Tools))
		for i, t := range request.Tools {
			tools[i] = tool{p.names.Wire(t.Name), t.Description, endpoint.Parameters(t, quirks)}
		}
		p.tools = rawjson.Encode(tools)
	}
	if strings.TrimSpace(request.System) != "" {
		// Tools come before the system message in the cache, so all of an agent's conversations share this entry.
		p.system = rawjson.Encode([]block{{Type: "text", Text: request.System, CacheControl: json.RawMessage(cacheHere)}})
	}
	return p
}

func (c *client) body(request model.Request, p preamble, quirks preset.Quirks) rawjson.Object {
	var body rawjson.Object
	if c.onVertex {
		body.Set("anthropic_version", rawjson.Encode(vertexAPIVersion))
	} else {
		body.Set("model", rawjson.Encode(c.config.Name))
	}
	body.Set("max_tokens", rawjson.Encode(cmp.Or(c.config.MaxTokens, defaultMaxTokens)))
	if p.tools != nil {
		body.Set("tools", p.tools)
	}
	if p.system != nil {
		body.Set("system", p.system)
	}
	body.Set("messages", rawjson.Array(c.messages(request.Messages, p.names, quirks)))
	body.Set("stream", json.RawMessage("true"))
	if c.config.Temperature != "" {
		body.Set("temperature", json.RawMessage(c.config.Temperature))
	}
	if stops := endpoint.Stops(c.config, request); len(stops) > 0 && !quirks.Has(preset.NoStop) {
		body.Set("stop_sequences", rawjson.Encode(stops))
	}
	body = endpoint.WithExtra(body, c.config.Extra)
	if request.Format != nil && request.Format.Schema != nil && !quirks.Has(preset.NoSchema) {
		// The configuration may have set other members, such as effort.
		output, _ := rawjson.Parse(body.Get("output_config"))
		output.Set("format", json.RawMessage(`{"type":"json_schema","schema":`+string(unbounded(request.Format.Schema))+`}`))
		body.Set("output_config", output.JSON())
	}
	if quirks.Has(preset.NoThinking) {
		body = body.Without("thinking")
	}
	return body
}

// unbounded takes maxItems off the choices at a schema's root, since this API refuses a schema that has it.
func unbounded(schema json.RawMessage) json.RawMessage {
	root, _ := rawjson.Parse(schema)
	var choices []json.RawMessage
	if json.Unmarshal(root.Get("anyOf"), &choices) != nil {
		return schema
	}
	for i, choice := range choices {
		fields, _ := rawjson.Parse(choice)
		choices[i] = fields.Without("maxItems").JSON()
	}
	root.Set("anyOf", rawjson.Encode(choices))
	return root.JSON()
}

// form is all that a message's blocks depend on, but for the message and the tools.
type form struct {
	client       *client
	withThinking bool
	// marked puts cacheHere on the last block.
	marked bool
}

func (c *client) messages(history []model.Message, names modeltext.ToolNames, quirks preset.Quirks) []json.RawMessage {
	groups := byRole(history)
	messages := make([]json.RawMessage, len(groups))
	var content []json.RawMessage
	thinkingFrom, position := endpoint.ThinkingFrom(history, c.endpoint, quirks), 0
	for i, group := range groups {
		// The last message writes the cache for the next step. The user's message before it, marked at
		// the previous step, is marked again, since the server looks back only so far for an entry.
		role := roleOf(group[0])
		marked := role == "user" && (i == len(groups)-1 || i == len(groups)-3)
		content = content[:0]
		for at, m := range group {
			f := form{c, position >= thinkingFrom, marked && at == len(group)-1}
			position++
			content = append(content, model.FromMessage(m, f, func() []json.RawMessage { return f.blocks(m, names) })...)
		}
		messages[i] = slices.Concat([]byte(`{"role":"`), []byte(role), []byte(`","content":`), rawjson.Array(content), []byte("}"))
	}
	return messages
}

// byRole groups neighbours of one role: the results of a step must share a message, and roles must alternate.
func byRole(history []model.Message) [][]model.Message {
	groups, start := make([][]model.Message, 0, len(history)), 0
	for i, m := range history {
		if i == len(history)-1 || roleOf(history[i+1]) != roleOf(m) {
			groups, start = append(groups, history[start:i+1]), i+1
		}
	}
	return groups
}

func roleOf(m model.Message) string {
	if m.Role == model.Assistant {
		return "assistant"
	}
	return "user"
}

func (f form) blocks(m model.Message, names modeltext.ToolNames) []json.RawMessage {
	var blocks []block
	switch m.Role {
	case model.Assistant:
		blocks = f.client.assistantBlocks(m.Reply, names, f.withThinking)
	case model.Result:
		blocks = []block{{Type: "tool_result", ToolUseID: modeltext.PlainID(m.Call.ID), Content: rawjson.Loose(m.Text)}}
	default:
		blocks = []block{{Type: "text", Text: m.Text}}
	}
	if f.marked {
		blocks[len(blocks)-1].CacheControl = json.RawMessage(cacheHere)
	}
	encoded := make([]json.RawMessage, len(blocks))
	for i, b := range blocks {
		encoded[i] = rawjson.Encode(b)
	}
	return encoded
}

func (c *client) assistantBlocks(reply *model.Reply, names modeltext.ToolNames, withThinking bool) []block {
	var blocks []block
	if withThinking {
		blocks = restore(reply, c.endpoint.Origin())
	}
	if blocks == nil {
		if text := modeltext.Said(reply); text != "" {
			blocks = append(blocks, block{Type: "text", Text: text})
		}
		blocks = append(blocks, slices.Repeat([]block{{Type: "tool_use"}}, len(reply.Calls))...)
	}
	calls := reply.Calls
	for i := range blocks {
		if b := &blocks[i]; b.Type == "tool_use" {
			b.ID, b.Name, b.Input = modeltext.PlainID(calls[0].ID), names.Wire(calls[0].Tool), json.RawMessage(modeltext.ArgumentsObject(calls[0].Arguments))
			calls = calls[1:]
		}
	}
	return blocks
}
