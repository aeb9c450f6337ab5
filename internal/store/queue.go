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
	return tx.native(tx.ctx, func(conn *pgx.Conn) error { return jobs.Enqueue(tx.ctx, conn, tx.jobs) })
}

// Requeue gives a new job to each run that could go on, and has neither a driver nor a job: its server has died.
// River would rescue the old job too late.
func (s *Store) Requeue(ctx context.Context) error {
	stranded, err := s.strandedRuns(ctx)
	if err != nil || len(stranded) == 0 {
		return err
	}
	return s.Update(Unsynced, func(tx *Tx) error {
		stranded, err := tx.strandedRuns(tx.ctx) // Another server may have got here first.
		tx.jobs = append(tx.jobs, stranded...)
		return err
	})
}

func (r Reader) strandedRuns(ctx context.Context) ([]jobs.Job, error) {
	undriven, err := collect(rows(ctx, r, scanJob, `SELECT id, agent FROM runs WHERE ready
		AND NOT EXISTS (SELECT 1 FROM leases WHERE run = id AND expires_ms > $1) ORDER BY seq`, r.store.Now().UnixMilli()))
	if err != nil || len(undriven) == 0 {
		return nil, err
	}
	var live map[jobs.Job]bool
	err = r.native(ctx, func(conn *pgx.Conn) (err error) {
		live, err = jobs.Live(ctx, conn, r.store.dialect.now().Add(-LeaseTime))
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(undriven, func(job jobs.Job) bool { return live[job] }), nil
}
