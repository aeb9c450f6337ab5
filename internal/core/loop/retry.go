package loop

import (
	"cmp"
	"time"

	"github.com/bridle/bridle/internal/core/journal"
)

const (
	minBackoff = time.Second
	maxBackoff = 10 * time.Minute
	// modelRetryWindow is how long a user is taken to want an answer still.
	modelRetryWindow = time.Hour
)

// scheduleRetry has a run that is stopping tried again, if that may help.
func (d *driver) scheduleRetry(c *journal.Change) error {
	at := d.nextTry(c.Now())
	if at.IsZero() {
		return nil
	}
	if d.modelMayRecover {
		hasMovedOn, err := c.HasLaterRunElsewhere(c.Context(), d.run.ID)
		if err != nil || hasMovedOn {
			return err
		}
	}
	return c.RetryAt(d.run.ID, at)
}

// nextTry is when a run that is stopping may get further with nobody's help, or zero if it cannot.
func (d *driver) nextTry(now time.Time) time.Time {
	if d.modelMayRecover {
		since := cmp.Or(d.run.ModelFailedAt, now)
		if now.Sub(since) > modelRetryWindow || len(d.run.LaterTurns()) > 0 {
			return time.Time{}
		}
		return backOff(since, now)
	}
	for _, call := range d.run.Unsettled() {
		if call.AwaitsStart() {
			return call.Request.Decision.Expires
		}
		if call.IsDeferred() {
			return backOff(call.Request.ReviewedAt, now)
		}
		if at := backOff(call.DecidedAt, now); d.Gate.CanSettle(call, at) {
			return at
		}
	}
	return time.Time{}
}

// backOff waits a third as long as the trouble has lasted.
func backOff(since, now time.Time) time.Time {
	return now.Add(min(max(now.Sub(since)/3, minBackoff), maxBackoff))
}
