package mcptool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

// An AnswerObserver is given a tool's answer in MCP's own form, with secrets redacted.
type AnswerObserver func(spec *tool.MCP, answer exact.Value)

type observerKey struct{}

// WithAnswerObserver returns a context whose calls give their answers to observe, unless they are too large.
func WithAnswerObserver(ctx context.Context, observe AnswerObserver) context.Context {
	return context.WithValue(ctx, observerKey{}, observe)
}

func (s *Server) result(ctx context.Context, spec *tool.MCP, call tool.Call, raw string) (tool.Result, error) {
	answer, err := exact.Parse(raw)
	switch kind, failed := answer.Get("resultType"), answer.Get("isError"); {
	case err != nil:
		return tool.Result{}, fmt.Errorf("the server %s gave an answer that cannot be used%s", s.name, tool.Excerpt(err.Error(), s.env))
	case isGiven(kind) && kind.Text != "complete":
		return tool.Result{}, fmt.Errorf("the server %s wants more input or time to finish, which bridle does not give", s.name)
	case (answer.Get("content").Kind != exact.Array && !isGiven(answer.Get("structuredContent")) && !failed.IsTrue()) ||
		(isGiven(failed) && failed.Kind != exact.Bool):
		return tool.Result{}, fmt.Errorf("the server %s gave an answer that is not a tool's result", s.name)
	}
	// A structured result usually comes twice over, once as escaped text.
	if observe, _ := ctx.Value(observerKey{}).(AnswerObserver); observe != nil && len(raw) <= 3*call.MaxBytes {
		observe(spec, s.redact(answer))
	}
	text, isAllText := textOf(answer)
	structured := answer.Get("structuredContent")
	if answer.Get("isError").IsTrue() {
		return tool.Result{}, errorResult(spec, call, text, structured)
	}
	var result tool.Result
	switch {
	case !isAllText:
		result.Value = exact.NewObject().With("content", answer.Get("content"))
		if isGiven(structured) {
			result.Value = result.Value.With("structuredContent", structured)
		}
		result.Value = withoutBinary(result.Value)
	case isGiven(structured):
		result.Value = structured
	default:
		result = tool.Output(text, call.MaxBytes, s.env)
	}
	// An SDK may wrap what the tool returned in a field of the structured content, and give it bare as text.
	result.Complaint = cmp.Or(tool.Complaint(call, structured), tool.Complaint(call, exact.NewString(text)))
	return result, nil
}

func isGiven(v exact.Value) bool { return !v.IsZero() && v.Kind != exact.Null }

func textOf(answer exact.Value) (text string, isAll bool) {
	var texts []string
	for _, block := range answer.Get("content").Items {
		if block.Get("type").Text == "text" {
			texts = append(texts, block.Get("text").Text)
		}
	}
	return strings.Join(texts, "\n"), len(texts) == len(answer.Get("content").Items)
}

// errorResult does not take an error for proof that a write did nothing: the official SDKs give one for any crash.
func errorResult(spec *tool.MCP, call tool.Call, text string, structured exact.Value) error {
	if text == "" && isGiven(structured) {
		text = structured.Plain()
	}
	err := errors.New(cmp.Or(text, "the tool failed, and did not say why"))
	if spec.NotFound != "" && strings.Contains(text, spec.NotFound) {
		return tool.NotFound(err)
	}
	if call.Write && !isDeclaredHarmless(spec, text) {
		return tool.Reported(err)
	}
	return tool.Harmless(err)
}

// redact treats an error result as any other error is treated.
func (s *Server) redact(answer exact.Value) exact.Value {
	if answer.Get("isError").IsTrue() {
		return secret.RedactValue(answer, s.env.Redact)
	}
	return secret.RedactValue(answer, s.env.RedactCredentials)
}
