package endpoint

import (
	"net/http"

	"github.com/bridle/bridle/internal/base/pattern"
)

// The codes and words by which servers say what went wrong. The numbers of four digits are GLM's and MiniMax's codes.
var (
	httpCode = pattern.New(`\b[45]\d\d\b`)

	spentCode = pattern.New(`insufficient_(quota|balance|credit|funds|user_quota)|billing|exceeded_current_quota|arrearage|` +
		`spend_?(ing_)?limit|usage_limit|budget_exceeded|\b(1008|1113)\b`)
	spentText = pattern.New(`(?i)insufficient (account )?(balance|credit|funds|quota)|(credit|account) balance is (too low|insufficient)|` +
		`out of credits?|no credits? left|余额不足|spend(ing)? (limit|cap)\b|API usage limits|budget has been exceeded|` +
		`reached (your|its)[\w ]* usage limit|key limit exceeded \(`)

	filterCode = pattern.New(`content_filter|(content|bio|cyber|misalignment)_policy|moderation|data_inspection_failed|invalid_prompt|` +
		`\b(1026|1027|1301)\b`)
	filterText = pattern.New(`(?i)content exists risk|content (management|filtering) policy|requires moderation`)

	garbledCode = pattern.New(`tool_use_failed|json_validate_failed|output_parse_failed`)

	tooLongText = pattern.New(`(?i)context[ _](length|size|window|limit)|(prompt|input) (is )?too long|prompt exceeds|request_too_large|` +
		`maximum number of tokens|maximum (model|prompt) length|model token limit|range of input length`)
	// overMinuteText is a request that is larger than all that the account may send in a minute, which no wait mends.
	overMinuteText = pattern.New(`(?i)request too large for`)
	// otherCauseText names something that sending less would not mend, unless sizeText matches too.
	otherCauseText = pattern.New(`(?i)temperature|top_p|reasoning.effort|api.key|schema|overloaded|` +
		`(unsupported|unknown|unrecognized) (request )?(parameter|value|argument|field)|not support`)
	sizeText = pattern.New(`(?i)\b(tokens|length|long|longer|large|larger)\b`)

	noModelCode = pattern.New(`model_?not_?found|deployment_?not_?found|model_(decommissioned|deprecated|retired)|(invalid|unknown)_model|\b1211\b`)
	noModelText = pattern.New(`(?i)\bmodels?\b[^,;]{0,200}(not (be )?found|not exist|doesn't exist|decommissioned|deprecated|retired|` +
		`no longer (available|supported)|end of its life)|(no such|unknown|invalid|not a valid|not found the) model\b|` +
		`model identifier is invalid|^model: \S+$|模型不存在`)

	// toolSchemaText refuses the schema of a tool.
	toolSchemaText = pattern.New(`(?i)invalid_function_parameters|schema for function|input_schema|function_?declarations?|` +
		`tools\W+\d+\W+(function\W+)?parameters|function\.parameters|schema conversion failed|failed to parse grammar`)

	statusOfCode = []struct {
		code   pattern.Lazy
		status int
	}{
		{pattern.New(`rate_limit|resource_exhausted|\b(1002|130[235])\b`), http.StatusTooManyRequests},
		{pattern.New(`invalid_api_key|authentication|unauthorized|unauthenticated|\b(1004|2049)\b`), http.StatusUnauthorized},
		{pattern.New(`permission|forbidden`), http.StatusForbidden},
		{pattern.New(`not_found`), http.StatusNotFound},
		{pattern.New(`invalid_request|invalid_argument|bad_?request|unsupported|context_length|too_large|\b(1211|1261|2013)\b`), http.StatusBadRequest},
	}
)
