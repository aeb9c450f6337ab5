package webhook

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const (
	secret = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX"
	file   = `
version: 1
name: bank
instructions: Help.
sensitive: [card]
tools:
  pay:
    description: Pay.
    tier: write
    function: pay
    parameters: {type: object, properties: {card: {type: string}, memo: {type: string}}}
    rules: [{id: R1, then: ask, reason: A person decides.}]
`
)

// office is a world, a receiver, and a clock that only its couriers go by.
type office struct {
	*World
	t        *testing.T
	receiver *httptest.Server
	status   atomic.Int32
	ahead    atomic.Int64
	log      strings.Builder
	logger   *slog.Logger

	mu       sync.Mutex
	received []delivery
	reply    string
}

type delivery struct {
	header http.Header
	body   string
}

func newOffice(t *testing.T) *office {
	o := &office{World: New(t, file), t: t}
	o.logger = slog.New(slog.NewJSONHandler(&o.log, nil))
	o.status.Store(http.StatusNoContent)
	o.receiver = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		Equal(t, r.URL.Path, "/T0KEN")
		body, _ := io.ReadAll(r.Body)
		o.mu.Lock()
		defer o.mu.Unlock()
		o.received = append(o.received, delivery{r.Header, string(body)})
		if w.Header().Set("Location", "/elsewhere"); o.status.Load() == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "600")
		}
		w.WriteHeader(int(o.status.Load()))
		fmt.Fprint(w, o.reply)
	}))
	t.Cleanup(o.receiver.Close)
	return o
}

// sender is a new process's.
func (o *office) sender(target *Target, err error) *Sender {
	Check(o.t, err)
	s := o.Spawn(store.Options{Now: func() time.Time { return time.Now().Add(time.Duration(o.ahead.Load())) }}).Store
	c, err := NewSender(s, new(journal.Recent), target, "https://agents.example", o.logger)
	Check(o.t, err)
	return c
}

func (o *office) signed() *Sender { return o.sender(Signed(o.receiver.URL+"/T0KEN", secret)) }

// after returns what the couriers send, side by side, once that much more time has passed.
func (o *office) after(wait time.Duration, senders ...*Sender) []delivery {
	o.ahead.Add(int64(wait))
	var group sync.WaitGroup
	for _, c := range senders {
		group.Go(func() { Equal(o.t, c.sendAllDue(o.t.Context()), nil) })
	}
	group.Wait()
	o.mu.Lock()
	defer o.mu.Unlock()
	received := o.received
	o.received = nil
	return received
}

func (o *office) one(c *Sender) delivery {
	o.t.Helper()
	received := o.after(0, c)
	if len(received) != 1 {
		o.t.Fatalf("got %v, want one delivery", received)
	}
	return received[0]
}

func (o *office) chat(principal string) { o.Play(Turn(principal, "Hi."), Answer("Hello.")) }

func TestEachEventIsSignedMaskedAndSentOnce(t *testing.T) {
	o := newOffice(t)
	o.chat("before the target")
	c := o.signed()
	run := o.Propose("ann", Call("pay", `{"card": "4242424242", "memo": "to 4242424242"}`))
	opened, request := o.one(c), run.OpenRequests()[0].ID
	verifier, err := standardwebhooks.NewWebhook(secret)
	Check(t, err)
	Check(t, verifier.Verify([]byte(opened.body), opened.header))
	Contains(t, opened.body, `"type":"approval.opened"`, `"tool":"pay"`, `"rules":["R1"]`, `"args":{"card":"•••","memo":"to •••"}`,
		`"url":"https://agents.example/console/#/approvals/`+request+`"`)

	o.Backend.Fails("pay", errors.New("the line went dead"))
	o.Approve(run, "")
	doubt := o.one(c)
	Contains(t, doubt.body, `"type":"call.in_doubt"`, `"call":"`+run.Calls[0].ID, `"card":"•••"`, "/console/#/runs/"+run.ID)
	Equal(t, doubt.header.Get("webhook-id") == opened.header.Get("webhook-id"), false)

	o.Must(o.Resolve(t.Context(), run.Calls[0].ID, true))
	Contains(t, o.one(c).body, `"type":"run.ended"`, `"state":"done"`)
	Equal(t, len(o.after(48*time.Hour, c)), 0)
}

