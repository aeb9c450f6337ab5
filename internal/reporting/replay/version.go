package replay

import (
	"errors"
	"fmt"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/tool"
)

// version is a policy that can decide.
type version struct {
	*agent.Agent
	// sources holds a digest of where each tool reads from. Tool.Definition will not do: it changes with a description.
	sources map[string]string
}

func newVersion(a *agent.Agent) *version {
	v := &version{a, map[string]string{}}
	file, _ := exact.Parse(a.Text) // It was written as JSON.
	for _, t := range a.Tools {
		source := file.Get("tools").Get(t.Name).Without("description", "tier", "trusted", "hidden", "idempotent", "timeout", "parameters",
			"returns", "lock", "identifies", "confirm", "succeeded", "harmless_when", "says", "hide", "untrusted", "outward", "imported",
			"bind", "facts", "let", "rules")
		if t.SQL != nil {
			source = source.With("database", file.Get("databases").Get(t.SQL.Database).Get("location"))
		}
		if t.HTTP != nil && t.HTTP.API != nil {
			source = source.With("api", file.Get("apis").Get(t.HTTP.API.Name))
		}
		if t.Builtin != "" {
			source = source.With("workspace", file.Get("workspace"))
		}
		v.sources[t.Name] = source.Digest()
	}
	return v
}

// recordedPolicy is restored when a decision first cites it.
type recordedPolicy struct {
	*event.Policy
	restored *version
	err      error
}

// restore words its error as something that is missing.
func (p *recordedPolicy) restore(builtins map[string]tool.Signature) (*version, error) {
	switch {
	case p == nil:
		return nil, errors.New("its policy, which is not in the ledger")
	case p.restored != nil || p.err != nil:
	case agent.Digest(p.Text) != p.Digest:
		p.err = errors.New("its policy, whose recorded text does not match its digest")
	default:
		if a, err := agent.Restore(p.Text, builtins); err != nil {
			p.err = fmt.Errorf("its policy, which this bridle cannot read: %w", err)
		} else {
			p.restored = newVersion(a)
		}
	}
	return p.restored, p.err
}
