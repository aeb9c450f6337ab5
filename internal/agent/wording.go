package agent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

func readWording(root *yamlfile.Node) sentences.Wording {
	var wording sentences.Wording
	if language := root.Get("language"); language != nil {
		wording.Language = language.OneOf(sentences.Languages...)
	}
	for _, field := range root.Get("sentences").Allow(sentences.Keys()...).Fields() {
		key := sentences.Key(field.Name)
		field.Check(sentences.CheckReplacement(key, field.Text()))
		if strings.Contains(field.Text(), "{"+sentences.Subject+"}") {
			field.Failf("a sentence is no template; write %s with single braces", sentences.Subject)
		}
		if wording.Replaced == nil {
			wording.Replaced = map[sentences.Key]string{}
		}
		wording.Replaced[key] = field.Text()
	}
	return wording
}

func readAnswers(n *yamlfile.Node) sentences.Answers {
	n.Allow("yes", "no")
	answers := sentences.Answers{No: readPhrases(n.Get("no"))}
	for _, item := range n.Get("yes").OneOrMore() {
		if isYes, isAnswer := answers.Read(item.Text()); isAnswer && !isYes {
			item.Failf("%q means no; remove it from yes", item.Text())
		}
	}
	answers.Yes = readPhrases(n.Get("yes"))
	return answers
}

func readPhrases(n *yamlfile.Node) []string {
	var phrases []string
	for _, item := range n.OneOrMore() {
		phrase := sentences.Phrase(item.Text())
		if phrase == "" {
			item.Failf("an answer needs a word in it; give one, or remove the entry")
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}

// readSays takes an env that has the final arguments and the facts.
func readSays(n *yamlfile.Node, t *Tool, env *expr.Env) {
	if n == nil {
		return
	}
	if t.Tier != Write {
		n.Failf("says describes a write; remove it from %s", t.Name)
	}
	t.Says = readTemplate(n, env)
	for _, name := range t.finalArgs.Get("properties").Names() {
		hasSingleBraces := func(part expr.Part) bool {
			return strings.Contains(part.Literal, "{"+name+"}") || strings.Contains(part.Literal, "{args."+name+"}")
		}
		if slices.ContainsFunc(t.Says, hasSingleBraces) {
			n.Failf("says would show the braces round %s, and not its value; write {{ args.%[1]s }}", name)
		}
	}
}

// maxLabelRunes keeps instructions for the model out of a line for a customer.
const maxLabelRunes = 80

// Label is a few words for a tool that has no `says`: the first sentence of its description if that is short, or "".
func (t *Tool) Label() string {
	label, _, _ := strings.Cut(strings.Join(strings.Fields(t.Description), " "), ". ")
	label, _, _ = strings.Cut(label, "。")
	if utf8.RuneCountInString(label) > maxLabelRunes {
		return ""
	}
	return strings.TrimSuffix(label, ".")
}
