package gateway

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// maxConversationBytes bounds the memory of a call, where no rule would notice that a new conversation begins.
const maxConversationBytes = 4 << 20

// history is a host's calls so far: the conversation that they go into, and whether outside text has reached it.
type history struct {
	// persistent says that the history is the principal's, and is found again in the store. Otherwise it is one process's.
	persistent bool
	recent     *journal.Recent
	// tainted is for a history that is not persistent. One that is asks the store.
	tainted atomic.Bool
	// usedAt belongs to the Web.
	usedAt time.Time
	// summaries holds a summary for each unfinished run, by its id.
	summaries sync.Map

	// opening is held until a call has its place in the conversation.
	opening      sync.Mutex
	conversation string
	// full is the last conversation that was found to have reached maxConversationBytes.
	full string
}

// next returns where the next call goes, or "" to begin a conversation, and whether it is tainted. The caller holds opening.
func (t *history) next(ctx context.Context, g *Gateway) (conversation string, tainted bool, err error) {
	if t.persistent {
		if err := t.loadLatest(ctx, g); err != nil {
			return "", false, err
		}
	}
	if t.conversation != t.full || needsHistory(g.Loop.Agent, g.Principal) {
		conversation = t.conversation
	}
	tainted, err = t.isTainted(ctx, g)
	return conversation, tainted, err
}

func needsHistory(a *agent.Agent, principal event.Principal) bool {
	scoredByConversation := a.Scorecard != nil && !principal.Verified
	return scoredByConversation || slices.ContainsFunc(a.Tools, func(t *agent.Tool) bool {
		return t.Identifies != nil || t.Uses("origins") || (t.Uses("run") && strings.Contains(a.Text, "calls"))
	})
}

// loadLatest catches up with what the principal has done through any other process, or before this one began.
func (t *history) loadLatest(ctx context.Context, g *Gateway) error {
	latest, err := g.Store.Runs(ctx, store.RunFilter{Agent: g.Loop.Agent.Name, Principal: g.Principal.ID, Door: runtime.Gateway, Limit: 1})
	if err != nil {
		return err
	}
	t.conversation = ""
	if len(latest) > 0 && g.Store.Now().Sub(latest[0].UpdatedAt) < taintTTL {
		t.conversation = latest[0].Conversation
	}
	return nil
}
