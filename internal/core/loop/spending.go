package loop

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

// spendingLimitError keeps the model from being asked.
type spendingLimitError struct{ limit agent.Spending }

func (e spendingLimitError) Error() string { return e.limit.String() }

// replyWithinSpending asks the model, unless a spending limit has been reached. An estimate is charged in the commit that
// checks, so that runs which begin together see each other. It stands if the process dies, since the provider may still bill.
func (d *driver) replyWithinSpending(ctx context.Context, request model.Request) (model.Reply, error) {
	if len(d.Agent.Limits.Spending) == 0 {
		return d.Model.Reply(ctx, request)
	}
	estimate, now := d.estimate(request), d.journal.Store.Now()
	reads := d.spendingReads(now)
	err := d.journal.Record(store.Unsynced, func(c *journal.Change) error {
		if err := d.checkSpending(c, now); err != nil {
			return err
		}
		return d.spend(c.Tx, estimate)
	}, reads)
	if err != nil {
		return model.Reply{}, spendingError{err}
	}
	reply, failure := d.Model.Reply(ctx, request)
	if failure != nil && ctx.Err() != nil { // The provider may bill for what it had done.
		return reply, failure
	}
	correction, err := amountOf(usage(reply.Usage, d.Prices[reply.Model]).Cost).Sub(estimate)
	if err == nil { // This needs no lease: the money is spent, whoever has the run now.
		err = d.journal.Store.Update(store.Unsynced, func(tx *store.Tx) error { return d.spend(tx, correction) }, reads)
	}
	if err != nil {
		return model.Reply{}, spendingError{err}
	}
	return reply, failure
}

// spendingError is bridle's own, and no failure of the model.
type spendingError struct{ error }

// stopForSpending blocks a run that has met a limit, and returns any other cause.
func (d *driver) stopForSpending(cause spendingError) error {
	if reached, ok := errors.AsType[spendingLimitError](cause.error); ok {
		return d.stop(d.overLimit(event.ReasonCostLimit, "spending", reached.limit.String()))
	}
	return cause.error
}

// estimate is what the request's own tokens cost, or what the last step did if that is more.
func (d *driver) estimate(request model.Request) exact.Decimal {
	costs := []exact.Decimal{{}}
	for _, prices := range d.Prices {
		costs = append(costs, amountOf(usage(model.Usage{InputTokens: request.Tokens()}, prices).Cost))
	}
	if last := d.run.LastStep(); last != nil {
		costs = append(costs, amountOf(last.Reply.Usage.Cost))
	}
	return slices.MaxFunc(costs, exact.Decimal.Cmp)
}

// spendingReads is for checkSpending and spend.
func (d *driver) spendingReads(now time.Time) store.Reads {
	return func(r store.Reader) {
		for _, limit := range d.Agent.Limits.Spending {
			_, _ = r.Spent(d.caller, d.Agent.Name, d.account(false), now.Add(-limit.Window))
			_, _ = r.Spent(d.caller, d.Agent.Name, d.account(true), now.Add(-limit.Window))
		}
	}
}

func (d *driver) checkSpending(c *journal.Change, now time.Time) error {
	for _, limit := range d.Agent.Limits.Spending {
		spent, err := c.Spent(c.Context(), d.Agent.Name, d.account(limit.PerPrincipal), now.Add(-limit.Window))
		if err != nil {
			return err
		}
		if spent.Cmp(limit.Max) >= 0 {
			return spendingLimitError{limit}
		}
	}
	return nil
}

func (d *driver) spend(tx *store.Tx, amount exact.Decimal) error {
	return errors.Join(tx.Spend(d.Agent.Name, d.account(false), amount), tx.Spend(d.Agent.Name, d.account(true), amount))
}

// account names who pays. All who are not signed in share one: a name that is only claimed could be changed at will, or
// be somebody else's.
func (d *driver) account(perPrincipal bool) string {
	switch caller := d.run.Caller; {
	case !perPrincipal:
		return "agent"
	case caller.Verified:
		return "principal " + caller.ID
	}
	return "unverified"
}

// amountOf is 0 for a cost that is Absent.
func amountOf(cost exact.Value) exact.Decimal {
	amount, _ := exact.ParseDecimal(cost.Text) // Any other is a number that we wrote.
	return amount
}
