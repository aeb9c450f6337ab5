package anthropic

import (
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func connect(t *testing.T, address string, config model.Config) model.Model {
	t.Helper()
	base, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return New(config, preset.Route{Base: *base, API: preset.Messages})
}

func start(index, block string) string {
	return `{"type":"content_block_start","index":` + index + `,"content_block":` + block + `}`
}

func delta(index, fields string) string {
	return `{"type":"content_block_delta","index":` + index + `,"delta":{` + fields + `}}`
}

func stop(reason string) string {
	return `{"type":"message_delta","delta":{"stop_reason":"` + reason + `"},"usage":{"output_tokens":30,"input_tokens":null}}`
}

var (
	okay    = wiretest.Response{Body: `{"type":"message","content":[{"type":"text","text":"Yes."}],"stop_reason":"end_turn"}`}
	call    = start("0", `{"type":"tool_use","id":"toolu_1","name":"hours","input":{}}`)
	thought = wiretest.Stream(
		`{"type":"message_start","message":{"usage":{"input_tokens":5,"cache_read_input_tokens":100,"cache_creation_input_tokens":20,"output_tokens":1}}}`,
		start("0", `{"type":"thinking","thinking":""}`), delta("0", `"thinking":"Look "`), delta("0", `"thinking":"it up. "`), delta("0", `"signature":"sealed"`),
		`{"type":"ping"}`,
		start("1", `{"type":"text","text":""}`), delta("1", `"text":"One moment."`),
		start("2", `{"type":"tool_use","id":"toolu_1","name":"find_book","input":{}}`), delta("2", `"partial_json":"{\"n\":90071992"`), delta("2", `"partial_json":"54740993}"`),
		start("3", `{"type":"redacted_thinking","data":"opaque"}`),
		start("4", `{"type":"text","text":"\n"}`),
		start("5", `{"type":"tool_use","id":"toolu_2","name":"hours","input":{}}`), delta("5", `"partial_json":""`),
		stop("tool_use"), `{"type":"message_stop"}`,
	)
)

func TestThinkingGoesBackInItsPlace(t *testing.T) {
	server := wiretest.Serve(t, thought, okay, okay)
	reply := wiretest.Reply(t, connect(t, server.URL, model.Config{Name: "m"}), wiretest.Ask())
	wiretest.Holds(t, wiretest.Gist(reply), `calls One moment. toolu_1:find_book{"n":9007199254740993} toolu_2:hours{}`)
	wiretest.Holds(t, string(reply.Replay), "!Look", "!moment", "!9007")
	if want := (model.Usage{InputTokens: 125, OutputTokens: 30, CachedTokens: 100}); reply.Usage != want {
		t.Errorf("usage is %+v", reply.Usage)
	}

	next := wiretest.After(wiretest.Ask(), reply)
	wiretest.Reply(t, connect(t, server.URL, model.Config{Name: "m"}), next)
	wiretest.Holds(t, server.Requests()[1].Body,
		`[{"type":"thinking","thinking":"Look it up. ","signature":"sealed"},{"type":"text","text":"One moment."},`+
			`{"type":"tool_use","id":"toolu_1","name":"find_book","input":{"n":9007199254740993}},{"type":"redacted_thinking","data":"opaque"},`+
			`{"type":"tool_use","id":"toolu_2","name":"hours","input":{}}]`,
		`"tool_use_id":"toolu_1","content":"shelf 4"},{"type":"tool_result","tool_use_id":"toolu_2"`)

	wiretest.Reply(t, connect(t, server.URL, model.Config{Name: "another"}), next)
	wiretest.Holds(t, server.Requests()[2].Body, "!thinking", "One moment.", `"id":"toolu_2"`)
}

func TestRequestForAForeignHistory(t *testing.T) {
	server := wiretest.Serve(t, okay)
	request := wiretest.After(wiretest.Ask(), model.Reply{Kind: model.Calls, Calls: []model.Call{{ID: "functions.hours:0", Tool: "hours", Arguments: "[1]"}}})
	request = wiretest.Then(request, "Well?")
	request.Tools = request.Tools[1:]
	wiretest.Reply(t, connect(t, server.URL+"/v1/", model.Config{Name: "m", APIKey: "k", Stop: []string{"END"}}), request)

	id, cached := modeltext.ShortID("functions.hours:0"), `,"cache_control":{"type":"ephemeral"}}]`
	want := `{"model":"m","max_tokens":8192,"tools":[{"name":"hours","description":"Opening hours.","input_schema":{"type":"object","properties":{}}}],` +
		`"system":[{"type":"text","text":"You run a library."` + cached + `,"messages":[` +
		`{"role":"user","content":[{"type":"text","text":"Is Emma in?"` + cached + `},` +
		`{"role":"assistant","content":[{"type":"tool_use","id":"` + id + `","name":"hours","input":{}}]},` +
		`{"role":"user","content":[{"type":"tool_result","tool_use_id":"` + id + `","content":"shelf 4"},{"type":"text","text":"Well?"` + cached + `}],` +
		`"stream":true,"stop_sequences":["END"]}`
	got := server.Requests()[0]
	if got.Body != want {
		t.Errorf("got  %s\nwant %s", got.Body, want)
	}
	if got.URI != "/v1/messages" || got.Header.Get("X-Api-Key") != "k" || got.Header.Get("Anthropic-Version") == "" {
		t.Errorf("got %s with %v", got.URI, got.Header)
	}
}

func TestEndings(t *testing.T) {
	for reason, want := range map[string]string{"end_turn": "calls toolu_1:hours{}", "max_tokens": "unparsed", "refusal": "refused",
		"schema_enforcement_failed": "unparsed"} {
		server := wiretest.Serve(t, wiretest.Stream(call, stop(reason)))
		if got := wiretest.Gist(wiretest.Reply(t, connect(t, server.URL, model.Config{}), wiretest.Ask())); got != want {
			t.Errorf("%s: got %s, want %s", reason, got, want)
		}
	}
}

func TestACallThatIsSentAgainIsOneCall(t *testing.T) {
	input := delta("0", `"partial_json":"{\"day\":1}"`)
	for _, events := range [][]string{{call, call, input}, {call, input, call, input}} {
		server := wiretest.Serve(t, wiretest.Stream(append(events, stop("tool_use"))...))
		if got := wiretest.Gist(wiretest.Reply(t, connect(t, server.URL, model.Config{}), wiretest.Ask())); got != `calls toolu_1:hours{"day":1}` {
			t.Errorf("got %s", got)
		}
	}
}

func TestVertexIsToldTheVersionInTheBodyAlone(t *testing.T) {
	server := wiretest.Serve(t, okay)
	base, _ := url.Parse(server.URL)
	wiretest.Reply(t, New(model.Config{}, preset.Route{Base: *base, API: preset.VertexMessages}), wiretest.Ask())
	got := server.Requests()[0]
	wiretest.Holds(t, got.Body, `"anthropic_version":"vertex-2023-10-16"`)
	if version := got.Header.Get("Anthropic-Version"); version != "" {
		t.Errorf("the header says %s", version)
	}
}

func TestFaultsInAStream(t *testing.T) {
	for last, transient := range map[string]bool{
		stop("server_timeout"):                                      true,
		`{"type":"message_stop"}`:                                   true,
		stop("a_new_reason"):                                        true,
		stop("model_context_window_exceeded"):                       false,
		`{"type":"ping"}`:                                           true,
		delta("9", `"text":"odd"`):                                  true,
		`{"type":"error","error":{"type":"overloaded_error"}}`:      true,
		`{"type":"error","error":{"type":"invalid_request_error"}}`: false,
	} {
		_, err := connect(t, wiretest.Serve(t, wiretest.Stream(call, last)).URL, model.Config{}).Reply(t.Context(), wiretest.Ask())
		if fault, ok := errors.AsType[*model.Fault](err); !ok || fault.Transient != transient {
			t.Errorf("%s: got %v", last, err)
		}
	}
}

func TestRefusedSchemaIsDroppedForGoodAndThinkingForOneRequest(t *testing.T) {
	server := wiretest.Serve(t,
		wiretest.Response{Status: 400, Body: `{"error":{"message":"output_config.format: not supported"}}`},
		wiretest.Response{Status: 400, Body: `{"error":{"message":"must start with a thinking block"}}`},
		okay, okay)
	client := connect(t, server.URL, model.Config{Extra: map[string]json.RawMessage{
		"thinking": []byte(`{"type":"adaptive"}`), "output_config": []byte(`{"effort":"low"}`),
	}})
	request := wiretest.Ask()
	request.Format = &model.Format{Schema: []byte(`{}`)}
	wiretest.Reply(t, client, request)
	wiretest.Reply(t, client, request)
	sent := server.Requests()
	wiretest.Holds(t, sent[0].Body, `{"effort":"low","format":{"type":"json_schema","schema":{}}}`)
	wiretest.Holds(t, sent[2].Body, "!json_schema", "!adaptive")
	wiretest.Holds(t, sent[3].Body, "!json_schema", "adaptive")
}

func TestARefusalKeepsItsExplanation(t *testing.T) {
	const details = `"stop_reason":"refusal","stop_details":{"type":"refusal","category":"cyber","explanation":"It is malware."}`
	for _, response := range []wiretest.Response{{Body: `{"type":"message",` + details + `}`}, wiretest.Stream(`{"type":"message_delta","delta":{` + details + `}}`)} {
		reply := wiretest.Reply(t, connect(t, wiretest.Serve(t, response).URL, model.Config{}), wiretest.Ask())
		if reply.Kind != model.Refused || reply.Problem != "It is malware. (category: cyber)" {
			t.Errorf("got %+v", reply)
		}
	}
}

// Each turn has a client of its own, as each run of the command has.
func TestThinkingThatWasRefusedStaysOut(t *testing.T) {
	sealed := func(seal string) wiretest.Response {
		return wiretest.Response{Body: `{"type":"message","content":[{"type":"thinking","thinking":"","signature":"` + seal + `"},{"type":"text","text":"Hi."}]}`}
	}
	bound := wiretest.Response{Status: 400, Body: `{"error":{"message":"Invalid signature in thinking block. It is bound to a different conversation."}}`}
	server := wiretest.Serve(t, sealed("before"), bound, sealed("after"), okay)
	config, request := model.Config{Extra: map[string]json.RawMessage{"thinking": []byte(`{"type":"adaptive"}`)}}, wiretest.Ask()
	for range 3 {
		request = wiretest.Then(wiretest.After(request, wiretest.Reply(t, connect(t, server.URL, config), request)), "And?")
	}
	wiretest.Holds(t, server.Requests()[2].Body, "!before", "adaptive")
	wiretest.Holds(t, server.Requests()[3].Body, "!before", `"signature":"after"`, "adaptive")
}

// FuzzStream checks that whatever a server sends becomes a sound reply, whose every call goes back.
func FuzzStream(f *testing.F) {
	f.Add(thought.Body)
	f.Add("data: " + okay.Body)
	c := New(model.Config{}, preset.Route{}).(*client)
	f.Fuzz(func(t *testing.T, body string) {
		var s stream
		for event := range endpoint.Events(strings.NewReader(body)) {
			if _, err := s.receive(event); err != nil {
				return
			}
		}
		reply := s.reply(model.Request{}, modeltext.ToolNames{}, endpoint.NewStamp(c.endpoint, 0))
		wiretest.Sound(t, reply)
		next := c.body(wiretest.After(wiretest.Ask(), reply), preamble{}, 0).JSON()
		if !json.Valid(next) || strings.Count(string(next), `{"type":"tool_use"`) < len(reply.Calls) {
			t.Errorf("bad next request: %s", next)
		}
	})
}
