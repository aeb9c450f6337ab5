package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
)

const maxPoll = 100 * time.Millisecond

// errBeginAgain means that a write must let all its locks go, and be decided afresh.
var errBeginAgain = errors.New("another write has a lock that this one needs")

var (
	lockBusy    = event.Citation{Rule: policy.RuleLock, Reason: "Another write is still under way. This one can be tried again."}
	lockInDoubt = event.Citation{Rule: policy.RuleInDoubt, Reason: policy.BehindDoubt}
)

// firstLocks returns what a call is known to need before anything is fetched, which is nothing unless it is a write.
func (g *Gate) firstLocks(a *attempt) []store.Lock {
	var facts []store.Lock
	name, needed := policy.Lock(g.agent, a.input, func(fact *agent.Fact, args exact.Value, _ *expr.Scope) (exact.Value, error) {
		facts = g.factLocks(a, fact, args)
		return exact.Value{}, errBeginAgain
	})
	if !needed {
		return nil
	}
	return append([]store.Lock{{Kind: store.OwnLock, Name: name}}, facts...)
}

// factLocks is empty where the tool's `lock` takes their place.
func (g *Gate) factLocks(a *attempt, fact *agent.Fact, args exact.Value) []store.Lock {
	if g.agent.Tool(a.call.Tool).Lock != nil {
		return nil
	}
	return []store.Lock{{Kind: store.FactLock, Name: readName(fact, args, a.input.Principal)}}
}

// lockSet is the locks of one write. Later facts depend on earlier ones, so it learns of locks as it goes. It waits
// only while it holds none, which is why no two writes can wait for each other.
type lockSet struct {
	queue    *lockQueue
	journal  *journal.Journal
	call     *fold.Call
	deadline time.Time
	// wanted is every lock that the write is known to need, its own first.
	wanted []store.Lock
	// claimed is the principal's own lock, if the write only claims to be theirs. It is not taken, but a doubt on it counts.
	claimed *store.Lock
	// inTurn is those that the write has in the queue.
	inTurn []store.Lock
	// isTakenEarly says that the commit of the model's reply has done the first takeAll's work.
	isTakenEarly bool
	// alongside is done in each commit that tries for all the locks, and alongsideReads announces what it reads.
	alongside      func(*journal.Change) error
	alongsideReads store.Reads
}

// takeAll takes every wanted lock, or returns what stands in the way.
func (s *lockSet) takeAll(ctx context.Context) (*event.Citation, error) {
	if s.isTakenEarly {
		s.isTakenEarly = false
		return nil, nil
	}
	if !s.queue.await(ctx, s.wanted, s.timeLeft()) {
		return &lockBusy, ctx.Err()
	}
	s.inTurn = slices.Clone(s.wanted)
	for poll := time.Millisecond; ; poll = min(2*poll, maxPoll) {
		var other *store.Holder
		err := s.journal.Record(store.Unsynced, func(c *journal.Change) (err error) {
			other, err = s.tryAll(c)
			return err
		}, s.tryReads)
		switch {
		case err != nil || other == nil:
			return nil, err
		case other.Status == event.InDoubt:
			return &lockInDoubt, nil
		case s.timeLeft() <= 0:
			return &lockBusy, nil
		}
		if err := recoverHolder(ctx, s.journal.Store, other); err != nil {
			return nil, err
		}
		if !sleep(ctx, poll) {
			return nil, ctx.Err()
		}
	}
}

func (s *lockSet) timeLeft() time.Duration { return s.deadline.Sub(s.journal.Store.Now()) }

// takeEarly takes the locks in another's commit, if they are all free.
func (s *lockSet) takeEarly(c *journal.Change) error {
	if !s.queue.try(s.wanted) {
		return nil
	}
	s.inTurn = slices.Clone(s.wanted)
	other, err := s.tryAll(c)
	s.isTakenEarly = other == nil
	return err
}

// tryAll returns the call that is in the way, if there is one.
func (s *lockSet) tryAll(c *journal.Change) (*store.Holder, error) {
	if err := s.alongside(c); err != nil {
		return nil, err
	}
	if s.claimed != nil {
		other, err := c.HolderOf(*s.claimed)
		if err != nil || (other != nil && other.Status == event.InDoubt) {
			return other, err
		}
	}
	return c.Lock(s.call.Run.ID, s.call.ID, s.wanted...)
}

// tryReads is for tryAll.
func (s *lockSet) tryReads(r store.Reader) {
	s.alongsideReads(r)
	store.LockReads(s.wanted...)(r)
	if s.claimed != nil {
		store.LockReads(*s.claimed)(r)
	}
}

// add takes further locks without waiting, or returns errBeginAgain.
func (s *lockSet) add(locks []store.Lock) error {
	if len(s.lacking(locks)) == 0 {
		return nil
	}
	return s.journal.Record(store.Unsynced, func(c *journal.Change) error { return s.addIn(c, locks) }, store.LockReads(locks...))
}

// addIn is add inside a transaction.
func (s *lockSet) addIn(c *journal.Change, locks []store.Lock) error {
	locks = s.lacking(locks)
	s.wanted = append(s.wanted, locks...)
	if !s.queue.try(locks) {
		return errBeginAgain
	}
	s.inTurn = append(s.inTurn, locks...)
	other, err := c.Lock(s.call.Run.ID, s.call.ID, locks...)
	if err == nil && other != nil {
		return errBeginAgain
	}
	return err
}

// dropOtherNames frees what an earlier pass named the write by, so that it is not remembered under arguments that it does not have.
func (s *lockSet) dropOtherNames(c *journal.Change, needed []store.Lock) error {
	for _, lock := range s.wanted {
		if lock.Kind != store.WriteLock || slices.Contains(needed, lock) {
			continue
		}
		if err := c.UnlockOne(s.call.ID, lock); err != nil {
			return err
		}
	}
	return nil
}

func (s *lockSet) lacking(locks []store.Lock) []store.Lock {
	return slices.DeleteFunc(slices.Clone(locks), func(lock store.Lock) bool { return slices.Contains(s.wanted, lock) })
}

// releaseAll is for a write that records no decision. A decision or a result frees the store's locks by itself.
// A commit that seemed to fail may have started the write, which then keeps them.
func (s *lockSet) releaseAll() error {
	defer s.leaveQueue()
	return s.journal.Record(store.Unsynced, func(c *journal.Change) error { return c.UnlockUnlessStarted(s.call.ID) })
}

func (s *lockSet) leaveQueue() {
	s.queue.release(s.inTurn)
	s.inTurn = nil
}
