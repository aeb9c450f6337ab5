// Package protocol lets a model without native tool calls use tools, by ReAct or JSON actions carried in plain messages.
package protocol

import (
	"context"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// syntax is a way of writing calls, results and answers as text.
type syntax interface {
	// Instructions teaches the protocol. It follows the list of tools in the system message.
	Instructions(tools []model.Tool) string
	// Reminder restates the protocol after a reply that could not be used.
	Reminder() string
	Format(tools []model.Tool) model.Format
	// Parse reads a reply. It sets Kind, and those of Text, Thought, Calls and Problem that apply.
	Parse(text string, tools []model.Tool) model.Reply
	// WriteReply writes a usable reply, made under any protocol, as this one would have it.
	WriteReply(reply *model.Reply) string
	WriteResult(call *model.Call, result string) string
}

type chat struct {
	client model.Model
	syntax syntax
}

// ReAct returns a model that speaks Thought, Action and Observation over client.
func ReAct(client model.Model) model.Model { return &chat{client, react{}} }

// JSON returns a model whose every reply over client is one JSON action.
func JSON(client model.Model) model.Model { return &chat{client, jsonAction{}} }

func (c *chat) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	plain := model.FromPreamble(request, c, func() model.Request {
		return model.Request{
			System: modeltext.Paragraphs(request.System, listTools(request.Tools), c.syntax.Instructions(request.Tools)),
			Format: new(c.syntax.Format(request.Tools)),
			Memo:   new(model.Memo),
		}
	})
	plain.OnRetry, plain.NoRetries = request.OnRetry, request.NoRetries
	plain.Messages = make([]model.Message, len(request.Messages))
	for i, message := range request.Messages {
		plain.Messages[i] = model.FromMessage(message, c, func() model.Message { return c.plain(message) })
	}
	reply, err := c.client.Reply(ctx, plain)
	if err != nil {
		return model.Reply{}, err
	}
	if reply.Kind == model.Answer {
		parsed := c.syntax.Parse(reply.Text, request.Tools)
		parsed.Thought = modeltext.Paragraphs(reply.Thought, parsed.Thought)
		parsed.Raw, parsed.Model, parsed.Usage = reply.Text, reply.Model, reply.Usage
		reply = parsed
	}
	if reply.Kind == model.Unparsed {
		reply.Problem += " " + c.syntax.Reminder()
	}
	return reply, nil
}

func (c *chat) plain(message model.Message) model.Message {
	switch {
	case message.Role == model.Result:
		message = model.Message{Role: model.User, Text: c.syntax.WriteResult(message.Call, message.Text)}
	case message.Role == model.Assistant && message.Reply.Kind != model.Unparsed:
		message.Reply = &model.Reply{Kind: model.Answer, Text: c.syntax.WriteReply(message.Reply)}
	}
	message.Memo = new(model.Memo) // The original's holds this message.
	return message
}

func unparsed(problem string) model.Reply { return model.Reply{Kind: model.Unparsed, Problem: problem} }