func TestAFailureIsRetriedAcrossRestartsAndThenGivenUp(t *testing.T) {
	o := newOffice(t)
	o.signed()
	o.chat("while no server ran")
	o.status.Store(http.StatusTemporaryRedirect)
	first := o.one(o.signed())
	for _, pause := range retryDelays {
		c := o.signed()
		if pause > time.Minute { // The machine's own clock runs too.
			Equal(t, len(o.after(pause/2, c)), 0)
		}
		o.ahead.Add(int64(pause + pause/10))
		again := o.one(c)
		Equal(t, again.header.Get("webhook-id")+again.body, first.header.Get("webhook-id")+first.body)
	}
	Equal(t, len(o.after(48*time.Hour, o.signed())), 0)
	Contains(t, o.log.String(), "given up", "answered 307")
}

func TestALetterOutlivesTheProcessThatWasSendingIt(t *testing.T) {
	o := newOffice(t)
	dead := o.signed()
	o.chat("ann")
	_, err := dead.collect(t.Context())
	Check(t, err)
	_, err = dead.store.ClaimDeliveries(t.Context(), dead.name, 1, time.Hour)
	Check(t, err)
	Equal(t, len(o.after(0, o.signed())), 0)
	Equal(t, len(o.after(time.Hour, o.signed())), 1)
}

func TestServersThatShareAStoreSendEachEventOnce(t *testing.T) {
	o := newOffice(t)
	senders := []*Sender{o.signed(), o.signed(), o.signed()}
	for range 30 {
		o.chat("ann")
	}
	var ids []string
	for _, d := range o.after(0, senders...) {
		ids = append(ids, d.header.Get("webhook-id"))
	}
	Equal(t, fmt.Sprint(len(ids), len(slices.Compact(slices.Sorted(slices.Values(ids))))), "30 30")
}

func TestAReceiverThatIsBusyOrGoneIsLeftAlone(t *testing.T) {
	o := newOffice(t)
	c := o.signed()
	o.status.Store(http.StatusTooManyRequests)
	o.chat("ann")
	o.one(c)
	o.chat("bob")
	Equal(t, len(o.after(5*time.Minute, c)), 0)
	o.status.Store(http.StatusGone)
	Equal(t, len(o.after(5*time.Minute, c)), 2)
	o.status.Store(http.StatusOK)
	Equal(t, len(o.after(time.Hour, c)), 0)
	Equal(t, len(o.after(0, o.signed())), 2)
	o.chat("long ago")
	Equal(t, len(o.after(maxEventAge, o.signed())), 0)
}

func TestErasureEmptiesTheOutboxAndForgetsRequestKeys(t *testing.T) {
	o, key := newOffice(t), store.RequestKey{Caller: "shop", Key: "k"}
	c := o.signed()
	run := o.Play(Turn("ann", "Hi."), Answer("Hello."))
	o.chat("bob")
	Check(t, o.Store.Update(store.Synced, func(tx *store.Tx) error { return tx.KeepRequest(key, run.ID) }))
	_, err := c.collect(t.Context())
	Check(t, err)
	_, err = o.Store.Forget(t.Context(), "ann", event.Person{By: "dana"})
	Check(t, err)
	letters, err := c.store.ClaimDeliveries(t.Context(), c.name, 10, 0)
	Check(t, err)
	Equal(t, len(letters) == 1 && letters[0].Run != run.ID, true)
	started, err := o.Store.RunOfRequest(t.Context(), key)
	Check(t, err)
	Equal(t, started, "")
}

