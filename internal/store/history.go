package store

import (
	"context"
	"database/sql"
	"iter"
	"time"
)

const historyPage = 500

// HistoryFilter narrows the history. An empty field allows any.
type HistoryFilter struct {
	// Since is included, and Until is not.
	Since, Until     time.Time
	Agent, Principal string
}

// StepEntry says where a step of a run is recorded.
type StepEntry struct {
	Seq          int64
	Conversation string
}

// Steps yields the steps that had been recorded when it began, oldest first.
// It reads by pages, so that a slow caller keeps no transaction open.
func (r Reader) Steps(ctx context.Context, filter HistoryFilter) iter.Seq2[StepEntry, error] {
	scan := func(row *sql.Rows) (e StepEntry, err error) {
		err = row.Scan(&e.Seq, &e.Conversation)
		return e, err
	}
	until := ""
	if !filter.Until.IsZero() {
		until = rowTime(filter.Until)
	}
	return func(yield func(StepEntry, error) bool) {
		last, err := r.LastSeq(ctx)
		if err != nil {
			yield(StepEntry{}, err)
			return
		}
		for after := int64(-1); ; {
			page, err := collect(rows(ctx, r, scan, `SELECT seq, conversation FROM events e
				WHERE seq > $1 AND seq <= $2 AND type = 'replied' AND ts >= $3 AND ($4 = '' OR ts < $4)
				AND EXISTS (SELECT 1 FROM runs r WHERE r.id = e.run AND $5 IN ('', r.agent) AND $6 IN ('', r.principal))
				ORDER BY seq LIMIT $7`, after, last, rowTime(filter.Since), until, filter.Agent, filter.Principal, historyPage))
			if err != nil {
				yield(StepEntry{}, err)
				return
			}
			for _, entry := range page {
				if !yield(entry, nil) {
					return
				}
				after = entry.Seq
			}
			if len(page) < historyPage {
				return
			}
		}
	}
}

// rowTime writes the earliest time of a row that is not before t. Such times sort as text.
func rowTime(t time.Time) string {
	const layout = "2006-01-02T15:04:05.000Z"
	if t = t.UTC().Add(time.Millisecond - 1); t.Year() > 9999 {
		return "9999-12-31T23:59:59.999Z"
	}
	return t.Format(layout)
}
