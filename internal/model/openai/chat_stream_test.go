package openai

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

func connect(t *testing.T, provider, address string, config model.Config) model.Model {
	t.Helper()
	base, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	vendor, _ := preset.Find(provider)
	return New(config, vendor.Route(config.Name, *base))
}

func deltaChunk(fields string) string { return `{"choices":[{"delta":{` + fields + `}}]}` }

func finishChunk(reason string) string { return `{"choices":[{"finish_reason":"` + reason + `"}]}` }

func deltas(fields ...string) wiretest.Response {
	var chunks []string
	for _, f := range fields {
		chunks = append(chunks, deltaChunk(f))
	}
	return wiretest.Stream(append(chunks, finishChunk("stop"), "[DONE]")...)
}

// fragments streams one piece of a call for each "index|id|name|arguments".
func fragments(pieces ...string) wiretest.Response {
	var fields []string
	for _, p := range pieces {
		part := strings.Split(p, "|")
		arguments, _ := json.Marshal(part[3])
		index := ""
		if part[0] != "" {
			index = `"index":` + part[0] + ","
		}
		fields = append(fields, `"tool_calls":[{`+index+`"id":"`+part[1]+`","function":{"name":"`+part[2]+`","arguments":`+string(arguments)+`}}]`)
	}
	return deltas(fields...)
}

var (
	okay      = deltas(`"content":"Yes."`)
	wholeCall = deltaChunk(`"tool_calls":[{"id":"a","function":{"name":"hours","arguments":"{}"}}]`)
)

var readings = map[string]struct {
	response wiretest.Response
	want     string
}{
	"interleaved":              {fragments(`0|a|find_book|{"t"`, `1|b|find_book|{"u"`, `0|||:1}`, `1|||:2}`), `calls a:find_book{"t":1} b:find_book{"u":2}`},
	"interleaved, one id":      {fragments(`0|a|find_book|{"t"`, `1|a|find_book|{"u"`, `0|a||:1}`, `1|a||:2}`), `calls a:find_book{"t":1} a:find_book{"u":2}`},
	"interleaved, one index":   {fragments(`0|a|find_book|{"t"`, `0|b|find_book|{"u"`, `0|a||:1}`, `0|b||:2}`), `calls a:find_book{"t":1} b:find_book{"u":2}`},
	"odd indexes":              {fragments(`99999999999|a|hours|`, `-1|b|hours|`, `"x"|c|hours|`), `calls a:hours{} b:hours{} c:hours{}`},
	"an index for each piece":  {fragments(`0|a|find_book|`, `1|||{"t"`, `2|a|find_book|:1}`), `calls a:find_book{"t":1}`},
	"an id for each piece":     {fragments(`0|a|find_book|`, `0|b||{"t"`, `0|c||:1}`, `0|d||`), `calls a:find_book{"t":1}`},
	"split name":               {fragments(`0|a|find|`, `0||_bo|`, `0|a|ok|{}`), `calls a:find_book{}`},
	"growing name":             {fragments(`0|a|find|`, `0|a|find_book|{}`), `calls a:find_book{}`},
	"late name":                {fragments(`0|a||{"t":1}`, `0||find_book|`, `0|b||`, `0||hours|`), `calls a:find_book{"t":1} b:hours{}`},
	"unknown name, repeated":   {fragments(`0|a|burn|{`, `0|a|burn|}`), `calls a:burn{}`},
	"no ids, one index":        {fragments(`0||hours|`, `0||find_book|{"t":1}`, `0||find_book|`, `0|||{"t":2}`, `0||find_book|`), `calls hours{} find_book{"t":1} find_book{"t":2}`},
	"one id, one index":        {fragments(`0|a|find_book|{"t":1}`, `0|a|find_book|{"t":2}`), `calls a:find_book{"t":1} a:find_book{"t":2}`},
	"call sent again":          {fragments(`0|a|find_book|{"t"`, `0|||:1}`, `0|a|find_book|{"t":1}`, `0||find_book|{"t":1}`), `calls a:find_book{"t":1}`},
	"two objects stay glued":   {fragments(`0|a|find_book|{"t":1}`, `0|||{"t":2}`), `calls a:find_book{"t":1}{"t":2}`},
	"no name":                  {fragments(`0|a||{}`), `unparsed`},
	"object arguments":         {deltas(`"tool_calls":[{"id":7,"function":{"name":"x","arguments":{"n":9007199254740993,"n":1.0}}}]`), `calls 7:x{"n":9007199254740993,"n":1.0}`},
	"nulls":                    {deltas(`"content":null,"refusal":null,"function_call":null,"tool_calls":[{"id":"a","function":{"name":"hours","arguments":null}},{"id":null,"function":null}]`), `calls a:hours{}`},
	"function_call":            {deltas(`"function_call":{"name":"hours"}`, `"function_call":{"arguments":"{}"}`), `calls hours{}`},
	"parts":                    {deltas(`"content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"Y"},"es",{"type":"image_url"}]`), `answer Yes`},
	"reasoning alone":          {deltas(`"reasoning":"Yes."`), `unparsed`},
	"refusal":                  {deltas(`"refusal":"No."`), `refused`},
	"finish reason alone":      {wiretest.Stream(wholeCall, finishChunk("tool_calls")), `calls a:hours{}`},
	"done alone":               {wiretest.Stream("ping", wholeCall, `{"error":null}`, "[DONE]"), `calls a:hours{}`},
	"cut in the usage":         {wiretest.Stream(wholeCall, finishChunk("stop"), `{"usa`), `calls a:hours{}`},
	"length, then stop":        {wiretest.Stream(wholeCall, finishChunk("length"), finishChunk("stop")), `unparsed`},
	"vendor's filter":          {wiretest.Stream(wholeCall, finishChunk("sensitive")), `refused`},
	"filter as an error":       {wiretest.Response{Status: 400, Body: `{"error":{"code":"content_filter"}}`}, `refused`},
	"garbled, inside a stream": {wiretest.Stream(wholeCall, `{"error":{"code":"tool_use_failed"}}`), `unparsed`},
	"plain": {
		wiretest.Response{Body: "\ufeff\n" + `{"base_resp":{"status_code":0},"choices":[{"message":{"tool_calls":[{"function":{"name":"hours"}},{"function":{"name":"hours"}}]}}]}`},
		`calls hours{} hours{}`,
	},
}

