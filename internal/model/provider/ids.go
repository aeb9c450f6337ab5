package provider

import (
	"context"
	"crypto/rand"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// uniqueIDs replaces call ids that are missing or repeated. It sits above trimming, so that it sees every turn.
type uniqueIDs struct{ inner model.Model }

func (u uniqueIDs) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := u.inner.Reply(ctx, request)
	if err != nil || len(reply.Calls) == 0 {
		return reply, err
	}
	taken := make(map[string]bool, len(request.Messages))
	for _, message := range request.Messages {
		if message.Call != nil {
			taken[message.Call.ID] = true
		}
	}
	for i := range reply.Calls {
		call := &reply.Calls[i]
		for call.ID == "" || taken[call.ID] {
			call.ID = modeltext.ShortID(rand.Text())
		}
		taken[call.ID] = true
	}
	return reply, nil
}
