// Package bridle runs LLM agents that can be trusted with real actions: the model proposes, and deterministic code decides.
//
// [Open] a store, [Load] an agent file with your Go functions as its tools, and give it a message with [Agent.Run].
// A run that needs a person blocks, and holds nothing in memory while it waits. This process or a later one answers
// with [Agent.Approve], [Agent.Reject] or [Agent.Resolve].
//
// # Tools
//
// [Func] makes a tool of a Go function. An error from a write leaves it in doubt, unless the error is marked by
// [Harmless], [NotFound], [Temporary] or [Reported].
//
// # After a restart
//
// [Agent.Unfinished] lists the runs that can go on, and [Agent.Resume] goes on with one.
//
// # Receipts
//
// [Store.Read] and [Store.Approvals] read the ledger. [Store.Verify] checks it, and [Store.Export] writes it out.
//
// # Errors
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
	// ErrTooLate marks an answer that was not applied, because the request or run was already closed. The error says how.
	ErrTooLate = gate.ErrTooLate
	// ErrNotYours marks an approval by somebody who may not give it. The request stays open.
	ErrNotYours = gate.ErrNotYours
	// ErrOtherSetup marks a run that began with other backends or guards than the agent now has. See [Agent.Move].
	ErrOtherSetup = runtime.ErrOtherSetup
)
