package fold

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// seen says where each text argument had appeared by the time that the model proposed it.
func (c *Call) seen() map[string][]string {
	var seen map[string][]string
	proposed := c.Proposed()
	for _, arg := range c.Current().Fields {
		if arg.Value.Kind != exact.String {
			continue
		}
		places := c.placesOf(arg.Value.Text)
		if !arg.Value.Equal(proposed.Get(arg.Name)) {
			places = append(places, event.FromReviewer)
		}
		if len(places) > 0 && seen == nil {
			seen = map[string][]string{}
		}
		if len(places) > 0 {
			seen[arg.Name] = places
		}
	}
	return seen
}

func (c *Call) placesOf(text string) []string {
	var places []string
	if slices.ContainsFunc(c.Run.Conversation.Runs[:c.Run.Turn], func(r *Run) bool { return appears(text, r.Message) }) {
		places = append(places, event.FromUser)
	}
	for _, earlier := range c.Run.Conversation.Executed[:c.Step.executedBefore] {
		if earlier.Finish != nil && anyText(earlier.Finish.Result, func(result string) bool { return appears(text, result) }) {
			if place := event.FromTool + earlier.Tool; !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

// WasTyped reports whether the call has arguments, and the user typed every one, in some letter case.
func (c *Call) WasTyped() bool {
	typed := func(text string) bool {
		return slices.ContainsFunc(c.Run.Conversation.Runs[:c.Run.Turn], func(r *Run) bool {
			return appears(strings.ToLower(strings.TrimSpace(text)), strings.ToLower(r.Message))
		})
	}
	return anyText(c.Current(), typed) && !anyText(c.Current(), func(text string) bool { return !typed(text) })
}

// anyText tests each string and number inside v.
func anyText(v exact.Value, test func(string) bool) bool {
	if v.Kind == exact.String || v.Kind == exact.Number {
		return test(v.Text)
	}
	return slices.ContainsFunc(v.Items, func(item exact.Value) bool { return anyText(item, test) }) ||
		slices.ContainsFunc(v.Fields, func(field exact.Field) bool { return anyText(field.Value, test) })
}

// appears reports whether text stands whole in source. Whoever wrote bob@example.co.uk did not write ob@example.co.
func appears(text, source string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	for from := 0; text != ""; from++ {
		at := strings.Index(source[from:], text)
		if at < 0 {
			break
		}
		from += at
		before, size := utf8.DecodeLastRuneInString(source[:from])
		beforeThat, _ := utf8.DecodeLastRuneInString(source[:from-size])
		after, size := utf8.DecodeRuneInString(source[from+len(text):])
		afterThat, _ := utf8.DecodeRuneInString(source[from+len(text)+size:])
		if !runsOn(first, before, beforeThat) && !runsOn(last, after, afterThat) {
			return true
		}
	}
	return false
}

// runsOn reports whether the word that has this character at its edge goes on with the next two.
func runsOn(edge, next, afterNext rune) bool {
	return inWord(edge) && (inWord(next) || (strings.ContainsRune("._-@+", next) && inWord(afterNext)))
}

// inWord is false for scripts that put no spaces between words.
func inWord(r rune) bool { return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) }
