package store

import (
	"context"
	"errors"
	"time"
)

// Quotas go by the quota clock: the store's clock plus an offset, which takes out each jump that a process sees.

// minClockJump is above the error with which a commit reads the clock.
const minClockJump = 5 * time.Second

// clockReading pairs the store's clock with two that never jump.
type clockReading struct {
	wall        time.Time
	quotaOffset time.Duration
	// monotonic stops while the machine sleeps, and sinceBoot does not.
	monotonic time.Time
	sinceBoot time.Duration
}

func newClockReading(wall time.Time) clockReading {
	return clockReading{wall: wall, monotonic: time.Now(), sinceBoot: sinceBoot()}
}

func (r Reader) readClock(ctx context.Context) (clockReading, error) {
	var offsetMS int64
	_, err := r.one(ctx, "SELECT quota_offset_ms FROM instance", nil, &offsetMS)
	reading := newClockReading(r.store.Now())
	reading.quotaOffset = time.Duration(offsetMS) * time.Millisecond
	return reading, err
}

// jumpSince is how far the store's clock has jumped forward since an earlier reading, or 0.
func (c clockReading) jumpSince(earlier clockReading) time.Duration {
	awake := c.monotonic.Sub(earlier.monotonic)
	passed := max(awake, c.sinceBoot-earlier.sinceBoot)
	moved := c.wall.Sub(earlier.wall)
	if moved > awake-minClockJump && moved < passed+minClockJump {
		return 0
	}
	return (moved - passed).Round(time.Millisecond)
}

// correctClockJump keeps a jump of the clock from moving a quota's window, or from making a lease last.
func (tx *Tx) correctClockJump(state storedState) error {
	tx.clock.quotaOffset = time.Duration(state.quotaOffsetMS) * time.Millisecond
	jump := tx.clockJump()
	if jump != 0 {
		tx.clock.quotaOffset -= jump
		if err := tx.exec("UPDATE instance SET quota_offset_ms = $1", tx.clock.quotaOffset.Milliseconds()); err != nil {
			return err
		}
	}
	if state.lastCharge > tx.quotaTime() {
		if err := tx.redateFutureCharges(); err != nil {
			return err
		}
	}
	if jump >= 0 && state.lastRowTime <= rowTime(tx.now.Add(minClockJump)) {
		return nil
	}
	return errors.Join(
		tx.exec("UPDATE leases SET expires_ms = $1 WHERE expires_ms > $1", tx.now.Add(LeaseTime).UnixMilli()),
		tx.exec("UPDATE outbox SET due_ms = $1 WHERE due_ms > $1", tx.now.UnixMilli()))
}

// redateFutureCharges is for charges from before a jump back that no process saw. They cannot have been made later than now.
// Rows of spending may differ only in their time. The last of those has the total, and takes the place of the others.
func (tx *Tx) redateFutureCharges() error {
	return errors.Join(
		tx.exec(`DELETE FROM charges WHERE (bucket, at_ms, seq) IN (SELECT bucket, at_ms, seq FROM
			(SELECT bucket, at_ms, seq, max(at_ms) OVER (PARTITION BY bucket, seq) AS last_ms FROM charges WHERE at_ms >= $1) future
			WHERE at_ms < last_ms)`, tx.quotaTime()),
		tx.exec("UPDATE charges SET at_ms = $1 WHERE at_ms > $1", tx.quotaTime()))
}

// clockJump is the jump since this process's last commit, unless another process has corrected it.
func (tx *Tx) clockJump() time.Duration {
	options, last := tx.store.options, tx.store.clock
	if options.Now != nil && !options.nowCanJump {
		return 0
	}
	if tx.clock.quotaOffset != last.quotaOffset {
		return 0
	}
	return tx.clock.jumpSince(last)
}

// quotaTime is now by the quota clock, in milliseconds.
func (tx *Tx) quotaTime() int64 { return tx.now.Add(tx.clock.quotaOffset).UnixMilli() }
