package cli

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/prompt"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/runtime"
)

// connectWriter readies an agent's model without its tools, so that it needs none of their settings.
// It returns nil if there is no real model.
func connectWriter(loaded *agent.Agent, launch event.Launch) (*loop.Loop, error) {
	spec, err := loaded.Model.Override(launch.ModelFlag, launch.BaseURL)
	if err != nil || spec == nil || spec.Config.Provider == agent.Script {
		return nil, err
	}
	return runtime.ConnectModel(loaded, forProse(spec), launch.EnvFile)
}

// forProse leaves out the text protocol and the stop sequences, which are for taking actions.
func forProse(spec *agent.Model) *agent.Model {
	if spec == nil {
		return nil
	}
	plain := *spec
	plain.Config.Protocol, plain.Config.Stop, plain.Fallback = model.Tools, nil, forProse(spec.Fallback)
	return &plain
}

func (a *app) generate(ctx context.Context, writer *loop.Loop, meta string, brief prompt.Brief) (string, error) {
	a.log.linef("Asking %s.", texts.SafeLine(writer.ModelLabel))
	generator := prompt.Generator{Model: writer.Model, Meta: meta, Repairs: writer.Agent.Limits.Repairs, OnRetry: func(retry model.Retry) {
		a.log.linef("  %s", texts.SafeLine(view.OfWait(writer.Waited(retry))))
	}}
	text, err := generator.Generate(ctx, brief)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", errors.New(texts.SafeLine(writer.Redact(err.Error())))
	}
	return writer.Redact(text), nil
}
