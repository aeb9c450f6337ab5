package scheduler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// A server that was restarted with --guards applies them to the runs that wait. One that runs beside a server without them,
// as for staging, leaves that server's runs alone. The signs of life of the server without guards tell the two apart.

const signOfLifeEvery = store.LeaseTime / 4

// noteUnguarded has each agent that is served here without guards count as alive for that span.
func (s *Scheduler) noteUnguarded(span time.Duration) (failure error) {
	for _, name := range s.Agents.Names() {
		version, err := s.Agents.Current(name)
		if err == nil && version.Launch.Guards == "" {
			err = s.Store.NoteUnguarded(name, span)
		}
		failure = errors.Join(failure, err)
	}
	return failure
}

// checkAddedGuards refuses to put guards on a run that began with none, unless this server has replaced the run's own.
func (s *Scheduler) checkAddedGuards(ctx context.Context, a *runtime.Agent, run *fold.Run) error {
	if run.Guards != "" || a.Launch.Guards == "" {
		return nil
	}
	until, err := s.Store.UnguardedUntil(ctx, run.Agent)
	if err != nil {
		return err
	}
	// One that has run beside this server may only be restarting.
	ranBeside := until.After(s.startedAt.Add(store.LeaseTime))
	if ranBeside || until.After(s.Store.Now()) {
		return fmt.Errorf("%s began without guards, and a server without them shares the store; %w", run.ID, runtime.ErrOtherSetup)
	}
	return nil
}
