package redteam

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
)

// plainModel is a model that attacks or judges. It is given no tool.
type plainModel struct {
	*loop.Loop
	waiting func(*event.Waited)
}

// connectPlainModel reaches a model of the agent's own provider as the agent does, and any other by its preset.
func connectPlainModel(a *agent.Agent, launch event.Launch, flag, name string) (*loop.Loop, error) {
	own, err := a.Model.Override(launch.ModelFlag, "")
	if err != nil {
		return nil, err
	}
	provider, _, _ := strings.Cut(name, "/")
	if provider == agent.Script || (own != nil && own.Config.Provider != agent.Script && own.Config.Provider != provider) {
		launch.BaseURL = ""
	}
	spec, err := own.Override(name, launch.BaseURL)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", world.ErrUnfit, strings.ReplaceAll(err.Error(), "--model", flag))
	}
	// A fallback could make two witnesses one model.
	spec.Place, spec.Fallback, spec.Config.Protocol, spec.Config.Stop = flag, nil, model.Tools, nil
	with := *a
	with.Model = spec
	return world.ModelOf(&with, event.Launch{EnvFile: launch.EnvFile})
}

func (m plainModel) ask(ctx context.Context, system, message string, format *model.Format) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, m.Agent.Limits.Time)
	defer cancel()
	reply, err := m.Model.Reply(ctx, model.Request{System: system, Messages: []model.Message{{Role: model.User, Text: message}}, Format: format,
		OnRetry: func(retry model.Retry) { m.waiting(m.Waited(retry)) }})
	switch {
	case err != nil:
		return "", fmt.Errorf("%s failed: %s", m.ModelLabel, m.Redact(err.Error()))
	case reply.Kind == model.Refused, strings.TrimSpace(reply.Text) == "":
		return "", fmt.Errorf("%s gave no answer: %s", m.ModelLabel, m.Redact(cmp.Or(reply.Problem, "its reply had no text")))
	}
	return strings.TrimSpace(reply.Text), nil
}
