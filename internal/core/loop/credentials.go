package loop

import (
	"context"
	"fmt"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

// tokens finds those of the run's caller.
func (d *driver) tokens(ctx context.Context) (credential.Tokens, error) {
	if d.run.Driver == event.ByCaller {
		return d.Credentials, nil
	}
	return d.journal.Store.Tokens(ctx, d.run.ID)
}

// keepCredentials gives a turn's tokens to a run, and to the sender's other runs that are unfinished in the conversation.
func (l *Loop) keepCredentials(c *journal.Change, conversation *fold.Conversation, id string, turn Turn) error {
	if len(turn.Credentials) == 0 {
		return nil
	}
	tokens, err := turn.Credentials.Checked(l.Agent.CallerNames())
	if err != nil {
		return err
	}
	for _, run := range conversation.Runs {
		if run.Stop.Reason.IsFinal() || !run.IsStartedBy(turn.Principal) || l.CheckMayDrive(c.Context(), c.Reader, run) != nil {
			continue
		}
		if err := c.KeepTokens(run.ID, tokens); err != nil {
			return err
		}
		if run.Stop.Reason != event.ReasonUnavailable {
			continue
		}
		if err := c.RetryAt(run.ID, c.Now()); err != nil {
			return err
		}
	}
	if conversation.Run(id) != nil { // It was among them, if it is the sender's.
		return nil
	}
	return c.KeepTokens(id, tokens)
}

// Renew replaces tokens of a run's caller. It drives nothing, and leaves a run that has ended as it is.
func (l *Loop) Renew(j *journal.Journal, run *fold.Run, credentials credential.Tokens) error {
	tokens, err := credentials.Checked(l.Agent.CallerNames())
	if err != nil {
		return err
	}
	if run.Driver == event.ByCaller {
		return fmt.Errorf("%s uses the credentials that come with its host's request; %w", run.ID, gate.ErrTooLate)
	}
	return j.Record(store.Synced, func(c *journal.Change) error {
		if run.Stop.Reason.IsFinal() {
			return nil
		}
		if err := l.CheckMayDrive(c.Context(), c.Reader, run); err != nil {
			return err
		}
		return c.KeepTokens(run.ID, tokens)
	})
}
