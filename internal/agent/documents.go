package agent

import (
	"os"
	"slices"
	"strconv"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/tool"
)

// Documents is the `documents` section.
type Documents struct {
	tool.Search
	// Path is the absolute path of the folder.
	Path string
	// Embeddings is nil for a search by words alone. Its settings still hold their references.
	Embeddings *model.Config
	Place      string
}

func (l *loader) readDocuments(n *yamlfile.Node) {
	if n == nil {
		return
	}
	d := &Documents{Place: n.Place()}
	if l.agent.Documents = d; n.Kind != exact.Object {
		n.Failf("documents needs a path; write it like `documents: {path: docs}`")
		return
	}
	n.Allow("path", "top_k", "threshold", "embeddings")
	if path := n.Require("path", "docs"); path != nil {
		d.Path = l.path(path)
		if info, err := os.Stat(d.Path); l.dir != "" && !secret.HasReference(path.Text()) && (err != nil || !info.IsDir()) {
			path.Failf("%s is not a folder; put the documents in one, and name it relative to the agent file", d.Path)
		}
	}
	if d.TopK = n.Get("top_k").Int(1, 5); d.TopK > tool.MaxPassages {
		n.Get("top_k").Failf("top_k is too high; give at most %d", tool.MaxPassages)
	}
	if threshold := n.Get("threshold"); threshold != nil {
		var err error
		if d.Threshold, err = strconv.ParseFloat(threshold.Decimal().String(), 64); err != nil || d.Threshold < 0 || d.Threshold > 1 {
			threshold.Failf("a threshold is a score, from 0 to 1; choose one with `bridle search`, or leave it out")
		}
	}
	if e := n.Get("embeddings").Allow("name", "base_url", "api_key", "headers", "timeout"); e != nil {
		l.refuseTemplates(e)
		d.Embeddings = &model.Config{
			Name:    l.setting(e.Require("name", "text-embedding-3-small")),
			BaseURL: l.setting(e.Require("base_url", "https://api.openai.com/v1")),
			APIKey:  l.setting(e.Get("api_key")),
			Headers: l.settings(e.Get("headers")),
			Timeout: readDuration(e.Get("timeout"), 0),
		}
	}
}

// Searcher returns a tool by which the model searches the documents, or nil.
func (a *Agent) Searcher() *Tool {
	for _, t := range a.Offered() {
		if t.Builtin == tool.AnswerFromDocuments {
			return t
		}
	}
	return nil
}

// OnlyAnswers reports whether the agent has documents, and no way to act.
func (a *Agent) OnlyAnswers() bool {
	return a.Documents != nil && !slices.ContainsFunc(a.Tools, func(t *Tool) bool { return t.Tier == Write })
}
