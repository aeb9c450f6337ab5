package testkit

import (
	"context"
	"sync"

	"github.com/bridle/bridle/internal/model"
)

// Script is a model that gives the replies that were added to it, in order, and then answers.
type Script struct {
	mu      sync.Mutex
	replies []model.Reply
	last    model.Request
}

// Add queues replies.
func (s *Script) Add(replies ...model.Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replies = append(s.replies, replies...)
}

// Reply gives the next one.
func (s *Script) Reply(_ context.Context, request model.Request) (model.Reply, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.last = request; len(s.replies) == 0 {
		return Answer("That is all."), nil
	}
	reply := s.replies[0]
	s.replies = s.replies[1:]
	return reply, nil
}

// Last is the latest request.
func (s *Script) Last() model.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last
}

// Heard is the text of the last message that the model was sent.
func (s *Script) Heard() string {
	messages := s.Last().Messages
	return messages[len(messages)-1].Text
}

// ModelFunc is a model that is a function.
type ModelFunc func(context.Context, model.Request) (model.Reply, error)

// Reply runs the function.
func (f ModelFunc) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	return f(ctx, request)
}

// Call is a proposal.
func Call(tool, arguments string) model.Call { return model.Call{Tool: tool, Arguments: arguments} }

// Step is a reply that makes calls.
func Step(calls ...model.Call) model.Reply { return model.Reply{Kind: model.Calls, Calls: calls} }

// Answer is a reply that ends the turn.
func Answer(text string) model.Reply { return model.Reply{Kind: model.Answer, Text: text} }
