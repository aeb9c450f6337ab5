package gateway

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/store"
)

const (
	// longest is how many calls a conversation takes where no rule would notice its end. Each call reads it again.
	longest = 32
	// silence is how long a principal must make no call over HTTP to begin afresh.
	silence = 24 * time.Hour
)

// thread is a host's calls so far: the conversation that they go into, and whether outside text has reached it.
type thread struct {
	// lasting says that the thread is the principal's, and is found again in the store. Otherwise it is one process's.
	lasting bool
	// tainted is for a thread that is not lasting. One that is has a mark.
	tainted atomic.Bool
	// usedAt belongs to the Web.
	usedAt time.Time
	// sightings holds a sighting for each unfinished run, by its id.
	sightings sync.Map

	// opening is held until a call has its place in the conversation.
	opening      sync.Mutex
	conversation string
	turns        int
}

// next returns where the next call goes, or "" to begin a conversation, and whether it is tainted. The caller holds opening.
func (t *thread) next(ctx context.Context, g *Gateway) (conversation string, tainted bool, err error) {
	if tainted = t.tainted.Load(); t.lasting {
		tainted, err = t.recall(ctx, g)
	}
	if t.turns < longest || needsHistory(g.Loop.Agent, g.Principal) {
		conversation = t.conversation
	}
	return conversation, tainted, err
}

func needsHistory(a *agent.Agent, principal event.Principal) bool {
	scoredByConversation := a.Scorecard != nil && !principal.Verified
	return scoredByConversation || slices.ContainsFunc(a.Tools, func(t *agent.Tool) bool {
		return t.Identifies != nil || t.Uses("origins") || (t.Uses("run") && strings.Contains(a.Text, "calls"))
	})
}

// recall catches up with what the principal has done through any other process, or before this one began.
func (t *thread) recall(ctx context.Context, g *Gateway) (tainted bool, err error) {
	m, err := readMark(ctx, g)
	if err != nil {
		return false, err
	}
	recent, err := g.Store.Runs(ctx, store.RunFilter{Agent: g.Loop.Agent.Name, Principal: g.Principal.ID, Door: event.Gateway, Limit: 2 * longest})
	if err != nil {
		return false, err
	}
	since := g.Store.Now().Add(-silence)
	if recent = slices.DeleteFunc(recent, func(run store.RunEntry) bool { return run.UpdatedAt.Before(since) }); len(recent) == 0 {
		t.conversation, t.turns = "", 0
		return m.holds(), nil
	}
	if !m.holds() && recent[0].Conversation != t.conversation { // A gateway on stdio leaves no mark, and nor did an older bridle.
		if tainted, err = anyTainted(ctx, g.Store, recent); tainted {
			err = m.renew(ctx)
		}
		if err != nil {
			return false, err
		}
	}
	t.conversation, t.turns = recent[0].Conversation, recent[0].Turn
	return m.holds(), nil
}

func anyTainted(ctx context.Context, s *store.Store, runs []store.RunEntry) (bool, error) {
	var read []string
	for _, run := range runs {
		if slices.Contains(read, run.Conversation) {
			continue
		}
		j, err := journal.Open(ctx, s, run.Conversation)
		if err != nil {
			return false, err
		}
		if read = append(read, j.ID); isTainted(j.Conversation) {
			return true, nil
		}
	}
	return false, nil
}

// heard notes that the host is about to be told of a call. If it fails, the host must not be told.
func (t *thread) heard(ctx context.Context, g *Gateway, taints bool) error {
	if !t.lasting {
		t.tainted.CompareAndSwap(false, taints)
		return nil
	}
	m, err := readMark(ctx, g)
	if err != nil || (!taints && !m.holds()) {
		return err
	}
	return m.renew(ctx)
}
