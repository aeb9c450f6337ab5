package auditlog_test

import (
	"database/sql"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/reporting/auditlog"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/replaytest"
)

func list(s *replaytest.Shop, filter auditlog.Filter, show func(auditlog.Row) string) []string {
	var lines []string
	for row, err := range auditlog.Calls(s.Context(), s.Store, filter) {
		s.Must(err)
		lines = append(lines, show(row))
	}
	return lines
}

func id(row auditlog.Row) string { return row.Args.Get("id").Text }

func TestEachCallHasOneRowWithItsDecision(t *testing.T) {
	s := replaytest.Open(t)
	s.Run("C1", "refund 600")
	s.Wait(73 * time.Hour)
	s.Run("C1", "refund 20", "refund 2000", "drop 1")
	s.Review(s.Run("C1", "refund 601"), event.Approve, `{"id": "601", "more": 1}`)
	s.Review(s.Run("C1", "refund 603"), event.Approve, `{"id": "3000"}`)
	s.Review(s.Run("C1", "refund 604"), event.Reject, "")
	s.Cancel(s.Run("C1", "refund 605"))
	s.Run("C1", "refund 606")
	leader := s.Run("C1", "refund 607")
	s.Next(leader, "refund 607")
	s.Review(leader, event.Approve, "")
	s.Run("C1", "refund 13")
	got := list(s, auditlog.Filter{}, func(r auditlog.Row) string {
		return strings.Join(strings.Fields(fmt.Sprint(r.Args.String(), " ", r.Decision, " ", r.Rule, " ", r.DecidedBy, " ", r.Status, " ", r.Joined != "")), " ")
	})
	want := []string{
		`{"id":"600","amount":600} EXPIRED large expired false`,
		`{"id":"20","amount":20} AUTO fine executed false`,
		`{"id":"2000"} DENY huge denied false`,
		`{"id":"1"} DENY forbidden_action false`,
		`{"id":"601","more":1,"amount":601} APPROVED large dana executed false`,
		`{"id":"3000"} DENY huge denied false`,
		`{"id":"604","amount":604} REJECTED large dana rejected false`,
		`{"id":"605","amount":605} CANCELLED large erin cancelled false`,
		`{"id":"606","amount":606} WAITING large waiting false`,
		`{"id":"607","amount":607} APPROVED large dana executed false`,
		`{"id":"607","amount":607} APPROVED large dana executed true`,
		`{"id":"13","amount":13} AUTO fine in_doubt false`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func TestFilters(t *testing.T) {
	s := replaytest.Open(t, "", "guards: [{id: G, when: args.amount > 550, then: ask}, {id: S, when: args.amount == 2, then: deny, mode: shadow}]")
	first := s.Run("", "get_order 1", "login C1")
	s.Wait(time.Hour)
	s.Run("C2", "refund 2", "refund 600")
	s.Wait(time.Hour)
	s.Next(first, "refund 3")
	s.Use("name: shop", "name: other")
	s.Run("C2", "get_order 4")
	hour := replaytest.Start.Add(time.Hour)
	for want, filter := range map[string]auditlog.Filter{
		"1 C1 2 600 3 4": {},
		"2 600 3 4":      {HistoryFilter: store.HistoryFilter{Since: hour}},
		"3 4":            {HistoryFilter: store.HistoryFilter{Since: hour.Add(1)}},
		"1 C1":           {HistoryFilter: store.HistoryFilter{Until: hour}},
		"1 C1 3":         {HistoryFilter: store.HistoryFilter{Principal: "C1"}},
		"4":              {HistoryFilter: store.HistoryFilter{Agent: "other"}},
		"1 4":            {Tool: "get_order"},
		"2 3":            {Rule: "fine"},
		"600":            {Rule: "G"},
		"2":              {Rule: "S"},
		"":               {Rule: "S", Tool: "login"},
	} {
		if got := strings.Join(list(s, filter, id), " "); got != want {
			t.Errorf("%+v gave %q, want %q", filter, got, want)
		}
	}
}

func TestALongLogKeepsItsOrder(t *testing.T) {
	s := replaytest.Open(t)
	var want []string
	for range 40 {
		var calls []string
		for range 14 {
			want = append(want, fmt.Sprint(len(want)))
			calls = append(calls, "get_order "+want[len(want)-1])
		}
		s.Run("C1", calls...)
	}
	if got := list(s, auditlog.Filter{}, id); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAChangedBodyStopsTheLog(t *testing.T) {
	s := replaytest.Open(t)
	s.Run("C1", "refund 20")
	db, err := sql.Open("sqlite", s.Path)
	s.Must(err)
	defer db.Close()
	_, err = db.Exec("UPDATE events SET body = replace(body, 'fine', 'nice') WHERE type = 'decided'")
	s.Must(err)
	var out strings.Builder
	if err := auditlog.WriteCSV(&out, auditlog.Calls(t.Context(), s.Store, auditlog.Filter{})); err == nil || strings.Contains(out.String(), "nice") {
		t.Errorf("%v, after %s", err, &out)
	}
}

func TestCSVIsInertAndWhole(t *testing.T) {
	s := replaytest.Open(t)
	args := exact.MustParse(`{"id":"退款, \"مرحبا\"\n\udb40\udc41","more":12345678901234567890123.10}`)
	cells := map[string]string{"=1+1": "'=1+1", "\u00a0 +1": "'\u00a0 +1", "\t-1": `'\t-1`, "\u200b@x": `'\u200b@x`, "＝1": "'＝1", "a\x1b[2J": `a\u001b[2J`,
		"12345678901234567890": "12345678901234567890", "张伟": "张伟", "a=1": "a=1"}
	for principal, want := range cells {
		s.Run(principal, "get_order "+args.String())
		var out strings.Builder
		s.Must(auditlog.WriteCSV(&out, auditlog.Calls(t.Context(), s.Store, auditlog.Filter{HistoryFilter: store.HistoryFilter{Principal: principal}})))
		lines, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		s.Must(err)
		if got, _ := exact.Parse(lines[1][6]); lines[1][4] != want || !got.Equal(args) || !strings.Contains(lines[1][6], "退款") {
			t.Errorf("%q gave %q", principal, lines[1])
		}
	}
}

func TestSensitiveFieldsAreMasked(t *testing.T) {
	s := replaytest.Open(t)
	s.Run("C1", `get_order {"id": "1", "more": "to `+replaytest.Card+`"}`, `refund {"id": "1", "card": "5500"}`, `refund {"card": "6011"`)
	got := list(s, auditlog.Filter{}, func(r auditlog.Row) string { return r.Args.String() })
	if !slices.Equal(got, []string{`{"id":"1","more":"to •••"}`, `{"id":"1","card":"•••","amount":1}`, `"•••"`}) {
		t.Errorf("got %q", got)
	}
}

func TestARuleIsFoundInAPreview(t *testing.T) {
	s := replaytest.Open(t, "", "  try: {tier: read, preview: refund}")
	s.Run("C1", "try 20", "try 2000", "refund 3000")
	got := list(s, auditlog.Filter{Rule: "huge"}, func(r auditlog.Row) string { return fmt.Sprint(r.Tool, " ", r.Decision, " ", r.Preview) })
	if want := []string{"try AUTO &{refund deny huge}", "refund DENY <nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
