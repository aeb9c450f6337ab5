// Package anthropic is a client for the Messages API, at Anthropic and in the clouds.
package anthropic

import (
	"context"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

// These are not the latest version, 2026-10-21, on purpose. That one refuses `temperature` on every model, Bedrock
// has it only from Claude 4.7 on, and it changes nothing else that this client sends or reads.
const (
	apiVersion       = "2023-06-01"
	vertexAPIVersion = "vertex-2023-10-16"
)

type client struct {
	config   model.Config
	endpoint *endpoint.Endpoint
	dialect  *endpoint.Dialect
	// onVertex names the model in the path, and the API's version in the body.
	onVertex bool
	drafts   *modeltext.Drafts
}

// New returns a client for the route, whose base is given with or without /v1.
// It does not retry, and leaves call ids as they came.
func New(config model.Config, route preset.Route) model.Model {
	address := route.Base
	address.Path = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/messages"), "/v1") + "/v1/messages"
	headers := endpoint.Bearer(config.APIKey)
	switch {
	case route.API == preset.VertexMessages && string(config.Extra["stream"]) == "false":
		address.Path = route.Base.Path + "/models/" + config.Name + ":rawPredict"
	case route.API == preset.VertexMessages:
		address.Path = route.Base.Path + "/models/" + config.Name + ":streamRawPredict"
	case route.API == preset.Messages && config.APIKey != "":
		headers = map[string]string{"X-Api-Key": config.APIKey}
	}
	if route.API != preset.VertexMessages {
		headers["Anthropic-Version"] = apiVersion
	}
	return &client{config, endpoint.New(config, &address, headers), endpoint.NewDialect(0), route.API == preset.VertexMessages,
		modeltext.NewDrafts(route.OpenThought)}
}

var (
	namesStop     = pattern.New(`stop_sequences`)
	namesSchema   = pattern.New(`(?i)output_config|output.format|structured output|grammar|schema is too`)
	namesThinking = pattern.New("(?i)thinking`? block|redacted_thinking")
	namesSeal     = pattern.New(`(?i)signature|bound to`)
)

func (c *client) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	send := func(quirks preset.Quirks) (model.Reply, error) {
		p := c.preamble(request, quirks)
		response := stream{answer: c.drafts.New(request)}
		if err := c.endpoint.Post(ctx, request, c.body(request, p, quirks), response.receive); err != nil {
			response.answer.Drop()
			return model.Reply{}, err
		}
		reply := response.reply(request, p.names, endpoint.NewStamp(c.endpoint, quirks))
		response.answer.End(reply)
		return reply, nil
	}
	return c.dialect.Negotiate(request, send, func(quirks preset.Quirks, failure *endpoint.Failure) preset.Quirks {
		switch {
		case failure.Rejects(namesStop):
			return quirks | preset.NoStop
		case failure.Rejects(namesSchema) && request.Format != nil && request.Format.Schema != nil:
			return quirks | preset.NoSchema
		case failure.Rejects(namesThinking) && failure.Mentions(namesSeal):
			return quirks | preset.NoPastThinking
		case failure.Rejects(namesThinking):
			return quirks | preset.NoPastThinking | preset.NoThinking
		}
		return quirks
	})
}
