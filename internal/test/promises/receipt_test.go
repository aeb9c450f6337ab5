package promises

import (
	"encoding/json"
	"strings"

	"github.com/bridle/bridle/internal/test/testkit"
)

// receipt is what the ledger's rows say of a write that is starting.
type receipt struct {
	// seq is the row of its latest attempt. The others are the latest of their kinds, or 0.
	seq, decidedAt, answeredAt, movedAt int64
	isRetry                             bool
	// heard counts the messages and proposed writes that came before its step.
	heard     int
	run, call string
	// proposal and answers index the oracle's own records. An answer other than yes is -1.
	proposal int
	answers  []int
}

// receiptOf takes the latest: two writes with the same arguments have the same lock.
func (o *oracle) receiptOf(tool, args string) (r receipt, err error) {
	err = o.db.QueryRow(`SELECT run, body->>'call', seq FROM events WHERE type = 'decided' AND body->>'status' = 'running'
		AND body->>'tool' = ? AND body->'args' = json(?) ORDER BY seq DESC LIMIT 1`, tool, args).Scan(&r.run, &r.call, &r.decidedAt)
	if err != nil {
		return r, err
	}
	err = o.db.QueryRow(`SELECT (SELECT max(seq) FROM events WHERE type IN ('decided', 'retried') AND body->>'call' = ?),
		(SELECT coalesce(max(seq), 0) FROM events WHERE type = 'moved' AND run = ?)`, r.call, r.run).Scan(&r.seq, &r.movedAt)
	if err != nil {
		return r, err
	}
	r.isRetry = r.seq != r.decidedAt
	place := r.call[strings.LastIndex(r.call, "_")+1:]
	err = o.db.QueryRow(`SELECT c.value->>'model_id',
		(SELECT count(*) FROM events WHERE type = 'started' AND conversation = e.conversation AND seq < e.seq) +
		(SELECT count(*) FROM events p, json_each(p.body, '$.calls') w
			WHERE p.type = 'replied' AND p.conversation = e.conversation AND p.seq < e.seq AND w.value->>'tool' IN ('refund', 'credit'))
		FROM events e, json_each(e.body, '$.calls') c WHERE e.type = 'replied' AND e.run = ?
		ORDER BY e.seq, c.key LIMIT 1 OFFSET ? - 1`, r.run, place).Scan(&r.proposal, &r.heard)
	if err != nil {
		return r, err
	}
	rows, err := o.db.Query(`SELECT iif(body->>'answer' = 'approved', body->>'note', -1), seq FROM events WHERE type = 'reviewed'
		AND body->>'approval' IN (SELECT body->>'opens' FROM events WHERE type = 'decided' AND body->>'call' = ?) ORDER BY seq`, r.call)
	if err != nil {
		return r, err
	}
	defer rows.Close()
	for rows.Next() {
		var answer int
		if err := rows.Scan(&answer, &r.answeredAt); err != nil {
			return r, err
		}
		r.answers = append(r.answers, answer)
	}
	return r, rows.Err()
}

// number runs a query that gives one.
func (o *oracle) number(query string, args ...any) (n int) {
	if err := o.db.QueryRow(query, args...).Scan(&n); err != nil {
		o.t.Error(err)
	}
	return n
}

func (o *oracle) count(condition string, args ...any) int {
	return o.number("SELECT count(*) FROM events e WHERE "+condition, args...)
}

func (o *oracle) lastRow() int { return o.number("SELECT coalesce(max(seq), -1) FROM events") }

func (o *oracle) hasStoppedSince(run string, seq int) bool {
	return o.count("type = 'stopped' AND run = ? AND seq > ?", run, seq) > 0
}

func (o *oracle) isResolved(call string) bool {
	return o.count("type = 'resolved' AND body->>'call' = ?", call) > 0
}

// joins gives the call whose request each call joined, as the rows have it.
func (o *oracle) joins() (leaders map[string]string) {
	var object []byte
	testkit.Check(o.t, o.db.QueryRow(`SELECT json_group_object(body->>'call', body->>'joins') FROM events
		WHERE type = 'decided' AND body->>'joins' IS NOT NULL`).Scan(&object))
	testkit.Check(o.t, json.Unmarshal(object, &leaders))
	return leaders
}
