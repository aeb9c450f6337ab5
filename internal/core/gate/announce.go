package gate

import (
	"context"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/store"
)

// The functions here say beforehand what the gate's transactions read. See store.Reads.

// receiptReads is for addReceipts.
func (g *Gate) receiptReads(attempts ...*attempt) store.Reads {
	return func(r store.Reader) {
		ctx := context.Background()
		for _, a := range attempts {
			in := a.input
			_ = g.readStanding(ctx, r, &in)
			for _, q := range a.quotasRead {
				_, _ = g.quotaReader(ctx, r, in.Now)(q.quota, q.per)
			}
			if len(a.ruling.Charges) > 0 {
				store.ChargeReads(a.call.Run.ID)(r)
			}
		}
	}
}

// resultReads is for a call's Finished event, which may change a score or give back its charges.
func resultReads(call *fold.Call, finished *event.Finished) store.Reads {
	return func(r store.Reader) {
		if finished.Status != event.Executed {
			store.RefundReads(call.ID)(r)
		}
		if finished.Conduct != nil {
			conversation := call.Run.Conversation
			_, _ = r.Standing(context.Background(), conversation.Principal.ID, "")
			_, _ = r.Standing(context.Background(), "", conversation.ID)
		}
	}
}
