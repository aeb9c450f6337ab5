package telemetry

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	dto "github.com/prometheus/client_model/go"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
)

type metrics struct {
	registry                              *prometheus.Registry
	runs, calls, tokens                   *prometheus.CounterVec
	runSeconds, modelSeconds, toolSeconds *prometheus.HistogramVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		vector := prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
		registry.MustRegister(vector)
		return vector
	}
	seconds := func(name, help string, labels ...string) *prometheus.HistogramVec {
		vector := prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.01, 2, 15)}, labels)
		registry.MustRegister(vector)
		return vector
	}
	return &metrics{registry,
		counter("bridle_runs_total", "Times that a run which this server drove ended or blocked.", "agent", "state", "reason"),
		counter("bridle_calls_total", "Decisions of the gate. A call that asks is decided again once it is approved.", "agent", "tool", "verdict", "rule", "status"),
		counter("bridle_tokens_total", "Tokens used. Cached ones are part of the input.", "agent", "model", "type"),
		seconds("bridle_run_duration_seconds", "Time from taking a run up until it ends or blocks.", "agent"),
		seconds("bridle_model_duration_seconds", "Time to a model's reply, with its retries.", "agent", "model"),
		seconds("bridle_tool_duration_seconds", "Time from a call's receipt to its recorded result.", "agent", "tool", "status")}
}

func (m *metrics) replied(agent, model string, usage event.Usage, took time.Duration) {
	m.modelSeconds.WithLabelValues(agent, model).Observe(max(took, 0).Seconds())
	m.tokens.WithLabelValues(agent, model, "input").Add(float64(usage.InputTokens))
	m.tokens.WithLabelValues(agent, model, "output").Add(float64(usage.OutputTokens))
	m.tokens.WithLabelValues(agent, model, "cached").Add(float64(usage.CachedTokens))
}

// Metrics answers a scrape. If the store cannot be read, the metrics that do not need it still come.
// A limited scope gets only the series of its own agents.
func (t *Telemetry) Metrics(scope store.Scope) http.Handler {
	gather := func() ([]*dto.MetricFamily, error) {
		families, err := t.metrics.registry.Gather()
		return familiesWithin(scope, families), err
	}
	return promhttp.HandlerFor(prometheus.GathererFunc(gather), promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError,
		ErrorLog: slog.NewLogLogger(t.log.Handler(), slog.LevelWarn)})
}

func familiesWithin(scope store.Scope, families []*dto.MetricFamily) []*dto.MetricFamily {
	if !scope.IsLimited() {
		return families
	}
	namesAgentInScope := func(label *dto.LabelPair) bool { return label.GetName() == "agent" && scope.Has(label.GetValue()) }
	for _, family := range families {
		family.Metric = slices.DeleteFunc(family.Metric, func(m *dto.Metric) bool { return !slices.ContainsFunc(m.Label, namesAgentInScope) })
	}
	return slices.DeleteFunc(families, func(family *dto.MetricFamily) bool { return len(family.Metric) == 0 })
}

// gauges are read at each scrape.
type gauges struct{ scheduler *scheduler.Scheduler }

var (
	activeRuns    = prometheus.NewDesc("bridle_active_runs", "Runs that this server is driving.", nil, nil)
	openApprovals = prometheus.NewDesc("bridle_open_approvals", "Requests that can be answered, in the whole store.", nil, nil)
)

func (gauges) Describe(to chan<- *prometheus.Desc) {
	to <- activeRuns
	to <- openApprovals
}

func (g gauges) Collect(to chan<- prometheus.Metric) {
	to <- prometheus.MustNewConstMetric(activeRuns, prometheus.GaugeValue, float64(g.scheduler.Active()))
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if open, err := g.scheduler.Store.CountOpenApprovals(ctx); err != nil {
		to <- prometheus.NewInvalidMetric(openApprovals, err)
	} else {
		to <- prometheus.MustNewConstMetric(openApprovals, prometheus.GaugeValue, float64(open))
	}
}
