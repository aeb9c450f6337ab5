package modeltext

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func TestSplitThinking(t *testing.T) {
	for _, c := range []struct{ content, thinking, rest string }{
		{"<think>a</think>b", "a", "b"},
		{"<think>a \" `</think>b <think>c</think>d", "a \" `\n\nc", "b d"},
		{"a\n</think>b", "a", "b"},
		{"b\n <think>a", "a", "b\n "},
		{"<think>a</think>b</think>", "a", "b"},
		{"Some models open with <think> tags.", "", "Some models open with <think> tags."},
		{`{"note": "\" <think>a</think>"}`, "", `{"note": "\" <think>a</think>"}`},
		{"Close it with `</think>`.", "", "Close it with `</think>`."},
		{"```\n<think>a</think>\n```", "", "```\n<think>a</think>\n```"},
	} {
		if thinking, rest := SplitThinking(c.content); thinking != c.thinking || rest != c.rest {
			t.Errorf("%q: got %q and %q", c.content, thinking, rest)
		}
	}
}

func TestArgumentsAreUnwrappedAndNeverRepaired(t *testing.T) {
	for written, want := range map[string]string{
		" ":                             "{}",
		"null":                          "{}",
		`"null"`:                        "{}",
		`"{\"n\":9007199254740993}"`:    `{"n":9007199254740993}`,
		"```JSON\r\n{\"a\":\"```\"}```": "{\"a\":\"```\"}",
		"\"```\\n{}\\n```\"":            "{}",
	} {
		if got := Arguments(written); got != want {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
	for _, written := range []string{`{"b":1.10,"a":1,"b":2}`, `{"a":1}{"a":2}`, `{"a":1,}`, `{'a':1}`, `{"a":"x`, `"text"`, `[1]`, "```\n{}\n``` and more"} {
		if got := Arguments(written); got != written {
			t.Errorf("%q became %q", written, got)
		}
	}
}

func TestBareCallsAreNoAnswer(t *testing.T) {
	for content, want := range map[string]model.Kind{
		`<tool_call>{"name":"hours"`:                                   model.Unparsed,
		`<function=hours>{}</function>`:                                model.Unparsed,
		`[TOOL_CALLS]hours[ARGS]{}`:                                    model.Unparsed,
		`<|python_tag|>hours()`:                                        model.Unparsed,
		`<|tool_calls_section_begin|>functions.hours:0`:                model.Unparsed,
		`<｜tool▁calls▁begin｜>hours`:                                    model.Unparsed,
		`<minimax:tool_call><invoke name="hours">`:                     model.Unparsed,
		`{"name": "hours", "parameters": {"a": }}`:                     model.Unparsed,
		"```json\n{\"arguments\":{},\"name\":\"hours\"}\n```":          model.Unparsed,
		"Checking.\n<tool_call>\nhours\n</tool_call>":                  model.Unparsed,
		`Qwen writes <tool_call>{"name":"hours"}</tool_call>`:          model.Answer,
		"Like so:\n```\n<tool_call>hours</tool_call>\n```":             model.Answer,
		"Like so:\n<tool_call>hours</tool_call>\nBut I did not do it.": model.Answer,
		`{"name": "Emma", "parameters": {"pages": 474}}`:               model.Answer,
	} {
		reply := Output{Content: content}.Reply(wiretest.Ask())
		if reply.Kind != want || reply.Text+reply.Raw != content || reply.Calls != nil {
			t.Errorf("%s: got %+v, want %s", content, reply, want)
		}
	}
}

func TestARunawayReplyIsEchoedInPart(t *testing.T) {
	said := Said(&model.Reply{Kind: model.Unparsed, Raw: strings.Repeat("书", 5000)})
	if want := strings.Repeat("书", maxEcho/3) + "…"; said != want {
		t.Errorf("got %d bytes, want %d", len(said), len(want))
	}
}
