package runtime

import (
	"cmp"
	"context"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/tool/builtin"
)

// Report ends a call on the word of the caller who ran it. Any door can take it: the report is read by the version of
// the agent file that gave the permit, which the ledger has.
func (r *Runtime) Report(ctx context.Context, j *journal.Journal, call *fold.Call, report gate.Report) error {
	if err := cmp.Or(gate.CheckProposer(call, report.By), gate.CheckTakesReport(call)); err != nil {
		return err
	}
	secrets := secret.NewEnv(nil)
	if a, err := r.AgentFor(ctx, call.Run); err == nil {
		secrets = a.connection.env
		if a.Loop.Agent.Digest == call.Decision.Policy {
			return gate.RecordReport(ctx, j, call, report, a.Loop.Agent, secrets)
		}
	}
	text, err := r.Store.PolicyText(ctx, call.Decision.Policy)
	if err != nil {
		return err
	}
	permitting, err := agent.Restore(text, builtin.Signatures())
	if err != nil {
		return err
	}
	return gate.RecordReport(ctx, j, call, report, permitting, secrets)
}
