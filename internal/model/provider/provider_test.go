package provider

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func build(t testing.TB, config model.Config) model.Model {
	t.Helper()
	built, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func at(server *wiretest.Server, protocol model.Protocol) model.Config {
	return model.Config{Provider: "openai", Name: "m", BaseURL: server.URL, Protocol: protocol}
}

func says(text string) wiretest.Response {
	return wiretest.Stream(`{"choices":[{"delta":{"content":`+string(rawjson.Encode(text))+`}}]}`, "[DONE]")
}

// transport answers in place of the network.
type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestBadConfigurationNamesItsFieldAndNoSecret(t *testing.T) {
	for want, change := range map[string]func(*model.Config){
		"llamacpp":          func(c *model.Config) { c.Provider = "llama" },
		"model.name":        func(c *model.Config) { c.Name = "" },
		"no fixed address":  func(c *model.Config) { c.Provider = "azure" },
		"model.api":         func(c *model.Config) { c.Provider, c.APIKey, c.API = "anthropic", "k", model.Chat },
		"http://":           func(c *model.Config) { c.BaseURL = "secret:8080/v1" },
		"model.base_url":    func(c *model.Config) { c.BaseURL = "http://secret/%zz" },
		"react":             func(c *model.Config) { c.Protocol = "xml" },
		"negative":          func(c *model.Config) { c.Rate = -1 },
		"model.stop":        func(c *model.Config) { c.Stop = []string{"a", "b", "c", "d", "e"} },
		"model.temperature": func(c *model.Config) { c.Temperature = "warm" },
		"the key":           func(c *model.Config) { c.APIKey = "secret\nsecret" },
		"X-Team":            func(c *model.Config) { c.Headers = map[string]string{"X-Team": "secret\n"} },
		"model.headers":     func(c *model.Config) { c.Headers = map[string]string{"Key: secret": ""} },
		`"messages"`:        func(c *model.Config) { c.Extra = map[string]json.RawMessage{"messages": []byte("[]")} },
		"model.extra.seed":  func(c *model.Config) { c.Extra = map[string]json.RawMessage{"seed": nil} },
		"in the fallback":   func(c *model.Config) { c.Fallback = &model.Config{} },
	} {
		config := model.Config{Provider: "vllm", Name: "m"}
		change(&config)
		if _, err := New(config); err == nil {
			t.Errorf("no error about %s", want)
		} else {
			wiretest.Holds(t, err.Error(), want, "!secret")
		}
	}
}

func TestEveryPresetAnswers(t *testing.T) {
	for _, name := range preset.Names() {
		response := says("Yes.")
		if name == "anthropic" {
			response.Body = `{"type":"message","content":[{"type":"text","text":"Yes."}]}`
		}
		server := wiretest.Serve(t, response)
		reply := wiretest.Reply(t, build(t, model.Config{Provider: name, Name: "m", BaseURL: server.URL}), wiretest.Ask())
		if want := (model.Usage{InputTokens: wiretest.Ask().Tokens(), OutputTokens: 1, Estimated: true}); reply.Text != "Yes." || reply.Model != name+"/m" || reply.Usage != want {
			t.Errorf("%s: got %+v", name, reply)
		}
	}
}

func TestEachVendorIsAskedForJSONInAFormThatItTakes(t *testing.T) {
	jsonMode := []string{`"response_format":{"type":"json_object"}`}
	for name, want := range map[string][]string{
		"openai": {`"text":{"format":{"type":"json_object"}}`}, "groq": jsonMode, "minimax": jsonMode, "deepseek": jsonMode,
		"anthropic": {`"schema":{"anyOf":`, `"minItems":1}]`, "!maxItems"},
		"llamacpp":  {`"schema":{"anyOf":`, `"maxItems":8`},
	} {
		var sent []byte
		refusing := transport(func(r *http.Request) (*http.Response, error) {
			sent, _ = io.ReadAll(r.Body)
			return &http.Response{StatusCode: http.StatusUnauthorized, Body: http.NoBody}, nil
		})
		stack := build(t, model.Config{Provider: name, Name: "m", APIKey: "k", Protocol: model.JSON, Transport: refusing})
		_, _ = stack.Reply(t.Context(), wiretest.Ask())
		wiretest.Holds(t, string(sent), want...)
	}
}

func TestAHostedProviderIsNotContactedWithoutAKey(t *testing.T) {
	never := transport(func(*http.Request) (*http.Response, error) {
		t.Error("a request was sent")
		return nil, errors.ErrUnsupported
	})
	_, err := build(t, model.Config{Provider: "groq", Name: "m", Transport: never}).Reply(t.Context(), wiretest.Ask())
	if err == nil || !strings.Contains(err.Error(), "GROQ_API_KEY") {
		t.Errorf("got %v", err)
	}
}

func TestCallIDsAreUniqueEvenAcrossTrimmedTurns(t *testing.T) {
	call := func(id string) string { return `{"id":"` + id + `","function":{"name":"hours"}}` }
	server := wiretest.Serve(t, wiretest.Response{
		Body: `{"choices":[{"message":{"tool_calls":[` + call("old") + "," + call("new") + "," + call("new") + "," + call("") + `]}}]}`,
	})
	config := at(server, model.Tools)
	config.ContextTokens = 1
	history := wiretest.After(wiretest.Ask(), model.Reply{Kind: model.Calls, Calls: []model.Call{{ID: "old", Tool: "hours"}}})
	got := wiretest.Gist(wiretest.Reply(t, build(t, config), wiretest.Then(history, "Again")))
	if !regexp.MustCompile(`^calls [[:alnum:]]{9}:hours{} new:hours{}( [[:alnum:]]{9}:hours{}){2}$`).MatchString(got) {
		t.Errorf("got %s", got)
	}
	wiretest.Holds(t, server.Requests()[0].Body, "!Emma", "Again")
}

func TestRetryThenFallbackUnderAnotherProtocol(t *testing.T) {
	main := wiretest.Serve(t, wiretest.Response{Status: 502}, wiretest.Response{Status: 402})
	spare := wiretest.Serve(t, says(`{"answer": "Yes."}`))
	config := at(main, model.Tools)
	config.Fallback = &model.Config{Provider: "llamacpp", Name: "small", BaseURL: spare.URL, Protocol: model.JSON}
	request := wiretest.After(wiretest.Ask(), model.Reply{Kind: model.Calls, Calls: []model.Call{{ID: "a", Tool: "hours", Arguments: "{}"}}})
	var causes string
	request.OnRetry = func(retry model.Retry) { causes += retry.Cause + "\n" }

	if reply := wiretest.Reply(t, build(t, config), request); reply.Text != "Yes." || reply.Model != "llamacpp/small" {
		t.Errorf("got %+v", reply)
	}
	wiretest.Holds(t, causes, "502 Bad Gateway\nturning to the fallback model", "add credit")
	wiretest.Holds(t, spare.Requests()[0].Body, `{\"tool\": \"hours\", \"args\": {}}`, "Result of hours: shelf 4", "json_schema", `!"tools"`, "!tool_call")
}

func TestAReActConversation(t *testing.T) {
	const action = "Thought: Search.\nAction: find_book\nAction Input: Emma\nObservation: lost"
	server := wiretest.Serve(t, says("Let me see."), says("<think>Final Answer: guess</think>"+action), says("Final Answer: Shelf 4."))
	config := at(server, model.ReAct)
	config.Stop = []string{"a", "b", "c", "d"}
	stack, request := build(t, config), wiretest.Ask()
	var replies []model.Reply
	for range 3 {
		replies = append(replies, wiretest.Reply(t, stack, request))
		request = wiretest.After(request, replies[len(replies)-1])
	}
	if replies[0].Raw != "Let me see." || replies[1].Raw != action || replies[1].Thought != "Final Answer: guess\n\nSearch." ||
		replies[1].Calls[0].ID == "" || replies[2].Text != "Shelf 4." {
		t.Errorf("got %+v", replies)
	}
	wiretest.Holds(t, server.Requests()[2].Body, "You run a library.", "- find_book: Search by title.", `Begin with \"Thought:\"`,
		`"content":"Observation: shelf 4"`, `"stop":["\nObservation:","a","b","c"]`, `!"tools"`, "!guess", "!lost")
}

// BenchmarkStep is the layer's own cost for the fiftieth step of a run, without the network.
func BenchmarkStep(b *testing.B) {
	request := wiretest.Ask()
	for step := range 49 {
		request = wiretest.After(request, model.Reply{Kind: model.Calls, Calls: []model.Call{{ID: strconv.Itoa(step), Tool: "find_book", Arguments: `{"title":"Emma"}`}}})
	}
	for protocol, text := range map[model.Protocol]string{model.Tools: "Yes.", model.ReAct: "Final Answer: Yes.", model.JSON: `{"answer":"Yes."}`} {
		body := says(text).Body
		stack := build(b, model.Config{Provider: "vllm", Name: "m", Protocol: protocol, Transport: transport(func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(body))}, nil
		})})
		b.Run(string(protocol), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if reply, err := stack.Reply(b.Context(), request); err != nil || reply.Text != "Yes." {
					b.Fatal(reply, err)
				}
			}
		})
	}
}
