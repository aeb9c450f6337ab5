// Package provider builds a model from its configuration: a vendor's client, under retries, a protocol, trimming and a fallback.
package provider

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/anthropic"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/openai"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/model/protocol"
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

	client, err := newClient(config, *base, vendor)
	if err != nil {
		return nil, err
	}
	stack := endpoint.WithRetries(labelled{client, config.Provider + "/" + config.Name})
	switch config.Protocol {
	case model.Tools:
	case model.ReAct:
		stack = protocol.ReAct(stack)
	case model.JSON:
		stack = protocol.JSON(stack)
	}
	stack = uniqueIDs{withTrimming(stack, config.ContextTokens)}
	if config.Fallback == nil {
		return stack, nil
	}
	spare, err := New(*config.Fallback)
	if err != nil {
		return nil, fmt.Errorf("in the fallback: %w", err)
	}
	return withFallback(stack, spare), nil
}

func newClient(config model.Config, base url.URL, vendor preset.Preset) (model.Model, error) {
	if vendor.Owns(&base) && config.APIKey == "" && config.Auth == nil && len(config.Headers) == 0 {
		return keyless{vendor}, nil
	}
	route := vendor.Route(config.Name, base)
	config.Name = route.Model
	var client model.Model
	switch {
	case route.API == preset.OpenAI || route.API == preset.AzureOpenAI:
		client = openai.New(config, route)
	case config.API != "":
		return nil, errors.New("model.api chooses between OpenAI's two APIs, and this model is asked by Anthropic's; remove it")
	default:
		client = anthropic.New(config, route)
	}
	if cutsSilently(config, base, vendor) {
		return newOllamaGuard(client, config, base), nil
	}
	return client, nil
}
