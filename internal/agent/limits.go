package agent

import (
	"cmp"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// Limits bound a run.
type Limits struct {
	Steps        int
	CallsPerStep int
	Calls        int
	Tokens       int
	MessageChars int
	ResultBytes  int
	Repeats      int
	Repairs      int
	// Cost is in the unit of the model's prices, and nil if there is no limit.
	Cost     *exact.Decimal
	Spending []Spending
	// Time does not count waiting for a person.
	Time time.Duration
	// Approval is how long a request stays open.
	Approval time.Duration
	// LockWait is how long a write waits for another that holds its lock.
	LockWait time.Duration
	// Hold is how long the MCP gateway keeps a caller waiting for a person.
	Hold time.Duration
}

// Spending bounds what the model costs over all runs of the agent, or over those of each principal.
type Spending struct {
	Max          exact.Decimal
	Window       time.Duration
	PerPrincipal bool
}

func (s Spending) String() string {
	text := s.Max.String() + " in " + expr.FormatDuration(s.Window)
	if s.PerPrincipal {
		return text + " for each principal"
	}
	return text + " for the agent"
}

// Unpriced names the first of a model and its fallbacks whose cost a limit needs and cannot know, or is "".
func (l Limits) Unpriced(m *Model) string {
	if l.Cost == nil && len(l.Spending) == 0 {
		return ""
	}
	for ; m != nil; m = m.Fallback {
		if m.Prices == nil && m.Config.Provider != Script {
			return m.Label()
		}
	}
	return ""
}

func (l *loader) checkPrices(limits *yamlfile.Node) {
	if label := l.agent.Limits.Unpriced(l.agent.Model); label != "" {
		cmp.Or(limits.Get("cost"), limits.Get("spending")).Failf(
			"a limit on cost needs the prices of %s; give that model a line like `prices: {input: 0.25, output: 2}`", label)
	}
}

func readCost(n *yamlfile.Node) *exact.Decimal {
	if n == nil {
		return nil
	}
	cost := n.Decimal()
	if n.Kind == exact.Number && cost.Cmp(exact.Decimal{}) <= 0 {
		n.Failf("cost must be more than 0; remove it for no limit")
	}
	return &cost
}

func readSpending(n *yamlfile.Node) []Spending {
	var limits []Spending
	for _, item := range n.Items() {
		item.Allow("max", "window", "per")
		limits = append(limits, Spending{Max: readAmount(item.Require("max", "50")), Window: readDuration(item.Require("window", "24h"), 0),
			PerPrincipal: item.Get("per").OneOf("agent", "principal") == "principal"})
	}
	return limits
}

func readLimits(n *yamlfile.Node) Limits {
	n.Allow("steps", "calls_per_step", "calls", "tokens", "cost", "spending", "time", "message_chars", "result_bytes", "repeats", "repairs",
		"approval", "lock_wait", "hold")
	return Limits{
		Steps:        n.Get("steps").Int(1, 15),
		CallsPerStep: n.Get("calls_per_step").Int(1, 8),
		Calls:        n.Get("calls").Int(0, 100),
		Tokens:       n.Get("tokens").Int(1, 1_000_000),
		Cost:         readCost(n.Get("cost")),
		Spending:     readSpending(n.Get("spending")),
		MessageChars: n.Get("message_chars").Int(1, 20_000),
		ResultBytes:  n.Get("result_bytes").Int(1, 262_144),
		Repeats:      n.Get("repeats").Int(2, 3),
		Repairs:      n.Get("repairs").Int(0, 2),
		Time:         readDuration(n.Get("time"), 10*time.Minute),
		Approval:     readDuration(n.Get("approval"), 72*time.Hour),
		LockWait:     readDuration(n.Get("lock_wait"), time.Minute),
		Hold:         readDuration(n.Get("hold"), 45*time.Second),
	}
}

func readAmount(n *yamlfile.Node) exact.Decimal {
	amount := n.Decimal()
	if amount.Cmp(exact.Decimal{}) < 0 {
		n.Failf("%s cannot be negative; give 0 or more", n.Name)
	}
	return amount
}

func readDuration(n *yamlfile.Node, fallback time.Duration) time.Duration {
	if n == nil {
		return fallback
	}
	d, err := expr.ParseDuration(n.Text())
	if n.Check(err) && d <= 0 {
		n.Failf("%s must be longer than nothing; write it like 45s, 10m or 72h", n.Name)
	}
	return d
}
