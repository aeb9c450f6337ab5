package loop_test

import (
	"database/sql"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

const mailbox = `
version: 1
name: desk
apis: {mail: {url: https://mail.example, auth: caller}}
tools:
  sent: {tier: read, hidden: true, http: {api: mail, url: /sent}}
  send: {tier: write, http: {api: mail, method: POST, url: /send}}
  clear: {tier: write, rules: [{id: ok, then: allow}], confirm: {tool: sent, when: result.done}, http: {api: mail, method: POST, url: /clear}}
`

func withToken(turn loop.Turn, token string) loop.Turn {
	turn.Credentials = credential.Tokens{"mail": token}
	return turn
}

func sendAs(w *testkit.World, turn loop.Turn, token string) *fold.Run {
	return w.Play(withToken(turn, token), testkit.Step(testkit.Call("send", "{}")))
}

func TestATokenOutlivesARotationAndIsNoUseToAnotherRun(t *testing.T) {
	w := testkit.New(t, mailbox)
	ann, bob := sendAs(w, hello, "anns-token"), sendAs(w, testkit.Turn("bob", "Hello"), "bobs-token")
	_, err := w.Store.Rotate(event.Person{By: "dana"})
	testkit.Check(t, err)
	w.Process = w.Spawn(store.Options{})
	db, err := sql.Open("sqlite", w.Path)
	testkit.Check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "UPDATE credentials SET sealed = (SELECT sealed FROM credentials WHERE run = ?) WHERE run = ?", ann.ID, bob.ID)
	testkit.Check(t, err)

	testkit.Contains(t, w.Approve(bob, "").Stop.Detail, "has been changed in the store")
	testkit.Expect(t, w.Approve(ann, ""), "answered: executed")
	testkit.Equal(t, w.Backend.Count("send"), 1)
	testkit.Equal(t, w.Backend.Received("send")[0].Token, "anns-token")
}

func TestAClaimAndALoginRenewNothingOfEachOther(t *testing.T) {
	for _, verified := range []bool{true, false} {
		w, first := testkit.New(t, mailbox), hello
		first.Principal.Verified = verified
		run := sendAs(w, first, "first-token")
		next := testkit.Next(run, "Hello")
		next.Principal.Verified = !verified
		w.Play(withToken(next, "other-token"))
		w.Approve(run, "")
		testkit.Equal(t, w.Backend.Received("send")[0].Token, "first-token")
	}
}

func TestATokenConfirmsNoWriteOfAnotherPrincipal(t *testing.T) {
	w := testkit.New(t, mailbox)
	w.Backend.Fails("clear", errors.New("no answer"))
	w.Play(withToken(hello, "anns-token"), testkit.Step(testkit.Call("clear", "{}")))
	before := w.Backend.Count("sent")
	w.Play(withToken(testkit.Turn("bob", "Hello"), "bobs-token"), testkit.Step(testkit.Call("clear", "{}")))
	testkit.Equal(t, w.Backend.Received("sent")[0].Token, "anns-token")
	for _, read := range w.Backend.Received("sent")[before:] {
		testkit.Equal(t, read.Token, "")
	}
}

func TestErasureTakesTheTokenOfARunThatCouldGoOn(t *testing.T) {
	w, unparsed := testkit.New(t, mailbox), model.Reply{Kind: model.Unparsed}
	run := w.Play(withToken(hello, "anns-token"), unparsed, unparsed, unparsed)
	kept := func() string {
		tokens, err := w.Store.Tokens(t.Context(), run.ID)
		testkit.Check(t, err)
		return tokens["mail"]
	}
	testkit.Equal(t, kept(), "anns-token")
	_, err := w.Store.Forget(t.Context(), "ann", event.Person{By: "dana"})
	testkit.Check(t, err)
	testkit.Equal(t, kept(), "")
}

func TestNoReadShowsATokenThatAnotherToolSent(t *testing.T) {
	w := testkit.New(t, mailbox+"  log: {tier: read, function: f}")
	w.Backend.Returns("log", `{"lines": ["POST /send anns-token"]}`)
	run := w.Play(withToken(hello, "anns-token"), testkit.Step(testkit.Call("log", "{}")))
	testkit.Equal(t, run.Calls[0].Result().String(), `{"lines":["POST /send [redacted credential (token for mail)]"]}`)
	testkit.Equal(t, w.Backend.Received("log")[0].Token, "")
}

func TestATokenLapsesWithARunThatIsLeftButOutlastsARequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, unparsed := testkit.New(t, mailbox), model.Reply{Kind: model.Unparsed}
		failed := w.Play(withToken(hello, "anns-token"), unparsed, unparsed, unparsed)
		waiting := sendAs(w, testkit.Turn("bob", "Hello"), "bobs-token")
		kept := func(run *fold.Run) string {
			tokens, err := w.Store.Tokens(t.Context(), run.ID)
			testkit.Check(t, err)
			return tokens["mail"]
		}
		db, err := sql.Open("sqlite", w.Path)
		testkit.Check(t, err)
		defer db.Close()
		stored := func() (count int) {
			testkit.Check(t, w.Store.DropLapsedTokens(t.Context()))
			testkit.Check(t, db.QueryRowContext(t.Context(), "SELECT count(*) FROM credentials").Scan(&count))
			return count
		}

		time.Sleep(23 * time.Hour)
		testkit.Equal(t, kept(failed), "anns-token")
		time.Sleep(2 * time.Hour)
		testkit.Equal(t, kept(failed), "")
		testkit.Equal(t, stored(), 1)
		time.Sleep(time.Until(waiting.Requests[0].Decision.Expires))
		testkit.Equal(t, kept(waiting), "bobs-token")
		time.Sleep(24 * time.Hour)
		testkit.Equal(t, stored(), 0)
	})
}
