package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	scrubAttempts    = 10
	scrubBusyTimeout = 100 * time.Millisecond
	scrubPause       = 200 * time.Millisecond
)

func (d *sqliteDialect) scrub(ctx context.Context, s *Store, erase func() error) (bool, error) {
	err := d.rewrite(ctx, s, erase)
	return err == nil, err
}

func (*sqliteDialect) rewrite(ctx context.Context, s *Store, erase func() error) error {
	do := func(statement string, columns ...any) error {
		s.writing.Lock()
		defer s.writing.Unlock()
		if len(columns) > 0 {
			return s.writer.conn.QueryRowContext(ctx, statement).Scan(columns...)
		}
		_, err := s.writer.conn.ExecContext(context.WithoutCancel(ctx), statement)
		return err
	}
	var busyTimeout int
	if err := errors.Join(do("PRAGMA secure_delete = ON"), do("PRAGMA busy_timeout", &busyTimeout)); err != nil {
		return err
	}
	if err := erase(); err != nil {
		return err
	}
	// Pages keep old copies of rows that were moved before secure_delete was on.
	if err := do("VACUUM"); err != nil {
		return fmt.Errorf("%w, which could not be rewritten: %w", ErrNotScrubbed, err)
	}
	// A checkpoint holds every writer up while it waits for a reader, so it waits briefly and often.
	if err := do(fmt.Sprintf("PRAGMA busy_timeout = %d", scrubBusyTimeout.Milliseconds())); err != nil {
		return fmt.Errorf("%w: %w", ErrNotScrubbed, err)
	}
	err := emptyLog(do)
	err = errors.Join(err, do(fmt.Sprintf("PRAGMA busy_timeout = %d", busyTimeout)))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotScrubbed, err)
	}
	return nil
}

func emptyLog(do func(statement string, columns ...any) error) error {
	for range scrubAttempts {
		var busy bool
		if err := do("PRAGMA wal_checkpoint(TRUNCATE)", &busy, new(int), new(int)); err != nil {
			return err
		}
		if !busy {
			return nil
		}
		time.Sleep(scrubPause)
	}
	return errors.New("another process is reading them")
}
