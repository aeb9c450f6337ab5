package provider

import (
	"context"
	"crypto/rand"
	"slices"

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
	for i := range reply.Calls {
		call := &reply.Calls[i]
		inHistory := func(m model.Message) bool { return m.Call != nil && m.Call.ID == call.ID }
		inReply := func(other model.Call) bool { return other.ID == call.ID }
		for call.ID == "" || slices.ContainsFunc(request.Messages, inHistory) || slices.ContainsFunc(reply.Calls[:i], inReply) {
			call.ID = modeltext.ShortID(rand.Text())
		}
	}
	return reply, nil
}
