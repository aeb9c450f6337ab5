package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

// Two indexes serve the console. The table rulings has each rule that judged each call, by which runs are found.
// The table tallies counts what was decided in each TallySlot. Both are kept without reading anything back.

// TallySlot is how finely the tallies know the time.
const TallySlot = 5 * time.Minute

// Outcome is what a call came to, as far as runs can be found by it.
type Outcome string

// The outcomes. Only a write is OutcomeDone, and only an approver rejects.
const (
	OutcomeDone     Outcome = "done"
	OutcomeRefused  Outcome = "refused"
	OutcomeRejected Outcome = "rejected"
	OutcomeExpired  Outcome = "expired"
)

// The kinds of tally, beside the three verdicts and an approver's answers.
const (
	// TallyAlsoAsked counts the rules that asked about a call after the first.
	TallyAlsoAsked = "also_ask"
	// TallyBarred counts the calls that were refused before any rule, and TallyPreviewDenied the previews that said no.
	TallyBarred        = "barred"
	TallyPreviewDenied = "preview_deny"
)

const (
	verdictAsk, verdictDeny = "ask", "deny"
	addToTally              = " ON CONFLICT (at_ms, agent, kind, tool, detail, is_write) DO UPDATE SET total = tallies.total + 1"
)

// Tally is how often something happened in one span of a period.
type Tally struct {
	Span              int
	Agent, Kind, Tool string
	// Detail is the rule or, for an answer, the longest that the request can have waited: minute, ten_minutes, hour, day or longer.
	Detail  string
	IsWrite bool
	Total   int
}

// Tallies adds up each span since a time. Both must be whole slots.
func (r Reader) Tallies(ctx context.Context, scope Scope, since time.Time, span time.Duration) ([]Tally, error) {
	scan := func(row *sql.Rows) (t Tally, err error) {
		err = row.Scan(&t.Span, &t.Agent, &t.Kind, &t.Tool, &t.Detail, &t.IsWrite, &t.Total)
		return t, err
	}
	inScope, args := scope.condition("agent", since.UnixMilli(), span.Milliseconds())
	return collect(rows(ctx, r, scan, `SELECT (at_ms - $1) / $2, agent, kind, tool, detail, is_write, CAST(sum(total) AS BIGINT) FROM tallies
		WHERE at_ms >= $1 AND `+inScope+` GROUP BY 1, 2, 3, 4, 5, 6`, args...))
}

func (tx *Tx) tally(e event.Event) error {
	switch body := e.Body.(type) {
	case *event.Decided:
		return tx.tallyDecision(e, body)
	case *event.Finished:
		return tx.tallyFinish(e, body)
	case *event.Resolved:
		return tx.markDone(e, body.Call, body.Happened)
	case *event.Reviewed:
		return tx.tallyReview(e, body)
	}
	return nil
}

// ruling is a row of the table rulings.
type ruling struct {
	call, verdict, rule, tool string
	isWrite                   bool
	// request is the one that the ruling opened for an approver.
	request string
}

func (tx *Tx) tallyDecision(e event.Event, d *event.Decided) error {
	r := ruling{call: d.Call, verdict: d.Verdict, rule: cmp.Or(d.Rule, string(d.Status)), tool: d.Tool, isWrite: d.Write}
	if d.Status == event.UnknownTool {
		r.tool = "" // The model made the name up, and it may hold anything.
	}
	if d.Who != event.WhoUser {
		r.request = d.Opens
	}
	switch {
	case d.Verdict == verdictDeny && d.Status != event.Denied && d.Status != event.InvalidArguments:
		return tx.addRuling(e, r, TallyBarred)
	case d.Verdict == verdictDeny:
		return tx.addRuling(e, r, verdictDeny)
	case d.Approved != "" && d.Status == event.Running: // It was counted when it asked.
		return nil
	case d.Verdict != verdictAsk:
		return tx.addRuling(e, r, d.Verdict)
	}
	kind := verdictAsk
	for _, ask := range d.Asks {
		r.rule = ask.Rule
		if d.Approved != "" { // A call that asks again is still one call.
			kind = ""
		}
		if err := tx.addRuling(e, r, kind); err != nil {
			return err
		}
		kind = TallyAlsoAsked
	}
	return nil
}

