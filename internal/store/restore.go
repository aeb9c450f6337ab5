package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"

	"github.com/bridle/bridle/internal/core/event"
)

const heldDetail = "The store was restored from a backup, and this run may have done more than it shows. " +
	"A person must look in the systems that it writes to, and release or cancel it."

// signOfRestore is "" if a store is where, and as far as, its witness says.
func signOfRestore(seen position, place string, reached progress) string {
	switch {
	case !seen.isAt(place):
		return "The store is a copy, or is in another place than before."
	case seen.isPast(reached):
		return "The store lacks rows that it once had."
	}
	return ""
}

func (tx *Tx) noticeRestore() error {
	seen, err := tx.askWitness()
	if err != nil {
		return err
	}
	sign := signOfRestore(seen, tx.place, progress{tx.era, tx.head.Size})
	if sign == "" {
		return nil
	}
	return tx.recordRestore(seen, event.Restored{Cause: sign})
}

// NoticeRestore does now what the next commit would.
func (s *Store) NoticeRestore() error { return s.Update(Unsynced, func(*Tx) error { return nil }) }

// LooksRestored reports whether the next commit will hold the unfinished runs. It changes nothing, and waits for no other process.
func (s *Store) LooksRestored(ctx context.Context) bool {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.writer.script(ctx, "BEGIN") != nil {
		return false
	}
	defer s.writer.rollback(ctx)
	seen, err := s.witness.read(ctx, s.writer) // It is read first, since it is written last.
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	var own position
	_, err = Reader{s.writer, s}.one(ctx, "SELECT place, era, (SELECT coalesce(max(seq) + 1, 0) FROM events) FROM instance",
		nil, &own.place, &own.Era, &own.Rows)
	return err == nil && signOfRestore(seen, own.place, own.progress) != ""
}

// askWitness makes the witness if it is missing.
func (tx *Tx) askWitness() (position, error) {
	if err := tx.store.witness.prepare(); err != nil {
		return position{}, err
	}
	return tx.store.witness.read(tx.ctx, tx.conn)
}

// DeclareRestored takes a person's word for a restore that may have left no sign, and returns how many runs are held.
func (s *Store) DeclareRestored(by event.Person) (held int, err error) {
	err = s.Update(Synced, func(tx *Tx) error {
		seen, err := tx.askWitness()
		if err != nil {
			return err
		}
		if err := tx.recordRestore(seen, event.Restored{Cause: "A person said so.", Person: by}); err != nil {
			return err
		}
		held, err = tx.HeldRuns(tx.ctx)
		return err
	})
	return held, err
}

// recordRestore holds every run that could still act: it may have acted already, in the time that the store has forgotten.
func (tx *Tx) recordRestore(seen position, record event.Restored) error {
	// A driver that has lived through the restore knows more than the store, and must record nothing.
	if err := tx.exec("DELETE FROM leases"); err != nil {
		return err
	}
	if err := tx.exec("DELETE FROM locks WHERE status = $1", event.Waiting); err != nil {
		return err
	}
	// The backup may hold sessions that have since been signed out of.
	if err := tx.exec("DELETE FROM sessions"); err != nil {
		return err
	}
	scan := func(row *sql.Rows) (e event.Event, err error) {
		err = row.Scan(&e.Run, &e.Conversation, &e.Principal)
		return e, err
	}
	unfinished, err := collect(rows(tx.ctx, tx.Reader, scan, `SELECT id, conversation, principal FROM runs
		WHERE (state IN ($1, $2, $3) AND reason <> $4) OR reason IN ($5, $6) ORDER BY seq`,
		event.StatePending, event.StateRunning, event.StateBlocked, event.ReasonRestored, event.ReasonModelError, event.ReasonParseError))
	if err != nil {
		return err
	}
	if _, err := tx.Append(event.Event{Body: &record}); err != nil {
		return err
	}
	for _, e := range unfinished {
		if _, err := tx.one(tx.ctx, "SELECT count(*) + 1 FROM events WHERE conversation = $1", []any{e.Conversation}, &e.N); err != nil {
			return err
		}
		e.Body = &event.Stopped{Reason: event.ReasonRestored, Detail: heldDetail}
		if _, err := tx.Append(e); err != nil {
			return err
		}
	}
	return tx.beginEra(seen)
}

// beginEra also records the place where the store now is.
func (tx *Tx) beginEra(seen position) error {
	tx.place, tx.era = seen.place, max(tx.era, seen.Era)+1
	return tx.exec("UPDATE instance SET place = $1, era = $2", tx.place, tx.era)
}

// recordPlace takes the place where a new or newly moved store is as its own.
func (tx *Tx) recordPlace() error {
	seen, err := tx.askWitness()
	if err != nil {
		return err
	}
	return tx.beginEra(seen)
}
