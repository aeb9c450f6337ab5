package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// A tool that the caller runs takes the same path as any other up to its receipt, which is then a permit. The call keeps
// its locks and charges with no driver, until the caller reports or the permit's time is up.

// IsCallers reports whether a tool is run by the caller. In a trial none is, since a stub takes the caller's place.
func (g *Gate) IsCallers(name string) bool {
	t := g.agent.Tool(name)
	return t != nil && t.Caller && g.tools[name] == nil
}

// Offered returns the tools that bridle's own model, or an MCP host, is told of.
func (g *Gate) Offered() []*agent.Tool {
	return slices.DeleteFunc(g.agent.Offered(), func(t *agent.Tool) bool { return g.IsCallers(t.Name) })
}

// CheckProposer refuses any name but the one that proposed a call of a caller's tool.
func CheckProposer(call *fold.Call, name string) error {
	switch call.Run.Proposer {
	case "":
		return fmt.Errorf("%s is not a call that its caller runs; %w", call.ID, ErrTooLate)
	case name:
		return nil
	}
	return fmt.Errorf("%s was proposed with a key of another name; %w", call.ID, ErrNotYours)
}

// Report is a caller's word on a call that they ran.
type Report struct {
	By     string
	Result exact.Value
	// Failure is nil if the function returned. It has the marks that a tool's own error would.
	Failure error
}

// Call gives the report as a tool's answer.
func (r Report) Call(_ context.Context, call tool.Call) (tool.Result, error) {
	return tool.Result{Value: r.Result, Complaint: tool.Complaint(call, r.Result)}, r.Failure
}

// RecordReport ends a call on its caller's word. The agent is the version that gave the permit.
func RecordReport(ctx context.Context, j *journal.Journal, call *fold.Call, report Report, a *agent.Agent, secrets *secret.Env) error {
	// The report stands in for the tool, so that it is bounded, redacted, judged and screened as any answer is.
	g := New(a, map[string]tool.Tool{call.Tool: report}, map[string]string{call.Tool: report.By}, secrets)
	permit := call.Decision
	tokens := func(ctx context.Context) (credential.Tokens, error) { return j.Store.Tokens(ctx, call.Run.ID) }
	finished := g.readReport(WithTokens(context.WithoutCancel(ctx), tokens), j, call)
	finished.ReportedBy = report.By
	return j.Record(store.Synced, func(c *journal.Change) error {
		if err := CheckTakesReport(call); err != nil {
			return err
		}
		if call.Decision != permit {
			return fmt.Errorf("%s has been decided again since that permit; %w", call.ID, ErrTooLate)
		}
		finished.Again = finished.Status == event.InDoubt && call.Finish != nil
		keepFirstIdentity(finished, j.Principal.ID != "")
		return finishUndriven(c, call, finished)
	}, resultReads(call, finished))
}

func (g *Gate) readReport(ctx context.Context, j *journal.Journal, call *fold.Call) *event.Finished {
	permit := call.Decision
	if permit.Write {
		finished, _ := g.sendOnce(ctx, g.agent.Tool(call.Tool), call, 0) // The error is in the ending.
		return finished
	}
	finished, _ := g.read(ctx, j.Store.Reader, &attempt{call: call, input: call.Input(permit.Now, permit.State), ruling: permit.Ruling})
	return finished
}

// CheckTakesReport says why a call takes no report, if it does not.
func CheckTakesReport(call *fold.Call) error {
	switch {
	case call.TakesReport():
		return nil
	case call.Resolution != nil:
		return fmt.Errorf("%s already resolved %s as %s; %w", cmp.Or(call.Resolution.By, "somebody"), call.ID, call.Status, ErrTooLate)
	case call.Finish != nil && call.Finish.ReportedBy != "":
		return fmt.Errorf("%s has already been reported, and is %s; %w", call.ID, call.Status, ErrTooLate)
	}
	return fmt.Errorf("%s is %s, and has no permit to report on; %w", call.ID, call.Status, ErrTooLate)
}

// TakeBackPermit is for a permit that was recorded and has certainly not been given out. An approval then stands.
func TakeBackPermit(j *journal.Journal, call *fold.Call) error {
	const cause = "the caller was not given the permit, so nothing ran"
	return j.Record(store.Unsynced, func(c *journal.Change) error {
		run := call.Run
		if !call.HasPermit() {
			return nil
		}
		if call.Decision.Approved == "" || run.Stop.Reason == event.ReasonCancelled || run.Stop.Reason == event.ReasonRestored {
			return finishUndriven(c, call, &event.Finished{Call: call.ID, Status: event.ToolError, Error: cause, Unreported: true})
		}
		c.Add(run.ID, &event.Deferred{Call: call.ID, Cause: cause})
		c.Add(run.ID, &event.Stopped{Reason: event.ReasonQueued}) // for a driver to leave it waiting for its caller
		return nil
	})
}

func expirePermit(j *journal.Journal, run *fold.Run) error {
	if run.Proposer == "" || !isPermitDue(run.Calls[0], j.Store.Now()) {
		return nil
	}
	return j.Record(store.Unsynced, func(c *journal.Change) error { return endPermitIfDue(c, run.Calls[0]) })
}

func isPermitDue(call *fold.Call, now time.Time) bool {
	return call.HasPermit() && !now.Before(call.Decision.ReportBy)
}

// endPermitIfDue leaves a write in doubt, which its report can still settle. A read has simply failed.
func endPermitIfDue(c *journal.Change, call *fold.Call) error {
	if !isPermitDue(call, c.Now()) {
		return nil
	}
	finished := &event.Finished{Call: call.ID, Status: event.ToolError, Found: true, Unreported: true,
		Error: "the caller did not report within the tool's timeout"}
	if call.Decision.Write {
		finished.Status = event.InDoubt
	}
	return finishUndriven(c, call, finished)
}
