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
	// byConversation has those who follow the whole store under "".
	byConversation, byRun followers
	// ownDrafts are by run, for those that are driven here. The store's copies lag behind them.
	ownDrafts map[string]string
	// drafted are the other runs whose followers may hold a draft.
	drafted map[string]bool
}

type followers map[string]map[*Follower]bool

func (all followers) add(key string, f *Follower) {
	if all[key] == nil {
		all[key] = map[*Follower]bool{}
	}
	all[key][f] = true
}

func (all followers) remove(key string, f *Follower) {
	if delete(all[key], f); len(all[key]) == 0 {
		delete(all, key)
	}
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
	s.feed.byConversation.add(conversation, f)
	if run != "" {
		s.feed.byRun.add(run, f)
		f.draft = s.feed.ownDrafts[run]
	}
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
	f.feed.byConversation.remove(f.conversation, f)
	f.feed.byRun.remove(f.run, f)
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
		for follower := range f.byConversation[conversation] {
			signal(follower.Rows)
		}
	}
}

func (f *feed) showOwnDraft(run *fold.Run, draft string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ownDrafts[run.ID] = draft
	f.show(run.ID, draft)
}

// show needs the lock.
func (f *feed) show(run, draft string) {
	for follower := range f.byRun[run] {
		if draft != follower.draft {
			follower.draft = draft
			signal(follower.Drafts)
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
			f.drafted[run] = true
		}
	}
	return func(run *fold.Run, draft string) {
		runs[run.ID] = true
		f.showOwnDraft(run, draft)
	}, end
}

func (f *feed) count(some followers) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(some)
}

func (f *feed) keys(some followers) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Keys(some))
}

// announceRows tells of what any process has recorded between two readings.
func (s *Scheduler) announceRows(ctx context.Context, before, now store.Status) error {
	if before == now || s.feed.count(s.feed.byConversation) == 0 {
		return nil
	}
	if before.Era != now.Era || before.LastSeq <= 0 { // At the first reading, and after a restore, everybody looks for themselves.
		s.feed.announce(s.feed.keys(s.feed.byConversation)...)
		return nil
	}
	conversations, err := s.Store.ChangedConversations(ctx, before.LastSeq, now.LastSeq)
	s.feed.announce(conversations...)
	return err
}

// announceStalls wakes the followers of runs whose driver has died, which no row tells of.
func (s *Scheduler) announceStalls(ctx context.Context) error {
	if s.feed.count(s.feed.byRun) == 0 {
		return nil
	}
	moving, err := s.Store.MovingRuns(ctx)
	if err != nil {
		return err
	}
	slices.Sort(moving)
	s.feed.mu.Lock()
	defer s.feed.mu.Unlock()
	for run, some := range s.feed.byRun {
		if _, isMoving := slices.BinarySearch(moving, run); isMoving {
			continue
		}
		for follower := range some {
			signal(follower.Rows)
		}
	}
	return nil
}

// announceDrafts passes on the drafts of other processes. It starts from the runs that have one, so quiet streams cost nothing.
func (s *Scheduler) announceDrafts(ctx context.Context) (err error) {
	var runs []string
	if s.feed.count(s.feed.byRun) > 0 {
		if runs, err = s.Store.DraftedRuns(ctx); err != nil {
			return err
		}
	}
	drafts, err := s.Store.Drafts(ctx, s.feed.followedElsewhere(runs))
	if err == nil {
		s.feed.showStoredDrafts(drafts)
	}
	return err
}

// followedElsewhere keeps those of the runs that have a follower here, and no draft.
func (f *feed) followedElsewhere(runs []string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(runs, func(run string) bool {
		_, isOwn := f.ownDrafts[run]
		return isOwn || f.byRun[run] == nil
	})
}

// showStoredDrafts also takes back those that the store no longer has.
func (f *feed) showStoredDrafts(drafts map[string]string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for run := range drafts {
		f.drafted[run] = true
	}
	for run := range f.drafted {
		if _, isOwn := f.ownDrafts[run]; !isOwn {
			f.show(run, drafts[run])
		}
		if drafts[run] == "" {
			delete(f.drafted, run)
		}
	}
}
