// Package bridle runs LLM agents that can be trusted with real actions: the model proposes, and deterministic code decides.
//
// [Open] a store, [Load] an agent file with your Go functions as its tools, and give it a message with [Agent.Run].
// A run that needs a person blocks, and holds nothing in memory while it waits. This process or a later one answers
// with [Agent.Approve], [Agent.Reject] or [Agent.Resolve].
//
// A run that was denied, blocked or failed is a result, not an error: see [Run.State].
package bridle

import (
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

var (
	// ErrNotFound marks an id that names nothing in the store.
	ErrNotFound = store.ErrNotFound
	// ErrTooLate marks a person's word that was not applied, because the matter was already closed. The error says how.
	ErrTooLate = gate.ErrTooLate
	// ErrNotYours marks an approval by somebody who may not give it. The request stays open.
	ErrNotYours = gate.ErrNotYours
	// ErrOtherSetup marks a run that began with other backends or guards than the agent now has. See [Agent.Move].
	ErrOtherSetup = runtime.ErrOtherSetup
)