func TestReading(t *testing.T) {
	for name, c := range readings {
		t.Run(name, func(t *testing.T) {
			server := wiretest.Serve(t, c.response)
			reply := wiretest.Reply(t, connect(t, "vllm", server.URL, model.Config{}), wiretest.Ask())
			if got := wiretest.Gist(reply); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestFaults(t *testing.T) {
	for name, c := range map[string]struct {
		response  wiretest.Response
		transient bool
	}{
		"empty body":            {wiretest.Response{}, true},
		"a page":                {wiretest.Response{Body: "<html>Sign in</html>"}, true},
		"cut stream":            {wiretest.Stream(wholeCall, finishChunk("")), true},
		"done inside a call":    {wiretest.Stream(deltaChunk(`"tool_calls":[{"id":"a","function":{"name":"hours","arguments":"{\"day\":1"}}]`), "[DONE]"), true},
		"done after a name":     {wiretest.Stream(deltaChunk(`"tool_calls":[{"id":"a","function":{"name":"hours","arguments":""}}]`), "[DONE]"), true},
		"cut plain body":        {wiretest.Response{Body: `{"choices":[{"mess`}, true},
		"no choices":            {wiretest.Response{Body: `{"choices":[]}`}, true},
		"corrupt chunk":         {wiretest.Stream(wholeCall, `{"choi`, "[DONE]"), true},
		"error after finish":    {wiretest.Stream(wholeCall, finishChunk("stop"), `{"error":"gone"}`), true},
		"finish reason error":   {wiretest.Stream(wholeCall, finishChunk("error"), "[DONE]"), true},
		"error event":           {wiretest.Response{Body: "event: error\ndata: busy\n\ndata: [DONE]\n\n"}, true},
		"error in a choice":     {wiretest.Stream(`{"choices":[{"error":{"code":401}}]}`, "[DONE]"), false},
		"error in a list":       {wiretest.Response{Body: `[{"error":{"code":400}}]`}, false},
		"error with no wrapper": {wiretest.Response{Body: `{"object":"error","code":404,"message":"no such model"}`}, false},
		"MiniMax balance":       {wiretest.Response{Body: `{"base_resp":{"status_code":1008,"status_msg":"x"}}`}, false},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := connect(t, "vllm", wiretest.Serve(t, c.response).URL, model.Config{}).Reply(t.Context(), wiretest.Ask())
			if fault, ok := errors.AsType[*model.Fault](err); !ok || fault.Transient != c.transient {
				t.Errorf("got %v, want a fault with Transient %t", err, c.transient)
			}
		})
	}
}

func TestUsage(t *testing.T) {
	for field, want := range map[string]model.Usage{
		`"usage":{"prompt_tokens":9,"completion_tokens":2,"prompt_tokens_details":{"cached_tokens":4}}`: {InputTokens: 9, OutputTokens: 2, CachedTokens: 4},
		`"usage":{"prompt_tokens":9,"completion_tokens":2,"total_tokens":30}`:                           {InputTokens: 9, OutputTokens: 21},
		`"x_groq":{"usage":{"prompt_tokens":9,"completion_tokens":2}}`:                                  {InputTokens: 9, OutputTokens: 2},
		`"usage":"lots"`: {},
	} {
		server := wiretest.Serve(t, wiretest.Stream(wholeCall, finishChunk("stop"), "{"+field+"}", "[DONE]"))
		if got := wiretest.Reply(t, connect(t, "vllm", server.URL, model.Config{}), wiretest.Ask()).Usage; got != want {
			t.Errorf("%s: got %+v", field, got)
		}
	}
}

// FuzzStream checks that whatever a server sends becomes a sound reply, which makes a valid next request.
func FuzzStream(f *testing.F) {
	for _, c := range readings {
		f.Add(c.response.Body)
	}
	f.Add(reasoned.Body)
	request := wiretest.Ask()
	names := modeltext.NewToolNames(request.Tools)
	c := New(model.Config{}, preset.Route{}).(*client).chat.(*chatAPI)
	f.Fuzz(func(t *testing.T, body string) {
		s := newStream(names)
		for event := range endpoint.Events(strings.NewReader(body)) {
			if _, err := s.receive(event); err != nil {
				return
			}
		}
		reply := s.reply(request, c.endpoint.Origin())
		wiretest.Sound(t, reply)
		if next := c.body(wiretest.After(request, reply), preamble{names: names}, 0).JSON(); !json.Valid(next) {
			t.Errorf("the next request is not JSON: %s", next)
		}
	})
}

func TestAnUnknownEndingIsNoSuccess(t *testing.T) {
	for reason, want := range map[string]string{"aborted": triedAgain, "a_new_reason": triedAgain, "model_context_window_exceeded": failsForGood, "EOS": "answer Half"} {
		server := wiretest.Serve(t, wiretest.Stream(`{"choices":[{"delta":{"content":"Half"},"finish_reason":"`+reason+`"}]}`, "[DONE]"))
		if got := outcome(connect(t, "vllm", server.URL, model.Config{}).Reply(t.Context(), wiretest.Ask())); got != want {
			t.Errorf("%s: got %s, want %s", reason, got, want)
		}
	}
}
