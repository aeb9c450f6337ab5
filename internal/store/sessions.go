package store

import (
	"context"
	"database/sql"
	"time"
)

// Session is a person's sign-in to the console. Claims is JSON that says who they are.
type Session struct{ ID, Claims string }

// AddSession stores a session, and drops those that have expired.
func (s *Store) AddSession(session Session, expires time.Time) error {
	return s.Update(Unsynced, func(tx *Tx) error {
		if err := tx.exec("DELETE FROM sessions WHERE expires_ms <= $1", tx.now.UnixMilli()); err != nil {
			return err
		}
		return tx.exec("INSERT INTO sessions VALUES ($1, $2, $3)", session.ID, session.Claims, expires.UnixMilli())
	})
}

// Session returns the session with that id, unless it was ended. It may have expired.
func (r Reader) Session(ctx context.Context, id string) (session Session, found bool, err error) {
	found, err = r.one(ctx, "SELECT id, claims FROM sessions WHERE id = $1", []any{id}, &session.ID, &session.Claims)
	return session, found, err
}

// Sessions lists those that have neither been ended nor expired.
func (s *Store) Sessions(ctx context.Context) ([]Session, error) {
	scan := func(row *sql.Rows) (session Session, err error) {
		err = row.Scan(&session.ID, &session.Claims)
		return session, err
	}
	return collect(rows(ctx, s.Reader, scan, "SELECT id, claims FROM sessions WHERE expires_ms > $1", s.Now().UnixMilli()))
}

// EndSessions deletes the sessions with these ids.
func (s *Store) EndSessions(ids ...string) error {
	return s.Update(Synced, func(tx *Tx) error {
		for _, id := range ids {
			if err := tx.exec("DELETE FROM sessions WHERE id = $1", id); err != nil {
				return err
			}
		}
		return nil
	})
}
