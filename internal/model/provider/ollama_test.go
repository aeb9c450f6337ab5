package provider

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

// ollama loads its model at the first request, and then lists it with that context. It answers with each request's size in bytes.
func ollama(t *testing.T, context int) model.Config {
	var loaded atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method+r.URL.Path == "POST/v1/chat/completions":
			loaded.Store(true)
			size, _ := io.Copy(io.Discard, r.Body)
			fmt.Fprint(w, says(fmt.Sprint(size)).Body)
		case r.Method+r.URL.Path == "GET/api/ps" && loaded.Load():
			fmt.Fprintf(w, `{"models":[{"name":"other:latest","context_length":99999},{"name":"m:latest","context_length":%d}]}`, context)
		default:
			fmt.Fprint(w, `{"models":[]}`)
		}
	}))
	t.Cleanup(server.Close)
	return model.Config{Provider: "ollama", Name: "m", BaseURL: server.URL + "/v1"}
}

func TestOllamaIsSentNoMoreThanItsContextHolds(t *testing.T) {
	request := wiretest.After(wiretest.Ask(), model.Reply{Kind: model.Calls, Calls: []model.Call{{ID: "a", Tool: "hours"}}})
	for _, c := range []struct {
		word                             string
		context, configured, least, most int
	}{
		{"word ", 4096, 0, 8000, 13_000},
		{"12345", 4096, 0, 2000, 4096},
		{"word ", 4096, 50_000, 8000, 13_000},
		{"word ", 32_768, 0, 50_000, 51_000},
		{"word ", 0, 4096, 8000, 13_000},
	} {
		config := ollama(t, c.context)
		config.ContextTokens, request.Messages[2].Text = c.configured, strings.Repeat(c.word, 10_000)
		var size int
		_, _ = fmt.Sscan(wiretest.Reply(t, build(t, config), request).Text, &size)
		if size < c.least || size > c.most {
			t.Errorf("%+v: the answer was to a request of %d bytes", c, size)
		}
	}
}

func TestOllamaIsNotAskedBlind(t *testing.T) {
	for context, want := range map[int]string{0: "set model.context_tokens", 4096: "OLLAMA_CONTEXT_LENGTH"} {
		stack := build(t, ollama(t, context))
		wiretest.Reply(t, stack, wiretest.Ask())
		_, err := stack.Reply(t.Context(), wiretest.Then(wiretest.Ask(), strings.Repeat("word ", 10_000)))
		wiretest.Holds(t, fmt.Sprint(err), want)
	}
}
