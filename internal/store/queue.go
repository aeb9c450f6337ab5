package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/internal/store/jobs"
)

// HasJobs reports whether ready runs come to servers as jobs. Otherwise a server asks for ReadyRuns.
func (s *Store) HasJobs() bool { return IsServer(s.location) }

// Work takes jobs until ctx ends.
func (s *Store) Work(ctx context.Context, worker jobs.Worker) error {
	config, err := jobsConfig(s.location)
	if err != nil {
		return err
	}
	return worker.Work(ctx, config)
}

func jobColumns(job *jobs.Job) []any { return []any{&job.Run, &job.Agent} }

// makeReady marks the runs that meet a condition as able to go on. Each gets a job once that is committed.
func (tx *Tx) makeReady(condition string, args ...any) error {
	if tx.failed != nil {
		return tx.failed
	}
	u, query := tx.update, "UPDATE runs SET ready = TRUE WHERE "+condition+" RETURNING id, agent"
	tx.conn.memory.forgetChangedBy(query)
	tx.failed = tx.conn.sendQuery(tx.ctx, func(rows rowSource) error {
		woken, err := scanAll(rows, jobColumns)
		if u != nil { // A restore is noticed before any update.
			u.woken = append(u.woken, woken...)
		}
		return err
	}, query, args...)
	return tx.failed
}

// enqueue comes after the commit, since River's round trips would be made under the write lock.
func (s *Store) enqueue(ctx context.Context, ready []jobs.Job) error {
	if len(ready) == 0 || !s.HasJobs() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return s.native(ctx, func(conn *pgx.Conn) error { return jobs.Enqueue(ctx, conn, ready) })
}

// Requeue gives a new job to each run that could go on, and has neither a driver nor a job: its server has died.
// River would rescue the old job too late.
func (s *Store) Requeue(ctx context.Context) error {
	scan := func(row *sql.Rows) (job jobs.Job, err error) {
		err = row.Scan(jobColumns(&job)...)
		return job, err
	}
	undriven, err := collect(rows(ctx, s.Reader, scan, `SELECT id, agent FROM runs WHERE ready
		AND NOT EXISTS (SELECT 1 FROM leases WHERE run = id AND expires_ms > $1) ORDER BY seq`, s.Now().UnixMilli()))
	if err != nil || len(undriven) == 0 {
		return err
	}
	var live map[jobs.Job]bool
	err = s.native(ctx, func(conn *pgx.Conn) (err error) {
		live, err = jobs.Live(ctx, conn, s.dialect.now().Add(-LeaseTime))
		return err
	})
	if err != nil {
		return err
	}
	return s.enqueue(ctx, slices.DeleteFunc(undriven, func(job jobs.Job) bool { return live[job] }))
}
