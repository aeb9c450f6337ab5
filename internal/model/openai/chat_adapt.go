package openai

import (
	"bytes"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/preset"
)

var (
	namesStop             = pattern.New(`(?i)\bstop(_?sequences?)?\b`)
	namesStreamOptions    = pattern.New(`stream_options|include_usage`)
	namesMaxTokens        = pattern.New(`\bmax_tokens\b`)
	namesCompletionTokens = pattern.New(`\bmax_completion_tokens\b`)
	namesFormat           = pattern.New(`(?i)response[_ ]format|json[_ ](schema|object|mode)|response_?schema|grammar|structured output`)
	namesReasoning        = pattern.New(`reasoning_(content|details)`)
	namesCallID           = pattern.New(`(?i)tool.call.ids? (was|should|must)|tool_calls\[\d+\]\.id`)
	namesRoleOrder        = pattern.New(`(?i)role .{1,2}user.{1,2} after role .{1,2}tool`)
	saysOutOfRange        = pattern.New(`(?i)too large|less than|at most|exceed|range`)
	saysMissing           = pattern.New(`(?i)missing|passed back|is required`)
	saysBadGrammar        = pattern.New(`(?i)schema conversion failed|failed to (parse|initialize) (grammar|sampler)`)
)

// adapt returns the quirks that would avoid a failure. Only what was sent can be blamed for it.
func (c *chatAPI) adapt(request model.Request, quirks preset.Quirks, failure *endpoint.Failure) preset.Quirks {
	sent := c.body(request, c.preamble(request, quirks), quirks)
	rejected := func(field string, name pattern.Lazy) bool { return sent.Get(field) != nil && failure.Rejects(name) }
	inHistory := func(text string) bool { return bytes.Contains(sent.Get("messages"), []byte(text)) }

	if rejected("stop", namesStop) {
		quirks |= preset.NoStop
	}
	if rejected("stream_options", namesStreamOptions) {
		quirks |= preset.NoStreamOptions
	}
	// Under a name that the server ignores, a limit that is too large would become no limit.
	if !failure.Mentions(saysOutOfRange) && (rejected("max_tokens", namesMaxTokens) || rejected("max_completion_tokens", namesCompletionTokens)) {
		quirks ^= preset.CompletionTokens
	}
	// llama-server can answer 500 to a schema that it cannot turn into a grammar.
	if rejected("response_format", namesFormat) || sent.Get("response_format") != nil && failure.Mentions(saysBadGrammar) {
		quirks = looserFormat(quirks)
	}
	switch {
	case !failure.Rejects(namesReasoning):
	case failure.Mentions(saysMissing) && inHistory(`"role":"assistant"`):
		quirks = quirks&^preset.NoReasoning | preset.NeedsReasoning
	case inHistory(`"reasoning_`):
		quirks = quirks&^preset.NeedsReasoning | preset.NoReasoning
	}
	if inHistory(`"tool_call_id":`) {
		if failure.Rejects(namesCallID) {
			quirks |= preset.ShortIDs
		}
		if failure.Rejects(namesRoleOrder) {
			quirks |= preset.NoUserAfterResult
		}
	}
	return quirks
}

// looserFormat goes from a schema to JSON mode, and from that to the prompt alone.
func looserFormat(quirks preset.Quirks) preset.Quirks {
	if quirks.Has(preset.NoSchema) {
		return quirks | preset.NoJSONMode
	}
	return quirks | preset.NoSchema
}
