package api

import (
	"bufio"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const pause = servertest.Pause

// reader reads a stream, and keeps the draft as a client would.
type reader struct {
	t           *testing.T
	lines       *bufio.Scanner
	draft, text string
	types       []string
}

func follow(t *testing.T, w *servertest.World, token string, run servertest.Answer, headers ...string) *reader {
	return openStream(t, w, getRun(run)+"/events", token, headers...)
}

func openStream(t *testing.T, w *servertest.World, route, credential string, headers ...string) *reader {
	response := w.Open(route, credential, "", headers...)
	t.Cleanup(func() { Check(t, response.Body.Close()) })
	Equal(t, response.StatusCode, 200)
	return &reader{t: t, lines: bufio.NewScanner(response.Body)}
}

// until reads on until the condition holds, or to the end if it is nil.
func (r *reader) until(condition func() bool) *reader {
	r.t.Helper()
	for hasID := false; condition == nil || !condition(); {
		if !r.lines.Scan() {
			if condition != nil {
				r.t.Fatalf("the stream ended early:\n%s", r.text)
			}
			break
		}
		line := r.lines.Text()
		r.text += line + "\n"
		data, isData := strings.CutPrefix(line, "data: ")
		if !isData {
			hasID = strings.HasPrefix(line, "id:")
			continue
		}
		e := exact.MustParse(data)
		kind := e.Get("type").Text
		Equal(r.t, hasID, kind != "delta" && kind != "reset")
		if r.types, r.draft = append(r.types, kind), r.draft+e.Get("text").Text; kind == "reset" {
			r.draft = ""
		}
	}
	return r
}

func (r *reader) has(draft string) *reader {
	r.t.Helper()
	return r.until(func() bool { return r.draft == draft })
}

func (r *reader) lacks(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.text, text) {
			r.t.Errorf("the stream holds %q:\n%s", text, r.text)
		}
	}
}

func TestAnAnswerIsStreamedMaskedByWhicheverServerHoldsTheStream(t *testing.T) {
	for database, location := range map[string]func(testing.TB) string{"sqlite": func(testing.TB) string { return "" }, "postgres": Postgres} {
		t.Run(database, func(t *testing.T) {
			w := servertest.NewOn(t, location(t))
			model := w.Talking("")
			other := w.Twin().Start()
			token := w.Start().Guest()
			model.Call("account", "{}", "<think>They want the card.</think>", "Let me look.", pause).
				Say("Your card is 4111 11", pause, "11 2222 3333, and my key ", servertest.ModelKey[:9], pause, servertest.ModelKey[9:], ". Bye. 41")
			run := w.Must(202, runs, token, `{"message": "My card?"}`)
			readers := []*reader{follow(t, w, token, run), follow(t, other, token, run)}
			for _, draft := range []string{"Let me look.", "Your card is", "Your card is •••, and my key"} {
				for _, r := range readers {
					r.has(draft)
				}
				late := follow(t, other, token, run, "Last-Event-ID", "0").has(draft)
				Contains(t, strings.Join(late.types, " "), "reset delta")
				model.GoOn()
			}
			for _, r := range readers {
				r.until(nil).lacks("4111", "2222", "sk-0", "abcdef", "They want", "account")
				Equal(t, r.draft, w.Must(200, getRun(run), token, "").Field("answer"))
				Contains(t, r.draft, "]. Bye. 41")
				Contains(t, r.text, `"stage":"reading"`)
			}
		})
	}
}

func TestNothingIsStreamedThatMustBeCheckedOrMustFollowTheLedger(t *testing.T) {
	for name, c := range map[string]struct{ more, item, opening string }{
		"an audit":       {"audit: {claims: [{tool: order, wording: refunds}]}\n", "", "All"},
		"a denied write": {"", "gun", "Not done: Order"},
	} {
		t.Run(name, func(t *testing.T) {
			w := servertest.New(t)
			model := w.Talking(c.more)
			token := w.Start().Token("ann")
			if c.item != "" {
				model.Call("order", `{"item": "`+c.item+`"}`)
			}
			model.Say("All is", " well, and", pause, " more.")
			run := w.Must(202, runs, token, `{"message": "Hi."}`)
			r := follow(t, w, token, run)
			r.until(func() bool { return strings.Contains(r.text, `"state":"running"`) })
			model.GoOn()
			r.until(nil).lacks(`"delta"`)
			Contains(t, r.text, `"answer":"`+c.opening)
		})
	}
}

func TestADraftIsTakenBackWhenItsRunIsCancelled(t *testing.T) {
	w := servertest.New(t)
	w.Talking("").Say("I was about ", pause)
	other := w.Twin().Start()
	token := w.Start().Token("ann")
	run := w.Must(202, runs, token, `{"message": "Hi."}`)
	r := follow(t, w, token, run).has("I was about")
	elsewhere := follow(t, other, token, run).has("I was about")
	moving, err := w.Store.MovingRuns(t.Context())
	Check(t, err)
	Contains(t, strings.Join(moving, " "), run.Field("run"))

	for range 15 {
		follow(t, w, token, run)
	}
	Equal(t, w.Must(429, getRun(run)+"/events", w.Token("ann"), "").Header.Get("Retry-After"), "1")
	follow(t, w, w.App, run)
	w.Must(202, runs, token, `{"message": "", "wait": true}`) // There is no room to wait, either.

	w.Must(200, "POST /v1/runs/"+run.Field("run")+"/cancel", token, "")
	Equal(t, r.until(nil).draft, "")
	Equal(t, elsewhere.until(nil).draft, "")
	moving, err = w.Store.MovingRuns(t.Context())
	Check(t, err)
	Equal(t, len(moving), 0)
}
