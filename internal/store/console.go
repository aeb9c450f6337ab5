package store

import (
	"context"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
)

// CallsInDoubt lists the writes whose fate a person must settle. Each keeps its lock till then, even if its run is cancelled.
func (r Reader) CallsInDoubt(ctx context.Context, scope Scope, limit int) ([]string, error) {
	inScope, args := scope.condition("r.agent", event.InDoubt, limit)
	return collect(rows(ctx, r, scanOne[string], `SELECT l.call_id FROM locks l JOIN runs r ON r.id = l.run
		WHERE l.status = $1 AND `+inScope+` ORDER BY r.seq, l.call_id LIMIT $2`, args...))
}

// LockedPrincipals lists those whom the scorecard has locked and who have a run within the scope.
func (r Reader) LockedPrincipals(ctx context.Context, scope Scope, limit int) ([]string, error) {
	inScope, args := scope.condition("r.agent", limit)
	return collect(rows(ctx, r, scanOne[string], `SELECT principal FROM standings s WHERE locked AND principal <> ''
		AND EXISTS (SELECT 1 FROM runs r WHERE r.principal = s.principal AND `+inScope+`) ORDER BY principal LIMIT $1`, args...))
}

// EachRuling gives visit the decisions and reviews after a row, in order.
func (r Reader) EachRuling(ctx context.Context, scope Scope, after int64, visit func(event.Event)) error {
	inScope, args := scope.condition("runs.agent", after, new(event.Decided).Type(), new(event.Reviewed).Type())
	for e, err := range rows(ctx, r, r.scanEvent, selectEntries+`WHERE seq > $1 AND type IN ($2, $3) AND body IS NOT NULL
		AND EXISTS (SELECT 1 FROM runs WHERE runs.id = events.run AND `+inScope+`) ORDER BY seq`, args...) {
		if err != nil {
			return err
		}
		visit(e)
	}
	return nil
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
