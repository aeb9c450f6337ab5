// Package loop drives runs: it asks the model, hands what it proposes to the gate, and stops within the limits.
package loop

import (
	"context"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

// Loop drives one agent's runs. It is safe for concurrent use.
type Loop struct {
	Agent *agent.Agent
	Gate  *gate.Gate
	Model model.Model
	// ModelLabel is "provider/name", as the ledger may show it.
	ModelLabel string
	// Prices are by the label that a reply carries.
	Prices map[string]*agent.Prices
	Redact func(string) string
	// Secrets, if set, has the credentials that no answer may repeat.
	Secrets *secret.Env
	// Setup, if set, says where the gate's tools send their calls. Each run that the loop starts cites it.
	Setup *event.Setup
	// MayDrive, if set, refuses a run that the loop must not go on with.
	MayDrive func(context.Context, store.Reader, *fold.Run) error
	// Credentials are those of the caller who waits for a ByCaller run. They are never stored.
	Credentials credential.Tokens
	// Extension may be nil.
	Extension Extension
	// Observe, if set, hears of each event that the loop records.
	Observe func(*fold.Run, event.Body)
	// Busy, if set, hears that a run has another driver, for which the loop now waits.
	Busy func(*fold.Run)

	// hasCaller is set on the copy that drives one run while its caller waits for the permit.
	hasCaller bool
}

// Extension lets a kind of tool take part in a run, where its calls bear on each other or on the answer.
type Extension interface {
	// Mark may add to a proposal before it is recorded.
	Mark(*event.Proposal)
	// Context gives the context under which the run's next calls are made.
	Context(context.Context, *fold.Run) context.Context
	// Conclude may change the ending of a run whose model has had its last word.
	Conclude(*fold.Run, *event.Stopped) *event.Stopped
}
