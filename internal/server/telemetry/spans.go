package telemetry

import (
	"cmp"
	"context"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// conventionalNames are the GenAI conventions' names for the providers that bridle calls otherwise.
var conventionalNames = map[string]string{"azure": "azure.ai.openai", "gemini": "gcp.gemini", "mistral": "mistral_ai"}

// tracer makes each span after the fact, with the ledger's times.
type tracer struct {
	trace.Tracer
	close func(context.Context) error
}

// agentSpan is the span of a drive. The zero one is none.
type agentSpan struct{ span trace.Span }

func (t tracer) begin(parent agentSpan, run *fold.Run, operation, subject string, kind trace.SpanKind, at time.Time) trace.Span {
	_, span := t.Start(trace.ContextWithSpan(context.Background(), parent.span), operation+" "+subject, trace.WithSpanKind(kind), trace.WithTimestamp(at))
	span.SetAttributes(attribute.String("gen_ai.operation.name", operation), attribute.String("gen_ai.agent.name", run.Agent),
		attribute.String("gen_ai.conversation.id", run.Conversation.ID), attribute.String("bridle.run.id", run.ID))
	return span
}

func (t tracer) beginAgent(run *fold.Run, at time.Time) agentSpan {
	span := t.begin(agentSpan{}, run, "invoke_agent", run.Agent, trace.SpanKindInternal, at)
	if run.Model != "" {
		nameModel(span, run.Model)
	}
	return agentSpan{span}
}

func nameModel(span trace.Span, label string) {
	provider, name, _ := strings.Cut(label, "/")
	span.SetAttributes(attribute.String("gen_ai.provider.name", cmp.Or(conventionalNames[provider], provider)), attribute.String("gen_ai.request.model", name))
}

func (t tracer) chat(parent agentSpan, run *fold.Run, model string, began time.Time, usage event.Usage, failure event.Reason) {
	_, name, _ := strings.Cut(model, "/")
	span := t.begin(parent, run, "chat", name, trace.SpanKindClient, began)
	if nameModel(span, model); failure != "" {
		fail(span, string(failure))
	} else {
		span.SetAttributes(attribute.Int("gen_ai.usage.input_tokens", usage.InputTokens), attribute.Int("gen_ai.usage.output_tokens", usage.OutputTokens),
			attribute.Int("gen_ai.usage.cache_read.input_tokens", usage.CachedTokens))
	}
	span.End(trace.WithTimestamp(run.UpdatedAt))
}

func (t tracer) tool(parent agentSpan, call *fold.Call, ended time.Time) {
	span := t.begin(parent, call.Run, "execute_tool", call.Tool, trace.SpanKindInternal, call.DecidedAt)
	span.SetAttributes(attribute.String("gen_ai.tool.name", call.Tool), attribute.String("gen_ai.tool.call.id", call.ID),
		attribute.String("gen_ai.tool.type", "function"))
	if status := call.Finish.Status; status != event.Executed {
		fail(span, string(status))
	}
	span.End(trace.WithTimestamp(ended))
}

func fail(span trace.Span, kind string) {
	span.SetAttributes(attribute.String("error.type", kind))
	span.SetStatus(codes.Error, "")
}

// decided is an event and not a span, since a call that is refused is never executed.
func (a agentSpan) decided(decision *event.Decided, tool string, at time.Time) {
	if a.span != nil {
		a.span.AddEvent("bridle.decision", trace.WithTimestamp(at), trace.WithAttributes(attribute.String("gen_ai.tool.name", tool),
			attribute.String("gen_ai.tool.call.id", decision.Call), attribute.String("bridle.verdict", decision.Verdict), attribute.String("bridle.rule", decision.Rule)))
	}
}

func (a agentSpan) end(reason event.Reason, at time.Time) {
	a.span.SetAttributes(attribute.String("bridle.run.state", string(reason.State())), attribute.String("bridle.run.reason", string(reason)))
	if reason.State() == event.StateFailed {
		fail(a.span, string(reason))
	}
	a.span.End(trace.WithTimestamp(at))
}
