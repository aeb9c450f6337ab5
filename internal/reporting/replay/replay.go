// Package replay derives recorded decisions again, under their own policy or another. It reads a ledger and nothing else.
package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/tool"
)

// Options say what to replay under.
type Options struct {
	Builtins map[string]tool.Signature
	// Agent, if set, judges the decisions of the agent of its name, in place of their own policies.
	Agent *agent.Agent
}

// replayer is what a replay remembers of the rows so far.
type replayer struct {
	builtins map[string]tool.Signature
	// proposed is nil when decisions are judged under their own policies.
	proposed *version
	policies map[string]*recordedPolicy
	pauses   pauses
	// format is that of the latest decision. It never falls, since an earlier bridle cannot add to a later store.
	format        int
	conversations map[string]*conversationState
	// ends are the last rows of the conversations that are not over yet, in order.
	ends   []int64
	report Report
}

// Run verifies a ledger, and then replays it. A ledger that does not verify gives a *ledger.Broken.
func Run(ctx context.Context, source ledger.Source, options Options) (Report, error) {
	ends, err := lastRows(ctx, source)
	if err != nil {
		return Report{}, err
	}
	r := &replayer{builtins: options.Builtins, policies: map[string]*recordedPolicy{}, pauses: pauses{}, conversations: map[string]*conversationState{},
		ends: ends, report: Report{Changed: []Entry{}, Unknown: []Entry{}}}
	if options.Agent != nil {
		r.proposed = newVersion(options.Agent)
	}
	verified, err := walk(ctx, source, r.take)
	if err != nil {
		return Report{}, err
	}
	for _, t := range r.conversations { // none, unless rows belie their runs
		r.finish(t)
	}
	for _, entries := range [][]Entry{r.report.Changed, r.report.Unknown} {
		slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	}
	r.report.Erased = verified.Erased
	return r.report, nil
}

func (r *replayer) take(entry ledger.Entry) error {
	e, err := event.Decode(entry)
	if err != nil {
		return err
	}
	switch body := e.Body.(type) {
	case *event.Policy:
		r.policies[body.Digest] = &recordedPolicy{Policy: body}
		return nil
	case *event.Paused:
		r.pauses.apply(body)
		return nil
	}
	if e.Conversation == "" && e.Run == "" {
		return nil
	}
	t := r.conversations[e.Conversation]
	if t == nil {
		t = newConversationState(e.Conversation)
		r.conversations[e.Conversation] = t
	}
	if decided, ok := e.Body.(*event.Decided); ok && (r.proposed == nil || r.proposed.Name == t.Agent) {
		if call := t.Call(decided.Call); call != nil { // Otherwise apply refuses the event.
			r.report.Decisions++
			r.judge(t, recordedDecision{call: call, recorded: decided, seq: e.Seq})
			r.format = max(r.format, decided.State.Format)
		}
	}
	if err := t.apply(e); err != nil {
		return fmt.Errorf("row %d is signed, but does not follow from the rows of its conversation, so it cannot be replayed", e.Seq)
	}
	if finished, ok := e.Body.(*event.Finished); ok && finished.Preview != nil {
		r.judgePreview(t, t.Call(finished.Call), finished.Preview, e.Seq)
	}
	if r.proposed != nil {
		r.followTaint(t, e)
	}
	if len(r.ends) > 0 && r.ends[0] == e.Seq {
		r.ends = r.ends[1:]
		r.finish(t)
	}
	return nil
}

// judge derives a decision under its own policy, which also shows what it read, and then under the proposed one.
func (r *replayer) judge(t *conversationState, c recordedDecision) {
	var err error
	if c.policy, err = r.policies[c.recorded.Policy].restore(r.builtins); err != nil {
		t.findings = append(t.findings, finding{recordedDecision: c, missing: []string{err.Error()}})
		return
	}
	var differs []string
	if !c.isPreview { // Its state is that of the call's own decision, but for the stop and the score.
		differs = r.checkState(t, c)
	}
	derived := c.derive()
	if r.proposed != nil {
		r.suppose(t, c, len(differs)+len(inEffect(c.recorded.Ruling, derived)) == 0)
	} else if differs = append(differs, inAnything(c.recorded.Ruling, derived)...); len(differs) > 0 {
		t.findings = append(t.findings, finding{recordedDecision: c, after: derived, differs: differs})
	}
}

// judgePreview judges what a preview said, unless the proposed policy has no such preview.
func (r *replayer) judgePreview(t *conversationState, call *fold.Call, preview *event.Preview, seq int64) {
	if r.proposed != nil {
		is := r.proposed.Tool(call.Tool)
		if r.proposed.Name != t.Agent || is == nil || is.Preview == nil || is.Preview.Name != preview.Tool {
			return
		}
	}
	recorded := &event.Decided{Call: call.ID, Tool: preview.Tool, Policy: call.Decision.Policy, Now: call.Decision.Now, State: preview.State, Ruling: preview.Ruling}
	r.judge(t, recordedDecision{call: call, recorded: recorded, seq: seq, isPreview: true})
}
