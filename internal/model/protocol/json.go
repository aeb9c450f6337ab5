package protocol

import (
	"encoding/json"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// jsonAction is the protocol in which every reply is one JSON action.
type jsonAction struct{}

const (
	opening  = "Reply with one JSON object and nothing else."
	howToEnd = ` {"answer": "..."}
To ask the user for something you lack: {"clarify": "..."}
To decline the request: {"reject": "..."}`
)

// Instructions spells out a call to each tool. Shown one general form, a small model answers without calling any.
func (jsonAction) Instructions(tools []model.Tool) string {
	if len(tools) == 0 {
		return opening + "\nTo answer the user:" + howToEnd
	}
	var text strings.Builder
	text.WriteString(opening + " You can look things up and act only through the tools, so use a tool before you answer, if one applies.\nTo use a tool:\n")
	for _, tool := range tools {
		text.WriteString(`{"tool": ` + string(rawjson.Encode(tool.Name)) + `, "args": ` + blankArguments(tool) + "}\n")
	}
	text.WriteString("To use several at once, put their objects in a list.\nOnce you have the results that you need, tell the user:" + howToEnd)
	return text.String()
}

// Reminder implements textchat.Protocol.
func (jsonAction) Reminder() string {
	return `Reply with one JSON object and nothing else: {"tool": "...", "args": {...}}, {"answer": "..."}, {"clarify": "..."} or {"reject": "..."}.`
}

// Format implements textchat.Protocol.
func (jsonAction) Format(tools []model.Tool) model.Format {
	return model.Format{Schema: replySchema(tools)}
}

// WriteReply implements textchat.Protocol.
func (jsonAction) WriteReply(reply *model.Reply) string {
	if len(reply.Calls) == 0 {
		key := "answer"
		if reply.Kind == model.Clarify || reply.Kind == model.Reject {
			key = string(reply.Kind)
		}
		return `{"` + key + `": ` + string(rawjson.Encode(modeltext.Said(reply))) + "}"
	}
	calls := make([]string, len(reply.Calls))
	for i, call := range reply.Calls {
		arguments := call.Arguments
		if !json.Valid([]byte(arguments)) {
			arguments = "{}"
		}
		calls[i] = `{"tool": ` + string(rawjson.Encode(call.Tool)) + `, "args": ` + arguments + "}"
	}
	if len(calls) == 1 {
		return calls[0]
	}
	return "[" + strings.Join(calls, ", ") + "]"
}

// WriteResult implements textchat.Protocol.
func (jsonAction) WriteResult(call *model.Call, result string) string {
	return "Result of " + call.Tool + ": " + result
}
