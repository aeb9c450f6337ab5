package openai

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/test/wiretest"
)

const (
	yesItem      = `{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Yes."}]}`
	findItem     = `{"type":"function_call","id":"fc_1","call_id":"a","name":"find_book","arguments":"{\"title\":\"Emma\"}"}`
	hoursItem    = `{"type":"function_call","id":"fc_2","call_id":"b","name":"hours","arguments":""}`
	sealedItem   = `{"type":"reasoning","id":"rs_1","summary":[{"type":"summary_text","text":"Look."}],"encrypted_content":"sealed"}`
	findBegun    = `{"type":"response.output_item.added","output_index":0,"item":{"type":"function_call","id":"fc_1","call_id":"a","name":"find_book","arguments":""}}`
	findsEmma    = `calls a:find_book{"title":"Emma"}`
	triedAgain   = "tried again"
	failsForGood = "fails"
)

func itemDone(item string) string { return `{"type":"response.output_item.done","item":` + item + `}` }

func itemDoneAt(index, item string) string {
	return `{"type":"response.output_item.done","output_index":` + index + `,"item":` + item + `}`
}

func textDelta(sequence, text string) string {
	return `{"type":"response.output_text.delta","sequence_number":` + sequence + `,"delta":"` + text + `"}`
}

func completed(items ...string) string {
	return `{"type":"response.completed","response":{"status":"completed","error":null,"incomplete_details":null,"output":[` + strings.Join(items, ",") + `]}}`
}

func incomplete(reason string, items ...string) string {
	return `{"type":"response.incomplete","response":{"incomplete_details":{"reason":"` + reason + `"},"output":[` + strings.Join(items, ",") + `]}}`
}

func failed(code string) string {
	return `{"type":"response.failed","response":{"error":{"code":"` + code + `","message":"No."}}}`
}

func argumentsDelta(sequence, text string) string {
	return `{"type":"response.function_call_arguments.delta","output_index":0,"item_id":"new` + sequence + `","sequence_number":` + sequence +
		`,"delta":` + string(rawjson.Encode(text)) + `}`
}

func viaResponses(t *testing.T, server *wiretest.Server, config model.Config) model.Model {
	config.API = model.Responses
	return connect(t, "vllm", server.URL, config)
}

