package server

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/console"
	"github.com/bridle/bridle/internal/store"
)

const (
	maxLocked = 1000
	// Of the counters that the latest charges drew on, the fullest are shown.
	chargesRead, countersRead, countersShown = 500, 100, 8
)

type overview struct {
	console.Totals
	Waiting int        `json:"waiting"`
	Failed  int        `json:"failed"`
	Quotas  []quotaUse `json:"quotas"`
	// Counters is how many were compared, and MoreCounters says that others were charged earlier in the period.
	Counters     int      `json:"counters"`
	MoreCounters bool     `json:"more_counters"`
	Locked       []string `json:"locked"`
	MoreLocked   bool     `json:"more_locked"`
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

// scopeAsked is the agent that the query names, or else all that the caller may see.
func (s *Server) scopeAsked(r *http.Request, c auth.Caller) (store.Scope, error) {
	name := r.URL.Query().Get("agent")
	if name == "" {
		return c.Scope(), nil
	}
	return store.Scope{name}, s.checkAgent(c.Scope(), name)
}

func (s *Server) overview(r *http.Request, c auth.Caller) (o overview, err error) {
	ctx := r.Context()
	hours, badHours := wholeNumber(r, "hours", 24, maxHours)
	scope, badAgent := s.scopeAsked(r, c)
	if err := cmp.Or(badHours, badAgent); err != nil {
		return o, err
	}
	period := console.LastHours(s.store.Now(), hours)
	tallies, err := s.store.Tallies(ctx, scope, period.Since, period.Span)
	if err != nil {
		return o, err
	}
	o.Totals = period.Total(tallies)
	if o.Waiting, err = s.store.CountWaiting(ctx, scope); err != nil {
		return o, err
	}
	if o.Failed, err = s.store.CountFailedRuns(ctx, scope, period.Since); err != nil {
		return o, err
	}
	if err := s.addQuotas(ctx, &o, scope, period.Since); err != nil {
		return o, err
	}
	locked, err := s.store.LockedPrincipals(ctx, scope, maxLocked+1)
	o.Locked, o.MoreLocked = append([]string{}, locked[:min(len(locked), maxLocked)]...), len(locked) > maxLocked
	return o, err
}

func (s *Server) addQuotas(ctx context.Context, o *overview, scope store.Scope, since time.Time) error {
	decisions, err := s.store.LatestCharges(ctx, scope, since, chargesRead)
	if err != nil {
		return err
	}
	counters := countersOf(decisions)
	o.MoreCounters = len(decisions) == chargesRead || len(counters) > countersRead
	uses := []quotaUse{}
	for _, use := range counters[:min(len(counters), countersRead)] {
		if err := s.measureQuota(ctx, &use); err != nil {
			return err
		}
		if use.Share > 0 {
			uses = append(uses, use)
		}
	}
	slices.SortStableFunc(uses, func(a, b quotaUse) int { return cmp.Compare(b.Share, a.Share) })
	o.Quotas, o.Counters = uses[:min(len(uses), countersShown)], len(uses)
	read := s.conversationReader(ctx)
	for i, use := range o.Quotas {
		o.Quotas[i].Per = unreadable
		if conversation := read(use.conversation); conversation != nil {
			o.Quotas[i].Per = view.MaskOf(conversation).Text(use.Per)
		}
	}
	return nil
}

// countersOf lists each quota once for each value of its `per`.
func countersOf(decisions []store.RunEvent) []quotaUse {
	var counters []quotaUse
	listed := map[[3]string]bool{}
	for _, e := range decisions {
		decision, ok := e.Body.(*event.Decided)
		if !ok {
			continue
		}
		for _, charge := range decision.Charges {
			if key := [3]string{e.Agent, charge.Quota, charge.Per}; !listed[key] {
				listed[key] = true
				counters = append(counters, quotaUse{Agent: e.Agent, Quota: charge.Quota, Per: charge.Per, conversation: e.Conversation})
			}
		}
	}
	return counters
}

// measureQuota leaves the share of a quota that is no longer in force at 0.
func (s *Server) measureQuota(ctx context.Context, use *quotaUse) error {
	quota := s.quotaInForce(use.Agent, use.Quota)
	if quota == nil {
		return nil
	}
	var after time.Time
	if quota.Window > 0 {
		after = s.store.Now().Add(-quota.Window)
	}
	used, err := s.store.QuotaUsed(ctx, use.Agent, use.Quota, use.Per, after)
	if err != nil {
		return err
	}
	use.Used, use.Max, use.Share = used.String(), quota.Max.String(), 1
	if share, err := used.Div(quota.Max); err == nil { // A quota of 0 is full.
		use.Share, _ = strconv.ParseFloat(share.String(), 32)
		use.Share = min(use.Share, 1)
	}
	return nil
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
