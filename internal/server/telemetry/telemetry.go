// Package telemetry counts and traces the runs that a scheduler drives. It takes names from agent files, and ids and
// numbers from the ledger, and never what a user, a model or a tool wrote.
package telemetry

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
)

// unknownTool stands for every name that a model makes up.
const unknownTool = "(unknown)"

// Telemetry is safe for concurrent use, once it has been attached.
type Telemetry struct {
	log       *slog.Logger
	scheduler *scheduler.Scheduler
	metrics   *metrics
	tracer    tracer

	mu     sync.Mutex
	drives map[string]*drive
}

// drive is a stretch of a run, from when a driver takes it up until it ends or blocks.
type drive struct {
	agent string
	// last is the time of the latest event, after which the model may have been asked.
	began, last time.Time
	span        agentSpan
}

// New reads OpenTelemetry's variables with getenv. Unless they name an endpoint, no span is made.
func New(getenv func(string) string, version string, log *slog.Logger) (*Telemetry, error) {
	tracer, err := newTracer(getenv, version, log)
	return &Telemetry{log: log, metrics: newMetrics(), tracer: tracer, drives: map[string]*drive{}}, err
}

// Attach names the scheduler that has Observe among its options. It must be called before that scheduler drives a run.
func (t *Telemetry) Attach(h *scheduler.Scheduler) {
	t.scheduler = h
	t.metrics.registry.MustRegister(gauges{h})
}

// Observe takes an event that a driver has just recorded.
func (t *Telemetry) Observe(run *fold.Run, body event.Body) {
	now := run.UpdatedAt
	_, started := body.(*event.Started)
	if _, resumed := body.(*event.Resumed); resumed || started {
		t.end(run.ID, nil, event.ReasonInterrupted, now) // if the driver before this one failed
		t.mu.Lock()
		defer t.mu.Unlock()
		t.drives[run.ID] = &drive{run.Agent, now, now, t.tracer.beginAgent(run, now)}
		return
	}
	since, parent := t.advance(run.ID, body, now)
	switch body := body.(type) {
	case *event.Replied:
		if run.Direct { // No model was asked.
			return
		}
		model := cmp.Or(body.Model, run.Model)
		t.metrics.replied(run.Agent, model, body.Usage, now.Sub(since))
		t.tracer.chat(parent, run, model, since, body.Usage, "")
	case *event.Decided:
		tool := t.toolName(run.Agent, body.Tool)
		t.metrics.calls.WithLabelValues(run.Agent, tool, body.Verdict, body.Rule, string(body.Status)).Inc()
		parent.decided(body, tool, now)
	case *event.Finished:
		call := run.Conversation.Call(body.Call)
		t.metrics.toolSeconds.WithLabelValues(run.Agent, call.Tool, string(body.Status)).Observe(max(now.Sub(call.DecidedAt), 0).Seconds())
		t.tracer.tool(parent, call, now)
	case *event.Stopped:
		if body.Reason == event.ReasonModelError {
			t.tracer.chat(parent, run, run.Model, since, event.Usage{}, body.Reason)
		}
		t.end(run.ID, nil, body.Reason, now)
	}
}

// advance returns the time of a run's event before this one, and its span. A pause is part of the model's call.
func (t *Telemetry) advance(run string, body event.Body, now time.Time) (time.Time, agentSpan) {
	t.mu.Lock()
	defer t.mu.Unlock()
	d := t.drives[run]
	if d == nil { // A write is seen through after its run is cancelled.
		return now, agentSpan{}
	}
	since := d.last
	if _, waited := body.(*event.Waited); !waited {
		d.last = now
	}
	return since, d.span
}

// end closes a run's drive, if it has one. If only is set, it must be that one.
func (t *Telemetry) end(run string, only *drive, reason event.Reason, at time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	d := t.drives[run]
	if d == nil || (only != nil && d != only) {
		return
	}
	delete(t.drives, run)
	t.metrics.runs.WithLabelValues(d.agent, string(reason.State()), string(reason)).Inc()
	t.metrics.runSeconds.WithLabelValues(d.agent).Observe(max(at.Sub(d.began), 0).Seconds())
	d.span.end(reason, at)
}

// toolName asks the agent, since a call can be refused for another reason before its name is looked at.
func (t *Telemetry) toolName(agent, name string) string {
	version, err := t.scheduler.Agents.Current(agent)
	if err != nil {
		return unknownTool
	}
	if version.Loop.Agent.Tool(name) == nil {
		return unknownTool
	}
	return name
}

// Run closes the drives whose end somebody else recorded, as by cancelling. When ctx ends it sends the last spans.
func (t *Telemetry) Run(ctx context.Context) {
	lasting := context.WithoutCancel(ctx)
	for ticks := time.Tick(time.Second); ctx.Err() == nil; t.sweep(lasting) {
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
	flushing, cancel := context.WithTimeout(lasting, 3*time.Second)
	defer cancel()
	if err := t.tracer.close(flushing); err != nil {
		t.log.Warn("the last spans were not exported", "error", err)
	}
}

func (t *Telemetry) sweep(ctx context.Context) {
	t.mu.Lock()
	drives := maps.Clone(t.drives)
	t.mu.Unlock()
	for run, d := range drives {
		if entry, err := t.scheduler.Store.FindRun(ctx, run); errors.Is(err, store.ErrNotFound) { // cancelled, and then erased
			t.end(run, d, event.ReasonCancelled, t.scheduler.Store.Now())
		} else if err == nil && entry.Reason != "" {
			t.end(run, d, entry.Reason, entry.UpdatedAt)
		}
	}
}
