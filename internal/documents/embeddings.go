package documents

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
)

// embeddingsWording turns the advice that is written for a chat model to the settings that apply here.
var embeddingsWording = strings.NewReplacer("model server", "embeddings server", " and model.provider", "", " or model.auth, or the provider's key variable", "",
	", since a provider's key variable goes to its own hosts alone", "", "send a shorter message, lower model.max_tokens, or ", "",
	"model.", "documents.embeddings.")

// EmbeddingsClient is the Embedder for an OpenAI-compatible /embeddings endpoint. It is safe for concurrent use.
type EmbeddingsClient struct {
	name     string
	endpoint *endpoint.Endpoint
}

// NewEmbeddingsClient contacts nothing. It uses the name, base URL, key, headers and time-out of config.
func NewEmbeddingsClient(config model.Config) (*EmbeddingsClient, error) {
	base, err := url.Parse(config.BaseURL)
	if err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, errors.New("the base_url of embeddings is not a web address; it must begin with http:// or https:// and name a host")
	}
	return &EmbeddingsClient{config.Name, endpoint.New(config, base.JoinPath("embeddings"), endpoint.Bearer(config.APIKey))}, nil
}

// Space tells vectors that can be compared from those that cannot.
func (c *EmbeddingsClient) Space() string { return c.endpoint.Origin() }

// Embed returns a vector for each text, all of one length.
func (c *EmbeddingsClient) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	r := &embeddingsRequest{EmbeddingsClient: c, texts: texts}
	if _, err := endpoint.WithRetries(r).Reply(ctx, model.Request{}); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, errors.New(embeddingsWording.Replace(err.Error()))
	}
	for _, vector := range r.vectors {
		if len(vector) == 0 || len(vector) != len(r.vectors[0]) {
			return nil, errors.New("the embeddings server did not give one vector for each text; check that documents.embeddings names an embedding model")
		}
	}
	return r.vectors, nil
}

// embeddingsRequest has the shape of a model, so as to be retried as one is.
type embeddingsRequest struct {
	*EmbeddingsClient
	texts   []string
	vectors [][]float32
}

func (r *embeddingsRequest) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	body := rawjson.Object{{Key: "model", Value: rawjson.Encode(r.name)}, {Key: "input", Value: rawjson.Encode(r.texts)}}
	return model.Reply{}, r.endpoint.Post(ctx, request, body, r.receive)
}

func (r *embeddingsRequest) receive(event endpoint.Event) (endpoint.Progress, error) {
	var response struct {
		Data []struct {
			Index     *int      `json:"index"`
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	if err := json.Unmarshal(event.Data, &response); err != nil {
		return endpoint.Partial, err
	}
	r.vectors = make([][]float32, len(r.texts))
	for i, item := range response.Data {
		if item.Index != nil {
			i = *item.Index
		}
		if i >= 0 && i < len(r.vectors) {
			r.vectors[i] = item.Embedding
		}
	}
	return endpoint.Ended, nil
}
