package endpoint

import (
	"net/http"
	"regexp"
)

// The codes and words by which servers say what went wrong. The numbers of four digits are GLM's and MiniMax's codes.
var (
	httpCode = regexp.MustCompile(`\b[45]\d\d\b`)

	spentCode = regexp.MustCompile(`insufficient_(quota|balance|credit|funds|user_quota)|billing|exceeded_current_quota|arrearage|` +
		`spend_?(ing_)?limit|usage_limit|budget_exceeded|\b(1008|1113)\b`)
	spentText = regexp.MustCompile(`(?i)insufficient (account )?(balance|credit|funds|quota)|(credit|account) balance is (too low|insufficient)|` +
		`out of credits?|no credits? left|余额不足|spend(ing)? (limit|cap)\b|API usage limits|budget has been exceeded|` +
		`reached (your|its)[\w ]* usage limit|key limit exceeded \(`)

	filterCode = regexp.MustCompile(`content_filter|(content|bio|cyber|misalignment)_policy|moderation|data_inspection_failed|invalid_prompt|` +
		`\b(1026|1027|1301)\b`)
	filterText = regexp.MustCompile(`(?i)content exists risk|content (management|filtering) policy|requires moderation`)

	garbledCode = regexp.MustCompile(`tool_use_failed|json_validate_failed|output_parse_failed`)

	tooLongText = regexp.MustCompile(`(?i)context[ _](length|size|window|limit)|(prompt|input) (is )?too long|prompt exceeds|request_too_large|` +
		`maximum number of tokens|maximum (model|prompt) length|model token limit|range of input length`)
	// overMinuteText is a request that is larger than all that the account may send in a minute, which no wait mends.
	overMinuteText = regexp.MustCompile(`(?i)request too large for`)
	// otherCauseText names something that sending less would not mend, unless sizeText matches too.
	otherCauseText = regexp.MustCompile(`(?i)temperature|top_p|reasoning.effort|api.key|schema|overloaded|` +
		`(unsupported|unknown|unrecognized) (request )?(parameter|value|argument|field)|not support`)
	sizeText = regexp.MustCompile(`(?i)\b(tokens|length|long|longer|large|larger)\b`)

	noModelCode = regexp.MustCompile(`model_?not_?found|deployment_?not_?found|model_(decommissioned|deprecated|retired)|(invalid|unknown)_model|\b1211\b`)
	noModelText = regexp.MustCompile(`(?i)\bmodels?\b[^,;]{0,200}(not (be )?found|not exist|doesn't exist|decommissioned|deprecated|retired|` +
		`no longer (available|supported)|end of its life)|(no such|unknown|invalid|not a valid|not found the) model\b|` +
		`model identifier is invalid|^model: \S+$|模型不存在`)

	// toolSchemaText refuses the schema of a tool.
	toolSchemaText = regexp.MustCompile(`(?i)invalid_function_parameters|schema for function|input_schema|function_?declarations?|` +
		`tools\W+\d+\W+(function\W+)?parameters|function\.parameters|schema conversion failed|failed to parse grammar`)

	statusOfCode = []struct {
		code   *regexp.Regexp
		status int
	}{
		{regexp.MustCompile(`rate_limit|resource_exhausted|\b(1002|130[235])\b`), http.StatusTooManyRequests},
		{regexp.MustCompile(`invalid_api_key|authentication|unauthorized|unauthenticated|\b(1004|2049)\b`), http.StatusUnauthorized},
		{regexp.MustCompile(`permission|forbidden`), http.StatusForbidden},
		{regexp.MustCompile(`not_found`), http.StatusNotFound},
		{regexp.MustCompile(`invalid_request|invalid_argument|bad_?request|unsupported|context_length|too_large|\b(1211|1261|2013)\b`), http.StatusBadRequest},
	}
)
