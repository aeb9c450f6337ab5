// Package model holds the types that the loop and every provider share. No vendor's type appears here.
package model

import (
	"context"
	"encoding/json"
	"time"
)

// A Model proposes the next step of a conversation. It is safe for concurrent use.
type Model interface {
	// Reply returns an error when no reply could be had, after any retries.
	// A reply that arrived but cannot be used is a Reply of kind Unparsed or Refused.
	Reply(ctx context.Context, request Request) (Reply, error)
}

// Request is all that a model sees.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
	// OnRetry, if set, hears of each wait before it begins, on the caller's goroutine.
	OnRetry func(Retry)
	// OnDelta, if set, hears the answer as it is written, on the caller's goroutine. It hears no thought, and may hear nothing.
	OnDelta func(Delta)
	// NoRetries is set by a layer that has already waited for the server. The loop leaves it false.
	NoRetries bool
	// Format is set by a text protocol for the client under it. The loop leaves it nil.
	Format *Format
	// Memo, if set, is for what is made of System and Tools.
	Memo *Memo
}

// Delta is more of an answer that is still being written. Reset first drops all that came before.
type Delta struct {
	Reset bool
	Text  string
}

// Format asks for text that the caller will parse. A client honours what its server allows.
type Format struct {
	Stop []string
	// Schema, if set, is a JSON Schema for the whole reply.
	Schema json.RawMessage
}

// Announce tells OnRetry, if there is one, of a wait.
func (r Request) Announce(retry Retry) {
	if r.OnRetry != nil {
		r.OnRetry(retry)
	}
}

// Role says who wrote a message.
type Role string

// The roles. Each call of an Assistant message is followed, in order, by one Result message.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	Result    Role = "result"
	// Repair follows an Unparsed reply, whose Problem is its text. It does not begin a turn.
	Repair Role = "repair"
)

// Message is one entry of the history.
type Message struct {
	Role Role
	// Text is the content of every role but Assistant.
	Text string
	// Reply is the content of an Assistant message, as it was returned. Neither it nor Call is changed in place.
	Reply *Reply
	// Call is the call that a Result answers.
	Call *Call
	// Memo, if set, is for what is made of this message.
	Memo *Memo
}

// Tool is what a model is told of a tool.
type Tool struct {
	Name        string
	Description string
	// Parameters is a JSON Schema whose properties are in the order of the agent file.
	Parameters json.RawMessage
}

// Call is a proposal. Arguments is the model's text, valid JSON or not: the gate judges it.
type Call struct {
	// ID is the provider's name for the call, unique within the conversation.
	ID        string
	Tool      string
	Arguments string
}

// Kind says what a reply amounts to.
type Kind string

// The kinds of reply. They are stored in the ledger.
const (
	Calls    Kind = "calls"
	Answer   Kind = "answer"
	Clarify  Kind = "clarify"
	Reject   Kind = "reject"
	Refused  Kind = "refused"
	Unparsed Kind = "unparsed"
)

// Reply is one step of a model.
type Reply struct {
	Kind Kind
	// Text is what the model said to the user. It never holds reasoning.
	Text    string
	Thought string
	Calls   []Call
	// Raw is the model's whole text, kept when the fields above do not hold all of it.
	Raw string
	// Problem tells the model what to mend in an Unparsed reply, or says why one was Refused.
	Problem string
	// Replay is state that the provider wants back with this message. It is stored, and only that provider reads it.
	Replay json.RawMessage
	// Model names who replied, as "provider/name".
	Model string
	Usage Usage
}

// Usage counts the tokens of one reply. InputTokens includes CachedTokens.
type Usage struct {
	InputTokens  int
	OutputTokens int
	CachedTokens int
	Estimated    bool
}

// Retry is a pause before a request is sent again, or sent to the fallback model.
type Retry struct {
	Cause string
	Wait  time.Duration
}
