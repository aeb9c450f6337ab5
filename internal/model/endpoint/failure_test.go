package endpoint

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

func TestFailuresAreClassified(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{503, "<html>", "transient"},
		{529, "", "transient"},
		{408, "slow", "transient"},
		{429, `{"error":{"message":"Upgrade at /settings/billing","code":"rate_limit_exceeded"}}`, "transient"},
		{429, `[{"error":{"code":429,"message":"You exceeded your current quota","status":"RESOURCE_EXHAUSTED"}}]`, "transient"},
		{500, `{"error":{"code":"content_filter_error"}}`, "transient"},
		{0, `{"error":{"code":"503"}}`, "transient"},
		{0, `{"error":{"code":"rate_limit_exceeded","type":"invalid_request_error"}}`, "transient"},
		{0, `{"error":"who knows"}`, "transient"},
		{0, `{"error":{"code":"invalid_api_key"}}`, "final"},
		{0, `{"error":{"type":"insufficient_quota"}}`, "final"},
		{0, `{"error":{"code":402}}`, "final"},
		{401, "", "final"},
		{0, `{"code":"data_residency_mismatch"}`, "final"},
		{429, `{"error":{"code":"1113"}}`, "final"},
		{429, `{"error":{"message":"Insufficient Balance"}}`, "final"},
		{400, `{"error":{"code":"context_length_exceeded"}}`, "too long"},
		{400, `{"error":{"message":"the request exceeds the available context size"}}`, "too long"},
		{413, "", "too long"},
		{400, `{"error":{"code":"1261","message":"Prompt exceeds max length"}}`, "too long"},
		{400, `{"error":{"message":"Your request exceeded model token limit: 8192"}}`, "too long"},
		{400, `{"error":{"message":"The decoder prompt is longer than the maximum model length of 4096."}}`, "too long"},
		{500, `{"error":{"message":"Context size has been exceeded."}}`, "too long"},
		{429, `{"error":{"message":"Request too large for m on tokens per min"}}`, "too long"},
		{500, `{"error":{"message":"context deadline exceeded"}}`, "transient"},
		{400, `{"error":{"message":"We do not support over 9000 tokens."}}`, "unexplained"},
		{400, `{"error":{"message":"Zu viel."}}`, "unexplained"},
		{400, `{"error":{"message":"temperature is deprecated for this model."}}`, "final"},
		{429, `{"error":{"type":"rate_limit_error","details":{"error_code":"contract_spend_limit_reached"}}}`, "final"},
		{429, `{"error":{"message":"Your project has exceeded its monthly spending cap."}}`, "final"},
		{429, `{"error":{"message":"You have reached your workspace usage limit."}}`, "final"},
		{424, `{"error":{"message":"inputs tokens + max_new_tokens must be <= 4096"}}`, "unexplained"},
		{404, `{"error":{"code":"model_not_found"}}`, "no such model"},
		{404, `{"error":{"code":"DeploymentNotFound"}}`, "no such model"},
		{404, `{"error":{"type":"not_found_error","message":"model: claude-1"}}`, "no such model"},
		{404, `{"error":{"message":"model \"qwen\" not found, try pulling it first"}}`, "no such model"},
		{404, `[{"error":{"message":"models/gemini-1.0 is not found for API version v1"}}]`, "no such model"},
		{400, `{"error":{"message":"The model old has been decommissioned"}}`, "no such model"},
		{400, `{"error":{"message":"Model Not Exist"}}`, "no such model"},
		{404, "404 page not found", "final"},
		{400, `{"error":{"message":"Content Exists Risk"}}`, "filtered"},
		{0, `{"error":{"code":"content_policy_violation"}}`, "filtered"},
		{400, `{"error":{"code":"json_validate_failed"}}`, "garbled"},
	} {
		failure := newFailure(c.status, nil, []byte(c.body))
		fault, _ := errors.AsType[*model.Fault](failure)
		got := "final"
		switch output, _ := failure.Output(); {
		case output.Ending == modeltext.Filtered:
			got = "filtered"
		case output.Ending == modeltext.Garbled:
			got = "garbled"
		case fault.Transient:
			got = "transient"
		case fault.TooLong:
			got = "too long"
		case fault.MaybeTooLong:
			got = "unexplained"
		case strings.Contains(fault.Cause, "no such model"):
			got = "no such model"
		}
		if got != c.want || fault.Remedy == "" {
			t.Errorf("%d %s: got %s (%v), want %s", c.status, c.body, got, fault, c.want)
		}
	}
}

func TestAPolicyBlockKeepsItsExplanation(t *testing.T) {
	output, _ := ParseFailure([]byte(`{"code":"misalignment_policy_violation","message":"Blocked.","misalignment":{"detailed_explanation":"It deletes data."}}`)).Output()
	if output.Refusal != "Blocked. It deletes data." {
		t.Errorf("got %+v", output)
	}
}

func TestALoginInTheAddressIsHiddenInItsEncodedFormToo(t *testing.T) {
	address := &url.URL{Scheme: "http", Host: "models.example", User: url.UserPassword("ann", "sesame")}
	e := New(model.Config{}, address, nil)
	if got := e.redact("refused " + e.header.Get("Authorization")); got != "refused Basic [hidden]" {
		t.Errorf("got %s", got)
	}
}

func TestRetryAfter(t *testing.T) {
	for _, c := range []struct {
		header http.Header
		body   string
		want   time.Duration
	}{
		{http.Header{"Retry-After": {"1.5"}}, "", 1500 * time.Millisecond},
		{http.Header{"Retry-After-Ms": {"250"}}, "", 250 * time.Millisecond},
		{http.Header{"Retry-After": {"Mon, 01 Jan 2001 00:00:07 GMT"}, "Date": {"Mon, 01 Jan 2001 00:00:00 GMT"}}, "", 7 * time.Second},
		{http.Header{"Retry-After": {"Mon, 01 Jan 2001 00:00:07 GMT"}}, "", 0},
		{http.Header{"Retry-After": {"1e300"}}, "", 365 * 24 * time.Hour},
		{http.Header{"Retry-After": {"-3"}}, "", 0},
		{http.Header{"Retry-After": {"NaN"}}, "", 0},
		{nil, `{"error":{"details":[{"retryDelay": "34s"}]}}`, 34 * time.Second},
	} {
		if got := newFailure(429, c.header, []byte(c.body)).retryAfter; got != c.want {
			t.Errorf("%v %s: got %s, want %s", c.header, c.body, got, c.want)
		}
	}
}
