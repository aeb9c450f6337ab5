package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/preset"
)

const (
	ollamaPort = "11434"
	// ollamaLeastContext is the smallest default that any version has had.
	ollamaLeastContext = 2048
)

// cutsSilently reports whether the model is run by Ollama itself. Its cloud refuses what is too long.
func cutsSilently(config model.Config, base url.URL, vendor preset.Preset) bool {
	inCloud := strings.HasSuffix(config.Name, "cloud") || base.Hostname() == "ollama.com"
	return (vendor.Name == "ollama" || base.Port() == ollamaPort) && !inCloud
}

// ollamaGuard refuses a request that does not fit. Ollama would drop a part of it and answer as if nothing had happened.
type ollamaGuard struct {
	client model.Model
	config model.Config
	// loaded lists the models in memory, which is the one place where Ollama tells the context that it really gives them.
	loaded *endpoint.Endpoint
}

func newOllamaGuard(client model.Model, config model.Config, base url.URL) model.Model {
	root, _, _ := strings.Cut(base.Path, "/v1")
	base.Path = strings.TrimRight(root, "/") + "/api/ps"
	lookup := config
	lookup.Rate, lookup.Timeout = 0, 10*time.Second
	return ollamaGuard{client, config, endpoint.New(lookup, &base, endpoint.Bearer(config.APIKey))}
}

func (o ollamaGuard) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	tokens := cautiousTokens(request)
	if tokens <= o.roomIn(ollamaLeastContext) {
		return o.client.Reply(ctx, request)
	}
	if size := o.contextSize(ctx); size > 0 && tokens > o.roomIn(size) {
		return model.Reply{}, o.tooLong(request, tokens, size)
	}
	reply, err := o.client.Reply(ctx, request)
	if err != nil {
		return model.Reply{}, err
	}
	// The request may have loaded the model, or loaded it again with another size.
	size := cmp.Or(o.contextSize(ctx), o.config.ContextTokens)
	switch {
	case ctx.Err() != nil:
		return model.Reply{}, ctx.Err()
	case size == 0:
		return model.Reply{}, &model.Fault{
			Cause:  "Ollama does not say how large the model's context is, and may have cut the request without telling",
			Remedy: "set model.context_tokens to the CONTEXT that `ollama ps` shows",
		}
	case tokens > o.roomIn(size) || reply.Usage.InputTokens >= size:
		return model.Reply{}, o.tooLong(request, max(tokens, reply.Usage.InputTokens), size)
	}
	return reply, nil
}

// roomIn is how much of a context is left once the reply has its share.
func (o ollamaGuard) roomIn(size int) int {
	return size - min(cmp.Or(o.config.MaxTokens, 1024), size/4)
}

func (o ollamaGuard) tooLong(request model.Request, tokens, size int) error {
	return &model.Fault{
		Cause:      fmt.Sprintf("the request has about %d tokens, and Ollama gives the model a context of %d, for the reply too", tokens, size),
		Remedy:     "start Ollama with a larger OLLAMA_CONTEXT_LENGTH",
		TooLong:    true,
		FitsTokens: request.Tokens() * o.roomIn(size) / tokens,
	}
}

// contextSize returns 0 if the model is not loaded, or the server does not say.
func (o ollamaGuard) contextSize(ctx context.Context) int {
	var listing struct {
		Models []struct {
			Name    string `json:"name"`
			Context int    `json:"context_length"`
		} `json:"models"`
	}
	err := o.loaded.Get(ctx, func(event endpoint.Event) (endpoint.Progress, error) {
		return endpoint.Ended, json.Unmarshal(event.Data, &listing)
	})
	if err != nil {
		return 0
	}
	for _, m := range listing.Models {
		if strings.EqualFold(m.Name, o.config.Name) || strings.EqualFold(m.Name, o.config.Name+":latest") {
			return max(m.Context, 0)
		}
	}
	return 0
}

// cautiousTokens errs on the high side, since no server will correct it. Digits, punctuation and other scripts
// take far more tokens to the byte than English words do.
func cautiousTokens(request model.Request) int {
	quarters := quarterTokens(request.System)
	for _, tool := range request.Tools {
		quarters += quarterTokens(tool.Name, tool.Description, string(tool.Parameters))
	}
	for _, message := range request.Messages {
		quarters += quarterTokens(message.Text)
		if reply := message.Reply; reply != nil {
			quarters += quarterTokens(reply.Text, reply.Thought, reply.Raw)
			for _, call := range reply.Calls {
				quarters += quarterTokens(call.Tool, call.Arguments)
			}
		}
	}
	const templateTokens = 16 // what a chat template puts round each message and tool
	return quarters/4 + templateTokens*(len(request.Messages)+len(request.Tools))
}

func quarterTokens(texts ...string) (quarters int) {
	for _, text := range texts {
		for _, r := range text {
			switch {
			case r > unicode.MaxASCII || unicode.IsDigit(r):
				quarters += 4
			case r == ' ' || unicode.IsLetter(r):
				quarters++
			default:
				quarters += 2
			}
		}
	}
	return quarters
}
