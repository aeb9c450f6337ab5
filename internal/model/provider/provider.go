// Package provider builds a model from its configuration.
package provider

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/anthropic"
	"github.com/bridle/bridle/internal/model/fallback"
	"github.com/bridle/bridle/internal/model/jsonaction"
	"github.com/bridle/bridle/internal/model/openai"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/model/react"
	"github.com/bridle/bridle/internal/model/retry"
	"github.com/bridle/bridle/internal/model/textchat"
	"github.com/bridle/bridle/internal/model/trim"
)

// New checks config and stacks the layers of a model. It contacts nothing.
// Keep the result for as long as the agent: it remembers which request forms its server refuses.
func New(config model.Config) (model.Model, error) {
	vendor, ok := preset.Find(config.Provider)
	if !ok {
		return nil, fmt.Errorf("there is no provider %q; use one of %s", config.Provider, strings.Join(preset.Names(), ", "))
	}
	config.BaseURL = cmp.Or(strings.TrimSpace(config.BaseURL), vendor.BaseURL)
	config.APIKey = strings.TrimSpace(config.APIKey)
	base, err := baseURL(config, vendor)
	if err != nil {
		return nil, err
	}
	if err := check(config); err != nil {
		return nil, err
	}

	stack := retry.Wrap(labelled{client(config, *base, vendor), config.Provider + "/" + config.Name})
	switch config.Protocol {
	case model.Tools:
	case model.ReAct:
		stack = textchat.Wrap(stack, react.Protocol{})
	case model.JSON:
		stack = textchat.Wrap(stack, jsonaction.Protocol{})
	}
	stack = uniqueIDs{trim.Wrap(stack, config.ContextTokens)}
	if config.Fallback == nil {
		return stack, nil
	}
	spare, err := New(*config.Fallback)
	if err != nil {
		return nil, fmt.Errorf("in the fallback: %w", err)
	}
	return fallback.New(stack, spare), nil
}

func client(config model.Config, base url.URL, vendor preset.Preset) model.Model {
	hosted := strings.TrimRight(config.BaseURL, "/") == vendor.BaseURL
	if hosted && vendor.KeyVariable != "" && config.APIKey == "" && len(config.Headers) == 0 {
		return keyless{vendor}
	}
	if vendor.Name == "openai" && !preset.PrefersResponses(&base) {
		// The name also stands for any compatible server.
		vendor.Quirks = 0
	}
	if vendor.API == preset.Messages {
		return anthropic.New(config, base)
	}
	return openai.New(config, base, vendor)
}
