package event

import (
	"encoding/json"

	"github.com/bridle/bridle/internal/exact"
)

// Policy records one version of an agent file, before any decision cites its digest.
type Policy struct {
	Digest string `json:"digest"`
	Agent  string `json:"agent"`
	Text   string `json:"text"`
}

// Started begins a run.
type Started struct {
	Agent   string    `json:"agent"`
	Turn    int       `json:"turn"`
	Caller  Principal `json:"caller"`
	Message string    `json:"message"`
	Model   string    `json:"model"`
	// Direct says that the run is one call from an agent built elsewhere, with no message and no model.
	Direct bool `json:"direct,omitempty"`
	// Sensitive names the fields that logs, pages and reports mask.
	Sensitive []string `json:"sensitive,omitempty"`
	Launch
}

// Launch is how a run was started, which is how it goes on in any other process.
type Launch struct {
	Door Door `json:"door"`
	// File is the absolute path of the agent file.
	File     string `json:"file"`
	MaxSteps int    `json:"max_steps,omitempty"`
	// ModelFlag and BaseURL override the file's model.
	ModelFlag string `json:"model_flag,omitempty"`
	BaseURL   string `json:"base_url,omitempty"`
	EnvFile   string `json:"env_file,omitempty"`
	Guards    string `json:"guards,omitempty"`
}

// Door is the way by which a run came in.
type Door string

// The doors.
const (
	CommandLine Door = "cli"
	Library     Door = "library"
	Server      Door = "server"
	// Gateway runs go on only while their caller waits.
	Gateway Door = "gateway"
)

// Resumed says that a driver has taken a run up again.
type Resumed struct {
	MaxSteps int `json:"max_steps,omitempty"`
}

// Waited is a pause before a model is asked again.
type Waited struct {
	Cause        string `json:"cause"`
	Milliseconds int64  `json:"ms"`
}

// Replied is one step of the model.
type Replied struct {
	// Kind is a model.Kind.
	Kind    string          `json:"kind"`
	Text    string          `json:"text,omitempty"`
	Thought string          `json:"thought,omitempty"`
	Calls   []Proposal      `json:"calls,omitempty"`
	Raw     string          `json:"raw,omitempty"`
	Problem string          `json:"problem,omitempty"`
	Replay  json.RawMessage `json:"replay,omitempty"`
	Model   string          `json:"model,omitempty"`
	Usage   Usage           `json:"usage,omitzero"`
	// Tainted says that the model had seen outside text when it made this reply.
	Tainted bool `json:"tainted,omitempty"`
}

// Proposal is a call as the model made it.
type Proposal struct {
	// ModelID is the provider's name for the call.
	ModelID   string `json:"model_id,omitempty"`
	Tool      string `json:"tool"`
	Arguments string `json:"arguments"`
	// Write says that the tool was a write or a forbidden one.
	Write bool `json:"write,omitempty"`
	// Sources is set if the tool's results are passages of the agent's documents.
	Sources SourceUse `json:"sources,omitempty"`
}

// SourceUse is what a tool does with a conversation's sources.
type SourceUse string

// The uses.
const (
	Searches SourceUse = "searches"
	Recalls  SourceUse = "recalls"
)

// Usage counts tokens.
type Usage struct {
	InputTokens  int  `json:"input_tokens"`
	OutputTokens int  `json:"output_tokens"`
	CachedTokens int  `json:"cached_tokens,omitempty"`
	Estimated    bool `json:"estimated,omitempty"`
	// Cost is in the unit of the agent file's prices, and Absent without them.
	Cost exact.Value `json:"cost,omitzero"`
}

// Stopped ends or blocks a run.
type Stopped struct {
	Reason Reason `json:"reason"`
	Detail string `json:"detail,omitempty"`
	By     string `json:"by,omitempty"`
	// Flags are what the audit found in the model's answer, and Instead is what the user is told in its place.
	Flags   []Flag `json:"flags,omitempty"`
	Instead string `json:"instead,omitempty"`
	// Cites are the numbers of the passages, of the last retrieval, that the answer cites.
	Cites []int `json:"cites,omitempty"`
}

// Type is the type of the row.
func (*Policy) Type() string { return "policy" }

// Type is the type of the row.
func (*Started) Type() string { return "started" }

// Type is the type of the row.
func (*Resumed) Type() string { return "resumed" }

// Type is the type of the row.
func (*Waited) Type() string { return "waited" }

// Type is the type of the row.
func (*Replied) Type() string { return "replied" }

// Type is the type of the row.
func (*Stopped) Type() string { return "stopped" }

// Flag is one way in which an answer contradicts the ledger.
type Flag struct {
	Kind string `json:"kind"`
	Tool string `json:"tool"`
	// Quote is the part of the answer that makes the claim, if there is one.
	Quote string `json:"quote,omitempty"`
}
