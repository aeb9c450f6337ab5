package api

import (
	"fmt"
	"io"
	"strings"
	"testing"

	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func TestACustomerIsToldHowEachWriteEndedAndNothingHidden(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t)).Start()
	token := tokenFor(w, "ann")
	hidesAll := func(text string) {
		t.Helper()
		if strings.Contains(text, iban) || strings.Contains(text, "fraud") {
			t.Errorf("the customer was shown %s", text)
		}
	}
	for _, c := range []struct {
		amount, status int
		want           string
	}{
		{1, 200, "Done: Pay (amount: 1)."},
		{2, 202, "Accepted, not yet finished: Pay (amount: 2)."},
		{2, 200, "Waiting for approval: Pay (amount: 2)."},
		{3, 409, "It reported an error, and may have acted: Pay (amount: 3)."},
		{4, 422, "Not done: Pay (amount: 4). It failed, and changed nothing."},
		{600, 200, "Waiting for approval: Pay (amount: 600)."},
	} {
		b.willAnswer("/pay", c.status, 1)
		run := w.Must(200, runs, token, fmt.Sprintf(`{"message": "%d", "wait": true}`, c.amount))
		Equal(t, run.Field("actions"), c.want)
		hidesAll(run.Text)
	}

	request := w.Must(200, "GET /v1/approvals", w.Approver, "")
	Contains(t, request.Text, iban, "Suspected fraud, score 97.")
	done := w.Must(200, "POST /v1/approvals/"+request.Field("items", "id")+"/approve", w.Approver, `{"wait": true}`)
	Equal(t, w.Must(200, getRun(done), token, "").Field("actions"), "Done: Pay (amount: 600). A person approved it.")
	hidesAll(w.Must(200, "GET /v1/runs", token, "").Text)
	stream := w.Open(getRun(done)+"/events", token, "")
	defer stream.Body.Close()
	events, err := io.ReadAll(stream.Body)
	Check(t, err)
	Contains(t, string(events), "A person approved it.")
	hidesAll(string(events))
}
