package store

import (
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/internal/jobs"
)

// HasJobs reports whether ready runs come to servers as jobs. Otherwise a server asks for ReadyRuns.
func (s *Store) HasJobs() bool { return IsServer(s.location) }

// Work takes jobs until ctx ends.
func (s *Store) Work(ctx context.Context, worker jobs.Worker) error {
	config, err := postgresConfig(s.location)
	if err != nil {
		return err
	}
	return worker.Work(ctx, config)
}

func scanJob(row *sql.Rows) (job jobs.Job, err error) {
	err = row.Scan(&job.Run, &job.Agent)
	return job, err
}

// makeReady marks the runs that meet a condition as able to go on, and gives each a job.
func (tx *Tx) makeReady(condition string, args ...any) error {
	if tx.failed != nil {
		return tx.failed
	}
	var ready []jobs.Job
	ready, tx.failed = collect(rows(tx.ctx, tx.Reader, scanJob, "UPDATE runs SET ready = TRUE WHERE "+condition+" RETURNING id, agent", args...))
	tx.jobs = append(tx.jobs, ready...)
	return tx.failed
}

// enqueue adds the jobs of all of a commit's updates at once.
func (tx *Tx) enqueue() error {
	if len(tx.jobs) == 0 || !tx.store.HasJobs() {
		return nil
	}
	return tx.conn.native(func(conn *pgx.Conn) error { return jobs.Enqueue(tx.ctx, conn, tx.jobs) })
}

const strandedBatch = 500

// Requeue gives a new job to each run that could go on, and has neither a driver nor a job: its server has died.
// River would rescue the old job too late.
func (s *Store) Requeue(ctx context.Context) error {
	stranded := func(from Reader) ([]jobs.Job, error) {
		return collect(rows(ctx, from, scanJob, `SELECT id, agent FROM runs WHERE ready
			AND NOT EXISTS (SELECT 1 FROM leases WHERE run = id AND expires_ms > $2)
			AND NOT EXISTS (SELECT 1 FROM (`+jobs.Live+`) live WHERE live.run = runs.id) ORDER BY seq LIMIT $3`,
			LeaseTime.Milliseconds(), s.Now().UnixMilli(), strandedBatch))
	}
	if found, err := stranded(s.Reader); len(found) == 0 {
		return err
	}
	ctx = context.WithoutCancel(ctx) // The commit is shared.
	return s.Update(Unsynced, func(tx *Tx) error {
		found, err := stranded(tx.Reader)
		tx.jobs = append(tx.jobs, found...)
		return err
	})
}
