package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

const (
	// pollEvery bounds the wait for a job that was put off, or whose notification was lost.
	pollEvery = 200 * time.Millisecond
	// keepFor is short because the ledger is the record.
	keepFor = time.Minute
	// abandonAfter is when River clears away the job of a dead server. Its run was enqueued again long before.
	abandonAfter = time.Hour
	stopTimeout  = 2 * time.Second
)

// Worker is what a server does with jobs.
type Worker struct {
	Agents []string
	// Most bounds the jobs that are taken at once for each agent.
	Most int
	// Drive returns when it has done what it can for a run. If it has to put the job off, it says for how long.
	Drive func(run string) (putOff time.Duration)
	Log   *slog.Logger
}

// Work takes jobs until ctx ends, and returns when those that it has taken are done.
func (w Worker) Work(ctx context.Context, database *pgxpool.Config) error {
	pool, err := connect(ctx, database)
	if err != nil {
		return err
	}
	defer pool.Close()
	var driving sync.RWMutex
	config := &river.Config{Schema: schema, Workers: river.NewWorkers(), Queues: map[string]river.QueueConfig{},
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: pollEvery, JobTimeout: abandonAfter,
		CompletedJobRetentionPeriod: keepFor, DiscardedJobRetentionPeriod: keepFor, Logger: slog.New(newThrottledHandler(w.Log.Handler()))}
	for _, agent := range w.Agents {
		config.Queues[queueOf(agent)] = river.QueueConfig{MaxWorkers: min(w.Most, river.QueueNumWorkersMax)}
	}
	river.AddWorker(config.Workers, river.WorkFunc(func(_ context.Context, job *river.Job[Job]) error {
		driving.RLock()
		defer driving.RUnlock()
		if putOff := w.Drive(job.Args.Run); putOff > 0 {
			return river.JobSnooze(putOff)
		}
		return nil
	}))
	client, err := river.NewClient(riverpgxv5.New(pool), config)
	if err != nil {
		return err
	}
	if err := client.Start(ctx); err != nil {
		return err
	}
	<-ctx.Done()
	driving.Lock()
	driving.Unlock() //nolint:staticcheck // It waits for the drivers.
	// River records which jobs are done. If the database is down it would go on trying, and nothing depends on that record.
	select {
	case <-client.Stopped():
	case <-time.After(stopTimeout):
	}
	return nil
}
