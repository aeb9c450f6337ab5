package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/bridle/bridle/internal/core/event"
)

// RunEntry is a run as the index knows it.
type RunEntry struct {
	Seq          int64        `json:"-"`
	ID           string       `json:"run"`
	Conversation string       `json:"conversation"`
	Turn         int          `json:"turn"`
	Agent        string       `json:"agent"`
	Principal    string       `json:"principal"`
	State        event.State  `json:"state"`
	Reason       event.Reason `json:"reason"`
	Door         string       `json:"door"`
	StartedAt    time.Time    `json:"started_at"`
	UpdatedAt    time.Time    `json:"updated_at"`
}

const selectRuns = "SELECT seq, id, conversation, turn, agent, principal, state, reason, door, started_ms, updated_ms FROM runs "

func scanRun(row *sql.Rows) (RunEntry, error) {
	var e RunEntry
	var started, updated int64
	err := row.Scan(&e.Seq, &e.ID, &e.Conversation, &e.Turn, &e.Agent, &e.Principal, &e.State, &e.Reason, &e.Door, &started, &updated)
	e.StartedAt, e.UpdatedAt = time.UnixMilli(started).UTC(), time.UnixMilli(updated).UTC()
	return e, err
}

// FindRun returns the run with that id.
func (r Reader) FindRun(ctx context.Context, id string) (RunEntry, error) {
	for entry, err := range rows(ctx, r, scanRun, selectRuns+"WHERE id = $1", id) {
		return entry, err
	}
	return RunEntry{}, fmt.Errorf("the run %q was %w in this store; `bridle runs` lists them", id, ErrNotFound)
}

// RunFilter narrows a list of runs. An empty field allows any.
type RunFilter struct {
	State                          event.State
	Agent, Principal, Conversation string
	Reason                         event.Reason
	Door, Guest                    string
	Scope                          Scope
	// Customer is a principal, in any case.
	Customer string
	// Tool, Verdict, Rule and Outcome must all hold of one call. Rule is in any case too.
	Tool, Verdict, Rule string
	Outcome             Outcome
	// Before is the Seq of the last entry of the page before.
	Before int64
	Limit  int
}

// Runs lists runs, newest first.
func (r Reader) Runs(ctx context.Context, filter RunFilter) ([]RunEntry, error) {
	inScope, args := filter.Scope.condition("agent", cmp.Or(filter.Before, math.MaxInt64), filter.Limit)
	// equal has a condition for each column whose value is given.
	equal := func(tests [][2]string) (conditions string) {
		for _, test := range tests {
			if test[1] != "" {
				args = append(args, test[1])
				conditions += fmt.Sprintf(" AND %s = $%d", test[0], len(args))
			}
		}
		return conditions
	}
	where := "WHERE seq < $1 AND " + inScope + equal([][2]string{{"state", string(filter.State)}, {"agent", filter.Agent},
		{"principal", filter.Principal}, {"customer", customerKey(filter.Customer)}, {"conversation", filter.Conversation},
		{"reason", string(filter.Reason)}, {"door", filter.Door}})
	ofCall := equal([][2]string{{"tool", filter.Tool}, {"verdict", filter.Verdict}, {"lower(rule)", lowerASCII(filter.Rule)},
		{"outcome", string(filter.Outcome)}})
	if ofCall != "" {
		where += " AND EXISTS (SELECT 1 FROM rulings WHERE run = runs.id" + ofCall + ")"
	}
	if ofGuest := equal([][2]string{{"guest", filter.Guest}}); ofGuest != "" {
		where += " AND id IN (SELECT run FROM guest_runs WHERE TRUE" + ofGuest + ")"
	}
	return collect(rows(ctx, r, scanRun, selectRuns+where+" ORDER BY seq DESC LIMIT $2", args...))
}

// lowerASCII does as lower does to a column, in both databases.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, text)
}

// ApprovalEntry is an open request as the index knows it.
type ApprovalEntry struct {
	Seq              int64
	ID, Conversation string
}

// OpenApprovals lists the requests that an approver can still answer, oldest first, after the entry with that Seq.
func (s *Store) OpenApprovals(ctx context.Context, scope Scope, after int64, limit int) ([]ApprovalEntry, error) {
	scan := func(row *sql.Rows) (e ApprovalEntry, err error) {
		err = row.Scan(&e.Seq, &e.ID, &e.Conversation)
		return e, err
	}
	inScope, args := scope.condition("r.agent", after, s.Now().UnixMilli(), limit)
	return collect(rows(ctx, s.Reader, scan, `SELECT a.seq, a.id, r.conversation FROM open_approvals a JOIN runs r ON r.id = a.run
		WHERE a.seq > $1 AND a.expires_ms > $2 AND a.for_approver AND `+inScope+` ORDER BY a.seq LIMIT $3`, args...))
}
