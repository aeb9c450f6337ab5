package store

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
)

// Spending is counted beside the quotas, by their clock. It is not derived from the ledger, since a reply that is dropped
// has been paid for too.

// Spent adds up what an agent's model has cost an account since a time.
func (r Reader) Spent(ctx context.Context, agent, account string, after time.Time) (exact.Decimal, error) {
	bucket, err := r.pseudonym("spending", agent, account)
	if err != nil {
		return exact.Decimal{}, err
	}
	return r.chargedSince(ctx, bucket, after)
}

// Spend adds to what an agent's model has cost an account. A negative amount corrects an estimate.
func (tx *Tx) Spend(agent, account string, amount exact.Decimal) error {
	bucket, err := tx.pseudonym("spending", agent, account)
	if err != nil {
		return err
	}
	total, err := tx.addToTotal(bucket, amount.String())
	if err != nil {
		return err
	}
	return tx.execKnown("INSERT INTO charges VALUES ($1, $2, $3, '', '0', $4) ON CONFLICT (bucket, at_ms, seq) DO UPDATE SET total = excluded.total",
		bucket, tx.quotaTime(), tx.head.Size, total)
}
