package openai

import (
	"context"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

// chatAPI speaks Chat Completions.
type chatAPI struct {
	config   model.Config
	endpoint *endpoint.Endpoint
	drafts   *modeltext.Drafts
}

func (c *chatAPI) send(ctx context.Context, request model.Request, quirks preset.Quirks) (model.Reply, error) {
	p := c.preamble(request, quirks)
	response := newStream(p.names)
	response.draft = c.drafts.New(request)
	if err := c.endpoint.Post(ctx, request, c.body(request, p, quirks), response.receive); err != nil {
		response.draft.Drop()
		return model.Reply{}, err
	}
	reply := response.reply(request, c.endpoint.Origin())
	response.draft.End(reply)
	return reply, nil
}

func (c *chatAPI) preamble(request model.Request, quirks preset.Quirks) preamble {
	return model.FromPreamble(request, form{c, quirks}, func() preamble { return newPreamble(request, quirks) })
}
