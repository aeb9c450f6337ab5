package event

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/sentences"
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
	// Guest is the id in the token that began the conversation, if that had no principal.
	Guest string `json:"guest,omitempty"`
	// MessageID is the sender's own name for the message, if it gave one.
	MessageID string `json:"message_id,omitempty"`
	// Direct says that the run is one call from an agent built elsewhere, with no model. Its message only gives origins.
	Direct bool `json:"direct,omitempty"`
	// Proposer is set if that call is of a tool that the caller runs. It is the one name that may start and report it.
	Proposer string `json:"proposer,omitempty"`
	// Sensitive names the fields that logs, pages and reports mask.
	Sensitive []string `json:"sensitive,omitempty"`
	sentences.Wording
	// Setup is the digest of the Setup that the run began with, and "" before format 3.
	Setup string `json:"setup,omitempty"`
	// Policy is the digest of the policy that the run began under, and "" before format 3.
	Policy string `json:"policy,omitempty"`
	Launch
}

// Launch is how a run was started, which is how it goes on in any other process.
type Launch struct {
	// Door names the way by which the run came in.
	Door   string `json:"door"`
	Driver Driver `json:"driver,omitempty"`
	// File is the absolute path of the agent file.
	File     string `json:"file"`
	MaxSteps int    `json:"max_steps,omitempty"`
	// ModelFlag and BaseURL override the file's model.
	ModelFlag string `json:"model_flag,omitempty"`
	BaseURL   string `json:"base_url,omitempty"`
	EnvFile   string `json:"env_file,omitempty"`
	Guards    string `json:"guards,omitempty"`
}

// Driver says who takes a run up again once it has stopped.
type Driver string

// The drivers. A run that has neither goes on when somebody resumes it.
const (
	// ByQueue runs are taken up by a server as soon as they can go on.
	ByQueue Driver = "queue"
	// ByCaller runs go on only while their caller waits.
	ByCaller Driver = "caller"
)

// Setup records where an agent's calls go, before any run cites its digest.
type Setup struct {
	Digest string `json:"digest"`
	// Backends holds a digest for each tool's address, and one for each variable of the environment that shapes a call.
	Backends map[string]string `json:"backends"`
	// Guards is the digest of the guards file, or "".
	Guards string `json:"guards,omitempty"`
}

// Moved is a person's word that a run is to go on against other backends or guards.
type Moved struct {
	File    string `json:"file"`
	EnvFile string `json:"env_file,omitempty"`
	Guards  string `json:"guards,omitempty"`
	Setup   string `json:"setup"`
	Person
}

// Tainted says that the caller of a direct run has been given outside text, which it carries into its other conversations.
type Tainted struct {
	Agent  string    `json:"agent"`
	Caller string    `json:"caller"`
	Until  time.Time `json:"until"`
}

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

// ProposesWrite reports whether any of the reply's calls is more than a read.
func (r *Replied) ProposesWrite() bool {
	return slices.ContainsFunc(r.Calls, func(p Proposal) bool { return p.Write })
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
	// Again says that the run had stopped for this reason before, and has made no step since.
	Again bool `json:"again,omitempty"`
	// Flags are what the audit found in the model's answer, and Instead is what the user is told in its place.
	Flags   []Flag `json:"flags,omitempty"`
	Instead string `json:"instead,omitempty"`
	// Opening is what the ledger says of the writes that were not done. The user is told it before the model's answer.
	Opening string `json:"opening,omitempty"`
	// Taints says that Instead holds outside text, which the model will read as its own words.
	Taints bool `json:"taints,omitempty"`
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

// Type is the type of the row.
func (*Setup) Type() string { return "setup" }

// Type is the type of the row.
func (*Moved) Type() string { return "moved" }

// Type is the type of the row.
func (*Tainted) Type() string { return "tainted" }

// Flag is one way in which an answer contradicts the ledger.
type Flag struct {
	Kind string `json:"kind"`
	Tool string `json:"tool"`
	// Quote is the part of the answer that makes the claim, if there is one.
	Quote string `json:"quote,omitempty"`
}
