package scheduler

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/store"
)

// feed wakes those who follow the ledger. One reader for the whole server finds out whom new rows and drafts concern,
// so a follower costs nothing while others' runs go on. They read the rows for themselves, and cannot hold a run up.
type feed struct {
	mu sync.Mutex
	// followers are by conversation. Those of "" follow the whole store.
	followers map[string]map[*Follower]bool
	// ownDrafts are by run, for those that are driven here. The store's copies lag behind them.
	ownDrafts map[string]string
}

// Follower is told that there is something new to read.
type Follower struct {
	// Rows and Drafts each hold one signal at most.
	Rows, Drafts chan struct{}

	feed              *feed
	conversation, run string
	// draft is guarded by the feed.
	draft string
}

// Follow follows a conversation's rows and a run's draft or, given neither, all rows. Call it before reading, and then Close.
func (s *Scheduler) Follow(conversation, run string) *Follower {
	f := &Follower{Rows: make(chan struct{}, 1), Drafts: make(chan struct{}, 1), feed: &s.feed, conversation: conversation, run: run}
	s.feed.mu.Lock()
	defer s.feed.mu.Unlock()
	if s.feed.followers[conversation] == nil {
		s.feed.followers[conversation] = map[*Follower]bool{}
	}
	s.feed.followers[conversation][f], f.draft = true, s.feed.ownDrafts[run]
	return f
}

// Draft is the run's answer so far.
func (f *Follower) Draft() string {
	f.feed.mu.Lock()
	defer f.feed.mu.Unlock()
	return f.draft
}

// Close stops following.
func (f *Follower) Close() {
	f.feed.mu.Lock()
	defer f.feed.mu.Unlock()
	if delete(f.feed.followers[f.conversation], f); len(f.feed.followers[f.conversation]) == 0 {
		delete(f.feed.followers, f.conversation)
	}
}

func (f *Follower) setDraft(draft string) {
	if draft != f.draft {
		f.draft = draft
		signal(f.Drafts)
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// announce wakes the followers of these conversations, and of the whole store.
func (f *feed) announce(conversations ...string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, conversation := range append(conversations, "") {
		for follower := range f.followers[conversation] {
			signal(follower.Rows)
		}
	}
}

func (f *feed) showOwnDraft(run *fold.Run, draft string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ownDrafts[run.ID] = draft
	for follower := range f.followers[run.Conversation.ID] {
		if follower.run == run.ID {
			follower.setDraft(draft)
		}
	}
}

// listen returns the listener of one driver. Once that has ended, the store speaks for its runs again.
func (f *feed) listen() (_ loop.DraftListener, end func()) {
	runs := map[string]bool{}
	end = func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		for run := range runs {
			delete(f.ownDrafts, run)
		}
	}
	return func(run *fold.Run, draft string) {
		runs[run.ID] = true
		f.showOwnDraft(run, draft)
	}, end
}

// followed returns the conversations that have followers, and their runs that have no draft here.
func (f *feed) followed() (conversations, runs []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	elsewhere := map[string]bool{}
	for _, followers := range f.followers {
		for follower := range followers {
			if _, isOwn := f.ownDrafts[follower.run]; !isOwn && follower.run != "" {
				elsewhere[follower.run] = true
			}
		}
	}
	return slices.Collect(maps.Keys(f.followers)), slices.Collect(maps.Keys(elsewhere))
}

// announceRows tells of what any process has recorded between two readings.
func (s *Scheduler) announceRows(ctx context.Context, before, now store.Status) (err error) {
	if before == now {
		return nil
	}
	conversations, _ := s.feed.followed()
	// At the first reading, and after a restore, everybody looks for themselves.
	if len(conversations) > 0 && before.Era == now.Era && before.LastSeq > 0 {
		conversations, err = s.Store.ChangedConversations(ctx, before.LastSeq, now.LastSeq)
	}
	s.feed.announce(conversations...)
	return err
}

// announceDrafts passes on the drafts of other processes.
func (s *Scheduler) announceDrafts(ctx context.Context) error {
	_, runs := s.feed.followed()
	drafts, err := s.Store.Drafts(ctx, runs)
	if err != nil || len(runs) == 0 {
		return err
	}
	asked := make(map[string]bool, len(runs))
	for _, run := range runs {
		asked[run] = true
	}
	s.feed.mu.Lock()
	defer s.feed.mu.Unlock()
	for _, followers := range s.feed.followers {
		for follower := range followers {
			if _, isOwn := s.feed.ownDrafts[follower.run]; !isOwn && asked[follower.run] {
				follower.setDraft(drafts[follower.run])
			}
		}
	}
	return nil
}
