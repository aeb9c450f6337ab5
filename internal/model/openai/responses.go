package openai

import (
	"context"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/endpoint"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

// responsesAPI speaks Responses. The server stores nothing: each request carries the whole history.
type responsesAPI struct {
	config   model.Config
	endpoint *endpoint.Endpoint
	drafts   *modeltext.Drafts
}

func (r *responsesAPI) send(ctx context.Context, request model.Request, quirks preset.Quirks) (model.Reply, error) {
	p := r.preamble(request, quirks)
	var events responseStream
	if len(r.config.Stop) == 0 { // Otherwise the text is cut once it is whole.
		events.answer = r.drafts.New(request)
	}
	if err := r.endpoint.Post(ctx, request, r.body(request, p, quirks), events.receive); err != nil {
		events.answer.Drop()
		return model.Reply{}, err
	}
	items := events.items()
	output := readItems(items, p.names)
	output.Ending = max(output.Ending, events.ending(r.config.MaxTokens))
	output.Content = beforeStop(output.Content, r.config.Stop)
	reply := output.Reply(request)
	reply.Usage = events.usage()
	reply.Replay = storeItems(items, reply, endpoint.NewStamp(r.endpoint, quirks))
	events.answer.End(reply)
	return reply, nil
}

var (
	namesInclude       = pattern.New(`(?i)encrypted content is not supported|["'\x60]include["'\x60\[\\]`)
	namesReasoningItem = pattern.New(`(?i)encrypted.content|\brs_\w|reasoning['\x60]? item|type .reasoning`)
	namesTextFormat    = pattern.New(`text\.format|` + namesFormat().String())
)

func (r *responsesAPI) adapt(request model.Request, quirks preset.Quirks, failure *endpoint.Failure) preset.Quirks {
	switch {
	case failure.Rejects(namesInclude) && !quirks.Has(preset.NoInclude):
		return quirks | preset.NoInclude
	case failure.Rejects(namesTextFormat) && request.Format != nil && request.Format.Schema != nil:
		return looserFormat(quirks)
	case failure.Mentions(namesReasoningItem) && failure.Status()/100 == 4 && endpoint.HoldsState(request.Messages, r.endpoint):
		return quirks | preset.NoPastThinking
	}
	return quirks
}
