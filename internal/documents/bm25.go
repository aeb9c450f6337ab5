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

// BM25's usual constants.
const (
	k1 = 1.2
	b  = 0.75
)

// occurrenceBudget bounds the work of FTS5, which ranks every passage that has any term that it is given.
const occurrenceBudget = 6000

// wordQuery is a query's terms, and how much each tells.
type wordQuery struct {
	// terms are rarest first, and place finds one among them.
	terms         []term
	place         map[string]int
	averageLength float64
}

type term struct {
	text     string
	passages int
	// share is its part of the whole query's inverse document frequency.
	share float64
}

func newWordQuery(ctx context.Context, tx *sql.Tx, text string, passages, length int) (*wordQuery, error) {
	q := &wordQuery{place: map[string]int{}, averageLength: float64(length) / float64(passages)}
	var t term
	var total float64
	err := each(ctx, tx, "SELECT value, coalesce(passages, 0) FROM json_each(?) LEFT JOIN terms ON term = value WHERE value NOT NULL",
		[]any{string(rawjson.Encode(termsOfQuery(text)))}, []any{&t.text, &t.passages}, func() {
			t.share = math.Log(1 + (float64(passages-t.passages)+0.5)/(float64(t.passages)+0.5))
			q.terms, total = append(q.terms, t), total+t.share
		})
	slices.SortStableFunc(q.terms, func(a, b term) int { return cmp.Compare(a.passages, b.passages) })
	for i, t := range q.terms {
		q.terms[i].share, q.place[t.text] = t.share/total, i
	}
	return q, err
}

// splitByRarity returns the terms that fit the budget and those that do not, quoted for FTS5, and what a passage of average
// length would score by having each of the latter once.
func (q *wordQuery) splitByRarity() (rare, common []string, commonScore float64) {
	spent := 0
	for _, t := range q.terms {
		spent += t.passages
		if t.passages > 0 && spent <= occurrenceBudget {
			rare = append(rare, `"`+t.text+`"`)
		} else if t.passages > 0 {
			common, commonScore = append(common, `"`+t.text+`"`), commonScore+t.share/(1+k1)
		}
	}
	return rare, common, commonScore
}

// matchCommonTerms finds passages that have all the terms, or failing that the rarer half of them, and so on.
// Those are few, even if each term is common.
func matchCommonTerms(ctx context.Context, tx *sql.Tx, common []string) (ids []int64, err error) {
	for ; err == nil && len(ids) < candidates && len(common) > 0; common = common[:len(common)/2] {
		var more []int64
		more, err = best(ctx, tx, strings.Join(common, " AND "))
		ids = append(ids, more...)
	}
	return ids, err
}

func best(ctx context.Context, tx *sql.Tx, match string) (ids []int64, err error) {
	if match == "" {
		return nil, nil
	}
	var id int64
	err = each(ctx, tx, "SELECT rowid FROM search WHERE search MATCH ? ORDER BY bm25(search) LIMIT ?", []any{match, candidates},
		[]any{&id}, func() { ids = append(ids, id) })
	return ids, err
}

// score is BM25 as a share of the most that the query could score. A term that no document has lowers it.
func (q *wordQuery) score(passageTerms string) float64 {
	counts, length := make([]float64, len(q.terms)), 0.0
	for text := range strings.SplitSeq(passageTerms, " ") {
		if i, asked := q.place[text]; asked {
			counts[i]++
		}
		length++
	}
	score := 0.0
	for i, count := range counts {
		if count > 0 {
			score += q.terms[i].share * count / (count + k1*(1-b+b*length/q.averageLength))
		}
	}
	return score
}
