package store

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

// UnfinishedRunsOf lists, newest first, the runs of an agent that a principal has left at a door. A principal of "" is nobody.
func (r Reader) UnfinishedRunsOf(ctx context.Context, door, agent, principal string, limit int) ([]string, error) {
	// Appending '' stops the planner from using runs_by_principal, which has every run that they ever made.
	return collect(rows(ctx, r, scanOne[string], `SELECT id FROM runs WHERE state IN ($1, $2, $3) AND door = $4 AND agent = $5
		AND principal || '' = $6 ORDER BY seq + 0 DESC LIMIT $7`, event.StateRunning, event.StatePending, event.StateBlocked, door, agent, principal, limit))
}

// TaintedUntil is the time in the latest Tainted event of an agent's caller, or one long past.
func (r Reader) TaintedUntil(ctx context.Context, agent, caller string) (time.Time, error) {
	name, err := r.callerKey(agent, caller)
	if err != nil {
		return time.Time{}, err
	}
	var until int64
	_, err = r.one(ctx, "SELECT until_ms FROM tainted_callers WHERE name = $1", []any{name}, &until)
	return time.UnixMilli(until), err
}

func (tx *Tx) indexTaint(tainted *event.Tainted) error {
	name, err := tx.callerKey(tainted.Agent, tainted.Caller)
	if err != nil {
		return err
	}
	return tx.exec("INSERT INTO tainted_callers VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET until_ms = $2", name, tainted.Until.UnixMilli())
}

func (r Reader) callerKey(agent, caller string) (string, error) {
	return r.Alias("taint at "+agent, caller)
}
