package api

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/webhook"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

// allocations counts the whole process's. It takes the least of several tries, since the server also polls.
func allocations(work func()) uint64 {
	least := uint64(math.MaxUint64)
	for range 8 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		least = min(least, after.Mallocs-before.Mallocs)
	}
	return least
}

func expectNoGrowth(t *testing.T, name string, few, many uint64) {
	t.Helper()
	if many > 2*few {
		t.Errorf("%s made %d allocations, and then %d", name, few, many)
	}
}

func TestARunCostsNoMoreWithStreamsOpenOnOtherAgents(t *testing.T) {
	w := servertest.New(t).Start()
	own := openStream(t, w, "GET /v1/events?from=now", w.Approver)
	run := func() {
		id := w.Must(200, runs, w.App, `{"message": "Hi.", "wait": true}`).Field("run")
		own.text = ""
		own.until(func() bool { return strings.Contains(own.text, id) && strings.Contains(own.text, `"answered"`) })
	}
	few, other := allocations(run), w.Key("approver", "pat", "payroll")
	for range 100 {
		openStream(t, w, "GET /v1/events?from=now", other)
	}
	expectNoGrowth(t, "a run", few, allocations(run))
}

func TestNoRowGoesToAKeyThatWasRevokedBeforeIt(t *testing.T) {
	w := servertest.New(t).Start()
	revoked := openStream(t, w, "GET /v1/events?from=now", w.Approver)
	kept := openStream(t, w, "GET /v1/events?from=now", w.Admin)
	Check(t, w.Store.RevokeKey(auth.IDOf(w.Approver)))
	id := w.Must(200, runs, w.App, `{"message": "Hi.", "wait": true}`).Field("run")
	kept.until(func() bool { return strings.Contains(kept.text, id) })
	revoked.until(nil).lacks(id)
}

func TestWorkOnOneTurnCostsNoMoreInALongConversation(t *testing.T) {
	told := make(chan struct{}, 1)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "conversation.replied") {
			told <- struct{}{}
		}
	}))
	t.Cleanup(receiver.Close)
	target, err := webhook.Signed(receiver.URL, strings.Repeat("A", 32))
	Check(t, err)
	w := servertest.New(t)
	w.Server.Webhooks = []*webhook.Target{target}
	model := w.Talking("")
	ann := &talk{World: w.Start(), token: w.Token("ann")}
	model.Call("order", `{"item": "pen"}`).Say("Ordered.").Call("hand_off", `{"summary": "Help."}`)
	ann.say("A pen, please.")
	confirmed, calls := ann.say("yes"), 0
	ann.say("A person, please.")
	growTo := func(length int) {
		for ; calls < length; calls++ {
			w.Must(200, "POST /v1/agents/refunds/calls", w.App,
				fmt.Sprintf(`{"tool": "none", "args": {"card": "4111-%d"}, "principal": "ann", "conversation": %q}`, calls, ann.conversation))
		}
	}
	work := map[string]func(){
		"a stream": func() {
			Contains(t, w.Must(200, getRun(confirmed)+"/events", ann.token, "").Text, `"answer":"Please confirm: Order of pen`, `"answer":"Ordered."`)
		},
		"a masked run": func() { w.Must(200, getRun(confirmed), ann.token, "") },
		"a webhook": func() {
			w.Must(200, ann.route("POST", "/reply"), w.Approver, `{"message": "Hello."}`)
			<-told
		},
	}
	growTo(10)
	few := map[string]uint64{}
	for name, do := range work {
		few[name] = allocations(do)
	}
	growTo(200)
	for name, do := range work {
		expectNoGrowth(t, name, few[name], allocations(do))
	}
}

func TestTheStreamOfARunThatJoinedARequestTellsOfEachRowOnce(t *testing.T) {
	w := servertest.New(t)
	w.Talking("")
	w.Start()
	const call = `{"tool": "order", "args": {"item": "pen"}, "principal": "ann", "thread": "t"}`
	first := w.Must(200, "POST /v1/agents/refunds/calls", w.App, call)
	joined := w.Must(200, "POST /v1/agents/refunds/calls", w.App, call)
	Equal(t, joined.Field("approval"), first.Field("approval"))
	r := follow(t, w, w.App, joined).until(nil)
	Equal(t, strings.Join(r.types, " "), "started replied decided stopped")
	Contains(t, r.text, `"approvals":[{"id":"`+first.Field("approval"))
}
