package telemetry_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/bridle/bridle/internal/server/telemetry"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const (
	runs   = "POST /v1/agents/refunds/runs"
	refund = `{"message": "Please refund ORD-1015", "principal": "C015", "wait": true}`
)

func observed(t *testing.T, endpoint string) *servertest.World {
	w := servertest.New(t)
	variables := map[string]string{"OTEL_EXPORTER_OTLP_ENDPOINT": endpoint, "OTEL_EXPORTER_OTLP_HEADERS": "x-key=k"}
	var err error
	w.Server.Telemetry, err = telemetry.New(func(name string) string { return variables[name] }, "test", w.Server.Log)
	Check(t, err)
	w.Scheduler.Observe = w.Server.Telemetry.Observe
	return w
}

// collect returns a collector's URL, and what stops a server and gives all that it exported. It is busy for so many requests.
func collect(t *testing.T, busy int) (string, func(*servertest.World) ([]*tracepb.Span, string)) {
	var mu sync.Mutex
	var received []byte
	collector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		Equal(t, r.URL.Path+" "+r.Header.Get("Content-Type")+" "+r.Header.Get("X-Key"), "/v1/traces application/x-protobuf k")
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		if busy--; busy >= 0 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		received = append(received, body...) // Messages that follow each other merge.
	}))
	t.Cleanup(collector.Close)
	return collector.URL, func(w *servertest.World) (spans []*tracepb.Span, wire string) {
		w.Stop()
		mu.Lock()
		defer mu.Unlock()
		var data tracepb.TracesData
		Check(t, proto.Unmarshal(received, &data))
		for _, resource := range data.ResourceSpans {
			spans = append(spans, resource.ScopeSpans[0].Spans...)
		}
		return spans, string(received)
	}
}

// outline is a line for each span, with its parent and the attributes that have these names.
func outline(spans []*tracepb.Span, names ...string) string {
	var out strings.Builder
	for _, span := range spans {
		out.WriteString(span.Name)
		if slices.ContainsFunc(spans, func(parent *tracepb.Span) bool {
			return bytes.Equal(parent.SpanId, span.ParentSpanId) && parent.StartTimeUnixNano <= span.StartTimeUnixNano && span.EndTimeUnixNano <= parent.EndTimeUnixNano
		}) {
			out.WriteString(" inside")
		}
		for _, attribute := range span.Attributes {
			if slices.Contains(names, attribute.Key) {
				out.WriteString(" " + attribute.Value.GetStringValue())
			}
		}
		out.WriteString("; ")
	}
	return out.String()
}

func withModel(t *testing.T, w *servertest.World, handler http.HandlerFunc) {
	model := httptest.NewServer(handler)
	t.Cleanup(model.Close)
	w.Edit("model: script/script.yaml", "model: {provider: mistral, name: small, api_key: '', base_url: '"+model.URL+"'}")
}

func TestMetricsFollowAnApproval(t *testing.T) {
	w := observed(t, "").Start()
	w.Must(401, "GET /metrics", "", "")
	w.Must(403, "GET /metrics", w.Must(200, "POST /v1/tokens", w.App, `{"agent": "refunds", "principal": "C015"}`).Field("token"), "")
	run := w.Must(200, runs, w.App, refund)
	Contains(t, w.Must(200, "GET /metrics", w.App, "").Text, "\nbridle_open_approvals 1\n",
		`bridle_runs_total{agent="refunds",reason="approval",state="blocked"} 1`,
		`bridle_calls_total{agent="refunds",rule="`+run.Field("calls", "rule")+`",status="waiting",tool="issue_refund",verdict="ask"} 1`)
	w.Must(200, "POST /v1/approvals/"+run.Field("approvals", "id")+"/approve", w.Approver, `{"wait": true}`)
	Contains(t, w.Must(200, "GET /metrics", w.App, "").Text, "\nbridle_open_approvals 0\n", `bridle_run_duration_seconds_count{agent="refunds"} 2`,
		`bridle_tool_duration_seconds_count{agent="refunds",status="executed",tool="issue_refund"} 1`)
}

