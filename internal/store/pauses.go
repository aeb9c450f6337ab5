package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

// Pause is an emergency stop that is in force. Its Tool is "" for all of the agent's writes.
type Pause struct {
	Agent string `json:"agent"`
	Tool  string `json:"tool"`
}

var pauseRows = exists("pauses", "SELECT 1 FROM pauses WHERE agent = $1 AND tool IN ('', $2)")

// IsPaused reports whether a stop covers an agent's tool.
func (r Reader) IsPaused(ctx context.Context, agent, tool string) (bool, error) {
	row, err := pauseRows.find(ctx, r, lookupKey{agent, tool})
	return row != nil, err
}

// Pauses lists the stops that are in force.
func (r Reader) Pauses(ctx context.Context) ([]Pause, error) {
	return collect(rows(ctx, r, func(row *sql.Rows) (p Pause, err error) {
		err = row.Scan(&p.Agent, &p.Tool)
		return p, err
	}, "SELECT agent, tool FROM pauses ORDER BY agent, tool"))
}

// Stop is a Pause, with who last set it and why.
type Stop struct {
	Pause
	By   string    `json:"by"`
	Note string    `json:"note"`
	At   time.Time `json:"at"`
}

// Stops is Pauses, within a scope and with their reasons. It reads no row of the ledger, so no damage there can hide one.
func (r Reader) Stops(ctx context.Context, scope Scope) ([]Stop, error) {
	scan := func(row *sql.Rows) (s Stop, err error) {
		var at int64
		err = row.Scan(&s.Agent, &s.Tool, &s.By, &s.Note, &at)
		s.At = time.UnixMilli(at).UTC()
		return s, err
	}
	inScope, args := scope.condition("agent")
	return collect(rows(ctx, r, scan, "SELECT agent, tool, set_by, note, at_ms FROM pauses WHERE "+inScope+" ORDER BY agent, tool", args...))
}

func (tx *Tx) indexPause(e event.Event, paused *event.Paused) error {
	if !paused.On {
		return tx.exec("DELETE FROM pauses WHERE agent = $1 AND (tool = $2 OR $3)", paused.Agent, paused.Tool, paused.LiftsTools())
	}
	return tx.exec("INSERT INTO pauses VALUES ($1, $2, $3, $4, $5) ON CONFLICT (agent, tool) DO UPDATE SET set_by = $3, note = $4, at_ms = $5",
		paused.Agent, paused.Tool, paused.By, paused.Note, e.At.UnixMilli())
}
