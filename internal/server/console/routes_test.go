package console_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestEachRouteAdmitsOnlyItsRoles(t *testing.T) {
	w := servertest.New(t).Start()
	run := ask(w, "C001", "Please refund ORD-1001.").Field("run")
	customer := w.Must(http.StatusOK, "POST /v1/tokens", w.App, `{"agent":"refunds","principal":"C001"}`).Field("token")
	for route, approver := range map[string]int{
		"GET status": http.StatusOK, "GET inbox": http.StatusOK, "GET log": http.StatusOK, "GET approvals/none": http.StatusNotFound,
		"GET calls/none": http.StatusNotFound, "GET runs": http.StatusOK, "GET runs/" + run + "/rows": http.StatusOK, "GET overview": http.StatusOK,
		"GET policies/refunds": http.StatusOK, "GET ledger": http.StatusOK, "POST ledger/verify": http.StatusOK,
		"GET policies/none": http.StatusNotFound, "GET runs/none/rows": http.StatusNotFound,
		"GET runs?cursor=x": http.StatusUnprocessableEntity, "GET overview?hours=0": http.StatusUnprocessableEntity,
		"GET ledger/export": http.StatusForbidden, "GET redteam": http.StatusForbidden, "POST redteam/refunds": http.StatusForbidden,
		"DELETE redteam": http.StatusForbidden,
	} {
		route = strings.Replace(route, " ", " /console/api/", 1)
		w.Must(http.StatusUnauthorized, route, "", "")
		w.Must(http.StatusForbidden, route, customer, "")
		w.Must(http.StatusForbidden, route, w.App, "")
		w.Must(approver, route, w.Approver, "")
	}
	testkit.Equal(t, w.Must(http.StatusOK, "GET /console/features.json", "", "").JSON.String(), `{"oidc":false,"voice":false}`)
	for _, path := range []string{"/console/lib/", "/console/lib", "/console/none.js", "/chat/%2e%2e/console.go"} {
		w.Must(http.StatusNotFound, "GET "+path, "", "")
	}
}

func TestRunsArePagedAndFoundByTool(t *testing.T) {
	w := servertest.New(t).Start()
	oldest := ask(w, "C001", "Where is ORD-1001?").Field("run")
	for range 31 {
		ask(w, "C001", "Hello")
	}
	first := w.Must(http.StatusOK, "GET /console/api/runs?hours=1", w.Approver, "")
	second := w.Must(http.StatusOK, "GET /console/api/runs?cursor="+first.Field("next"), w.Approver, "")
	testkit.Equal(t, len(first.JSON.Get("items").Items)+len(second.JSON.Get("items").Items), 32)
	testkit.Equal(t, second.Field("items", "run"), oldest)
	found := w.Must(http.StatusOK, "GET /console/api/runs?tool=get_order", w.Approver, "")
	testkit.Equal(t, len(found.JSON.Get("items").Items), 1)
	testkit.Equal(t, found.Field("items", "run"), oldest)
}

func TestAnExportVerifies(t *testing.T) {
	w := busyShop(t)
	export := w.Must(http.StatusOK, "GET /console/api/ledger/export", w.Admin, "").Text
	source, err := ledger.ReadExport(func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(export)), nil })
	testkit.Check(t, err)
	report, err := ledger.Verify(source, ledger.Pins{})
	testkit.Check(t, err)
	last, err := w.Store.LastSeq(t.Context())
	testkit.Check(t, err)
	testkit.Equal(t, report.Rows, last+1)
}

func TestAChangedRowIsShownWhereItIs(t *testing.T) {
	w := servertest.New(t).Start()
	run := ask(w, "C001", "Please refund ORD-1001.").Field("run")
	last, err := w.Store.LastSeq(t.Context())
	testkit.Check(t, err)
	execute(t, w, ".bridle/ledger.db", "UPDATE events SET body = replace(body, '89.99', '19.99') WHERE seq = ?", last-1) // the answer

	b, broken := signedIn(t, w, w.Approver), fmt.Sprint("BROKEN AT seq=", last-1)
	b.visit("#/runs/" + run)
	b.sees("main", "The ledger has been changed. "+broken, "its receipts cannot be read", "Damaged")
	b.lacks("main", "19.99")
	b.fits("run-broken")
	testkit.Contains(t, w.Must(http.StatusOK, "POST /console/api/ledger/verify", w.Approver, "").Field("broken"), broken)
}
