package store

import (
	"context"
	"database/sql"
	"time"
)

// cutOffFrozenHolder ends a session that has the write lock, and has left the database waiting in the middle of a commit for as
// long as an idle one may. PostgreSQL has no time limit for that state, and a frozen process's machine answers keep-alives.
const cutOffFrozenHolder = `SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
	WHERE locktype = 'advisory' AND granted AND datname = current_database() AND (classid::bigint << 32) + objid::bigint = ` + writeLockKey + `
	AND state = 'active' AND wait_event_type = 'Client' AND query_start < clock_timestamp() - interval '4s'`

// watchForFrozenHolder looks at the write lock's holder once a second, until stop is called. Most waits end before the first look.
func watchForFrozenHolder(ctx context.Context, db *sql.DB) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	first := time.AfterFunc(time.Second, func() {
		for ticks := time.Tick(time.Second); ctx.Err() == nil; <-ticks {
			_, _ = db.ExecContext(ctx, cutOffFrozenHolder) // If that is refused, the wait ends at its own limit.
		}
	})
	return func() {
		first.Stop()
		cancel()
	}
}
