package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// Each charge is stored with the running total of its bucket, so the use within any window is one subtraction.
// Its time is by the quota clock, by which no charge is later than the next.

// QuotaUsed adds up what calls that started after a time, and did not plainly fail, have taken of a quota.
func (r Reader) QuotaUsed(ctx context.Context, agent, quota, per string, after time.Time) (exact.Decimal, error) {
	bucket, err := r.pseudonym("quota", agent, quota, per)
	if err != nil {
		return exact.Decimal{}, err
	}
	return r.chargedSince(ctx, bucket, after)
}

func (r Reader) chargedSince(ctx context.Context, bucket string, after time.Time) (exact.Decimal, error) {
	const totalAt = "coalesce((SELECT total FROM charges WHERE bucket = $1"
	const latest = " ORDER BY at_ms DESC, seq DESC LIMIT 1), '0')"
	var now, then string
	_, err := r.one(ctx, "SELECT "+totalAt+latest+", "+totalAt+" AND at_ms <= $2 + (SELECT quota_offset_ms FROM instance)"+latest, []any{bucket, after.UnixMilli()}, &now, &then)
	if err != nil {
		return exact.Decimal{}, err
	}
	return combine(exact.Decimal.Sub, now, then)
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
	run, err := tx.FindRun(tx.ctx, e.Run)
	if err != nil {
		return err
	}
	bucket, err := tx.pseudonym("quota", run.Agent, charge.Quota, charge.Per)
	if err != nil {
		return err
	}
	total, err := tx.totalAfter(bucket, charge.Amount)
	if err != nil {
		return err
	}
	return tx.exec("INSERT INTO charges VALUES ($1, $2, $3, $4, $5, $6)", bucket, tx.quotaTime(), e.Seq, call, charge.Amount, total.String())
}

// totalAfter is a bucket's running total with one more amount.
func (tx *Tx) totalAfter(bucket, amount string) (exact.Decimal, error) {
	before := "0"
	_, err := tx.one(tx.ctx, "SELECT total FROM charges WHERE bucket = $1 ORDER BY at_ms DESC, seq DESC LIMIT 1", []any{bucket}, &before)
	if err != nil {
		return exact.Decimal{}, err
	}
	return combine(exact.Decimal.Add, before, amount)
}

// refund gives back what a call took, because it is now certain that it did nothing.
// A read that was started again after a crash has an earlier charge too, which stands.
func (tx *Tx) refund(call string) error {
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
