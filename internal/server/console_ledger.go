package server

import (
	"bufio"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// ledgerPages shows the ledger, and remembers how it last verified.
type ledgerPages struct {
	*Server
	verifying sync.Mutex
	last      atomic.Pointer[chainCheck]
}

type chainCheck struct {
	At     time.Time `json:"at"`
	Rows   int64     `json:"rows"`
	Erased int64     `json:"erased"`
	Key    string    `json:"key"`
	Broken string    `json:"broken,omitempty"`
}

type ledgerRow struct {
	ledger.Row
	Body   exact.Value `json:"body,omitzero"`
	Erased bool        `json:"erased,omitempty"`
	Fault  string      `json:"fault,omitempty"`
}

type ledgerRows struct {
	list[ledgerRow]
	// Checked is null until somebody has verified the chain.
	Checked *chainCheck `json:"checked"`
}

func (s *Server) routeConsoleLedger() {
	pages, approvers := &ledgerPages{Server: s}, roles(auth.Approver)
	handleConsole(s, endpoint{route: "GET /console/api/ledger", roles: approvers}, pages.latest)
	handleConsole(s, endpoint{route: "GET /console/api/runs/{id}/rows", roles: approvers}, pages.ofRun)
	// A run's page offers this, and its answer tells of no agent.
	handleConsole(s, endpoint{route: "POST /console/api/ledger/verify", roles: approvers, keepsToScope: true}, pages.verify)
	handlePlain(s, endpoint{route: "GET /console/api/ledger/export"}, s.exportLedger)
}

// rowsOf leaves the bodies out.
func (p *ledgerPages) rowsOf(entries []store.CheckedEntry) ledgerRows {
	page := ledgerRows{list[ledgerRow]{Items: make([]ledgerRow, len(entries))}, p.last.Load()}
	for i, entry := range entries {
		page.Items[i] = ledgerRow{Row: entry.Row, Erased: entry.Body == nil}
		if entry.Fault != nil {
			page.Items[i].Fault = entry.Fault.Error()
		}
	}
	return page
}

func (p *ledgerPages) latest(r *http.Request, _ auth.Caller) (ledgerRows, error) {
	cursor, err := cursorOf(r)
	if err != nil {
		return ledgerRows{}, err
	}
	entries, err := p.store.EntriesBefore(r.Context(), cursor, consolePage)
	page := p.rowsOf(entries)
	if len(entries) > 0 && entries[len(entries)-1].Seq > 0 {
		page.Next = new(strconv.FormatInt(entries[len(entries)-1].Seq, 10))
	}
	return page, err
}

func (p *ledgerPages) ofRun(r *http.Request, _ auth.Caller) (ledgerRows, error) {
	run, err := p.store.FindRun(r.Context(), r.PathValue("id"))
	if err != nil {
		return ledgerRows{}, err
	}
	entries, err := p.store.EntriesOfRun(r.Context(), run)
	page := p.rowsOf(entries)
	// The mask is made after the rows are read, so that it knows every value in them. With no mask, no body is shown.
	if j, unreadable := journal.Open(r.Context(), p.store, run.Conversation); unreadable == nil {
		mask := view.MaskOf(j.Conversation)
		for i, entry := range entries {
			if body := new(exact.Value); body.UnmarshalJSON(entry.Body) == nil {
				page.Items[i].Body = mask.Value(*body)
			}
		}
	}
	return page, err
}

func (p *ledgerPages) verify(r *http.Request, _ auth.Caller) (*chainCheck, error) {
	if !p.verifying.TryLock() {
		return nil, huma.Error409Conflict("the ledger is being verified already; look again shortly")
	}
	defer p.verifying.Unlock()
	check := &chainCheck{At: p.store.Now()}
	err := p.store.Snapshot(r.Context(), func(source ledger.Source) error {
		report, err := ledger.Verify(source, ledger.Pins{})
		check.Rows, check.Erased, check.Key = report.Rows, report.Erased, report.Key
		return err
	})
	if broken, is := errors.AsType[*ledger.Broken](err); is {
		check.Broken = broken.Error()
	} else if err != nil {
		return nil, err
	}
	p.last.Store(check)
	return check, nil
}

// exportLedger is for admins alone, since an export masks nothing.
func (s *Server) exportLedger(w http.ResponseWriter, r *http.Request, _ auth.Caller) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", `attachment; filename="ledger.json"`)
	buffered := bufio.NewWriterSize(w, 64<<10)
	err := s.store.Snapshot(r.Context(), func(source ledger.Source) error { return ledger.Export(buffered, source) })
	if err = errors.Join(err, buffered.Flush()); err != nil {
		s.Log.Warn("an export was cut short", "error", err)
		panic(http.ErrAbortHandler) // so that the browser does not keep half of one as if it were whole
	}
	return nil
}
