package policy

import (
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
)

// maxAmountDigits keeps a quota's total within exact.MaxDigits for good, so that one odd amount cannot jam it for everybody.
const maxAmountDigits = exact.MaxDigits * 2 / 5

// Used returns how much of a quota the calls before this one have taken.
type Used func(quota *agent.Quota, per string) (exact.Decimal, error)

// finalFrame is what guards and quotas see.
func (j *judge) finalFrame() *frame {
	return &frame{scope: j.finalScope(j.ruling), args: j.ruling.Args, outsideArgs: j.outsideArgs, hiddenArgs: j.hiddenArgs,
		fieldArgs: j.ruling.Hidden, madeUp: j.madeUp, facts: j.tool.Facts}
}

// applyGuards passes over a call that can never run, since that has no final arguments.
func (j *judge) applyGuards() *refusal {
	if j.ruling.ThenDenied != nil {
		return nil
	}
	for _, guard := range j.tool.Guards {
		if guard.Shadow {
			j.tryInShadow(guard)
			continue
		}
		if refusal := j.applyGuard(guard); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (j *judge) applyGuard(guard *agent.Guard) *refusal {
	in := j.finalFrame()
	if refusal := j.fetchFacts(guard.Basis, in); refusal != nil {
		return refusal
	}
	f, err := j.consult(guard.Rule, in)
	if err != nil {
		return j.failRule(guard.Rule, err)
	}
	if f == nil {
		return nil
	}
	return j.enforce(guard.Rule, *f)
}

// enforce acts on a guard that holds, or a quota that is exceeded.
func (j *judge) enforce(rule *agent.Rule, f finding) *refusal {
	if rule.Then == agent.Deny {
		return denyByRule(rule, f)
	}
	j.ask(f)
	return nil
}

// tryInShadow notes what a guard would have done, and keeps only the facts that it fetched.
func (j *judge) tryInShadow(guard *agent.Guard) {
	trial := *j
	trial.ruling.Asks = nil
	refusal := trial.applyGuard(guard)
	j.ruling.Facts = trial.ruling.Facts

	var would event.Shadow
	switch {
	case refusal != nil && refusal.status == event.Waiting:
		would = event.Shadow{Verdict: string(agent.Ask), Citation: refusal.Citation}
	case refusal != nil:
		would = event.Shadow{Verdict: string(agent.Deny), Citation: refusal.Citation}
	case len(trial.ruling.Asks) > 0:
		would = event.Shadow{Verdict: string(agent.Ask), Citation: trial.ruling.Citation}
	default:
		return
	}
	would.Rule = guard.ID
	j.ruling.Shadows = append(j.ruling.Shadows, would)
}

func (j *judge) applyQuotas() *refusal {
	if j.ruling.ThenDenied != nil {
		return nil
	}
	for _, quota := range j.tool.Quotas {
		if refusal := j.applyQuota(quota); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (j *judge) applyQuota(quota *agent.Quota) *refusal {
	in := j.finalFrame()
	ifExceeded, err := j.consult(quota.Rule, in)
	if err != nil {
		return j.failRule(quota.Rule, err)
	}
	if ifExceeded == nil { // The call does not count.
		return nil
	}
	charge, total, err := j.measure(quota, in.scope)
	if err != nil {
		return j.failRule(quota.Rule, err)
	}
	j.ruling.Charges = append(j.ruling.Charges, charge)
	if total.Cmp(quota.Max) <= 0 {
		return nil
	}
	return j.enforce(quota.Rule, *ifExceeded)
}

// measure returns what the call would take of a quota, and the total after it.
func (j *judge) measure(quota *agent.Quota, scope *expr.Scope) (charge event.Charge, total exact.Decimal, err error) {
	charge.Quota = quota.ID
	if quota.Per != nil {
		if charge.Per, err = evalName(quota.Per, scope); err != nil {
			return charge, total, err
		}
	}
	amount, err := amountOf(quota, scope)
	if err != nil {
		return charge, total, err
	}
	var used exact.Decimal
	if j.world.Used != nil {
		if used, err = j.world.Used(quota, charge.Per); err != nil {
			return charge, total, err
		}
	}
	charge.Amount, charge.Used = amount.String(), used.String()
	total, err = used.Add(amount)
	return charge, total, err
}

func amountOf(quota *agent.Quota, scope *expr.Scope) (exact.Decimal, error) {
	if quota.Sum == nil {
		return exact.DecimalOf(1), nil
	}
	value, err := quota.Sum.Eval(scope)
	if err != nil {
		return exact.Decimal{}, err
	}
	if value.Kind != exact.Number {
		return exact.Decimal{}, fmt.Errorf("`%s` gave %s, not a number", quota.Sum.Source, value.Kind)
	}
	amount, err := exact.ParseDecimal(value.Text)
	if err != nil {
		return exact.Decimal{}, err
	}
	if amount.Cmp(exact.Decimal{}) < 0 {
		return exact.Decimal{}, fmt.Errorf("`%s` is negative, which would give the quota back", quota.Sum.Source)
	}
	if whole, fraction, _ := strings.Cut(amount.String(), "."); max(len(whole), len(fraction)) > maxAmountDigits {
		return exact.Decimal{}, fmt.Errorf("`%s` has more than %d digits on one side of its point; round it", quota.Sum.Source, maxAmountDigits)
	}
	return amount, nil
}
