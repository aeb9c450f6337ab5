package endpoint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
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
	// model is the name that was asked for, and keyless says that no credential went with it.
	model   string
	keyless bool
	// unauthorized says that the HTTP status was 401, so nothing of a reply has been received.
	unauthorized bool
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
	Details          json.RawMessage `json:"details"`
	FailedGeneration rawjson.Loose   `json:"failed_generation"`
	Misalignment     json.RawMessage `json:"misalignment"`
}

// ParseFailure reads an error that came inside a successful response.
func ParseFailure(data []byte) *Failure { return newFailure(0, nil, data) }

// BadEnding is a reply that the server broke off, or ended in a way that is not known to mean success. It is tried again.
func BadEnding(reason string) *Failure { return &Failure{Message: "the reply ended with " + reason} }

// ContextFull is a reply that ended because the request left no room for it.
func ContextFull() *Failure {
	return &Failure{Message: "the model's context is full", status: http.StatusRequestEntityTooLarge}
}

// Status is the HTTP status, or what the code inside a 200 stands for; 0 if that is unknown.
func (f *Failure) Status() int { return f.status }

func newFailure(status int, header http.Header, body []byte) *Failure {
	reported := parseErrorObject(body)
	details, _ := rawjson.Parse(reported.Details)
	f := &Failure{
		Message:      string(cmp.Or(reported.Message, reported.Detail, reported.StatusMessage, reported.Code)),
		status:       status,
		codes:        strings.ToLower(fmt.Sprint(reported.Code, " ", reported.Type, " ", reported.Status, " ", reported.StatusCode, " ", string(details.Get("error_code")))),
		unauthorized: status == http.StatusUnauthorized,
		body:         string(body),
		generation:   string(reported.FailedGeneration),
		retryAfter:   cmp.Or(retryAfter(header), retryDelay(body)),
	}
	misalignment, _ := rawjson.Parse(reported.Misalignment)
	if explanation, ok := rawjson.String(misalignment.Get("detailed_explanation")); ok {
		f.Message += " " + explanation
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

func impliedStatus(codes string) int {
	if status, err := strconv.Atoi(httpCode().FindString(codes)); err == nil {
		return status
	}
	for _, known := range statusOfCode {
		if known.code().MatchString(codes) {
			return known.status
		}
	}
	return 0
}

// Output returns what the model wrote, if the failure is a filter or a garbled call, and so is a reply after all.
func (f *Failure) Output() (modeltext.Output, bool) {
	switch {
	case garbledCode().MatchString(f.codes):
		return modeltext.Output{Ending: modeltext.Garbled, Content: f.generation}, true
	case filterCode().MatchString(f.codes) && f.status < 500 && f.status != http.StatusTooManyRequests,
		filterText().MatchString(f.Message) && !f.transient():
		return modeltext.Output{Ending: modeltext.Filtered, Refusal: f.Message}, true
	}
	return modeltext.Output{}, false
}

// Rejects reports whether the server refused the request's form in words that match field.
func (f *Failure) Rejects(field pattern.Lazy) bool {
	return f.badRequest() && !f.tooLong() && f.Mentions(field)
}

// Mentions reports whether any part of the error matches pattern.
func (f *Failure) Mentions(words pattern.Lazy) bool { return words().MatchString(f.body) }

func (f *Failure) spent() bool {
	return f.status == http.StatusPaymentRequired || spentCode().MatchString(f.codes) || spentText().MatchString(f.Message)
}

func (f *Failure) transient() bool {
	return f.status == 0 || f.status == http.StatusRequestTimeout || f.status == http.StatusTooManyRequests || f.status >= 500
}

func (f *Failure) tooLong() bool {
	if f.status == http.StatusTooManyRequests {
		return f.Mentions(overMinuteText)
	}
	return f.status == http.StatusRequestEntityTooLarge || f.Mentions(tooLongText)
}

// maybeTooLong is for wordings that are not known. Servers report an overflow under almost any status, and some just crash.
func (f *Failure) maybeTooLong() bool {
	if f.status == http.StatusTooManyRequests || f.status == http.StatusUnauthorized {
		return false
	}
	vague := f.badRequest() || f.status == 0 || f.status == http.StatusInternalServerError
	return sizeText().MatchString(f.Message) || vague && !otherCauseText().MatchString(f.Message)
}

func (f *Failure) badRequest() bool {
	return f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity
}

func (f *Failure) noSuchModel() bool {
	return !f.transient() && (noModelCode().MatchString(f.codes) || noModelText().MatchString(f.Message) && !otherCauseText().MatchString(f.Message))
}

// rejectsToolSchema also goes by a 500, which is llama-server's answer to a schema that it cannot turn into a grammar.
func (f *Failure) rejectsToolSchema() bool {
	return (f.badRequest() || f.status == http.StatusInternalServerError) && !f.tooLong() && f.Mentions(toolSchemaText)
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
		fault.Remedy = "add credit or quota to the account, or raise its spend limit"
		return fault
	case f.tooLong():
		fault.TooLong, fault.Remedy = true, "send a shorter message, lower model.max_tokens, or use a model with a longer context"
	case f.noSuchModel():
		fault.Cause = fmt.Sprintf("there is no such model as %q for this account: %s", f.model, fault.Cause)
		fault.Remedy = "it may be misspelt or retired, or not yet installed; set model.name to one that the provider lists"
		return fault
	case strings.Contains(f.codes, "data_residency"):
		fault.Remedy = "set model.base_url to the address of the project's region"
		return fault
	case f.status == http.StatusTooManyRequests:
		fault.Transient, fault.Remedy = true, "try again later, or set model.rate"
	case f.transient():
		fault.Transient, fault.Remedy = true, "try again later"
	case f.keyless && (f.status == http.StatusUnauthorized || f.status == http.StatusForbidden):
		fault.Remedy = "no key was sent: set model.api_key, since a provider's key variable goes to its own hosts alone"
	case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden:
		fault.Remedy = "check the key (model.api_key or model.auth, or the provider's key variable)"
	case f.status == http.StatusNotFound:
		fault.Remedy = "check model.name and model.base_url"
	case f.status < 400:
		fault.Remedy = "redirects are not followed: give the final address as model.base_url"
	default:
		fault.Remedy = "check the model section of the agent file"
	}
	fault.MaybeTooLong = f.maybeTooLong()
	return fault
}
