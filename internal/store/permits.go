package store

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

// The table permits has the calls that a caller is running. It lets any server end one at its time, whatever its run's state.

// HasLivePermit reports whether a call's caller still has time to report.
func (r Reader) HasLivePermit(ctx context.Context, call string, now time.Time) (bool, error) {
	return r.one(ctx, "SELECT run FROM permits WHERE call_id = $1 AND due_ms > $2", []any{call, now.UnixMilli()}, new(string))
}

func (tx *Tx) indexPermit(e event.Event, decision *event.Decided) error {
	if decision.ReportBy.IsZero() {
		return nil
	}
	return tx.exec("INSERT INTO permits VALUES ($1, $2, $3)", decision.Call, e.Run, decision.ReportBy.UnixMilli())
}

func (tx *Tx) indexPermitEnd(finished *event.Finished) error {
	if finished.ReportedBy == "" && !finished.Unreported {
		return nil
	}
	return tx.deletePermit(finished.Call)
}

func (tx *Tx) deletePermit(call string) error {
	return tx.exec("DELETE FROM permits WHERE call_id = $1", call)
}
