// Package anthropic is a client for the Messages API.
package anthropic

import (
	"context"
	"net/url"
	"regexp"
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

// New returns a client for the server at base, given with or without /v1.
// It does not retry, and leaves call ids as they came.
func New(config model.Config, base url.URL) model.Model {
	root := strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/messages"), "/v1")
	base.Path = root + "/v1/messages"
	headers := map[string]string{"Anthropic-Version": "2023-06-01"}
	if config.APIKey != "" {
		headers["X-Api-Key"] = config.APIKey
	}
	return &client{config, endpoint.New(config, &base, headers), endpoint.NewDialect(0)}
}

var (
	namesStop     = regexp.MustCompile(`stop_sequences`)
	namesSchema   = regexp.MustCompile(`(?i)output_config|output.format|structured output|grammar|schema is too`)
	namesThinking = regexp.MustCompile("(?i)thinking`? block|redacted_thinking")
)

func (c *client) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	p := model.FromPreamble(request, c, func() preamble { return newPreamble(request) })
	send := func(quirks preset.Quirks) (model.Reply, error) {
		var response stream
		if err := c.endpoint.Post(ctx, request, c.body(request, p, quirks), response.receive); err != nil {
			return model.Reply{}, err
		}
		return response.reply(request, p.names, c.endpoint.Origin()), nil
	}
	return c.dialect.Negotiate(request, send, func(quirks preset.Quirks, failure *endpoint.Failure) preset.Quirks {
		switch {
		case failure.Rejects(namesStop):
			return quirks | preset.NoStop
		case failure.Rejects(namesSchema) && request.Format != nil && request.Format.Schema != nil:
			return quirks | preset.NoSchema
		case failure.Rejects(namesThinking):
			return quirks | preset.NoThinking
		}
		return quirks
	})
}
