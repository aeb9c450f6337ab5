package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

// perRun is every table that has rows of one run, and the column that names the run. Erasure deletes those rows.
// The table charges is not here: quotas outlive erasure, under their pseudonyms. Nor is tallies, which names nobody.
var perRun = []struct{ table, column string }{
	{"runs", "id"},
	{"open_approvals", "run"},
	{"leases", "run"},
	{"credentials", "run"},
	{"locks", "run"},
	{"permits", "run"},
	{"request_keys", "run"},
	{"outbox", "run"},
	{"rulings", "run"},
	{"hand_offs", "run"},
	{"guest_runs", "run"},
}

const (
	// erasureBatch is how many conversations one commit erases by age, so that live runs get their turn.
	erasureBatch = 500
	runsOf       = "(SELECT run FROM events WHERE conversation = $1)"
)

var (
	// ErrUnfinished means that nothing was erased, because of what Erasure.Unfinished lists.
	ErrUnfinished = errors.New("nothing was erased, because some runs are unfinished")
	// ErrNotScrubbed means that the erasure is recorded, but the files may still hold the text.
	ErrNotScrubbed = errors.New("the erased text may still be in the database's files")
	// ErrFutureDate refuses an erasure by age that would take every conversation.
	ErrFutureDate = errors.New("in the future, so every conversation would be erased")
)

// Erasure is what an erasure came to.
type Erasure struct {
	Conversations int `json:"conversations"`
	Bodies        int `json:"bodies"`
	// Unfinished is what kept conversations from being erased.
	Unfinished []Unfinished `json:"unfinished"`
	// Scrubbed says that the database's files hold no erased text.
	Scrubbed bool `json:"scrubbed"`
	// DryRun says that this is a preview, and nothing was erased.
	DryRun bool `json:"dry_run,omitempty"`
}

// Unfinished is a run that can still act, or whose write may have happened.
type Unfinished struct {
	Run   string      `json:"run"`
	State event.State `json:"state"`
	// InDoubt is the call that a person must resolve, if there is one.
	InDoubt string `json:"in_doubt,omitempty"`
}

// Forget erases all of a principal's conversations and events, or none. The ledger keeps by for ever.
func (s *Store) Forget(ctx context.Context, principal string, by event.Person) (Erasure, error) {
	return s.erase(ctx, by, func(run eraserRunner) error { return erasePrincipal(run, principal) })
}

// ForgetBefore erases the conversations whose last event is before a time, and passes over those that are unfinished.
func (s *Store) ForgetBefore(ctx context.Context, before time.Time, by event.Person) (Erasure, error) {
	return s.erase(ctx, by, func(run eraserRunner) error { return s.eraseBefore(ctx, run, before) })
}

// PreviewForget returns what Forget would, and changes nothing.
func (s *Store) PreviewForget(ctx context.Context, principal string) (Erasure, error) {
	return s.previewErasure(ctx, func(run eraserRunner) error { return erasePrincipal(run, principal) })
}

// PreviewForgetBefore returns what ForgetBefore would, and changes nothing.
func (s *Store) PreviewForgetBefore(ctx context.Context, before time.Time) (Erasure, error) {
	return s.previewErasure(ctx, func(run eraserRunner) error { return s.eraseBefore(ctx, run, before) })
}

// eraserRunner does one batch of an erasure: in a commit of its own or, for a preview, by reading alone.
type eraserRunner func(batch func(*eraser) error) error

func erasePrincipal(run eraserRunner, principal string) error {
	if principal == "" {
		return errors.New("the principal is empty; name one")
	}
	return run(func(e *eraser) error { return e.principal(principal) })
}

func (s *Store) eraseBefore(ctx context.Context, run eraserRunner, before time.Time) error {
	if before.After(s.Now()) {
		return fmt.Errorf("%s is %w; check the year, and that the time is in UTC or has a zone", before.UTC().Format(time.RFC3339), ErrFutureDate)
	}
	limit, after := rowTime(before), ""
	for {
		old, err := collect(rows(ctx, s.Reader, scanOne[string], `SELECT conversation FROM events WHERE conversation > $1 AND run <> ''
			GROUP BY conversation HAVING max(ts) < $2 ORDER BY conversation LIMIT $3`, after, limit, erasureBatch))
		if err != nil {
			return err
		}
		isLast := len(old) < erasureBatch
		err = run(func(e *eraser) error { return e.oldConversations(old, limit, isLast) })
		if err != nil || isLast {
			return err
		}
		after = old[len(old)-1]
	}
}

// erase commits each batch together with the row that accounts for it, and then scrubs the files.
func (s *Store) erase(ctx context.Context, by event.Person, work func(eraserRunner) error) (Erasure, error) {
	done := Erasure{Unfinished: []Unfinished{}}
	commit := func(batch func(*eraser) error) error {
		var e eraser
		err := s.Update(Synced, func(tx *Tx) error {
			e = eraser{Reader: tx.Reader, ctx: tx.ctx, tx: tx}
			if err := batch(&e); err != nil || len(e.seqs) == 0 {
				return err
			}
			erased := &event.Erased{Person: by}
			erased.Ranges = rangesOf(e.seqs)
			_, err := tx.Append(event.Event{Body: erased})
			return err
		})
		return done.add(&e, err)
	}
	scrubbed, err := s.dialect.scrub(ctx, s, func() error { return work(commit) })
	done.Scrubbed = scrubbed
	return done, err
}