var responseStreams = map[string]struct {
	events []string
	want   string
}{
	"an answer":              {[]string{`{"type":"response.created","response":{"status":"in_progress"}}`, itemDone(yesItem), completed(yesItem)}, "answer Yes."},
	"parallel calls":         {[]string{findBegun, itemDone(findItem), itemDone(hoursItem), completed(findItem, hoursItem)}, findsEmma + " b:hours{}"},
	"only the final list":    {[]string{completed(sealedItem, findItem)}, findsEmma},
	"an empty final list":    {[]string{findBegun, itemDone(findItem), completed()}, findsEmma},
	"a short final list":     {[]string{itemDone(findItem), itemDone(hoursItem), completed(hoursItem)}, findsEmma + " b:hours{}"},
	"only deltas":            {[]string{findBegun, argumentsDelta("2", `{"title":`), argumentsDelta("3", `"Emma"}`), completed()}, findsEmma},
	"only deltas of text":    {[]string{`{"type":"response.output_text.delta","delta":"Ye"}`, `{"type":"response.output_text.delta","delta":"s."}`, completed()}, "answer Yes."},
	"a repeated delta":       {[]string{findBegun, argumentsDelta("2", `{"title":`), argumentsDelta("2", `{"title":`), argumentsDelta("3", `"Emma"}`), completed()}, findsEmma},
	"deltas out of order":    {[]string{findBegun, argumentsDelta("2", `{"title":"E`), argumentsDelta("4", `ma"}`), argumentsDelta("3", `m`), argumentsDelta("2", `{"title":"E`), completed()}, findsEmma},
	"text out of order":      {[]string{textDelta("1", "It was "), textDelta("3", "paid."), textDelta("2", "not "), completed()}, "answer It was not paid."},
	"items out of order":     {[]string{itemDoneAt("10", hoursItem), itemDoneAt("9", findItem), completed()}, findsEmma + " b:hours{}"},
	"arguments in one event": {[]string{findBegun, `{"type":"response.function_call_arguments.done","item_id":"fc_1","arguments":"{\"title\":\"Emma\"}"}`, completed()}, findsEmma},
	"a call only announced":  {[]string{findBegun, completed()}, "unparsed"},
	"a call in progress":     {[]string{completed(`{"type":"function_call","status":"in_progress","name":"hours"}`)}, "unparsed"},
	"a call that failed":     {[]string{completed(`{"type":"function_call","status":"failed","name":"hours","arguments":"{}"}`)}, "unparsed"},
	"the wrong region":       {[]string{failed("data_residency_mismatch")}, failsForGood},
	"repeated items":         {[]string{findBegun, findBegun, itemDone(findItem), findBegun, itemDone(findItem), itemDone(findItem), completed()}, findsEmma},
	"repeats in the list":    {[]string{completed(yesItem, yesItem)}, "answer Yes."},
	"one id for two calls":   {[]string{completed(findItem, strings.Replace(findItem, "Emma", "Kim", 1))}, findsEmma + ` a:find_book{"title":"Kim"}`},
	"arguments as an object": {[]string{completed(`{"type":"function_call","call_id":"a","name":"find_book","arguments":{"title":"Emma"}}`)}, findsEmma},
	"unknown events":         {[]string{`{"type":"keepalive"}`, `{}`, completed(`{"type":"web_search_call","status":"completed"}`, yesItem)}, "answer Yes."},
	"commentary":             {[]string{completed(`{"type":"message","phase":"commentary","content":"Let me see."}`, yesItem)}, "answer Yes."},
	"commentary alone":       {[]string{completed(`{"type":"message","phase":"commentary","content":"Let me see."}`)}, "unparsed"},
	"reasoning alone":        {[]string{completed(sealedItem)}, "unparsed"},
	"a call with no name":    {[]string{argumentsDelta("1", "{}"), completed()}, "unparsed"},
	"the output limit":       {[]string{itemDone(findItem), incomplete("max_output_tokens", findItem)}, "unparsed"},
	"an incomplete item":     {[]string{completed(`{"type":"function_call","status":"incomplete","name":"hours"}`)}, "unparsed"},
	"a limit not owned to":   {[]string{`{"type":"response.completed","response":{"usage":{"output_tokens":99},"output":[` + yesItem + `]}}`}, "unparsed"},
	"a filter":               {[]string{incomplete("content_filter", findItem)}, "refused"},
	"a refusal":              {[]string{completed(findItem, `{"type":"message","content":[{"type":"refusal","refusal":"I can't."}]}`)}, "refused"},
	"a policy":               {[]string{itemDone(findItem), failed("bio_policy")}, "refused"},
	"cut before the end":     {[]string{findBegun, itemDone(findItem)}, triedAgain},
	"cut, and then closed":   {[]string{itemDone(findItem), "[DONE]"}, triedAgain},
	"cut within the end":     {[]string{itemDone(findItem), completed(findItem)[:60]}, triedAgain},
	"an unknown reason":      {[]string{incomplete("steered", findItem)}, triedAgain},
	"no reason":              {[]string{incomplete("", findItem)}, triedAgain},
	"an unknown status":      {[]string{`{"type":"response.completed","response":{"status":"paused","output":[` + findItem + `]}}`}, triedAgain},
	"failed after a call":    {[]string{itemDone(findItem), failed("server_error")}, triedAgain},
	"failed with no error":   {[]string{itemDone(findItem), `{"type":"response.failed","response":{}}`}, triedAgain},
	"an error after a call":  {[]string{itemDone(findItem), `{"type":"error","code":"rate_limit_exceeded","message":"Slow."}`, completed(findItem)}, triedAgain},
	"a spent quota":          {[]string{`{"type":"error","error":{"code":"insufficient_quota","message":"Pay."}}`}, failsForGood},
}

func outcome(reply model.Reply, err error) string {
	fault, ok := errors.AsType[*model.Fault](err)
	switch {
	case !ok:
		return wiretest.Gist(reply)
	case fault.Transient:
		return triedAgain
	}
	return failsForGood
}

