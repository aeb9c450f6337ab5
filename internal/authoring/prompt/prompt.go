// Package prompt turns a plain description of an agent, and its real tools and rules, into a system message.
package prompt

import (
	"context"
	_ "embed" // for the meta prompt
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/model"
)

// Meta is the default meta prompt.
//
//go:embed meta.md
var Meta string

// Brief is what a system message is made from.
type Brief struct {
	Description string
	Tools       []Tool
}

func (b Brief) message() string {
	var text strings.Builder
	fmt.Fprintf(&text, "<description>\n%s\n</description>\n\n<tools>\n", strings.TrimSpace(b.Description))
	for _, t := range b.Tools {
		fmt.Fprintf(&text, "- %s\n", t.summary())
		for _, rule := range t.Rules {
			fmt.Fprintf(&text, "  - %s\n", rule)
		}
	}
	if len(b.Tools) == 0 {
		text.WriteString("It has no tools.\n")
	}
	return text.String() + "</tools>\n\nWrite the system message, under these headings: " + headings() + "."
}

// Generator has a model write system messages.
type Generator struct {
	Model model.Model
	Meta  string
	// Repairs is how many times a reply that cannot be used is asked for again.
	Repairs int
	// OnRetry, if set, is told why the model is asked again.
	OnRetry func(model.Retry)
}

// Generate returns a system message that has every section.
func (g Generator) Generate(ctx context.Context, brief Brief) (string, error) {
	request := model.Request{System: g.Meta, Messages: []model.Message{{Role: model.User, Text: brief.message()}}, OnRetry: g.OnRetry}
	for repairs := 0; ; repairs++ {
		reply, err := g.Model.Reply(ctx, request)
		if err != nil {
			return "", fmt.Errorf("the model failed: %w", err)
		}
		if reply.Kind == model.Refused {
			return "", fmt.Errorf("the provider refused: %s", reply.Problem)
		}
		text := unfenced(reply.Text)
		problem := problemOf(reply, text)
		if problem == "" {
			return text, nil
		}
		if repairs == g.Repairs {
			return "", fmt.Errorf("the model gave no usable system message. %s Try a stronger model, and see that the meta prompt asks for %s",
				problem, headings())
		}
		request.Announce(model.Retry{Cause: problem})
		if reply.Kind == model.Answer && text != "" {
			request.Messages = append(request.Messages, model.Message{Role: model.Assistant, Reply: &reply})
		}
		request.Messages = append(request.Messages, model.Message{Role: model.Repair,
			Text: problem + " Write the whole system message again, under these headings: " + headings() + "."})
	}
}

// problemOf is a sentence on what is wrong with a reply, or "".
func problemOf(reply model.Reply, text string) string {
	switch missing := missingSections(text); {
	case reply.Kind == model.Unparsed:
		return strings.TrimRight("The reply could not be used: "+reply.Problem, ".: ") + "."
	case reply.Kind != model.Answer:
		return "The reply was a tool call, not text."
	case len(missing) > 0:
		return "The reply has nothing under " + strings.Join(missing, ", ") + "."
	}
	return ""
}