func (s *Store) previewErasure(ctx context.Context, work func(eraserRunner) error) (Erasure, error) {
	done := Erasure{Unfinished: []Unfinished{}, DryRun: true}
	err := work(func(batch func(*eraser) error) error {
		e := &eraser{Reader: s.Reader, ctx: ctx}
		return done.add(e, batch(e))
	})
	return done, err
}

// add counts a batch that ended with err, and returns err. One that failed has erased nothing.
func (done *Erasure) add(e *eraser, err error) error {
	done.Unfinished = append(done.Unfinished, e.unfinished...)
	if err != nil {
		return err
	}
	done.Conversations += e.conversations
	done.Bodies += len(e.seqs)
	return nil
}

// eraser gathers what one batch erases.
type eraser struct {
	Reader
	ctx context.Context
	// tx is nil in a preview.
	tx            *Tx
	conversations int
	seqs          []int64
	unfinished    []Unfinished
}

func (e *eraser) exec(statement string, args ...any) error {
	if e.tx == nil {
		return nil
	}
	return e.tx.exec(statement, args...)
}

func (e *eraser) principal(principal string) error {
	conversations, err := collect(rows(e.ctx, e.Reader, scanOne[string],
		"SELECT conversation FROM runs WHERE principal = $1 GROUP BY conversation ORDER BY min(seq)", principal))
	if err != nil {
		return err
	}
	for _, id := range conversations {
		if err := e.conversation(id); err != nil {
			return err
		}
	}
	if len(e.unfinished) > 0 {
		return ErrUnfinished
	}
	subject, err := e.subject(principal, "")
	if err != nil {
		return err
	}
	if err := e.bodies("conversation = $1", subject); err != nil {
		return err
	}
	return e.exec("UPDATE standings SET principal = '' WHERE subject = $1", subject)
}

// oldConversations erases those that are still old. The last batch also takes what belongs to no conversation.
func (e *eraser) oldConversations(conversations []string, limit string, isLast bool) error {
	for _, id := range conversations {
		continued, err := e.one(e.ctx, "SELECT seq FROM events WHERE conversation = $1 AND ts >= $2 LIMIT 1", []any{id, limit}, new(int64))
		if err != nil {
			return err
		}
		if continued {
			continue
		}
		if err := e.conversation(id); err != nil {
			return err
		}
	}
	if !isLast {
		return nil
	}
	if err := e.bodies("run = '' AND conversation <> '' AND ts < $1", limit); err != nil {
		return err
	}
	return e.exec("UPDATE standings SET principal = '' WHERE NOT EXISTS (SELECT 1 FROM runs WHERE runs.principal = standings.principal)")
}

// conversation erases one, or notes why it cannot.
func (e *eraser) conversation(id string) error {
	scan := func(row *sql.Rows) (u Unfinished, err error) {
		err = row.Scan(&u.Run, &u.State, &u.InDoubt)
		return u, err
	}
	// A write that is still marked as running, in a run that is not, has lost its driver or is about to end.
	unfinished, err := collect(rows(e.ctx, e.Reader, scan, `SELECT r.id, r.state, coalesce(l.call_id, '') FROM runs r
		LEFT JOIN locks l ON l.run = r.id AND (l.status = $2 OR (l.status = $3 AND r.state <> $4))
		WHERE r.id IN `+runsOf+` AND (r.state IN ($4, $5, $6) OR l.call_id IS NOT NULL) ORDER BY r.seq`,
		id, event.InDoubt, event.Running, event.StateRunning, event.StatePending, event.StateBlocked))
	e.unfinished = append(e.unfinished, unfinished...)
	if err != nil || len(unfinished) > 0 {
		return err
	}
	for _, index := range perRun {
		if err := e.exec("DELETE FROM "+index.table+" WHERE "+index.column+" IN "+runsOf, id); err != nil {
			return err
		}
	}
	subject, err := e.subject("", id)
	if err != nil {
		return err
	}
	e.conversations++
	if err := e.exec("DELETE FROM standings WHERE subject = $1", subject); err != nil {
		return err
	}
	return e.bodies("conversation = $1", id)
}

func (e *eraser) bodies(condition, arg string) error {
	query := "UPDATE events SET body = NULL, nonce = NULL, conversation = '' WHERE " + condition + " RETURNING seq"
	if e.tx == nil {
		query = "SELECT seq FROM events WHERE " + condition
	}
	seqs, err := collect(rows(e.ctx, e.Reader, scanOne[int64], query, arg))
	e.seqs = append(e.seqs, seqs...)
	return err
}

func rangesOf(seqs []int64) [][2]int64 {
	var ranges [][2]int64
	for _, seq := range slices.Sorted(slices.Values(seqs)) {
		if last := len(ranges) - 1; last >= 0 && ranges[last][1] == seq-1 {
			ranges[last][1] = seq
		} else {
			ranges = append(ranges, [2]int64{seq, seq})
		}
	}
	return ranges
}
