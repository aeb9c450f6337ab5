package model

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
)

// Protocol is the way in which a model proposes calls.
type Protocol string

// The protocols.
const (
	Tools Protocol = "tools"
	ReAct Protocol = "react"
	JSON  Protocol = "json"
)

// API is a choice between OpenAI's two wire formats.
type API string

// The choices.
const (
	Chat      API = "chat"
	Responses API = "responses"
)

// Config says how to reach a model. References to the environment have been resolved.
type Config struct {
	// Provider is the name of a preset.
	Provider string
	Name     string
	BaseURL  string
	APIKey   string
	// Auth, if set, gives the Authorization header.
	Auth     *credential.Source
	Headers  map[string]string
	Protocol Protocol
	// API is empty to go by the server's address and its refusals.
	API API
	// MaxTokens bounds one reply; 0 leaves it to the provider.
	MaxTokens int
	// Temperature is left out when empty.
	Temperature json.Number
	Stop        []string
	// Extra holds further fields of the request body.
	Extra map[string]json.RawMessage
	// Timeout is the longest silence, before or within a reply; 0 means the default.
	Timeout time.Duration
	// Rate is the most requests a minute to this endpoint, over all runs in the process; 0 means no limit.
	Rate int
	// ContextTokens is the size to which the history is trimmed; 0 means the default.
	ContextTokens int
	Fallback      *Config
	// Transport carries the requests; nil means one pool of connections for the process.
	Transport http.RoundTripper
}
