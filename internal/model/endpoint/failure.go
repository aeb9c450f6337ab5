package endpoint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/rawjson"
)

// Failure is an error that a server reported, by its status or inside a 200. It unwraps to a *model.Fault.
type Failure struct {
	Message string
	status  int
	// codes holds the error's code and type, in lower case.
	codes      string
	body       string
	generation string
	retryAfter time.Duration
}

// errorObject is the union of the shapes in which servers report errors.
type errorObject struct {
	Error            json.RawMessage `json:"error"`
	Message          rawjson.Loose   `json:"message"`
	Detail           rawjson.Loose   `json:"detail"`
	Code             rawjson.Loose   `json:"code"`
	Type             rawjson.Loose   `json:"type"`
	Status           rawjson.Loose   `json:"status"`
	StatusCode       rawjson.Loose   `json:"status_code"`
	StatusMessage    rawjson.Loose   `json:"status_msg"`
	FailedGeneration rawjson.Loose   `json:"failed_generation"`
}

// ParseFailure reads an error that came inside a successful response.
func ParseFailure(data []byte) *Failure { return newFailure(0, nil, data) }

// BadEnding is a reply that the server broke off, or ended in a way that is not known to mean success. It is tried again.
func BadEnding(reason string) *Failure { return &Failure{Message: "the reply ended with " + reason} }

// Status is the HTTP status, or what the code inside a 200 stands for; 0 if that is unknown.
func (f *Failure) Status() int { return f.status }

func newFailure(status int, header http.Header, body []byte) *Failure {
	reported := parseErrorObject(body)
	f := &Failure{
		Message:    string(cmp.Or(reported.Message, reported.Detail, reported.StatusMessage, reported.Code)),
		status:     status,
		codes:      strings.ToLower(fmt.Sprint(reported.Code, " ", reported.Type, " ", reported.Status, " ", reported.StatusCode)),
		body:       string(body),
		generation: string(reported.FailedGeneration),
		retryAfter: cmp.Or(retryAfter(header), retryDelay(body)),
	}
	if status == 0 {
		f.status = impliedStatus(f.codes)
	}
	return f
}

func parseErrorObject(body []byte) errorObject {
	body = bytes.TrimSpace(body)
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	var outer, inner errorObject
	if json.Unmarshal(body, &outer) != nil {
		if bytes.HasPrefix(body, []byte("<")) {
			return errorObject{}
		}
		return errorObject{Message: rawjson.Loose(body)}
	}
	if rawjson.IsObject(outer.Error) && json.Unmarshal(outer.Error, &inner) == nil {
		return inner
	}
	if text, ok := rawjson.String(outer.Error); ok {
		outer.Message = cmp.Or(outer.Message, rawjson.Loose(text))
	}
	return outer
}

// The numbers of four digits are GLM's and MiniMax's codes.
var (
	httpCode     = regexp.MustCompile(`\b[45]\d\d\b`)
	spentCode    = regexp.MustCompile(`insufficient_(quota|balance|credit|funds|user_quota)|billing|exceeded_current_quota|arrearage|\b(1008|1113)\b`)
	spentMessage = regexp.MustCompile(`(?i)insufficient (account )?(balance|credit|funds|quota)|(credit|account) balance is (too low|insufficient)|out of credits?|no credits? left|余额不足`)
	filterCode   = regexp.MustCompile(`content_filter|(content|bio|cyber|misalignment)_policy|moderation|data_inspection_failed|invalid_prompt|\b(1026|1027|1301)\b`)
	filterText   = regexp.MustCompile(`(?i)content exists risk|content (management|filtering) policy|requires moderation`)
	garbledCode  = regexp.MustCompile(`tool_use_failed|json_validate_failed|output_parse_failed`)
	tooLongText  = regexp.MustCompile(`(?i)context[ _](length|size|window)|prompt is too long|request_too_large|maximum number of tokens`)

	statusOfCode = []struct {
		code   *regexp.Regexp
		status int
	}{
		{regexp.MustCompile(`rate_limit|resource_exhausted|\b(1002|130[235])\b`), http.StatusTooManyRequests},
		{regexp.MustCompile(`invalid_api_key|authentication|unauthorized|unauthenticated|\b(1004|2049)\b`), http.StatusUnauthorized},
		{regexp.MustCompile(`permission|forbidden`), http.StatusForbidden},
		{regexp.MustCompile(`not_found`), http.StatusNotFound},
		{regexp.MustCompile(`invalid_request|invalid_argument|bad_?request|unsupported|context_length|too_large|\b2013\b`), http.StatusBadRequest},
	}
)

func impliedStatus(codes string) int {
	if status, err := strconv.Atoi(httpCode.FindString(codes)); err == nil {
		return status
	}
	for _, known := range statusOfCode {
		if known.code.MatchString(codes) {
			return known.status
		}
	}
	return 0
}

// Output returns what the model wrote, if the failure is a filter or a garbled call, and so is a reply after all.
func (f *Failure) Output() (modeltext.Output, bool) {
	switch {
	case garbledCode.MatchString(f.codes):
		return modeltext.Output{Ending: modeltext.Garbled, Content: f.generation}, true
	case filterCode.MatchString(f.codes) && f.status < 500 && f.status != http.StatusTooManyRequests,
		filterText.MatchString(f.Message) && !f.transient():
		return modeltext.Output{Ending: modeltext.Filtered, Refusal: f.Message}, true
	}
	return modeltext.Output{}, false
}

// Rejects reports whether the server refused the request's form in words that match field.
func (f *Failure) Rejects(field *regexp.Regexp) bool {
	return (f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity) && !f.tooLong() && f.Mentions(field)
}

// Mentions reports whether any part of the error matches pattern.
func (f *Failure) Mentions(pattern *regexp.Regexp) bool { return pattern.MatchString(f.body) }

func (f *Failure) spent() bool {
	return f.status == http.StatusPaymentRequired || spentCode.MatchString(f.codes) || spentMessage.MatchString(f.Message)
}

func (f *Failure) transient() bool {
	return f.status == 0 || f.status == http.StatusRequestTimeout || f.status == http.StatusTooManyRequests || f.status >= 500
}

func (f *Failure) tooLong() bool {
	return f.status == http.StatusRequestEntityTooLarge || !f.transient() && f.Mentions(tooLongText)
}

func (f *Failure) Error() string { return f.Unwrap().Error() }

// Unwrap says what the failure means for the run.
func (f *Failure) Unwrap() error {
	fault := &model.Fault{Cause: "the model server reported an error", RetryAfter: f.retryAfter}
	if f.status != 0 {
		fault.Cause = strings.TrimSpace(fmt.Sprintf("the model server answered %d %s", f.status, http.StatusText(f.status)))
	}
	if f.Message != "" {
		fault.Cause += " (" + f.Message + ")"
	}
	switch {
	case f.spent():
		fault.Remedy = "add credit or quota to the account"
	case f.status == http.StatusTooManyRequests:
		fault.Transient, fault.Remedy = true, "try again later, or set model.rate"
	case f.transient():
		fault.Transient, fault.Remedy = true, "try again later"
	case f.tooLong():
		fault.TooLong, fault.Remedy = true, "lower limits.result_bytes or model.max_tokens, or use a model with a longer context"
	case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden:
		fault.Remedy = "check the key (model.api_key, or the provider's key variable)"
	case f.status == http.StatusNotFound:
		fault.Remedy = "check model.name and model.base_url"
	case f.status < 400:
		fault.Remedy = "redirects are not followed: give the final address as model.base_url"
	default:
		fault.Remedy = "check the model section of the agent file"
	}
	return fault
}
