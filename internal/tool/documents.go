package tool

import (
	"context"

	"github.com/bridle/bridle/internal/base/exact"
)

// The builtins whose results are a run's sources. Each gives an object with a list of `passages`.
const (
	AnswerFromDocuments = "answer_from_documents"
	ShowLastSources     = "show_last_sources"
)

// MaxPassages bounds Search.TopK.
const MaxPassages = 50

// Search is how the documents are searched, unless a call says otherwise.
type Search struct {
	TopK      int
	Threshold float64
}

type passagesKey struct{}

// WithLastPassages lets the tools that run under a context see the last retrieval of their conversation.
func WithLastPassages(ctx context.Context, passages []exact.Value) context.Context {
	return context.WithValue(ctx, passagesKey{}, passages)
}

// LastPassages is empty outside a conversation.
func LastPassages(ctx context.Context) []exact.Value {
	passages, _ := ctx.Value(passagesKey{}).([]exact.Value)
	return passages
}
