package store

import (
	"context"
	"database/sql"
)

// ChangedConversations lists the conversations that have rows after one and up to another.
func (r Reader) ChangedConversations(ctx context.Context, after, through int64) ([]string, error) {
	return collect(rows(ctx, r, scanOne[string], "SELECT DISTINCT conversation FROM events WHERE seq > $1 AND seq <= $2", after, through))
}

// ChangedRun is a run that has new rows.
type ChangedRun struct{ ID, Conversation string }

// ChangedRuns lists the runs of an agent with a principal, or else with a guest, that have rows after one.
func (r Reader) ChangedRuns(ctx context.Context, agent, principal, guest string, after int64) ([]ChangedRun, error) {
	scan := func(row *sql.Rows) (run ChangedRun, err error) {
		err = row.Scan(&run.ID, &run.Conversation)
		return run, err
	}
	owned, owner := "principal = $3", principal
	if guest != "" {
		owned, owner = "id IN (SELECT run FROM guest_runs WHERE guest = $3)", guest
	}
	return collect(rows(ctx, r, scan, `SELECT DISTINCT run, conversation FROM events
		WHERE seq > $1 AND conversation IN (SELECT conversation FROM runs WHERE agent = $2 AND `+owned+")", after, agent, owner))
}
