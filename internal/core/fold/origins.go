package fold

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// seen says where each argument had appeared by the time that the model proposed it.
func (c *Call) seen() map[string][]string {
	var seen map[string][]string
	proposed := c.Proposed()
	for _, arg := range c.Current().Fields {
		origins := c.sharedOrigins(arg.Value.Leaves())
		if !arg.Value.Equal(proposed.Get(arg.Name)) {
			origins = append(origins, agent.FromReviewer)
		}
		if len(origins) == 0 {
			continue
		}
		if seen == nil {
			seen = map[string][]string{}
		}
		seen[arg.Name] = origins
	}
	return seen
}

// sharedOrigins returns the origins that all of the values have.
func (c *Call) sharedOrigins(leaves []exact.Value) []string {
	if len(leaves) == 0 {
		return nil
	}
	shared := c.originsOf(leaves[0])
	for _, leaf := range leaves[1:] {
		if len(shared) == 0 {
			break
		}
		origins := c.originsOf(leaf)
		shared = slices.DeleteFunc(shared, func(origin string) bool { return !slices.Contains(origins, origin) })
	}
	return shared
}

func (c *Call) originsOf(leaf exact.Value) []string {
	var origins []string
	if c.isTyped(leaf) {
		origins = append(origins, agent.FromUser)
	}
	isTrusted, firstUse, wanted := false, -1, seek(leaf)
	for _, earlier := range c.Run.Conversation.Executed[:c.Step.executedBefore] {
		if earlier.Finish == nil || !earlier.resultSieve.mayHold(wanted) {
			continue
		}
		if firstUse < 0 {
			firstUse = c.Run.Conversation.firstProposalOf(leaf)
		}
		if firstUse < earlier.Step.proposedThrough { // The result may only echo what the model made up.
			continue
		}
		origin := agent.FromTool + earlier.Tool
		isNew, mayBeTrusted := !slices.Contains(origins, origin), !isTrusted && earlier.Finish.Trusted
		if (!isNew && !mayBeTrusted) || !Holds(earlier.Finish.Result, leaf) {
			continue
		}
		if isNew {
			origins = append(origins, origin)
		}
		isTrusted = isTrusted || isTrustedValue(earlier.Finish, leaf)
	}
	if isTrusted {
		return append(origins, agent.FromTrusted)
	}
	return origins
}

// WasGiven reports whether the user had typed a text, or a trusted field had held it, by the run's last step.
func (r *Run) WasGiven(text string) bool {
	origins := (&Call{Run: r, Step: cmp.Or(r.LastStep(), &Step{})}).originsOf(exact.NewString(text))
	return slices.Contains(origins, agent.FromUser) || slices.Contains(origins, agent.FromTrusted)
}

// minEchoLength is the shortest text that counts as proposed even where it stood inside a longer word.
const minEchoLength = 6

// firstProposalOf is the place of the first call into which the model put a value, in any case, or one past the last.
func (c *Conversation) firstProposalOf(leaf exact.Value) int {
	lowered := leaf
	lowered.Text = strings.ToLower(leaf.Text)
	wanted, asText := seek(lowered), seek(exact.NewString(lowered.Text))
	for i, call := range c.proposals {
		if !call.proposalSieve.mayHold(wanted) && !call.proposalSieve.mayHold(asText) {
			continue
		}
		proposed := call.Proposed().MapText(strings.ToLower)
		if Holds(proposed, lowered) || slices.Contains(proposed.Keys(), lowered.Text) {
			return i
		}
		if leaf.Kind == exact.String && len(leaf.Text) >= minEchoLength && strings.Contains(proposed.String(), lowered.Text) {
			return i
		}
	}
	return len(c.proposals)
}

// lowerTexts is all in which firstProposalOf looks.
func lowerTexts(arguments string) exact.Value {
	proposed := parseProposal(arguments).MapText(strings.ToLower)
	return exact.NewArray(proposed, exact.NewStrings(proposed.Keys()), exact.NewString(proposed.String()))
}

func isTrustedValue(finished *event.Finished, leaf exact.Value) bool {
	if !finished.Trusted {
		return false
	}
	trusted, _ := finished.Result.Split(finished.Untrusted)
	return slices.ContainsFunc(trusted.Leaves(), func(value exact.Value) bool {
		return value.Text == leaf.Text || (value.Kind == exact.Number && standsIn(leaf, value.Text))
	})
}

// Holds reports whether a string or a number stands whole in any text of v.
func Holds(v, leaf exact.Value) bool {
	if v.Kind == exact.String || v.Kind == exact.Number {
		return standsIn(leaf, v.Text)
	}
	return slices.ContainsFunc(v.Items, func(item exact.Value) bool { return Holds(item, leaf) }) ||
		slices.ContainsFunc(v.Fields, func(field exact.Field) bool { return Holds(field.Value, leaf) })
}

// isTyped reports whether the user had typed a string or a number by the call's turn.
func (c *Call) isTyped(leaf exact.Value) bool {
	wanted := seek(leaf)
	return slices.ContainsFunc(c.Run.Conversation.Runs[:c.Run.Turn], func(r *Run) bool {
		return r.Message != "" && r.messageSieve.mayHold(wanted) && standsIn(leaf, r.Message)
	})
}

// WasTyped reports whether the call has arguments, and the user typed every one, in some letter case.
func (c *Call) WasTyped() bool {
	leaves := c.Current().Leaves()
	for _, leaf := range leaves {
		leaf.Text = strings.ToLower(strings.TrimSpace(leaf.Text))
		if !slices.ContainsFunc(c.Run.Conversation.Runs[:c.Run.Turn], func(r *Run) bool { return standsIn(leaf, strings.ToLower(r.Message)) }) {
			return false
		}
	}
	return len(leaves) > 0
}

// ToolsProposed yields each tool that the conversation has a call of.
func (c *Conversation) ToolsProposed() iter.Seq[string] { return maps.Keys(c.callsByTool) }

// HasEarlier reports whether a call of the tool passes a test, among those of other steps, whose results the model may have seen.
func (c *Call) HasEarlier(tool string, passes func(*Call) bool) bool {
	return slices.ContainsFunc(c.Run.Conversation.callsByTool[tool], func(other *Call) bool { return other.Step != c.Step && passes(other) })
}
