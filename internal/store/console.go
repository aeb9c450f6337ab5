package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
)

// CallsInDoubt lists the writes whose fate a person must settle. Each keeps its lock till then, even if its run is cancelled.
func (r Reader) CallsInDoubt(ctx context.Context, scope Scope, limit int) ([]string, error) {
	inScope, args := scope.condition("r.agent", event.InDoubt, limit)
	return collect(rows(ctx, r, scanOne[string], `SELECT l.call_id FROM locks l JOIN runs r ON r.id = l.run
		WHERE l.status = $1 AND `+inScope+` GROUP BY r.seq, l.call_id ORDER BY r.seq, l.call_id LIMIT $2`, args...))
}

// LockedPrincipals lists those whom the scorecard has locked and who have a run within the scope.
func (r Reader) LockedPrincipals(ctx context.Context, scope Scope, limit int) ([]string, error) {
	inScope, args := scope.condition("r.agent", limit)
	return collect(rows(ctx, r, scanOne[string], `SELECT principal FROM standings s WHERE locked AND principal <> ''
		AND EXISTS (SELECT 1 FROM runs r WHERE r.principal = s.principal AND `+inScope+`) ORDER BY principal LIMIT $1`, args...))
}

// CountWaiting counts the requests that an approver can answer, the conversations that people have, and the writes in doubt.
func (s *Store) CountWaiting(ctx context.Context, scope Scope) (waiting int, err error) {
	inScope, args := scope.condition("agent", s.Now().UnixMilli(), event.InDoubt)
	if scope.IsLimited() { // Every page asks this often, so the runs are looked up only where they must be.
		inScope = "EXISTS (SELECT 1 FROM runs WHERE runs.id = w.run AND " + inScope + ")"
	}
	_, err = s.one(ctx, `SELECT (SELECT count(*) FROM open_approvals w WHERE expires_ms > $1 AND for_approver AND `+inScope+`)
		+ (SELECT count(*) FROM hand_offs w WHERE `+inScope+`)
		+ (SELECT count(DISTINCT call_id) FROM locks w WHERE status = $2 AND `+inScope+`)`, args, &waiting)
	return waiting, err
}

// CountFailedRuns counts the runs that began since a time and now stand failed.
func (r Reader) CountFailedRuns(ctx context.Context, scope Scope, since time.Time) (failed int, err error) {
	inScope, args := scope.condition("agent", event.StateFailed, since.UnixMilli())
	_, err = r.one(ctx, "SELECT count(*) FROM runs WHERE state = $1 AND started_ms >= $2 AND "+inScope, args, &failed)
	return failed, err
}

// RunEvent is an event of a run, and whose run that is. Its Body is nil if the row has been changed.
type RunEvent struct {
	event.Event
	Agent, Customer string
}

// LatestCharges returns the decisions that drew on a quota since a time, newest first.
func (r Reader) LatestCharges(ctx context.Context, scope Scope, since time.Time, limit int) ([]RunEvent, error) {
	inScope, args := scope.condition("r.agent", since.UnixMilli(), limit)
	return r.runEvents(ctx, `JOIN charges c ON c.seq = e.seq WHERE c.at_ms >= $1 + (SELECT quota_offset_ms FROM instance) AND `+inScope+`
		ORDER BY c.at_ms DESC LIMIT $2`, args...)
}

// LatestEvents returns the events of runs after one row and up to another, newest first. A customer is as in a RunFilter.
func (r Reader) LatestEvents(ctx context.Context, scope Scope, customer string, after, through int64, limit int) ([]RunEvent, error) {
	inScope, args := scope.condition("r.agent", after, through, customerKey(customer), limit)
	return r.runEvents(ctx, "WHERE e.seq > $1 AND e.seq <= $2 AND $3 IN ('', r.customer) AND "+inScope+" ORDER BY e.seq DESC LIMIT $4", args...)
}

func (r Reader) runEvents(ctx context.Context, rest string, args ...any) ([]RunEvent, error) {
	scan := func(row *sql.Rows) (e RunEvent, err error) {
		entry, err := scanEntryAnd(row, &e.Agent, &e.Customer)
		if err != nil {
			return e, err
		}
		if entry.Body == nil || entry.Check(r.store.chain.salt) != nil {
			e.Seq, e.Run = entry.Seq, entry.Run
			return e, nil //nolint:nilerr // One changed row must not hide the others.
		}
		e.Event, err = event.Decode(entry)
		return e, err
	}
	return collect(rows(ctx, r, scan, `SELECT e.seq, ts, type, e.run, body_hash, prev_hash, hash, nonce, body, r.agent, r.principal
		FROM events e JOIN runs r ON r.id = e.run `+rest, args...))
}

// CheckedEntry is an entry, and what is wrong with it, if it does not match its own hashes.
type CheckedEntry struct {
	ledger.Entry
	Fault error
}

// EntriesOfRun returns a run's rows, whether or not they have been changed.
func (r Reader) EntriesOfRun(ctx context.Context, run RunEntry) ([]CheckedEntry, error) {
	return r.checked(ctx, "WHERE conversation = $1 AND run = $2 ORDER BY seq", run.Conversation, run.ID)
}

// EntriesBefore returns the rows before one, newest first.
func (r Reader) EntriesBefore(ctx context.Context, before int64, limit int) ([]CheckedEntry, error) {
	return r.checked(ctx, "WHERE seq < $1 ORDER BY seq DESC LIMIT $2", before, limit)
}

func (r Reader) checked(ctx context.Context, where string, args ...any) ([]CheckedEntry, error) {
	entries, err := collect(rows(ctx, r, scanEntry, selectEntries+where, args...))
	checked := make([]CheckedEntry, len(entries))
	for i, entry := range entries {
		checked[i] = CheckedEntry{entry, entry.Check(r.store.chain.salt)}
	}
	return checked, err
}
