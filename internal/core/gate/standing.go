package gate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// readStanding fills in the part of a call's circumstances that other runs can change.
func (g *Gate) readStanding(ctx context.Context, from store.Reader, in *policy.Input) (err error) {
	if t := g.agent.Tool(in.Tool); t != nil && t.Tier == agent.Write {
		in.State.Paused, err = IsPaused(ctx, from, g.agent.Name, t)
		if err != nil {
			return err
		}
	}
	if g.agent.Scorecard == nil {
		return nil
	}
	in.State.Standing, err = from.Standing(ctx, in.Principal.ID, "")
	if err != nil || in.Principal.Verified {
		return err
	}
	// A claim is scored for its conversation alone, but it is no way round the principal's own record.
	own, err := from.Standing(ctx, "", in.Conversation)
	in.State.Standing = event.Standing{Lost: own.Lost + in.State.Standing.Lost, Locked: own.Locked || in.State.Standing.Locked}
	return err
}

// conduct is a change to the score of whoever made a call, or nil if the agent keeps none.
func (g *Gate) conduct(in policy.Input, violation bool) *event.Conduct {
	card := g.agent.Scorecard
	if card == nil {
		return nil
	}
	conduct := &event.Conduct{Change: card.Gain, Room: card.Start - card.LockBelow, OfConversation: !in.Principal.Verified}
	if violation {
		conduct.Change = -card.Penalty
	}
	return conduct
}

func (g *Gate) quotaReader(ctx context.Context, from store.Reader, now time.Time) policy.Used {
	return func(quota *agent.Quota, per string) (exact.Decimal, error) {
		var after time.Time
		if quota.Window > 0 {
			after = now.Add(-quota.Window)
		}
		return from.QuotaUsed(ctx, g.agent.Name, quota.ID, per, after)
	}
}

// IsPaused reports whether a stop covers a write. An agent's stop leaves its hand-off alone, since that is when customers most need people.
func IsPaused(ctx context.Context, from store.Reader, agentName string, t *agent.Tool) (bool, error) {
	if t.Builtin != tool.HandOff {
		return from.IsPaused(ctx, agentName, t.Name)
	}
	pauses, err := from.Pauses(ctx)
	return slices.Contains(pauses, store.Pause{Agent: agentName, Tool: t.Name}), err
}

// Pause records the emergency stop, or its end. Once it returns, no write that it covers starts in any process.
// Lifting an agent's stop leaves those of its tools, which were set for reasons of their own.
func Pause(s *store.Store, paused event.Paused) error {
	return s.Update(store.Synced, func(tx *store.Tx) error {
		isAgentPaused, err := tx.IsPaused(tx.Context(), paused.Agent, "")
		if err != nil {
			return err
		}
		if isAgentPaused && paused.LiftsTools() {
			paused.KeepsTools = true
		}
		_, err = tx.Append(event.Event{Body: &paused})
		return err
	})
}

// Unlock gives a principal a fresh score, and returns how they stood. One who has lost nothing is left as they are.
// It fails for a principal of whom the store knows nothing, so that a misspelt name does not pass for an unlocking.
func Unlock(s *store.Store, principal string, by event.Person) (before event.Standing, err error) {
	err = s.Update(store.Synced, func(tx *store.Tx) (err error) {
		before, err = tx.Standing(tx.Context(), principal, "")
		if err != nil {
			return err
		}
		if before != (event.Standing{}) {
			_, err = tx.Append(event.Event{Envelope: event.Envelope{Principal: principal}, Body: &event.Unlocked{Person: by}})
			return err
		}
		runs, err := tx.Runs(tx.Context(), store.RunFilter{Principal: principal, Limit: 1})
		if err != nil {
			return err
		}
		if principal == "" || len(runs) == 0 {
			return fmt.Errorf("the principal %q was %w in this store, so nobody was unlocked; give their id as `bridle runs` shows it", principal, store.ErrNotFound)
		}
		return nil
	})
	return before, err
}
