// Package jobs hands runs to servers through River, on PostgreSQL. A job only says that a run may be able to go on:
// the run's lease decides who drives it, so a job that is repeated does no harm.
package jobs

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"
)

const (
	schema = "bridle"
	// riverVersion is the last of River's migrations that the store's format includes. To raise it is a new format.
	riverVersion = 8
	// migrationLock is next to the store's write lock, which is 108243400158309.
	migrationLock = 108243400158310
)

// Job names a run, and the agent that a server must have to drive it.
type Job struct {
	Run   string `json:"run"`
	Agent string `json:"agent"`
}

// Kind is River's name for the job.
func (Job) Kind() string { return "run" }

// queueOf gives each agent a queue, since servers may have different agents. River allows few characters in the name.
func queueOf(agent string) string { return fmt.Sprintf("agent-%.8x", sha256.Sum256([]byte(agent))) }

// borrowingClient has no connections of its own.
var borrowingClient = sync.OnceValues(func() (*river.Client[pgx.Tx], error) {
	return river.NewClient(riverpgxv5.New(nil),
		&river.Config{Schema: schema, FetchCooldown: river.FetchCooldownMin, Logger: slog.New(slog.DiscardHandler)})
})

// borrow lets River use a connection as it is. Any transaction on it is its owner's to begin and end.
func borrow(ctx context.Context, conn *pgx.Conn) (*river.Client[pgx.Tx], pgx.Tx, error) {
	client, err := borrowingClient()
	if err != nil {
		return nil, nil, err
	}
	tx, err := conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: ";"})
	return client, tx, err
}

// Enqueue adds jobs.
func Enqueue(ctx context.Context, conn *pgx.Conn, jobs []Job) error {
	client, tx, err := borrow(ctx, conn)
	if err != nil {
		return err
	}
	params := make([]river.InsertManyParams, len(jobs))
	for i, job := range jobs {
		params[i] = river.InsertManyParams{Args: job, InsertOpts: &river.InsertOpts{Queue: queueOf(job.Agent), MaxAttempts: 1}}
	}
	_, err = client.InsertManyTx(ctx, tx, params)
	return err
}

const pageSize = 1000

// Live returns the jobs that wait, or that a server took after a time and has not finished.
func Live(ctx context.Context, conn *pgx.Conn, takenAfter time.Time) (map[Job]bool, error) {
	client, tx, err := borrow(ctx, conn)
	if err != nil {
		return nil, err
	}
	live := map[Job]bool{}
	params := river.NewJobListParams().First(pageSize).
		States(rivertype.JobStateAvailable, rivertype.JobStateScheduled, rivertype.JobStateRunning)
	for {
		page, err := client.JobListTx(ctx, tx, params)
		if err != nil {
			return nil, err
		}
		for _, row := range page.Jobs {
			if row.State == rivertype.JobStateRunning && (row.AttemptedAt == nil || row.AttemptedAt.Before(takenAfter)) {
				continue
			}
			var job Job
			if err := json.Unmarshal(row.EncodedArgs, &job); err != nil {
				return nil, fmt.Errorf("cannot read job %d: %w", row.ID, err)
			}
			live[job] = true
		}
		if len(page.Jobs) < pageSize {
			return live, nil
		}
		params = params.After(page.LastCursor)
	}
}

// Migrate makes River's tables. Its migrations cannot share one transaction, so a lock keeps processes apart.
func Migrate(ctx context.Context, database *pgxpool.Config) error {
	pool, err := connect(ctx, database)
	if err != nil {
		return err
	}
	defer pool.Close() // which frees the lock
	holder, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer holder.Release()
	if _, err := holder.Exec(ctx, fmt.Sprintf("SET lock_timeout = '30s'; SELECT pg_advisory_lock(%d)", migrationLock)); err != nil {
		return err
	}
	if err := createSchema(ctx, holder); err != nil {
		return err
	}
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Schema: schema, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: riverVersion})
	return err
}

// createSchema looks first, since IF NOT EXISTS would need the right to create it all the same.
func createSchema(ctx context.Context, conn *pgxpool.Conn) error {
	var exists bool
	err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM pg_namespace WHERE nspname = $1)", schema).Scan(&exists)
	if err != nil || exists {
		return err
	}
	_, err = conn.Exec(ctx, "CREATE SCHEMA "+schema)
	return err
}

// maxConnections leaves out the one on which River listens.
const maxConnections = 3

func connect(ctx context.Context, database *pgxpool.Config) (*pgxpool.Pool, error) {
	config := database.Copy()
	config.MaxConns = maxConnections
	// A process that freezes in one of River's transactions must not hold up the others.
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET idle_in_transaction_session_timeout = '4s'")
		return err
	}
	return pgxpool.NewWithConfig(ctx, config)
}
