package builtin

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/tool"
)

// Library is an agent's documents.
type Library struct {
	*documents.Index
	tool.Search
}

var (
	searchParameters = exact.MustParse(`{"type": "object", "required": ["question"], "properties": {
		"question": {"type": "string", "minLength": 1, "description": "The whole question, with words like \"it\" replaced by what they refer to."},
		"top_k": {"type": "integer", "minimum": 1, "maximum": ` + strconv.Itoa(tool.MaxPassages) + `, "description": "The most passages to give. Best left out."},
		"threshold": {"type": "number", "minimum": 0, "maximum": 1, "description": "The least score to keep. Best left out."}}}`)
	documentParameters = object(textField("document_id", "As a search gave it."))
)

// NewOnDocuments returns a builtin whose signature needs documents.
func NewOnDocuments(name string, library Library) tool.Tool {
	onDocuments := catalogue[name].onDocuments
	return tool.Func(func(ctx context.Context, call tool.Call) (tool.Result, error) {
		value, err := onDocuments(ctx, library, call.Args)
		switch {
		case errors.Is(err, documents.ErrNoDocument):
			return tool.Result{}, tool.NotFound(err)
		case err != nil:
			return tool.Result{}, tool.Harmless(err)
		}
		return tool.Result{Value: value}, nil
	})
}

type passage struct {
	Number int `json:"n"`
	documents.Hit
}

type diagnostics struct {
	Documents      int      `json:"documents"`
	Unreadable     []string `json:"unreadable,omitempty"`
	TopK           int      `json:"top_k"`
	Threshold      float64  `json:"threshold"`
	BestScore      float64  `json:"best_score"`
	BelowThreshold int      `json:"below_threshold"`
}

func answerFromDocuments(ctx context.Context, library Library, args exact.Value) (exact.Value, error) {
	// The schema has checked these, unless the agent file replaced it or bound them. A call cannot lower the file's threshold.
	query := documents.Query{Text: args.Get("question").Text,
		TopK:      int(numberIn(args.Get("top_k"), 1, tool.MaxPassages, float64(library.TopK))),
		Threshold: numberIn(args.Get("threshold"), library.Threshold, 1, library.Threshold)}
	found, err := library.Index.Search(ctx, query)
	if err != nil {
		return exact.Value{}, err
	}
	passages := make([]passage, len(found.Hits))
	for i, hit := range found.Hits {
		passages[i] = passage{i + 1, hit}
	}
	return exact.Of(struct {
		Passages    []passage   `json:"passages"`
		Diagnostics diagnostics `json:"diagnostics"`
	}{passages, diagnostics{found.Documents, found.Unreadable, query.TopK, query.Threshold, found.Best, found.BelowThreshold}})
}

func numberIn(v exact.Value, least, most, fallback float64) float64 {
	if number, err := strconv.ParseFloat(v.Text, 64); err == nil && v.Kind == exact.Number {
		return min(max(number, least), most)
	}
	return fallback
}

func showLastSources(ctx context.Context, _ Library, _ exact.Value) (exact.Value, error) {
	return exact.NewObject().With("passages", exact.NewArray(tool.LastPassages(ctx)...)), nil
}

func describeDocument(ctx context.Context, library Library, args exact.Value) (exact.Value, error) {
	d, err := library.Describe(ctx, args.Get("document_id").Text)
	if err != nil {
		return exact.Value{}, err
	}
	return exact.Of(struct {
		ID       string    `json:"document_id"`
		Format   string    `json:"format"`
		Bytes    int64     `json:"bytes"`
		Modified time.Time `json:"modified"`
		Sections int       `json:"sections"`
		Opening  string    `json:"opening"`
		SHA256   string    `json:"sha256"`
	}{d.ID, string(d.Format), d.Bytes, d.Modified, len(d.Sections), d.Opening, d.SHA256})
}

func listDocumentSections(ctx context.Context, library Library, args exact.Value) (exact.Value, error) {
	d, err := library.Describe(ctx, args.Get("document_id").Text)
	return exact.NewObject().With("document_id", exact.NewString(d.ID)).With("sections", exact.NewStrings(d.Sections)).
		With("sha256", exact.NewString(d.SHA256)), err
}
