// The floor is a bare loop on the standard library, which checks and stores nothing.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

type message struct {
	Role       string `json:"role"`
	Content    string `json:"content"`
	ToolCallID string `json:"tool_call_id,omitempty"`
	ToolCalls  []struct {
		ID       string `json:"id"`
		Type     string `json:"type"`
		Function struct {
			Name      string `json:"name"`
			Arguments string `json:"arguments"`
		} `json:"function"`
	} `json:"tool_calls,omitempty"`
}

type request struct {
	Model    string          `json:"model"`
	Messages []message       `json:"messages"`
	Tools    json.RawMessage `json:"tools"`
}

func main() {
	setup := protocol.ReadSetup()
	protocol.Serve(func(protocol.Command) (string, error) { return run(setup) })
}

func run(setup protocol.Setup) (string, error) {
	chat := request{
		Model:    "mock",
		Messages: []message{{Role: "system", Content: protocol.Instructions}, {Role: "user", Content: protocol.Message}},
		Tools: fmt.Appendf(nil, `[{"type": "function", "function": {"name": %q, "description": %q, "parameters":
			{"type": "object", "properties": {"item": {"type": "integer"}}, "required": ["item"]}}}]`, setup.Tool, protocol.Description),
	}
	for {
		reply, err := complete(setup.URL, chat)
		if err != nil || len(reply.ToolCalls) == 0 {
			return reply.Content, err
		}
		call := reply.ToolCalls[0]
		var args protocol.Args
		if err := json.Unmarshal([]byte(call.Function.Arguments), &args); err != nil {
			return "", err
		}
		result, err := setup.Call(context.Background(), args)
		if err != nil {
			return "", err
		}
		chat.Messages = append(chat.Messages, reply, message{Role: "tool", ToolCallID: call.ID, Content: result})
	}
}

func complete(url string, chat request) (message, error) {
	body, err := json.Marshal(chat)
	if err != nil {
		return message{}, err
	}
	response, err := http.Post(url+"/chat/completions", "application/json", bytes.NewReader(body))
	if err != nil {
		return message{}, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return message{}, err
	}
	var completion struct{ Choices []struct{ Message message } }
	if json.Unmarshal(body, &completion) != nil || len(completion.Choices) == 0 {
		return message{}, fmt.Errorf("the model said: %s", body)
	}
	return completion.Choices[0].Message, nil
}
