package openai

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/test/wiretest"
)

// foreign is a history that another provider made, with everything that a server might refuse.
func foreign() model.Request {
	request := wiretest.After(wiretest.Ask(), model.Reply{Kind: model.Unparsed, Problem: "Empty."})
	request = wiretest.After(request, model.Reply{
		Kind:   model.Calls,
		Calls:  []model.Call{{ID: "toolu_01", Tool: "find_book", Arguments: `{"title":`}},
		Replay: []byte(`{"origin":"elsewhere","reasoning_content":"private"}`),
	})
	return wiretest.Then(wiretest.Then(request, "Well?"), "Hello?")
}

func TestBody(t *testing.T) {
	server := wiretest.Serve(t, okay)
	config := model.Config{Name: "m", MaxTokens: 9, Temperature: "0.10", Stop: []string{"END"}, Extra: map[string]json.RawMessage{"seed": []byte("7")}}
	wiretest.Reply(t, connect(t, "vllm", server.URL, config), foreign())
	want := `{"model":"m","messages":[{"role":"system","content":"You run a library."},{"role":"user","content":"Is Emma in?"},` +
		`{"role":"assistant","content":"(no reply)"},{"role":"user","content":"Empty."},` +
		`{"role":"assistant","content":null,"tool_calls":[{"id":"toolu_01","type":"function","function":{"name":"find_book","arguments":"{}"}}]},` +
		`{"role":"tool","content":"shelf 4","tool_call_id":"toolu_01"},{"role":"user","content":"Well?\n\nHello?"}],` +
		`"tools":[{"type":"function","function":{"name":"find_book","description":"Search by title.",` +
		`"parameters":{"type":"object","properties":{"title":{"type":"string"}},"required":["title"]}}},` +
		`{"type":"function","function":{"name":"hours","description":"Opening hours.","parameters":{"type":"object","properties":{}}}}],` +
		`"stream":true,"stream_options":{"include_usage":true},"max_tokens":9,"temperature":0.10,"stop":["END"],"seed":7}`
	if got := server.Requests()[0].Body; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestExtraOverridesAndRemoves(t *testing.T) {
	server := wiretest.Serve(t, okay)
	config := model.Config{MaxTokens: 9, Extra: map[string]json.RawMessage{"stream": []byte("false"), "max_tokens": []byte("null")}}
	wiretest.Reply(t, connect(t, "vllm", server.URL, config), wiretest.Ask())
	wiretest.Holds(t, server.Requests()[0].Body, `"stream":false`, "!stream_options", "!max_tokens")
}

func TestPresetQuirks(t *testing.T) {
	short := modeltext.ShortID("toolu_01")
	for provider, parts := range map[string][]string{
		"mistral":  {`"id":"` + short, `"tool_call_id":"` + short + `"},{"role":"assistant"`, "!stream_options"},
		"deepseek": {`"(no reply)","reasoning_content":" "`, `}}],"reasoning_content":" "`},
		"groq":     {"!reasoning", `"max_completion_tokens":9`},
		"gemini":   {unsigned},
		"minimax":  {`"reasoning_split":true`},
	} {
		server := wiretest.Serve(t, okay)
		wiretest.Reply(t, connect(t, provider, server.URL, model.Config{MaxTokens: 9}), foreign())
		wiretest.Holds(t, server.Requests()[0].Body, parts...)
	}
}

func TestAddressAndKey(t *testing.T) {
	for _, c := range []struct{ provider, path, uri, header, value string }{
		{"vllm", "/v1/", "/v1/chat/completions", "Authorization", "Bearer k"},
		{"vllm", "/v1/chat/completions?team=a", "/v1/chat/completions?team=a", "Authorization", "Bearer k"},
		{"azure", "/", "/openai/v1/chat/completions", "Api-Key", "k"},
		{"azure", "/openai/v1/", "/openai/v1/chat/completions", "Authorization", ""},
		{"azure", "?api-version=2024-10-21", "/openai/deployments/m/chat/completions?api-version=2024-10-21", "Api-Key", "k"},
	} {
		server := wiretest.Serve(t, okay)
		wiretest.Reply(t, connect(t, c.provider, server.URL+c.path, model.Config{Name: "m", APIKey: "k"}), wiretest.Ask())
		if got := server.Requests()[0]; got.URI != c.uri || got.Header.Get(c.header) != c.value {
			t.Errorf("%+v: got %s with %v", c, got.URI, got.Header)
		}
	}
}

func TestToolNamesMakeTheRoundTrip(t *testing.T) {
	request := wiretest.Ask()
	request.Tools[1].Name = "desk.hours"
	wire := modeltext.NewToolNames(request.Tools).Wire("desk.hours")
	server := wiretest.Serve(t, fragments("0|a|"+wire+"|"), okay)
	client := connect(t, "vllm", server.URL, model.Config{})
	reply := wiretest.Reply(t, client, request)
	wiretest.Holds(t, wiretest.Gist(reply), "a:desk.hours{}")
	wiretest.Reply(t, client, wiretest.After(request, reply))
	wiretest.Holds(t, server.Requests()[1].Body, `{"name":"`+wire+`","arguments"`, "!desk.hours")
}

var reasoned = deltas(
	`"reasoning_content":" Look ","reasoning_details":[{"type":"reasoning.text","text":"one ","index":0}]`,
	`"reasoning_content":"it up.\n","reasoning_details":[{"type":"reasoning.text","text":"two","index":0}]`,
	`"reasoning_details":[{"type":"reasoning.text","signature":"s","index":0},{"type":"reasoning.encrypted","data":"d"}]`,
	`"tool_calls":[{"id":"a","function":{"name":"hours"},"extra_content":{"seal":"x"}}]`,
)

func TestReasoningGoesBackOnlyWhereItCameFrom(t *testing.T) {
	server, other := wiretest.Serve(t, reasoned, okay, okay), wiretest.Serve(t, okay)
	reply := wiretest.Reply(t, connect(t, "vllm", server.URL, model.Config{Name: "m"}), wiretest.Ask())
	wiretest.Holds(t, string(reply.Replay), "!Look", "!127.0.0.1")

	next := wiretest.After(wiretest.Ask(), reply)
	wiretest.Reply(t, connect(t, "vllm", server.URL, model.Config{Name: "m"}), next)
	wiretest.Holds(t, server.Requests()[1].Body, `"reasoning_content":" Look it up.\n"`, `"extra_content":{"seal":"x"}`,
		`"reasoning_details":[{"type":"reasoning.text","text":"one two","index":0,"signature":"s"},{"type":"reasoning.encrypted","data":"d"}]`)

	wiretest.Reply(t, connect(t, "vllm", server.URL, model.Config{Name: "another"}), next)
	wiretest.Reply(t, connect(t, "vllm", other.URL, model.Config{Name: "m"}), next)
	wiretest.Holds(t, server.Requests()[2].Body+other.Requests()[0].Body, "!reasoning", "!seal")
}

func TestOtherReasoningGoesBackInTheServersOwnForm(t *testing.T) {
	const call = `"tool_calls":[{"id":"a","function":{"name":"hours"}}]`
	field := deltas(`"reasoning":"Look "`, `"reasoning":"it up."`, call)
	parts := deltas(`"content":[{"type":"thinking","thinking":[{"type":"text","text":"Look "}]}]`,
		`"content":[{"type":"thinking","thinking":[{"type":"text","text":"it up."}],"signature":"s"},{"type":"text","text":"Wait."}]`, call)
	for _, c := range []struct {
		provider string
		response wiretest.Response
		want     string
	}{
		{"ollama", field, `"reasoning":"Look it up."`},
		{"vllm", field, `"reasoning":"Look it up."`},
		{"groq", field, "!Look"},
		{"mistral", parts, `"content":[{"type":"thinking","thinking":[{"type":"text","text":"Look it up."}],"signature":"s"},{"type":"text","text":"Wait."}]`},
	} {
		server := wiretest.Serve(t, c.response, okay, okay)
		client := connect(t, c.provider, server.URL, model.Config{Name: "m"})
		next := wiretest.After(wiretest.Ask(), wiretest.Reply(t, client, wiretest.Ask()))
		wiretest.Reply(t, client, next)
		wiretest.Reply(t, connect(t, c.provider, server.URL, model.Config{Name: "another"}), next)
		wiretest.Holds(t, server.Requests()[1].Body, c.want)
		wiretest.Holds(t, server.Requests()[2].Body, "!Look")
	}
}

func refusal(message string) wiretest.Response {
	return wiretest.Response{Status: 400, Body: `{"error":{"message":"` + message + `"}}`}
}

func TestRefusedFormsAreMendedAndRemembered(t *testing.T) {
	for _, c := range []struct {
		provider string
		refusal  wiretest.Response
		want     string
	}{
		{"vllm", refusal("Argument not supported: stop"), `!"stop"`},
		{"vllm", wiretest.Response{Status: 422, Body: `{"detail":[{"loc":["body","stream_options"]}]}`}, "!stream_options"},
		{"vllm", refusal("Unsupported: max_tokens"), `"max_completion_tokens":9`},
		{"azure", refusal("Unrecognized: max_completion_tokens"), `"max_tokens":9`},
		{"vllm", refusal("Tool call id was toolu_01 but must have a length of 9"), "!toolu_01"},
		{"vllm", refusal("Unexpected role 'user' after role 'tool'"), `"toolu_01"},{"role":"assistant"`},
		{"vllm", refusal("reasoning_content must be passed back"), `"reasoning_content"`},
		{"deepseek", refusal("reasoning_content is unsupported"), "!reasoning_content"},
	} {
		server := wiretest.Serve(t, c.refusal, okay, okay)
		client := connect(t, c.provider, server.URL, model.Config{MaxTokens: 9, Stop: []string{"END"}})
		wiretest.Reply(t, client, foreign())
		wiretest.Reply(t, client, foreign())
		for _, request := range server.Requests()[1:] {
			wiretest.Holds(t, request.Body, c.want)
		}
	}
}

func TestOtherRefusalsFailAndTeachNothing(t *testing.T) {
	for _, refusals := range [][]wiretest.Response{
		{refusal("max_tokens is too large")},
		{refusal("stop asking for response_format and reasoning_content")},
		{refusal("max_tokens or max_completion_tokens?"), refusal("max_tokens or max_completion_tokens?")},
	} {
		server := wiretest.Serve(t, append(refusals, okay)...)
		client := connect(t, "vllm", server.URL, model.Config{MaxTokens: 9})
		if _, err := client.Reply(t.Context(), wiretest.Ask()); err == nil || !strings.Contains(err.Error(), "400") {
			t.Fatalf("got %v", err)
		}
		wiretest.Reply(t, client, wiretest.Ask())
		wiretest.Holds(t, server.Requests()[len(refusals)].Body, `"max_tokens":9`)
	}
}

func TestSchemaGivesWayToJSONModeThenToNothing(t *testing.T) {
	server := wiretest.Serve(t, wiretest.Response{Status: 500, Body: "JSON schema conversion failed"}, refusal("response_format is unavailable"), okay)
	request := wiretest.Ask()
	request.Format = &model.Format{Schema: []byte(`{"type":"object"}`)}
	wiretest.Reply(t, connect(t, "vllm", server.URL, model.Config{}), request)
	for i, want := range []string{`"json_schema":{"name":"reply","schema":{"type":"object"}}`, `{"type":"json_object"}`, "!response_format"} {
		wiretest.Holds(t, server.Requests()[i].Body, want)
	}
}
