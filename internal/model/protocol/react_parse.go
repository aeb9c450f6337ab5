package protocol

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

const fence = "```"

// Parse takes the first action or final answer, whichever comes first, and nothing after it.
func (react) Parse(text string, tools []model.Tool) model.Reply {
	reply := firstMove(closeEmphasis(modeltext.Unfence(text)), tools)
	reply.Thought = thoughtOf(text)
	return reply
}

func firstMove(text string, tools []model.Tool) model.Reply {
	all := slices.Collect(sections(text))
	for i, s := range all {
		switch s.label {
		case finalAnswer:
			return answer(text, all[i:])
		case action:
			// Small models write "Action: Final Answer: ..." for an answer.
			if found, length := marker(s.body); found == finalAnswer && !startsWithInput(all[i+1:]) {
				all[i].bodyStart += strings.Index(text[s.bodyStart:], s.body) + length
				return answer(text, all[i:])
			}
			name := actionName(s.body)
			// They also write "Action: Final Answer" above the answer's own line.
			announcesAnswer := strings.EqualFold(name, "final answer") && i+1 < len(all) && all[i+1].label == finalAnswer
			if offered(tools, name) || !noAction(name) && !announcesAnswer {
				return act(text, name, all[i+1:], tools)
			}
		default:
		}
	}
	return unparsed("Your reply held neither an action nor a final answer.")
}

func startsWithInput(rest []section) bool { return len(rest) > 0 && rest[0].label == actionInput }

func act(text, name string, following []section, tools []model.Tool) model.Reply {
	var parameters []parameter
	if i := slices.IndexFunc(tools, func(t model.Tool) bool { return t.Name == name }); i >= 0 {
		parameters = parametersOf(tools[i])
	}
	hasInput := startsWithInput(following)
	arguments := "{}"
	switch {
	case hasInput && !offered(tools, name) && strings.EqualFold(name, "final answer"):
		return answer(text, following)
	case hasInput:
		arguments = argumentsFrom(following[0].body, text[following[0].bodyStart:], parameters)
	case len(parameters) > 0 || !offered(tools, name) && strings.ContainsAny(name, " ([{"):
		return unparsed("Your action had no Action Input line, so nothing ran.")
	}
	return model.Reply{Kind: model.Calls, Calls: []model.Call{{Tool: name, Arguments: arguments}}}
}

// answer runs to the end of text, or to where the model begins another step. A line such as
// "Action: call us" can be part of an answer, and so can anything in a fence.
func answer(text string, from []section) model.Reply {
	end, inFence := len(text), false
	for i, s := range from {
		beginsAction := s.label == action && (noAction(actionName(s.body)) || startsWithInput(from[i+1:]))
		if i > 0 && !inFence && (s.label == thought || s.label == observation || s.label == finalAnswer || beginsAction) {
			end = s.start
			break
		}
		inFence = inFence != (strings.Count(s.body, fence)%2 == 1)
	}
	said := strings.TrimSpace(text[from[0].bodyStart:end])
	if inFence {
		said = strings.TrimSpace(strings.TrimSuffix(said, fence))
	}
	if said == "" {
		return unparsed("Your final answer was empty.")
	}
	return model.Reply{Kind: model.Answer, Text: said}
}

// thoughtOf returns what precedes the first action or answer, and nothing if there is neither.
func thoughtOf(text string) string {
	var thoughts []string
	for s := range sections(modeltext.Unfence(text)) {
		switch s.label {
		case unlabelled, thought:
			thoughts = append(thoughts, strings.TrimSuffix(s.body, fence))
		case action, finalAnswer:
			return modeltext.Paragraphs(thoughts...)
		default:
		}
	}
	return ""
}

// closeEmphasis unbolds lines that are bold from their marker to their end.
func closeEmphasis(text string) string {
	var plain strings.Builder
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if found, _ := marker(line); found != unlabelled && strings.HasPrefix(trimmed, "**") && strings.Index(trimmed[2:], "**") == len(trimmed)-4 {
			line = trimmed[2:len(trimmed)-2] + "\n"
		}
		plain.WriteString(line)
	}
	return plain.String()
}

func actionName(body string) string {
	line, _, _ := strings.Cut(body, "\n")
	return strings.TrimSuffix(strings.Trim(line, " \t\r*`\"'[].。"), "()")
}

// noAction also takes an explanation after the word, as in "None (I can answer directly)".
func noAction(name string) bool {
	word, _, _ := strings.Cut(strings.ToLower(name), " ")
	return meansNothing(strings.TrimRight(word, ",;:")) || word == "no" && word != strings.ToLower(name)
}

func meansNothing(text string) bool {
	switch strings.ToLower(strings.Trim(text, " ().")) {
	case "", "none", "null", "n/a", "无":
		return true
	}
	return false
}

func offered(tools []model.Tool, name string) bool {
	return slices.ContainsFunc(tools, func(t model.Tool) bool { return t.Name == name })
}
