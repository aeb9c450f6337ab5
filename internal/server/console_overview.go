package server

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/console"
)

const (
	// overviewRows is how far back an overview reads, so that its cost does not grow with the ledger.
	overviewRows = 10_000
	maxLocked    = 100
	// Of the counters that were charged last, the fullest are shown.
	countersRead, countersShown = 100, 8
)

type overview struct {
	console.Totals
	// RowsRead is set if the period may reach further back than the rows that were read.
	RowsRead int64      `json:"rows_read,omitempty"`
	Quotas   []quotaUse `json:"quotas"`
	Locked   []string   `json:"locked"`
}

type quotaUse struct {
	Agent string  `json:"agent"`
	Quota string  `json:"quota"`
	Per   string  `json:"per"`
	Used  string  `json:"used"`
	Max   string  `json:"max"`
	Share float64 `json:"share"`

	conversation string
}

func (s *Server) overview(r *http.Request, c auth.Caller) (o overview, err error) {
	ctx := r.Context()
	hours, err := wholeNumber(r, "hours", 24, maxHours)
	if err != nil {
		return o, err
	}
	last, err := s.store.LastSeq(ctx)
	if err != nil {
		return o, err
	}
	t := console.NewTally(s.store.Now(), time.Duration(hours)*time.Hour)
	if err := s.store.EachRuling(ctx, c.Scope(), last-overviewRows, t.Add); err != nil {
		return o, err
	}
	agentOf := func(run string) (string, error) {
		entry, err := s.store.FindRun(ctx, run)
		return entry.Agent, err
	}
	if o.Totals, err = t.Totals(agentOf); err != nil {
		return o, err
	}
	if last >= overviewRows && !t.ReachedBack() {
		o.RowsRead = overviewRows
	}
	if o.Quotas, err = s.fullestQuotas(ctx, o.Counters[:min(len(o.Counters), countersRead)]); err != nil {
		return o, err
	}
	locked, err := s.store.LockedPrincipals(ctx, c.Scope(), maxLocked)
	o.Locked = append([]string{}, locked...)
	return o, err
}

func (s *Server) fullestQuotas(ctx context.Context, counters []console.Counter) ([]quotaUse, error) {
	uses := []quotaUse{}
	for _, counter := range counters {
		quota := s.quotaInForce(counter.Agent, counter.Quota)
		if quota == nil {
			continue
		}
		var after time.Time
		if quota.Window > 0 {
			after = s.store.Now().Add(-quota.Window)
		}
		used, err := s.store.QuotaUsed(ctx, counter.Agent, counter.Quota, counter.Per, after)
		if err != nil {
			return nil, err
		}
		use := quotaUse{counter.Agent, counter.Quota, counter.Per, used.String(), quota.Max.String(), 1, counter.Conversation}
		if share, err := used.Div(quota.Max); err == nil { // A quota of 0 is full.
			use.Share, _ = strconv.ParseFloat(share.String(), 32)
			use.Share = min(use.Share, 1)
		}
		if use.Share > 0 {
			uses = append(uses, use)
		}
	}
	slices.SortStableFunc(uses, func(a, b quotaUse) int { return cmp.Compare(b.Share, a.Share) })
	uses = uses[:min(len(uses), countersShown)]
	for i, use := range uses {
		j, err := journal.Open(ctx, s.store, use.conversation)
		if err != nil {
			return nil, err
		}
		uses[i].Per = view.MaskOf(j.Conversation).Text(use.Per)
	}
	return uses, nil
}

// quotaInForce is nil for a quota that has been removed, or whose agent another server has.
func (s *Server) quotaInForce(name, id string) *agent.Quota {
	version, err := s.scheduler.Agents.Current(name)
	if err != nil {
		return nil
	}
	for _, t := range version.Loop.Agent.Tools {
		if i := slices.IndexFunc(t.Quotas, func(q *agent.Quota) bool { return q.ID == id }); i >= 0 {
			return t.Quotas[i]
		}
	}
	return nil
}
