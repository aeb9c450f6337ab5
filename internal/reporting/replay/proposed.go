package replay

import (
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
)

// anyParameters is what a Go function is taken to accept when its program is not there to say.
var anyParameters = exact.MustParse(`{"type": "object", "properties": {}, "additionalProperties": true}`)

// underProposed is how a conversation would have stood under the proposed policy.
type underProposed struct {
	tainted      bool
	taintedSteps map[*fold.Step]bool
	// asked holds what the proposed policy made of each decision that opened a request.
	asked map[string]finding
}

// suppose judges a decision under the proposed policy. A sound decision is one that follows from its own.
func (r *replayer) suppose(t *conversationState, c recordedDecision, sound bool) {
	if t.supposed.asked == nil {
		t.supposed.asked = map[string]finding{}
	}
	f, moot := finding{recordedDecision: c, missing: []string{"a sound record: the decision does not follow from its own policy"}}, false
	if sound {
		f, moot = r.decide(t, c)
	}
	f.reads = nil
	if c.recorded.Opens != "" {
		t.supposed.asked[c.recorded.Opens] = f
	}
	quotes := c.recorded.Quotes
	if !moot && len(f.missing) == 0 {
		if f.differs = inEffect(c.recorded.Ruling, f.after); len(f.differs) == 0 {
			quotes = f.after.Quotes // A changed call's sequel was never recorded, so it taints as it did.
		}
	}
	t.supposed.tainted = t.supposed.tainted || quotes
	if len(f.differs)+len(f.missing) > 0 {
		t.findings = append(t.findings, f)
	}
}

// decide also reports whether the decision is moot: it follows an approval that the proposed policy would not have sought.
func (r *replayer) decide(t *conversationState, c recordedDecision) (f finding, moot bool) {
	f, in := finding{recordedDecision: c}, c.input()
	was, is := c.policy.Tool(in.Tool), r.proposed.Tool(in.Tool)
	if c.call.Request.IsApproved() && !c.isPreview {
		request := t.supposed.asked[c.call.Request.ID]
		if f.missing = request.missing; len(f.missing) > 0 || request.after.Status != event.Waiting {
			return f, len(f.missing) == 0
		}
		for _, yes := range []*policy.Approval{in.Approval, in.Confirmation} {
			if yes != nil {
				yes.Shown = request.after // The person is taken to approve what they would have been shown.
			}
		}
	}
	in.State.Tainted = t.supposed.taintedSteps[c.call.Step]
	if writes := is != nil && is.Tier == agent.Write; !writes || was == nil || was.Tier != agent.Write {
		in.State.Paused = writes && r.pauses.cover(t.Agent, is)
	}
	w := &recordedWorld{recordedDecision: c, proposed: r.proposed, served: map[*read]bool{}}
	f.after = policy.Decide(r.proposed.Agent, in, policy.World{Fetch: w.fetch, Used: w.used})
	f.missing = w.missing
	if f.after.Status == event.UnknownTool || f.after.Status == event.ForbiddenAction {
		return f, false
	}
	if c.recorded.Status == event.InvalidArguments && hasItsFunctionsParameters(was, is) && f.after.Write == c.recorded.Write &&
		!slices.Contains([]event.Status{event.Locked, event.ToolRejected}, f.after.Status) {
		f.after, f.missing = c.recorded.Ruling, nil
	}
	if lack := scorecardLack(c.policy.Scorecard, r.proposed.Scorecard); lack != "" {
		f.missing = append(f.missing, lack)
	}
	return f, false
}

// hasItsFunctionsParameters reports whether a tool's parameters come from the same Go function as they did.
func hasItsFunctionsParameters(was, is *agent.Tool) bool {
	return is.Function != "" && was.Function == is.Function && is.Parameters.Source.Equal(anyParameters)
}

func scorecardLack(was, is *agent.Scorecard) string {
	switch {
	case is == nil:
	case was == nil:
		return "the scorecard, which was not kept"
	case was.Gain != is.Gain || was.Penalty != is.Penalty || was.Start-was.LockBelow != is.Start-is.LockBelow:
		return "the scorecard, which was kept by other numbers"
	}
	return ""
}

// followTaint takes a folded event into account, trusting the tools that the proposed policy trusts.
func (r *replayer) followTaint(t *conversationState, e event.Event) {
	s := &t.supposed
	switch body := e.Body.(type) {
	case *event.Finished:
		call, taints := t.Call(body.Call), body.Taints
		if own, err := r.policies[call.Decision.Policy].restore(r.builtins); err == nil && !body.Found {
			if was, is := own.Tool(call.Tool), r.proposed.Tool(call.Tool); was != nil && is != nil && is.Preview == nil && was.Trusted != is.Trusted {
				taints = !is.Trusted
			}
		}
		s.tainted = s.tainted || taints
	case *event.Stopped:
		s.tainted = s.tainted || body.Taints
	case *event.Tainted:
		s.tainted = true
	case *event.Replied:
		if s.taintedSteps == nil {
			s.taintedSteps = map[*fold.Step]bool{}
		}
		tainted := s.tainted
		if body.Tainted != t.Tainted { // Another turn tainted the conversation while the model was replying.
			tainted = body.Tainted
		}
		s.taintedSteps[t.Run(e.Run).LastStep()] = tainted
	}
}
