package store

import (
	"context"
	"database/sql"

	"github.com/bridle/bridle/internal/core/event"
)

// Pause is an emergency stop that is in force. Its Tool is "" for all of the agent's writes.
type Pause struct {
	Agent string `json:"agent"`
	Tool  string `json:"tool"`
}

// IsPaused reports whether a stop covers an agent's tool.
func (r Reader) IsPaused(ctx context.Context, agent, tool string) (bool, error) {
	return r.one(ctx, "SELECT agent FROM pauses WHERE agent = $1 AND tool IN ('', $2)", []any{agent, tool}, new(string))
}

// Pauses lists the stops that are in force.
func (r Reader) Pauses(ctx context.Context) ([]Pause, error) {
	return collect(rows(ctx, r, func(row *sql.Rows) (p Pause, err error) {
		err = row.Scan(&p.Agent, &p.Tool)
		return p, err
	}, "SELECT agent, tool FROM pauses ORDER BY agent, tool"))
}

func (tx *Tx) indexPause(paused *event.Paused) error {
	if paused.On {
		return tx.exec("INSERT INTO pauses VALUES ($1, $2) ON CONFLICT DO NOTHING", paused.Agent, paused.Tool)
	}
	return tx.exec("DELETE FROM pauses WHERE agent = $1 AND (tool = $2 OR $2 = '')", paused.Agent, paused.Tool)
}