func TestResponseStreams(t *testing.T) {
	for name, c := range responseStreams {
		server := wiretest.Serve(t, wiretest.Stream(c.events...))
		if got := outcome(viaResponses(t, server, model.Config{MaxTokens: 99}).Reply(t.Context(), wiretest.Ask())); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestPlainResponses(t *testing.T) {
	for body, want := range map[string]string{
		`{"object":"response","status":"completed","error":null,"output":[` + findItem + `]}`:                    findsEmma,
		`{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"},"output":[` + yesItem + `]}`: "unparsed",
		`{"status":"queued","output":[]}`:                         triedAgain,
		`{"status":"failed","error":{"code":"server_error"}}`:     triedAgain,
		`{"error":{"code":"invalid_api_key","message":"Wrong."}}`: failsForGood,
	} {
		server := wiretest.Serve(t, wiretest.Response{Body: body})
		if got := outcome(viaResponses(t, server, model.Config{}).Reply(t.Context(), wiretest.Ask())); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestResponsesUsageAndRefusal(t *testing.T) {
	server := wiretest.Serve(t, wiretest.Stream(`{"type":"response.completed","response":{"output":[{"type":"message","content":[{"type":"refusal","refusal":"I can't."}]}],`+
		`"usage":{"input_tokens":30,"input_tokens_details":{"cached_tokens":20},"output_tokens":7}}}`))
	reply := wiretest.Reply(t, viaResponses(t, server, model.Config{}), wiretest.Ask())
	if reply.Problem != "I can't." || reply.Usage != (model.Usage{InputTokens: 30, CachedTokens: 20, OutputTokens: 7}) {
		t.Errorf("got %+v", reply)
	}
}

// The history is one that was stored under Chat Completions.
func TestResponsesBody(t *testing.T) {
	server := wiretest.Serve(t, wiretest.Stream(completed(yesItem)))
	config := model.Config{Name: "m", MaxTokens: 20, Temperature: "0.10", Stop: []string{"."}, Extra: map[string]json.RawMessage{
		"reasoning_effort": []byte(`"low"`), "reasoning": []byte(`{"summary":"auto"}`), "verbosity": []byte(`"low"`),
		"tool_choice": []byte(`{"type":"function","function":{"name":"hours"}}`), "stream_options": []byte(`{"include_usage":true}`)}}
	reply := wiretest.Reply(t, viaResponses(t, server, config), foreign())
	want := `{"model":"m","input":[{"type":"message","role":"system","content":"You run a library."},{"type":"message","role":"user","content":"Is Emma in?"},` +
		`{"type":"message","role":"assistant","content":"(no reply)"},{"type":"message","role":"user","content":"Empty."},` +
		`{"type":"function_call","call_id":"toolu_01","name":"find_book","arguments":"{}"},{"type":"function_call_output","call_id":"toolu_01","output":"shelf 4"},` +
		`{"type":"message","role":"user","content":"Well?"},{"type":"message","role":"user","content":"Hello?"}],` +
		`"tools":[{"type":"function","name":"find_book","description":"Search by title.",` +
		`"parameters":{"type":"object","properties":{"title":{"type":"string"}},"required":["title"]},"strict":false},` +
		`{"type":"function","name":"hours","description":"Opening hours.","parameters":{"type":"object","properties":{}},"strict":false}],` +
		`"stream":true,"store":false,"include":["reasoning.encrypted_content"],"max_output_tokens":20,"temperature":0.10,` +
		`"reasoning":{"summary":"auto","effort":"low"},"text":{"verbosity":"low"},"tool_choice":{"type":"function","name":"hours"}}`
	if got := server.Requests()[0]; got.Body != want || got.URI != "/responses" || reply.Text != "Yes" {
		t.Errorf("got %q from %s\n     %s\nwant %s", reply.Text, got.URI, got.Body, want)
	}
}

func TestReasoningItemsGoBackInTheirPlaces(t *testing.T) {
	const (
		sentCall   = `"call_id":"a","name":"find_book","arguments":"{\"title\":\"Emma\"}"},{"type":"function_call_output"`
		inTheClear = `{"type":"reasoning","id":"rs_1","content":[{"type":"reasoning_text","text":"Hm."}],"summary":[]}`
	)
	for first, want := range map[string][]string{
		sealedItem: {sealedItem + `,{"type":"function_call","id":"fc_1",` + sentCall},
		inTheClear: {inTheClear + `,{"type":"function_call","id":"fc_1",` + sentCall},
		`{"type":"reasoning","id":"rs_1","summary":[]}`: {`{"type":"function_call",` + sentCall, "!rs_1"},
		`{"type":"message","id":"msg_1","phase":"commentary","content":[{"type":"output_text","text":"Wait."}]}`: {
			`{"type":"message","id":"msg_1","role":"assistant","status":"completed","phase":"commentary","content":[{"type":"output_text","text":"Wait.","annotations":[]}]}`},
	} {
		yes := wiretest.Stream(completed(yesItem))
		server := wiretest.Serve(t, wiretest.Stream(completed(first, findItem)), yes, yes)
		client := viaResponses(t, server, model.Config{Name: "m"})
		next := wiretest.After(wiretest.Ask(), wiretest.Reply(t, client, wiretest.Ask()))
		wiretest.Reply(t, client, next)
		wiretest.Holds(t, server.Requests()[1].Body, want...)
		wiretest.Reply(t, viaResponses(t, server, model.Config{Name: "another"}), next)
		wiretest.Holds(t, server.Requests()[2].Body, "!rs_1", "!fc_1", "!msg_1", sentCall)
	}
}

func badRequest(message string) wiretest.Response {
	return wiretest.Response{Status: http.StatusBadRequest, Body: `{"error":{"message":"` + message + `"}}`}
}

func TestRefusedReasoningStaysOut(t *testing.T) {
	later := wiretest.Stream(completed(strings.Replace(sealedItem, `"sealed"`, `"later"`, 1), yesItem))
	server := wiretest.Serve(t, wiretest.Stream(completed(sealedItem, findItem)), badRequest("The encrypted content for item rs_1 could not be verified."), later, later)
	request := wiretest.Ask()
	for range 3 {
		request = wiretest.Then(wiretest.After(request, wiretest.Reply(t, viaResponses(t, server, model.Config{}), request)), "And?")
	}
	wiretest.Holds(t, server.Requests()[3].Body, "!sealed", "!fc_1", `"later"`)
}

func TestResponsesIsAskedInAFormThatItTakes(t *testing.T) {
	server := wiretest.Serve(t, badRequest("Encrypted content is not supported with this model."), badRequest("Invalid schema for text.format"), wiretest.Stream(completed(yesItem)))
	request := wiretest.Ask()
	request.Format = &model.Format{Schema: []byte(`{"anyOf":[]}`)}
	wiretest.Reply(t, viaResponses(t, server, model.Config{}), request)
	wiretest.Holds(t, server.Requests()[1].Body, "!include", `"text":{"format":{"type":"json_schema","name":"reply","strict":false,"schema":{"anyOf":[]}}}`)
	wiretest.Holds(t, server.Requests()[2].Body, `"text":{"format":{"type":"json_object"}}`)
}

func TestARefusalSwitchesTheAPIUnlessItWasChosen(t *testing.T) {
	needsResponses := badRequest("Function tools with reasoning_effort are not supported for m in /v1/chat/completions. To use function tools, use /v1/responses.")
	yes := wiretest.Stream(completed(yesItem))
	server := wiretest.Serve(t, needsResponses, yes, yes, needsResponses)
	client := connect(t, "vllm", server.URL, model.Config{})
	wiretest.Reply(t, client, wiretest.Ask())
	wiretest.Reply(t, client, wiretest.Ask())
	_, err := connect(t, "vllm", server.URL, model.Config{API: model.Chat}).Reply(t.Context(), wiretest.Ask())
	var routes []string
	for _, request := range server.Requests() {
		routes = append(routes, request.URI)
	}
	if strings.Join(routes, " ") != "/chat/completions /responses /responses /chat/completions" || err == nil {
		t.Errorf("got %s, %v", routes, err)
	}
}

// transport answers in place of the network.
type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestTheAddressChoosesTheFirstAPI(t *testing.T) {
	for _, c := range []struct {
		provider, base string
		config         model.Config
		want           string
	}{
		{"openai", "https://api.openai.com/v1", model.Config{}, "/v1/responses /v1/chat/completions"},
		{"openai", "https://eu.api.openai.com/v1/", model.Config{}, "/v1/responses /v1/chat/completions"},
		{"openai", "https://api.openai.com/v1", model.Config{API: model.Chat}, "/v1/chat/completions"},
		{"openai", "https://api.openai.com/v1", model.Config{Extra: map[string]json.RawMessage{"seed": []byte("1")}}, "/v1/chat/completions /v1/responses"},
		{"openai", "https://api.openai.com.example/v1", model.Config{}, "/v1/chat/completions /v1/responses"},
		{"azure", "https://shop.openai.azure.com", model.Config{}, "/openai/v1/responses /openai/v1/chat/completions"},
		{"azure", "https://shop.openai.azure.com?api-version=2025-04-01", model.Config{Name: "d"}, "/openai/deployments/d/chat/completions /openai/responses"},
	} {
		var paths []string
		c.config.Transport = transport(func(r *http.Request) (*http.Response, error) {
			paths = append(paths, r.URL.Path)
			return &http.Response{StatusCode: http.StatusBadRequest, Body: io.NopCloser(strings.NewReader("The requested operation is unsupported."))}, nil
		})
		_, err := connect(t, c.provider, c.base, c.config).Reply(t.Context(), wiretest.Ask())
		if got := strings.Join(paths, " "); got != c.want || err == nil {
			t.Errorf("%s: got %s, %v; want %s", c.base, got, err, c.want)
		}
	}
}

func FuzzResponseStream(f *testing.F) {
	for _, c := range responseStreams {
		f.Add(strings.Join(c.events, "\n"))
	}
	f.Fuzz(func(t *testing.T, lines string) {
		var events responseStream
		for line := range strings.Lines(lines) {
			if _, err := events.receive(endpoint.Event{Data: []byte(line)}); err != nil {
				return
			}
		}
		request := wiretest.Ask()
		reply := readItems(events.items(), modeltext.NewToolNames(request.Tools)).Reply(request)
		wiretest.Sound(t, reply)
		for _, item := range outline(events.items(), reply) {
			rawjson.Encode(item.restore(&reply))
		}
	})
}
