package agent

import (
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
	// Time does not count waiting for a person.
	Time time.Duration
	// Approval is how long a request stays open.
	Approval time.Duration
	// LockWait is how long a write waits for another that holds its lock.
	LockWait time.Duration
	// Hold is how long the MCP gateway keeps a caller waiting for a person.
	Hold time.Duration
}

func readLimits(n *yamlfile.Node) Limits {
	n.Allow("steps", "calls_per_step", "calls", "tokens", "time", "message_chars", "result_bytes", "repeats", "repairs",
		"approval", "lock_wait", "hold")
	return Limits{
		Steps:        n.Get("steps").Int(1, 15),
		CallsPerStep: n.Get("calls_per_step").Int(1, 8),
		Calls:        n.Get("calls").Int(0, 100),
		Tokens:       n.Get("tokens").Int(1, 1_000_000),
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
