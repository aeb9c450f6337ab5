package provider

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func someText(random *rand.Rand) string {
	return pick(random, "", " ", "Is it in?", "<b> & \"so\"\n\u2028", "在\xff") + pick(random, "", fmt.Sprint(random.IntN(100)))
}

// grown returns the request after one more step or turn, and sometimes with an earlier text changed.
func grown(random *rand.Rand, request model.Request) model.Request {
	reply := model.Reply{Kind: pick(random, model.Calls, model.Calls, model.Answer, model.Unparsed), Text: someText(random),
		Thought: someText(random), Raw: someText(random), Problem: someText(random)}
	for i := random.IntN(3); reply.Kind == model.Calls && i >= 0; i-- {
		reply.Calls = append(reply.Calls, model.Call{ID: pick(random, "call_1", "functions.f:0", "abcdefghi"),
			Tool: pick(random, "find_book", "no such tool"), Arguments: pick(random, `{"title": "<Emma>"}`, `{"title":`, "{}")})
	}
	switch random.IntN(6) {
	case 0, 1:
		return wiretest.Then(request, someText(random))
	case 2:
		request.Messages = slices.Clone(request.Messages)
		request.Messages[random.IntN(len(request.Messages))].Text += someText(random)
		request.System = someText(random)
		return request
	}
	return wiretest.After(request, reply)
}

// The models share the memos, as a model and its fallback do, and their small context makes them leave turns out.
func TestMemosDoNotChangeWhatIsSent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var sent []byte
	refuse := transport(func(r *http.Request) (_ *http.Response, err error) {
		sent, err = io.ReadAll(r.Body)
		return &http.Response{StatusCode: http.StatusUnauthorized, Body: io.NopCloser(strings.NewReader(""))}, err
	})
	body := func(m model.Model, request model.Request) string {
		sent = nil
		if _, err := m.Reply(t.Context(), request); sent == nil {
			t.Fatalf("nothing was sent: %v", err)
		}
		return string(sent)
	}
	for _, name := range preset.Names() {
		for _, protocol := range []model.Protocol{model.Tools, model.ReAct, model.JSON} {
			config := model.Config{Provider: name, Name: "m", BaseURL: "http://127.0.0.1", Protocol: protocol, ContextTokens: 200, Transport: refuse}
			main := build(t, config)
			config.Provider, config.Protocol = pick(random, preset.Names()...), pick(random, model.Tools, model.ReAct)
			spare := build(t, config)
			request := wiretest.Ask()
			request.Memo = new(model.Memo)
			for range 30 {
				request = grown(random, request)
				plain := request
				plain.Memo, plain.Messages = nil, slices.Clone(request.Messages)
				for i := range request.Messages {
					if plain.Messages[i].Memo = nil; request.Messages[i].Memo == nil {
						request.Messages[i].Memo = new(model.Memo)
					}
				}
				m := pick(random, main, main, main, spare)
				if got, want := body(m, request), body(m, plain); got != want {
					t.Fatalf("%s, %s:\ngot  %s\nwant %s", name, protocol, got, want)
				}
			}
		}
	}
}
