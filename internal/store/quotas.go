package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// Each charge is stored with the running total of its bucket, so the use within any window is one subtraction.
// Its time is by the quota clock, by which no charge is later than the next.

// bucketTotals is a bucket's total now, and at the start of a window.
type bucketTotals struct{ now, then string }

const (
	totalAt = "coalesce((SELECT total FROM charges WHERE bucket = $1"
	latest  = " ORDER BY at_ms DESC, seq DESC LIMIT 1), '0')"
)

var (
	// totalRows has a bucket and a time in milliseconds as its key.
	totalRows = &lookup[bucketTotals]{[]string{"charges", "instance"},
		"SELECT " + totalAt + latest + " AS total_now, " + totalAt + " AND at_ms <= CAST($2 AS BIGINT) + (SELECT quota_offset_ms FROM instance)" + latest + " AS total_then",
		func(t *bucketTotals) []any { return []any{&t.now, &t.then} }}
	chargedCalls = exists("charges", "SELECT 1 FROM charges WHERE call_id = $1 LIMIT 1")
	// agentsOfRuns names no table, since a run's agent never changes.
	agentsOfRuns = &lookup[string]{nil, "SELECT agent FROM runs WHERE id = $1", oneColumn[string]}
)

// ChargeReads announces that an update charges a run's call, to quotas whose use it announces too.
func ChargeReads(run string) Reads {
	return func(r Reader) { agentsOfRuns.announce(r, lookupKey{run}) }
}

// RefundReads announces that an update may find that a call did nothing.
func RefundReads(call string) Reads {
	return func(r Reader) { chargedCalls.announce(r, lookupKey{call}) }
}

// QuotaUsed adds up what calls that started after a time, and did not plainly fail, have taken of a quota.
func (r Reader) QuotaUsed(ctx context.Context, agent, quota, per string, after time.Time) (exact.Decimal, error) {
	bucket, err := r.pseudonym("quota", agent, quota, per)
	if err != nil {
		return exact.Decimal{}, err
	}
	return r.chargedSince(ctx, bucket, after)
}

func (r Reader) chargedSince(ctx context.Context, bucket string, after time.Time) (exact.Decimal, error) {
	totals, err := totalRows.find(ctx, r, lookupKey{bucket, strconv.FormatInt(after.UnixMilli(), 10)})
	if totals == nil {
		return exact.Decimal{}, err
	}
	return combine(exact.Decimal.Sub, totals.now, totals.then)
}

func combine(operation func(x, y exact.Decimal) (exact.Decimal, error), left, right string) (exact.Decimal, error) {
	x, errX := exact.ParseDecimal(left)
	y, errY := exact.ParseDecimal(right)
	if err := errors.Join(errX, errY); err != nil {
		return exact.Decimal{}, err
	}
	return operation(x, y)
}

func (tx *Tx) charge(e event.Event, call string, charge event.Charge) error {
	agent, err := agentsOfRuns.find(tx.ctx, tx.Reader, lookupKey{e.Run})
	if agent == nil {
		return cmp.Or(err, fmt.Errorf("the run %q was %w in this store", e.Run, ErrNotFound))
	}
	bucket, err := tx.pseudonym("quota", *agent, charge.Quota, charge.Per)
	if err != nil {
		return err
	}
	total, err := tx.addToTotal(bucket, charge.Amount)
	if err != nil {
		return err
	}
	chargedCalls.set(tx, lookupKey{call}, new(int64(1)))
	return tx.execKnown("INSERT INTO charges VALUES ($1, $2, $3, $4, $5, $6)", bucket, tx.quotaTime(), e.Seq, call, charge.Amount, total)
}

// addToTotal returns a bucket's total with one more amount, for the row that the caller then adds.
func (tx *Tx) addToTotal(bucket, amount string) (string, error) {
	before, err := tx.totalOf(bucket)
	if err != nil {
		return "", err
	}
	total, err := combine(exact.Decimal.Add, before, amount)
	if err != nil {
		return "", err
	}
	tx.noteTotal(bucket, total.String())
	return total.String(), nil
}

// totalOf takes a bucket's total from any window that has been read.
func (tx *Tx) totalOf(bucket string) (string, error) {
	for key, totals := range totalRows.remembered(tx) {
		if key[0] == bucket {
			return totals.now, nil
		}
	}
	totals, err := totalRows.find(tx.ctx, tx.Reader, lookupKey{bucket, "0"})
	if err != nil {
		return "", err
	}
	return totals.now, nil
}

func (tx *Tx) noteTotal(bucket, total string) {
	for key, totals := range totalRows.remembered(tx) {
		if key[0] != bucket {
			continue
		}
		if start, _ := strconv.ParseInt(key[1], 10, 64); start < tx.now.UnixMilli() {
			totalRows.set(tx, key, &bucketTotals{total, totals.then})
		} else { // The clock has been set back, and the charge falls before the window.
			totalRows.forget(tx, key)
		}
	}
}

// refund gives back what a call took, because it is now certain that it did nothing.
// A read that was started again after a crash has an earlier charge too, which stands.
func (tx *Tx) refund(call string) error {
	if charged, err := chargedCalls.find(tx.ctx, tx.Reader, lookupKey{call}); charged == nil {
		return err
	}
	const lastStart = "(SELECT max(seq) FROM charges WHERE call_id = $1)"
	type later struct {
		bucket, total, refunded string
		at, seq                 int64
	}
	scan := func(row *sql.Rows) (l later, err error) {
		err = row.Scan(&l.bucket, &l.at, &l.seq, &l.total, &l.refunded)
		return l, err
	}
	affected, err := collect(rows(tx.ctx, tx.Reader, scan, `SELECT l.bucket, l.at_ms, l.seq, l.total, c.amount FROM charges c
		JOIN charges l ON l.bucket = c.bucket AND l.at_ms >= c.at_ms AND l.seq > c.seq WHERE c.call_id = $1 AND c.seq = `+lastStart, call))
	if err != nil {
		return err
	}
	for _, l := range affected {
		total, err := combine(exact.Decimal.Sub, l.total, l.refunded)
		if err != nil {
			return err
		}
		err = tx.exec("UPDATE charges SET total = $1 WHERE bucket = $2 AND at_ms = $3 AND seq = $4", total.String(), l.bucket, l.at, l.seq)
		if err != nil {
			return err
		}
	}
	return tx.exec("DELETE FROM charges WHERE call_id = $1 AND seq = "+lastStart, call)
}
