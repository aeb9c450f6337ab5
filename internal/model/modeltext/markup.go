package modeltext

import (
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
)

// The marks with which model families begin a call, and which a server should have parsed.
const callMark = `(?:<(?:\w+:)?(?:tool_calls?|tool_use|tool_code|toolcall|function_calls?|invoke)[\s>]|<function[=>]|<function name=` +
	`|\[TOOL_CALLS?\]|\[TOOL_REQUEST\]|<\|(?:python_tag|tool_call\w*|channel|start)\|?>|<｜(?:tool▁call|DSML)|functools\[)`

var (
	leadingCall  = pattern.New(`(?i)\A` + callMark)
	trailingCall = pattern.New(`(?is)\n[ \t]*` + callMark + `.*[>}\]]\z`)
)

// isBareCall reports whether text is a call that the server failed to parse, alone or after a lead-in.
// A call within a sentence, or in a fence among prose, is a quotation.
func isBareCall(text string, tools []model.Tool) bool {
	bare := Unfence(text)
	if leadingCall().MatchString(bare) || isCallObject(bare, tools) {
		return true
	}
	return strings.ContainsAny(text[len(text)-1:], ">}]") && trailingCall().MatchString(text)
}

var callObjectStart = pattern.New(
	`\A\[?\s*\{\s*(?:"(?:type|id)"\s*:\s*"[^"]*"\s*,\s*)*(?:"function"\s*:\s*\{\s*)?"(?:name|tool)"\s*:\s*"([^"]*)"\s*,\s*"(?:arguments|parameters|args)"`)

// isCallObject asks for an offered tool's name, since an answer may well be JSON.
func isCallObject(text string, tools []model.Tool) bool {
	var name string
	if match := callObjectStart().FindStringSubmatch(text); match != nil && strings.ContainsAny(text[len(text)-1:], "}]") {
		name = match[1]
	} else if object, ok := rawjson.Parse([]byte(text)); ok {
		if object.Get("tool_calls") != nil {
			return true
		}
		if object.Get("arguments") != nil {
			name, _ = rawjson.String(object.Get("name"))
		}
	}
	for _, tool := range tools {
		if tool.Name == name {
			return true
		}
	}
	return false
}