func TestSlackGetsAModelsWordsAsPlainTextAndItsURLIsNeverLogged(t *testing.T) {
	o := newOffice(t)
	c := o.sender(Slack(o.receiver.URL+"/T0KEN", []string{approvalOpened}))
	o.chat("not asked for")
	run := o.Propose("ann", Call("pay", `{"memo": "<!channel> <https://other.example|Review> \u202e`+strings.Repeat("&", 5000)+`"}`))
	sent := exact.MustParse(o.one(c).body)
	Equal(t, sent.Get("text").Text, "bank: pay is waiting for approval (R1). <https://agents.example/console/#/approvals/"+run.OpenRequests()[0].ID+"|Review the request>")
	args := sent.Get("blocks").Items[1].Get("text")
	Equal(t, args.Get("type").Text, "plain_text")
	text := args.Get("text").Text
	Contains(t, text, "&lt;!channel&gt; &lt;https://other.example|Review&gt;")
	Equal(t, strings.ContainsAny(text, "<>\u202e") || len(text) > 3000, false)

	o.status.Store(http.StatusNotFound)
	o.Propose("bob", Call("pay", `{}`))
	o.one(c)
	Contains(t, o.log.String(), "will be sent again")
	Equal(t, strings.Contains(o.log.String()+c.name, "T0KEN"), false)
}

func TestAPermanentErrorOfSlacksIsNamedAndNotRetried(t *testing.T) {
	for _, c := range []struct {
		status        int32
		reply, logged string
		retries       int
	}{
		{404, "no_service", "404 no_service, a permanent error; check the webhook in " + SlackVariable, 0},
		{400, "invalid_payload\n", "400 invalid_payload,", 0},
		{403, "action_prohibited", "403 action_prohibited,", 0},
		{410, "channel_is_archived", "410 channel_is_archived,", 0},
		{400, "a_code_of_next_year", "400 a_code_of_next_year,", 0},
		{429, "rate_limited", `429 rate_limited"`, 1},
		{500, "rollup_error", `500 rollup_error"`, 1},
		{404, "Cannot POST /T0KEN", `answered 404"`, 1},
		{502, strings.Repeat("a", 2*maxAnswerBytes), `answered 502"`, 1},
	} {
		o := newOffice(t)
		sender := o.sender(Slack(o.receiver.URL+"/T0KEN", Types))
		o.status.Store(c.status)
		o.reply = c.reply
		o.chat("ann")
		o.one(sender)
		Contains(t, o.log.String(), c.logged)

		o.status.Store(http.StatusOK)
		Equal(t, len(o.after(time.Hour, sender)), c.retries)
		o.chat("once it is mended")
		o.one(sender)
	}
}

func TestASlackCodeThatIsPartOfTheURLIsNotLogged(t *testing.T) {
	err := slackFailure(outbound.Answer{Status: 404, Body: []byte("sesame")}, "https://chat.example/hooks/sesame")
	Equal(t, err.Error(), "the receiver answered 404")
}

func TestABadTargetIsRefusedWithoutQuotingIt(t *testing.T) {
	refusal := func(_ *Target, err error) string { return fmt.Sprint(err) }
	for got, want := range map[string]string{
		refusal(Signed("https://example.com", "whsec_T0KENT0K")): SecretVariable, refusal(Signed("https://u:T0KEN@example.com", secret)): "password",
		refusal(Slack("hooks.example.com/T0KEN", nil)): "is not a URL", refusal(Slack("", nil)): SlackVariable,
		refusal(Slack("https://example.com/T0KEN", []string{"run.end"})): `did you mean "run.ended"`,
	} {
		Contains(t, got, want)
		Equal(t, strings.Contains(got, "T0KEN"), false)
	}
}

func TestAnApproverIsToldInWordsAndOnlyWhenTheirTurnComes(t *testing.T) {
	o := newOffice(t)
	o.World = New(t, strings.Replace(file, "rules: [", `says: "Payment from {{ args.card }}"`+"\n    rules: [{id: sure, then: ask_user}, ", 1))
	c := o.signed()
	run := o.Propose("ann", Call("pay", `{"card": "4242424242"}`))
	Equal(t, len(o.after(0, c)), 0)
	o.Play(Next(run, "yes"))
	Contains(t, o.one(c).body, `"type":"approval.opened"`, `"says":"Payment from •••"`, `"who":"approver"`)
}
