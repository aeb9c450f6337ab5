package replay

import (
	"errors"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/tool"
)

var errNotRecorded = errors.New("it was not recorded")

// recordedDecision is a recorded decision that is about to be folded.
type recordedDecision struct {
	call     *fold.Call
	recorded *event.Decided
	seq      int64
	policy   *version
	// isPreview says that the call only asked what would be decided for recorded.Tool.
	isPreview bool
	// reads is what the decision read, by source and arguments. derive fills it in.
	reads map[string][]read
}

// read is what one run of a fact's tool gave.
type read struct {
	fact  *agent.Fact
	value exact.Value
	err   error
}

func (v *version) readKey(fact *agent.Fact, args exact.Value) string {
	return v.sources[fact.Tool.Name] + args.Canonical()
}

func (c *recordedDecision) input() policy.Input {
	state := c.recorded.State
	state.Executed = min(max(state.Executed, 0), len(c.call.Run.Conversation.Executed)) // checkState reports one that is out of range.
	state.Undone = min(max(state.Undone, 0), len(c.call.Run.Conversation.Undone))
	in := c.call.Input(c.recorded.Now, state)
	if c.isPreview {
		in.Tool, in.Arguments, in.Approval, in.Confirmation = c.recorded.Tool, c.call.Decision.Args.String(), nil, nil
	}
	return in
}

// derive decides again under the decision's own policy.
func (c *recordedDecision) derive() event.Ruling {
	in, items := c.input(), map[string]int{}
	c.reads = map[string][]read{}
	if r := c.recorded; r.Status == event.InvalidArguments && r.Reason == policy.Misfit(schema.ErrPatternTime) {
		return r.Ruling // The clock refused it, and another machine's may not.
	}
	// A recorded policy hides credentials and spells out a function's parameters, so its tools have other digests.
	// Whether the tool changed while its request waited is taken from the two receipts.
	for _, yes := range []*policy.Approval{in.Approval, in.Confirmation} {
		t := c.policy.Tool(in.Tool)
		if t == nil || yes == nil {
			continue
		}
		if yes.Shown.Definition == c.recorded.Definition {
			yes.Shown.Definition = t.Definition
		} else {
			yes.Shown.Definition = ""
		}
	}
	fetch := func(fact *agent.Fact, args exact.Value, _ *expr.Scope) (exact.Value, error) {
		value, err := recordedFact(c.recorded.Ruling, fact, items[fact.Key])
		items[fact.Key]++
		key := c.policy.readKey(fact, args)
		c.reads[key] = append(c.reads[key], read{fact, value, err})
		return value, err
	}
	ruling := policy.Decide(c.policy.Agent, in, policy.World{Fetch: fetch, Used: c.recordedUse})
	if ruling.Definition != "" && c.recorded.Definition != "" {
		ruling.Definition = c.recorded.Definition
	}
	if c.recorded.State.Format == 0 {
		return asInFormat2(ruling, c.recorded.Ruling)
	}
	return ruling
}

// recordedFact is a fact's value, or one item of it, or the failure that the ruling cites.
func recordedFact(ruling event.Ruling, fact *agent.Fact, item int) (exact.Value, error) {
	switch value := ruling.Facts.Get(fact.Key); {
	case !value.IsZero() && fact.Each == nil:
		return value, nil
	case item < len(value.Items):
		return value.Items[item], nil
	case ruling.Rule == policy.RuleFact+fact.Key:
		return exact.Value{}, failure(fact, ruling.Reason, ruling.Error)
	}
	for _, shadow := range ruling.Shadows {
		if shadow.Rule+"."+fact.Name == fact.Key && shadow.Verdict == string(agent.Deny) {
			return exact.Value{}, failure(fact, shadow.Reason, shadow.Reason)
		}
	}
	return exact.Value{}, errNotRecorded
}

func failure(fact *agent.Fact, reason, text string) error {
	if reason == policy.NotFound(fact) {
		return tool.NotFound(errors.New(text))
	}
	return errors.New(text)
}

func (c *recordedDecision) recordedUse(quota *agent.Quota, per string) (exact.Decimal, error) {
	for _, charge := range c.recorded.Charges {
		if charge.Quota == quota.ID && charge.Per == per {
			return exact.ParseDecimal(charge.Used)
		}
	}
	if c.recorded.Rule == quota.ID && c.recorded.Error != "" {
		return exact.Decimal{}, errors.New(c.recorded.Error)
	}
	return exact.Decimal{}, errNotRecorded
}