// addRuling also counts the ruling as that kind, unless that is "".
func (tx *Tx) addRuling(e event.Event, r ruling, kind string) error {
	var outcome Outcome
	if r.verdict == verdictDeny {
		outcome = OutcomeRefused
	}
	err := tx.exec(`INSERT INTO rulings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (run, call_id, verdict, rule) DO UPDATE SET request = $8, at_ms = $9`,
		e.Run, r.call, r.verdict, r.rule, r.tool, r.isWrite, outcome, r.request, e.At.UnixMilli())
	if err != nil || kind == "" {
		return err
	}
	return tx.exec("INSERT INTO tallies SELECT $1, agent, $2, $3, $4, $5, 1 FROM runs WHERE id = $6"+addToTally,
		slotOf(e), kind, r.tool, r.rule, r.isWrite, e.Run)
}

func slotOf(e event.Event) int64 { return e.At.Truncate(TallySlot).UnixMilli() }

func (tx *Tx) tallyFinish(e event.Event, finished *event.Finished) error {
	if p := finished.Preview; p != nil && p.Verdict == verdictDeny {
		return tx.addRuling(e, ruling{call: finished.Call, verdict: p.Verdict, rule: cmp.Or(p.Rule, string(p.Status)), tool: p.Tool}, TallyPreviewDenied)
	}
	if finished.OfRead {
		return nil
	}
	return tx.markDone(e, finished.Call, finished.Status == event.Executed)
}

func (tx *Tx) markDone(e event.Event, call string, isDone bool) error {
	var outcome Outcome
	if isDone {
		outcome = OutcomeDone
	}
	return tx.exec("UPDATE rulings SET outcome = $1 WHERE run = $2 AND call_id = $3 AND is_write", outcome, e.Run, call)
}

func (tx *Tx) tallyReview(e event.Event, review *event.Reviewed) error {
	if review.AsUser || review.Answer == event.Endorse || review.Answer == event.Withdraw {
		return nil
	}
	err := tx.exec(`INSERT INTO tallies SELECT $1, agent, $2, tool, CASE WHEN $3 - at_ms < 60000 THEN 'minute'
		WHEN $3 - at_ms < 600000 THEN 'ten_minutes' WHEN $3 - at_ms < 3600000 THEN 'hour' WHEN $3 - at_ms < 86400000 THEN 'day' ELSE 'longer' END,
		is_write, 1 FROM rulings JOIN runs ON id = run WHERE run = $4 AND request = $5 LIMIT 1`+addToTally,
		slotOf(e), review.Answer, e.At.UnixMilli(), e.Run, review.Approval)
	if err != nil || review.Answer == event.Approve {
		return err
	}
	outcome := OutcomeRejected
	if review.Answer == event.Expire {
		outcome = OutcomeExpired
	}
	return tx.exec("UPDATE rulings SET outcome = $1 WHERE run = $2 AND request = $3", outcome, e.Run, review.Approval)
}

// tallyOldEvents fills the console's indexes for a store from before format 3. A damaged row is passed over: verifying reports it.
func (tx *Tx) tallyOldEvents() error {
	const pageSize = 1000
	for after := int64(-1); ; {
		entries, err := collect(rows(tx.ctx, tx.Reader, scanEntry, selectEntries+`WHERE seq > $1 AND body IS NOT NULL
			AND type IN ('decided', 'finished', 'resolved', 'reviewed', 'paused') ORDER BY seq LIMIT $2`, after, pageSize))
		if err != nil || len(entries) == 0 {
			return err
		}
		for _, entry := range entries {
			e, unreadable := event.Decode(entry)
			if unreadable != nil {
				continue
			}
			if err := errors.Join(tx.tally(e), tx.explainOldPause(e)); err != nil {
				return err
			}
		}
		after = entries[len(entries)-1].Seq
	}
}

func (tx *Tx) explainOldPause(e event.Event) error {
	paused, ok := e.Body.(*event.Paused)
	if !ok || !paused.On {
		return nil
	}
	return tx.exec("UPDATE pauses SET set_by = $1, note = $2, at_ms = $3 WHERE agent = $4 AND tool = $5",
		paused.By, paused.Note, e.At.UnixMilli(), paused.Agent, paused.Tool)
}