func TestWhatACallerMakesUpIsNeverALabelOrExported(t *testing.T) {
	endpoint, exported := collect(t, 0)
	w := observed(t, endpoint).Start()
	for i := range 40 { // enough to be locked, after which a call is refused whatever its name
		tool := []string{"made_up_" + fmt.Sprint(i), "issue_refund"}[i%2]
		w.Must(200, "POST /v1/agents/refunds/calls", w.App, `{"tool": "`+tool+`", "args": {"made_up": 1}, "principal": "made_up"}`)
	}
	metrics := w.Must(200, "GET /metrics", w.App, "").Text
	_, wire := exported(w)
	Contains(t, metrics, `tool="(unknown)"`)
	Contains(t, wire, "(unknown)")
	Equal(t, strings.Contains(metrics+wire, "made_up"), false)
}

func TestSpansFollowTheConventionsAndHoldNoContent(t *testing.T) {
	endpoint, exported := collect(t, 1)
	w := observed(t, endpoint).Start()
	run := w.Must(200, runs, w.App, refund)
	w.Must(200, "POST /v1/approvals/"+run.Field("approvals", "id")+"/approve", w.Approver, `{"wait": true}`)
	spans, wire := exported(w)
	Equal(t, outline(spans, "gen_ai.operation.name", "bridle.run.reason"), "chat script.yaml inside chat; invoke_agent refunds invoke_agent approval; "+
		"execute_tool issue_refund inside execute_tool; chat script.yaml inside chat; invoke_agent refunds invoke_agent answered; ")
	Contains(t, wire, "bridle.decision", run.Field("conversation"), run.Field("calls", "id"), "gen_ai.usage.input_tokens", "service.name")
	for _, content := range []string{"ORD-1015", "C015", "Please", "refunded"} {
		Equal(t, strings.Contains(wire, content), false)
	}
}

func TestTokensAndAModelsFailureAreCounted(t *testing.T) {
	endpoint, exported := collect(t, 0)
	w := observed(t, endpoint)
	withModel(t, w, func(rw http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); bytes.Contains(body, []byte("Break.")) {
			rw.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(rw, `{"choices": [{"message": {"content": "Hello."}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 70, "completion_tokens": 3}}`)
	})
	w.Start().Must(200, runs, w.App, `{"message": "Hi.", "wait": true}`)
	w.Must(200, runs, w.App, `{"message": "Break.", "wait": true}`)
	Contains(t, w.Must(200, "GET /metrics", w.App, "").Text, `bridle_tokens_total{agent="refunds",model="mistral/small",type="input"} 70`,
		`type="output"} 3`, `reason="model_error",state="failed"} 1`)
	spans, _ := exported(w)
	Equal(t, outline(spans, "gen_ai.provider.name", "error.type"),
		"chat small inside mistral_ai; invoke_agent refunds mistral_ai; chat small inside mistral_ai model_error; invoke_agent refunds mistral_ai model_error; ")
}

func TestACancelledRunIsCountedAndItsSpanEnds(t *testing.T) {
	endpoint, exported := collect(t, 0)
	w, asked := observed(t, endpoint), make(chan struct{})
	withModel(t, w, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		close(asked)
		<-r.Context().Done()
	})
	run := w.Start().Must(202, runs, w.App, `{"message": "Hi."}`)
	<-asked
	w.Until("GET /metrics", "\nbridle_active_runs 1\n")
	w.Must(200, "POST /v1/runs/"+run.Field("run")+"/cancel", w.App, "")
	w.Until("GET /metrics", `reason="cancelled",state="cancelled"} 1`)
	spans, _ := exported(w)
	Equal(t, outline(spans, "bridle.run.state"), "invoke_agent refunds cancelled; ")
}
