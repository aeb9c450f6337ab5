// Package openai is a client for the Chat Completions API, as OpenAI, Azure and many other servers speak it.
package openai

import (
	"context"
	"net/url"
	"strings"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/preset"
)

type client struct {
	config   model.Config
	endpoint *endpoint.Endpoint
	dialect  *endpoint.Dialect
}

// New returns a client for the server at base. It does not retry, and leaves call ids as they came.
func New(config model.Config, base url.URL, vendor preset.Preset) model.Model {
	const route = "/chat/completions"
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), route)
	keyHeader, key := "Authorization", "Bearer "+config.APIKey
	if vendor.API == preset.AzureChatCompletions {
		keyHeader, key = "Api-Key", config.APIKey
		if base.Path == "" || base.Path == "/openai" {
			base.Path = azurePath(base, config.Name)
		}
	}
	base.Path += route
	headers := map[string]string{}
	if config.APIKey != "" {
		headers[keyHeader] = key
	}
	return &client{config, endpoint.New(config, &base, headers), endpoint.NewDialect(vendor.Quirks)}
}

// azurePath takes a dated api-version to mean the older API, which names the deployment in the path.
func azurePath(base url.URL, deployment string) string {
	if strings.HasPrefix(base.Query().Get("api-version"), "20") {
		return "/openai/deployments/" + deployment
	}
	return "/openai/v1"
}

func (c *client) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	p := model.FromPreamble(request, c, func() preamble { return newPreamble(request) })
	send := func(quirks preset.Quirks) (model.Reply, error) {
		response := newStream(p.names)
		if err := c.endpoint.Post(ctx, request, c.body(request, p, quirks), response.receive); err != nil {
			return model.Reply{}, err
		}
		return response.reply(request, c.endpoint.Origin()), nil
	}
	return c.dialect.Negotiate(request, send, func(quirks preset.Quirks, failure *endpoint.Failure) preset.Quirks {
		return adapt(quirks, failure, c.body(request, p, quirks))
	})
}
