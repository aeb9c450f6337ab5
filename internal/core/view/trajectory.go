package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// Trajectory is a run with each of its steps.
type Trajectory struct {
	Run
	Trajectory []Step `json:"trajectory"`
	// Evidence sums up, in sentences, what the run's receipts show.
	Evidence []string `json:"evidence"`
}

// Step is one reply of the model. Its calls are those of the run that have its number.
type Step struct {
	Number  int      `json:"step"`
	Waits   []string `json:"waits,omitempty"`
	Thought string   `json:"thought,omitempty"`
	Text    string   `json:"text,omitempty"`
	Raw     string   `json:"raw,omitempty"`
	Problem string   `json:"problem,omitempty"`
	// Model is set where a fallback replied.
	Model string `json:"model,omitempty"`
}

// CallsOf returns the calls that a step proposed.
func (t Trajectory) CallsOf(step Step) []Call {
	return slices.DeleteFunc(slices.Clone(t.Calls), func(c Call) bool { return c.Step != step.Number })
}

// Trajectory reports a run step by step.
func (m Mask) Trajectory(run *fold.Run, now time.Time) Trajectory {
	t := Trajectory{Run: m.Run(run, now), Trajectory: []Step{}, Evidence: evidence(run)}
	t.Answer = m.Text(t.Answer) // A question is whole only for the user who must answer it.
	for _, step := range run.Steps {
		reply := step.Reply
		t.Trajectory = append(t.Trajectory, Step{step.Number, waits(step.Waits), m.Text(reply.Thought), m.Text(reply.Text), m.Text(reply.Raw),
			m.Text(reply.Problem), reply.Model})
	}
	if len(run.Waits) > 0 { // for a reply that never came
		t.Trajectory = append(t.Trajectory, Step{Number: len(run.Steps) + 1, Waits: waits(run.Waits)})
	}
	return t
}

func waits(events []*event.Waited) []string {
	var texts []string
	for _, waited := range events {
		texts = append(texts, OfWait(waited))
	}
	return texts
}

// OfWait says why the model is asked again, and when.
func OfWait(waited *event.Waited) string {
	if waited.Milliseconds == 0 {
		return waited.Cause
	}
	return fmt.Sprintf("%s; trying again in %s", waited.Cause, time.Duration(waited.Milliseconds)*time.Millisecond)
}

func evidence(run *fold.Run) []string {
	var statuses, policies []string
	counts := map[string]int{}
	for _, call := range run.Calls {
		status := string(call.Shared().Status)
		if counts[status]++; counts[status] == 1 {
			statuses = append(statuses, status)
		}
		if d := call.Decision; d != nil && !slices.Contains(policies, d.Policy) {
			policies = append(policies, d.Policy)
		}
	}
	lines := []string{"No call was proposed."}
	for i, status := range statuses {
		statuses[i] = fmt.Sprintf("%d %s", counts[status], status)
		lines[0] = "Calls: " + strings.Join(statuses[:i+1], ", ") + "."
	}
	if principal := run.Conversation.Principal; principal.ID != "" && !principal.Verified {
		lines = append(lines, "Nobody vouched for the principal: it is a claim, and not a login.")
	}
	if len(policies) > 0 {
		lines = append(lines, "Decided under the policy with digest "+strings.Join(policies, ", then ")+".")
	}
	if step := run.LastStep(); step != nil && step.Reply.Tainted {
		lines = append(lines, "The model had read text that an outsider may have written.")
	}
	for _, call := range run.Calls {
		if finish := call.Shared().Finish; finish != nil && finish.ReportedBy != "" {
			lines = append(lines, "The caller, "+finish.ReportedBy+", ran "+call.Tool+" and reported the result. bridle did not see it run.")
		}
	}
	for _, flag := range run.Stop.Flags {
		lines = append(lines, "The audit withheld the model's answer: "+flag.Kind+" ("+flag.Tool+").")
	}
	if !IsScripted(run.Model) && !run.Direct {
		lines = append(lines, Spent(run.Usage))
	}
	return append(lines, fmt.Sprintf("The conversation's %d ledger rows match their hashes. To check the whole chain and its signature, "+
		"run: bridle ledger verify", run.Conversation.Events))
}

// Spent says what the model's replies came to.
func Spent(usage event.Usage) string {
	text := fmt.Sprintf("Tokens: %d in, %d out", usage.InputTokens, usage.OutputTokens)
	if usage.Estimated {
		text += " (estimated)"
	}
	if !usage.Cost.IsZero() {
		text += ", costing " + usage.Cost.Text
	}
	return text + "."
}
