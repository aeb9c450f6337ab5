package tool

import (
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
)

const (
	// Margin is how far to read past a limit. Text is redacted before it is cut, since half a secret would not
	// be recognised afterwards.
	Margin = 8 << 10

	// writeAnswerBytes is how much of a write's answer is searched for a complaint, though less is kept.
	writeAnswerBytes = 8 << 20

	excerptRunes = 400
)

var address = pattern.New(`[A-Za-z][A-Za-z0-9+]*://[^\s"'<>]+`)

// ReadLimit is how many bytes of a call's output to read.
func ReadLimit(call Call) int {
	if call.Write {
		return max(call.MaxBytes+Margin, writeAnswerBytes)
	}
	return call.MaxBytes + Margin
}

// WithComplaint judges a result by all the text that it was made from.
func WithComplaint(call Call, result Result, text string) Result {
	answer := result.Value
	if result.Cut {
		answer = exact.NewString(text)
	}
	result.Complaint = Complaint(call, answer)
	return result
}

// Output is the result for what a program or service wrote: JSON if it is that, null if it is blank, or else text.
func Output(text string, maxBytes int, env *secret.Env) Result {
	if len(text) > maxBytes {
		return Beginning(text, maxBytes, env)
	}
	if strings.TrimSpace(text) == "" {
		return Result{Value: exact.NullValue()}
	}
	if value, err := exact.Parse(text); err == nil {
		return Result{Value: value}
	}
	return Result{Value: exact.NewString(text)}
}

// Beginning is the result for output that is not whole. It stays text: the beginning of 1250 is not a fact.
func Beginning(text string, maxBytes int, env *secret.Env) Result {
	text = env.RedactCredentials(text)
	return Result{Value: exact.NewString(strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")), Cut: true}
}

// Excerpt is one short line, to end an error with, from up to Margin bytes of a complaint. It begins with ": ",
// or is empty.
func Excerpt(text string, env *secret.Env) string {
	isWhole := len(text) < Margin
	text = address().ReplaceAllString(env.Redact(text), "[address]")
	line := []rune(strings.Join(strings.Fields(text), " "))
	switch {
	case len(line) == 0:
		return ""
	case len(line) <= excerptRunes:
		return ": " + string(line)
	case isWhole:
		// A stack trace gives the cause at one end or the other.
		return ": " + string(line[:excerptRunes/2]) + " … " + string(line[len(line)-excerptRunes/2:])
	}
	return ": " + string(line[:excerptRunes]) + " …"
}
