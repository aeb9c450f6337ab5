package store

import (
	"context"
	"database/sql"
	"slices"
	"sync"
	"time"
)

const (
	// draftDelay is how long a draft waits to be stored. All of a process's drafts share a commit, and a quick answer needs none.
	draftDelay = 100 * time.Millisecond
	// draftsAtOnce is how many runs one statement asks about.
	draftsAtOnce = 64
)

// draftKeeper stores the drafts of a process's leases, where any other process can read them. They go with the lease,
// so none outlives its driver, and none is in the ledger.
type draftKeeper struct {
	mu      sync.Mutex
	changed map[*Lease]string
	// timer is set from a change until its commit has ended, so that commits keep their order and never pile up.
	timer *time.Timer
}

// SetDraft says what the run's answer is so far. It does not wait for the store.
func (l *Lease) SetDraft(draft string) {
	k := &l.store.drafts
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.changed == nil {
		k.changed = map[*Lease]string{}
	}
	k.changed[l] = draft
	if k.timer == nil {
		k.timer = time.AfterFunc(draftDelay, l.store.storeDrafts)
	}
}

func (s *Store) storeDrafts() {
	if drafts := s.takeDrafts(); len(drafts) > 0 {
		_ = s.Update(Unsynced, func(tx *Tx) error { // A reader who misses a draft still gets the answer.
			for l, draft := range drafts {
				if err := tx.execKnown("UPDATE leases SET draft = $1 WHERE run = $2 AND holder = $3", []byte(draft), l.run, l.holder); err != nil {
					return err
				}
			}
			return nil
		})
	}
	k := &s.drafts
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.changed) == 0 {
		k.timer = nil
		return
	}
	k.timer.Reset(draftDelay)
}

// takeDrafts returns the changed drafts of the leases that are still held.
func (s *Store) takeDrafts() map[*Lease]string {
	s.drafts.mu.Lock()
	drafts := s.drafts.changed
	s.drafts.changed = nil
	s.drafts.mu.Unlock()

	s.leases.mu.Lock()
	defer s.leases.mu.Unlock()
	for l := range drafts {
		if !s.leases.held[l] || s.leases.stopped {
			delete(drafts, l)
		}
	}
	return drafts
}

// DraftedRuns lists the runs for which some of an answer is stored.
func (r Reader) DraftedRuns(ctx context.Context) ([]string, error) {
	return collect(rows(ctx, r, scanOne[string], "SELECT run FROM leases WHERE length(draft) > 0"))
}

// Drafts returns the answers so far of those of the runs that a live driver is writing one for.
func (r Reader) Drafts(ctx context.Context, runs []string) (map[string]string, error) {
	drafts := map[string]string{}
	scan := func(row *sql.Rows) (run string, err error) {
		var draft []byte
		err = row.Scan(&run, &draft)
		drafts[run] = string(draft)
		return run, err
	}
	for some := range slices.Chunk(runs, draftsAtOnce) {
		args := []any{r.store.Now().UnixMilli()}
		for i := range draftsAtOnce { // The last run fills the spare places, so that there is one statement to prepare.
			args = append(args, some[min(i, len(some)-1)])
		}
		query := "SELECT run, draft FROM leases WHERE expires_ms > $1 AND draft IS NOT NULL AND run IN (" + placeholders(2, len(args)) + ")"
		if _, err := collect(rows(ctx, r, scan, query, args...)); err != nil {
			return nil, err
		}
	}
	return drafts, nil
}
