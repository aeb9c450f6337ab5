package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
)

// maxChanges bounds the lines for the arguments, and those for the facts. The request shows both whole.
const maxChanges = 10

// changesSinceApproval says why a call that was approved asks again, and is nil for any other.
func changesSinceApproval(request *fold.Request) []string {
	earlier := request.Repeats()
	if earlier == nil {
		return nil
	}
	before, now := earlier.Decision.Ruling, request.Decision.Ruling
	if saw := earlier.Review.Saw; saw != nil && !saw.Args.IsZero() { // The approver had the call checked afresh.
		before = *saw
	}
	var changes []string
	if earlier.IsVoid() {
		changes = append(changes, "The run was moved to other backends or guards.")
	}
	if before.BeforeFacts {
		return append(changes, "The earlier answer only let the facts be looked up.")
	}
	if before.Definition != now.Definition {
		changes = append(changes, "The tool, or its api, server or database, was changed in the agent file.")
	}
	changes = slices.Concat(changes, fieldChanges("argument", before.Args, now.Args), fieldChanges("fact", before.Facts, now.Facts),
		askChanges(before.Asks, now.Asks))
	if before.Says.Text != now.Says.Text {
		changes = append(changes, fmt.Sprintf("The call read %q.", before.Says.Text))
	}
	if !event.AllMet(now.Needs, earlier.Approvers()) {
		changes = append(changes, "It needs other approvers, or more of them.")
	}
	return changes
}

func askChanges(before, now []event.Citation) []string {
	var changes []string
	for _, ask := range now {
		at := slices.IndexFunc(before, func(c event.Citation) bool { return c.Rule == ask.Rule })
		switch {
		case ask.Rule == policy.RuleStale:
		case at < 0:
			changes = append(changes, "The rule "+ask.Rule+" did not ask before.")
		case before[at] != ask:
			changes = append(changes, fmt.Sprintf("The rule %s said %q.", ask.Rule, cmp.Or(before[at].Reason, before[at].Outcome)))
		}
	}
	for _, ask := range before {
		if ask.Rule != policy.RuleStale && !slices.ContainsFunc(now, func(c event.Citation) bool { return c.Rule == ask.Rule }) {
			changes = append(changes, "The rule "+ask.Rule+" no longer asks.")
		}
	}
	return changes
}

func fieldChanges(kind string, before, now exact.Value) []string {
	changes := differences("The "+kind+" ", exact.NewObject(before.Fields...), exact.NewObject(now.Fields...))
	if len(changes) > maxChanges {
		return append(changes[:maxChanges], strconv.Itoa(len(changes)-maxChanges)+" more values changed.")
	}
	return changes
}

// differences has a sentence for each field, at any depth, in which two objects differ.
func differences(prefix string, before, now exact.Value) []string {
	var found []string
	for _, name := range slices.Concat(now.Names(), before.Without(now.Names()...).Names()) {
		switch was, is := before.Get(name), now.Get(name); {
		case was.Equal(is):
		case was.Kind == exact.Object && is.Kind == exact.Object:
			found = append(found, differences(prefix+name+".", was, is)...)
		default:
			found = append(found, prefix+name+" was "+briefly(was)+", and is now "+briefly(is)+".")
		}
	}
	return found
}

func briefly(value exact.Value) string {
	if value.IsZero() {
		return "absent"
	}
	return texts.Excerpt(value.String(), maxValueRunes)
}
