// Package openai is a client for the Chat Completions and Responses APIs, as OpenAI, Azure and many other servers speak them.
package openai

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

const (
	chatRoute      = "/chat/completions"
	responsesRoute = "/responses"
)

// api is one of the two ways to ask a server.
type api interface {
	send(context.Context, model.Request, preset.Quirks) (model.Reply, error)
	// adapt returns the quirks that would avoid a failure.
	adapt(model.Request, preset.Quirks, *endpoint.Failure) preset.Quirks
}

type client struct {
	chat, responses api
	// fixed says that the configuration chose the API.
	fixed   bool
	dialect *endpoint.Dialect
}

// New returns a client for the route. It does not retry, and leaves call ids as they came.
func New(config model.Config, route preset.Route) model.Model {
	base := route.Base
	base.Path = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(base.Path, "/"), chatRoute), responsesRoute)
	chatURL, responsesURL := base, base
	headers := endpoint.Bearer(config.APIKey)
	if route.API == preset.AzureOpenAI {
		chatURL.Path, responsesURL.Path = azurePaths(base, config.Name)
		if config.APIKey != "" {
			headers = map[string]string{"Api-Key": config.APIKey}
		}
	}
	chatURL.Path += chatRoute
	responsesURL.Path += responsesRoute
	quirks := route.Quirks &^ preset.UsesResponses
	if startsWithResponses(config, chatURL, route.Quirks) {
		quirks |= preset.UsesResponses
	}
	drafts := modeltext.NewDrafts(route.OpenThought)
	return &client{
		chat:      &chatAPI{config, endpoint.New(config, &chatURL, headers), drafts},
		responses: &responsesAPI{config, endpoint.New(config, &responsesURL, headers), drafts},
		fixed:     config.API != "",
		dialect:   endpoint.NewDialect(quirks),
	}
}

const azureDeployments = "/openai/deployments/"

// azurePaths takes a dated api-version to mean the older API, whose Chat Completions name the deployment in the path.
func azurePaths(base url.URL, deployment string) (chat, responses string) {
	if root, _, found := strings.Cut(base.Path, azureDeployments); found {
		return base.Path, root + "/openai"
	}
	if base.Path != "" && base.Path != "/openai" {
		return base.Path, base.Path
	}
	if strings.HasPrefix(base.Query().Get("api-version"), "20") {
		return azureDeployments + deployment, "/openai"
	}
	return "/openai/v1", "/openai/v1"
}

// chatOnlyFields are those of `extra` that Responses has no counterpart for.
var chatOnlyFields = []string{"audio", "data_sources", "frequency_penalty", "logit_bias", "logprobs", "modalities", "prediction",
	"presence_penalty", "seed", "stop", "web_search_options"}

func startsWithResponses(config model.Config, chatURL url.URL, quirks preset.Quirks) bool {
	if config.API != "" {
		return config.API == model.Responses
	}
	for field, value := range config.Extra {
		if slices.Contains(chatOnlyFields, field) && string(value) != "null" {
			return false
		}
	}
	return quirks.Has(preset.UsesResponses) || preset.PrefersResponses(&chatURL) && !strings.Contains(chatURL.Path, azureDeployments)
}

func (c *client) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	send := func(quirks preset.Quirks) (model.Reply, error) { return c.api(quirks).send(ctx, request, quirks) }
	return c.dialect.Negotiate(request, send, func(quirks preset.Quirks, failure *endpoint.Failure) preset.Quirks {
		if !c.fixed && wantsOtherAPI(quirks, failure) {
			return quirks ^ preset.UsesResponses
		}
		return c.api(quirks).adapt(request, quirks, failure)
	})
}

func (c *client) api(quirks preset.Quirks) api {
	if quirks.Has(preset.UsesResponses) {
		return c.responses
	}
	return c.chat
}

// Azure says only that the operation is unsupported, whichever API a deployment lacks.
const unsupportedOperation = `operation ?(is )?(not ?|un)supported|operation does not work with`

var (
	saysUseResponses = pattern.New(`(?i)v1\\?/responses|responses (api|endpoint)|` + unsupportedOperation)
	saysUseChat      = pattern.New(`(?i)chat\\?/completions|(not |un)support[^"]*responses|responses[^"]* not (supported|enabled)|` +
		`model (is )?not supported|` + unsupportedOperation)
)

func wantsOtherAPI(quirks preset.Quirks, failure *endpoint.Failure) bool {
	words := saysUseResponses
	if quirks.Has(preset.UsesResponses) {
		words = saysUseChat
	}
	return failure.Rejects(words) || failure.Status() == http.StatusNotFound && failure.Mentions(words)
}
