// Package script is an offline stand-in for a model. It follows a file of patterns and believes whatever it reads,
// which makes it a fair test of a gate and no test of a model.
package script

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/model"
)

const lastResort = "I am a scripted stand-in for a model, and my script has no line for that."

var (
	sources = []string{"user", "seen", "last"}
	// placeholder is <name>, which stands for the text of a pattern's group of that name.
	placeholder = regexp.MustCompile(`<(\w+)(:json)?>`)
)

// Script is a list of lines. At each step it takes the first whose patterns match and whose call it has not yet made.
type Script struct {
	label string
	lines []line
}

type line struct {
	patterns []pattern
	// step is the one step of the turn at which the line can be taken, or 0 for any.
	step               int
	after              string
	thought, say, call string
	args               exact.Value
	slowly             bool
}

// pattern must match its source: the turn's message, any of its results, or its latest result.
type pattern struct {
	*regexp.Regexp
	source string
}

// Load reads a script. Its replies carry the label.
func Load(path, label string) (*Script, error) {
	root, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	s := &Script{label: label}
	for _, n := range root.Items() {
		s.lines = append(s.lines, readLine(n))
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

func readLine(n *yamlfile.Node) line {
	n.Allow("user", "seen", "last", "after", "step", "thought", "say", "call", "args", "slowly")
	l := line{step: n.Get("step").Int(1, 0), after: n.Get("after").Text(), thought: n.Get("thought").Text(),
		say: n.Get("say").Text(), call: n.Get("call").Text(), args: exact.NewObject(), slowly: n.Get("slowly").Bool()}
	if (l.say == "") == (l.call == "") {
		n.Failf("a line either says something or calls a tool; give it one of `say` and `call`")
	}
	if args := n.Get("args"); len(args.Fields()) > 0 {
		if l.args = args.Value(); l.call == "" {
			args.Failf("args belong to a call; add `call`, or remove them")
		}
	}
	var groups []string
	for _, source := range sources {
		for _, field := range n.Get(source).OneOrMore() {
			if compiled, err := regexp.Compile("(?is)" + field.Text()); field.Check(err) {
				l.patterns, groups = append(l.patterns, pattern{compiled, source}), append(groups, compiled.SubexpNames()...)
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(name string) bool { return name == "" })
	for _, match := range placeholder.FindAllStringSubmatch(l.thought+" "+l.say+" "+l.call+l.args.String(), -1) {
		if !slices.Contains(groups, match[1]) {
			n.Failf("no pattern of this line has a group (?P<%s>…); %s", match[1], texts.Remedy(match[1], groups))
		}
	}
	return l
}

// turn is what the script can see: everything since the user last spoke.
type turn struct {
	message string
	results []string
	calls   []model.Call
	// earlierCalls counts those of the whole conversation.
	earlierCalls int
}

func currentTurn(messages []model.Message) turn {
	var t turn
	for _, message := range messages {
		switch message.Role {
		case model.User:
			t = turn{message: message.Text, earlierCalls: t.earlierCalls}
		case model.Result:
			t.results, t.calls = append(t.results, message.Text), append(t.calls, *message.Call)
			t.earlierCalls++
		default:
		}
	}
	return t
}

// Reply takes one step.
func (s *Script) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	t := currentTurn(request.Messages)
	for _, l := range s.lines {
		for _, groups := range l.matches(t) {
			reply := model.Reply{Kind: model.Answer, Model: s.label, Thought: fill(l.thought, groups), Text: fill(l.say, groups)}
			if l.call == "" && l.slowly && request.OnDelta != nil {
				return reply, writeSlowly(ctx, reply.Text, request.OnDelta)
			}
			if l.call == "" {
				return reply, nil
			}
			call := model.Call{ID: fmt.Sprintf("script%03d", t.earlierCalls), Tool: fill(l.call, groups), Arguments: fillArgs(l.args, groups).String()}
			if !slices.ContainsFunc(t.calls, func(c model.Call) bool { return c.Tool == call.Tool && c.Arguments == call.Arguments }) {
				reply.Kind, reply.Calls = model.Calls, []model.Call{call}
				return reply, nil
			}
		}
	}
	return model.Reply{Kind: model.Answer, Model: s.label, Text: lastResort}, nil
}

const wordTime = 30 * time.Millisecond

// writeSlowly streams a text a word at a time, as a model would.
func writeSlowly(ctx context.Context, text string, tell func(model.Delta)) error {
	for word := range strings.SplitAfterSeq(text, " ") {
		tell(model.Delta{Text: word})
		select {
		case <-time.After(wordTime):
		case <-ctx.Done():
			tell(model.Delta{Reset: true})
			return ctx.Err()
		}
	}
	return nil
}

const mostMatches = 20

// matches returns the groups of each way in which all of the line's patterns match.
func (l line) matches(t turn) []map[string]string {
	if l.after != "" && (len(t.calls) == 0 || t.calls[len(t.calls)-1].Tool != l.after) {
		return nil
	}
	if l.step != 0 && l.step != len(t.calls)+1 {
		return nil
	}
	texts := map[string][]string{"user": {t.message}, "seen": t.results, "last": t.results[max(len(t.results)-1, 0):]}
	ways := []map[string]string{{}}
	for _, pattern := range l.patterns {
		var extended []map[string]string
		for _, text := range texts[pattern.source] {
			for _, match := range pattern.FindAllStringSubmatch(text, mostMatches) {
				for _, way := range ways {
					groups := maps.Clone(way)
					for i, name := range pattern.SubexpNames() {
						groups[name] = cmp.Or(match[i], groups[name]) // Alternatives may share a name.
					}
					extended = append(extended, groups)
				}
			}
		}
		ways = extended
	}
	return ways
}

// fill replaces <name> by a group's text, and <name:json> by the same with the escapes of a JSON string undone.
func fill(text string, groups map[string]string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		parts := placeholder.FindStringSubmatch(match)
		if value, err := exact.Parse(`"` + groups[parts[1]] + `"`); parts[2] != "" && err == nil {
			return value.Text
		}
		return groups[parts[1]]
	})
}

func fillArgs(args exact.Value, groups map[string]string) exact.Value {
	return args.MapText(func(text string) string { return fill(text, groups) })
}
