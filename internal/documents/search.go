package documents

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
)

const (
	// candidates is how many passages each way of searching puts forward to be scored.
	candidates         = 100
	maxQueryBytes      = 4000
	maxUnreadableNames = 10
	// meaningShare is the weight of the embeddings in a score.
	meaningShare = 0.3
)

// Query is a search.
type Query struct {
	Text string
	TopK int
	// Threshold is the least score to keep.
	Threshold float64
}

// Hit is a passage that was found.
type Hit struct {
	DocumentID string `json:"document_id"`
	Section    string `json:"section"`
	// Score is from 0 to 1, and does not depend on what else was found.
	Score float64 `json:"score"`
	Text  string  `json:"text"`
	// SHA256 is that of the file, as it was when it was indexed.
	SHA256 string `json:"sha256"`

	byWords float64
}

// Totals count what the index holds. Skipped are the files that could not be read.
type Totals struct{ Documents, Skipped, Passages int }

// Found is the outcome of a search.
type Found struct {
	// Hits are best first.
	Hits []Hit
	// BelowThreshold is how many of the best TopK the threshold removed, and Best is the highest score before it did.
	BelowThreshold int
	Best           float64
	Totals
	// Unreadable names the first few of the files that were skipped.
	Unreadable []string
}

// Search finds the passages that best fit a query.
func (x *Index) Search(ctx context.Context, query Query) (Found, error) {
	text := strings.TrimSpace(strings.ToValidUTF8(query.Text[:min(len(query.Text), maxQueryBytes)], ""))
	var meaning vector
	if x.Embedder != nil && text != "" {
		embedded, err := x.Embedder.Embed(ctx, []string{text})
		if err != nil {
			return Found{}, err
		}
		meaning = unit(embedded[0])
	}
	found := Found{Hits: []Hit{}}
	err := x.read(ctx, func(tx *sql.Tx) error {
		var length int
		err := tx.QueryRowContext(ctx, "SELECT documents, skipped, passages, terms FROM totals").
			Scan(&found.Documents, &found.Skipped, &found.Passages, &length)
		if name := ""; err == nil && found.Skipped > 0 {
			err = each(ctx, tx, "SELECT name FROM documents INDEXED BY documents_skipped WHERE problem != '' ORDER BY name LIMIT ?", []any{maxUnreadableNames},
				[]any{&name}, func() { found.Unreadable = append(found.Unreadable, name) })
		}
		if err != nil || found.Passages == 0 {
			return err
		}
		words, err := newWordQuery(ctx, tx, text, found.Passages, length)
		if err != nil {
			return err
		}
		hits, err := x.rank(ctx, tx, words, meaning)
		for _, hit := range hits[:min(len(hits), query.TopK)] {
			found.Best = max(found.Best, hit.Score)
			if hit.Score >= query.Threshold {
				found.Hits = append(found.Hits, hit)
			} else {
				found.BelowThreshold++
			}
		}
		return err
	})
	return found, x.explain(err)
}

// rank gathers candidates cheaply, by the rarest terms and by meaning, and scores each of them in full.
// It looks further only if the common terms alone could make a better hit.
func (x *Index) rank(ctx context.Context, tx *sql.Tx, words *wordQuery, meaning vector) ([]Hit, error) {
	rare, common, commonScore := words.splitByRarity()
	ids, err := best(ctx, tx, strings.Join(rare, " OR "))
	if err != nil {
		return nil, err
	}
	fewWords := len(ids) < candidates
	if meaning != nil {
		near, err := x.nearest(ctx, tx, meaning)
		if err != nil {
			return nil, err
		}
		ids = append(ids, near...)
	}
	hits, err := scored(ctx, tx, ids, words, meaning)
	enough := !fewWords && slices.ContainsFunc(hits, func(hit Hit) bool { return hit.byWords >= commonScore })
	if err != nil || len(common) == 0 || enough {
		return hits, err
	}
	more, err := matchCommonTerms(ctx, tx, common)
	if err != nil {
		return nil, err
	}
	return scored(ctx, tx, append(ids, more...), words, meaning)
}

// scored returns the passages that score anything, best first.
func scored(ctx context.Context, tx *sql.Tx, ids []int64, words *wordQuery, meaning vector) ([]Hit, error) {
	var hits []Hit
	var hit Hit
	var passageTerms string
	var stored []byte
	err := each(ctx, tx, `SELECT name, section, text, sha256, terms, vector
		FROM passages JOIN documents ON documents.id = document LEFT JOIN vectors ON passage = passages.id
		WHERE passages.id IN (SELECT value FROM json_each(?)) ORDER BY passages.id`, []any{string(rawjson.Encode(ids))},
		[]any{&hit.DocumentID, &hit.Section, &hit.Text, &hit.SHA256, &passageTerms, &stored}, func() {
			hit.byWords = words.score(passageTerms)
			hit.Score = hit.byWords
			if meaning != nil {
				hit.Score = (1-meaningShare)*hit.Score + meaningShare*meaning.similarity(stored)
			}
			// Rounded, so that a threshold acts on the score that people see.
			hit.Score = math.Round(hit.Score*1e4) / 1e4
			if hit.Score > 0 {
				hits = append(hits, hit)
			}
		})
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.DocumentID, b.DocumentID))
	})
	return hits, err
}
