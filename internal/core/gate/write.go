package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
)

// errBehind means that a write would start, and must wait for an earlier one of its step.
var errBehind = errors.New("an earlier write of the step is not settled")

// write takes a write through the gate under its locks. Behind an unsettled write it may ask or be denied, but not start.
func (g *Gate) write(ctx context.Context, j *journal.Journal, begun *attempt, first []store.Lock, earlier []*fold.Call) error {
	call := begun.call
	behind := slices.ContainsFunc(earlier, func(c *fold.Call) bool { return !c.Shared().Status.IsSettled() })
	behindDoubt := slices.ContainsFunc(earlier, func(c *fold.Call) bool { return c.Shared().Status == event.InDoubt })
	if !call.NeedsGate() || behindDoubt || (behind && call.Request != nil) {
		return nil
	}
	return g.newWritePass(j, begun, first, behind).run(ctx)
}

// writePass is a write from its first lock to its receipt.
type writePass struct {
	*Gate
	journal *journal.Journal
	call    *fold.Call
	locks   *lockSet
	behind  bool
	// begun is the attempt that named the first locks. Its standing is read again in each commit that takes them.
	begun *attempt
	// toConfirm is an earlier write that `confirm` may settle, and confirmed those for which it has been tried.
	toConfirm string
	confirmed []string
	// settled is how many of the same write were known to have happened after all, when its facts were last fetched.
	settled int
}

func (g *Gate) newWritePass(j *journal.Journal, begun *attempt, first []store.Lock, behind bool) *writePass {
	locks := &lockSet{queue: &g.queue, journal: j, call: begun.call, wanted: first, deadline: j.Store.Now().Add(g.agent.Limits.LockWait),
		alongside:      func(c *journal.Change) error { return g.readStanding(c.Context(), c.Reader, &begun.input) },
		alongsideReads: g.receiptReads(begun)}
	return &writePass{Gate: g, journal: j, call: begun.call, locks: locks, behind: behind, begun: begun}
}

func (w *writePass) run(ctx context.Context) error {
	defer w.locks.leaveQueue()
	if err := w.decideUntilRecorded(ctx); err != nil {
		return err
	}
	if w.call.Status != event.Running || w.call.HasPermit() {
		return nil
	}
	if err := w.send(ctx, w.journal, w.call, w.call.DecidedAt, retryPauses); err != nil {
		return err
	}
	return w.confirm(ctx, w.journal, w.call)
}

func (w *writePass) decideUntilRecorded(ctx context.Context) error {
	for {
		failure := w.decideAndRecord(ctx)
		if failure == nil {
			return nil
		}
		if err := w.locks.releaseAll(); err != nil {
			return errors.Join(failure, err)
		}
		if errors.Is(failure, errBehind) {
			return nil
		}
		if !errors.Is(failure, errBeginAgain) {
			return failure
		}
		if err := w.confirmEarlier(ctx); err != nil {
			return err
		}
	}
}

func (w *writePass) decideAndRecord(ctx context.Context) error {
	a, err := w.decideUnderLocks(ctx)
	if err != nil {
		return err
	}
	starts := a.ruling.Status == event.Running
	if starts && w.behind {
		return errBehind
	}
	// An approval of `repeat` counts only once the earlier write has been looked up, inside the transaction.
	durability := store.Durability(starts || w.call.Request.IsApproved())
	var same, similar []store.Lock
	if a.mayStart() {
		same, similar = w.sameWriteLocks(a), w.similarWriteLocks(a)
	}
	return w.journal.Record(durability, func(c *journal.Change) error {
		if err := w.checkSameWrite(c, a, same, similar); err != nil {
			return err
		}
		if err := w.checkAskedAgain(c, a); err != nil {
			return err
		}
		if err := w.addReceipts(c, a); err != nil || a.ruling.Write {
			return err
		}
		return c.UnlockUnlessStarted(w.call.ID) // The refusal of a locked principal is not marked as a write's, so it frees nothing.
	}, store.LockReads(same...), store.LockReads(similar...), w.receiptReads(a))
}

func (w *writePass) noteClaim() {
	t := w.agent.Tool(w.call.Tool)
	if principal := w.journal.Principal; principal.ID != "" && !principal.Verified && t.Lock == nil && !t.HandsOff() {
		w.locks.claimed = &store.Lock{Kind: store.OwnLock, Name: principal.ID}
	}
}

func (w *writePass) decideUnderLocks(ctx context.Context) (*attempt, error) {
	w.noteClaim()
	obstacle, err := w.locks.takeAll(ctx)
	if err != nil {
		return nil, err
	}
	a, begun := w.attemptWithoutStanding(w.journal, w.call), w.begun.input
	a.input.State.Paused, a.input.State.Standing = begun.State.Paused, begun.State.Standing
	a.input.State.Obstacle, a.input.Checked = obstacle, begun.Checked

	var lockFailure error
	fetch := w.fetcher(ctx)
	w.decide(ctx, w.journal.Store.Reader, a, func(fact *agent.Fact, args exact.Value, scope *expr.Scope) (exact.Value, error) {
		if lockFailure == nil {
			lockFailure = w.locks.add(w.factLocks(a, fact, args))
		}
		if lockFailure != nil {
			return exact.Value{}, lockFailure
		}
		return fetch(fact, args, scope)
	})
	if err := cmp.Or(ctx.Err(), lockFailure); err != nil { // A fact that we stopped waiting for is no reason to deny.
		return nil, err
	}
	if a.ruling.Verdict != string(agent.Deny) && a.ruling.Lock != w.locks.wanted[0].Name {
		a.input.State.Obstacle = &event.Citation{Rule: policy.RuleLock, Reason: "The name of the write's lock changed while it was being taken."}
		w.decide(ctx, w.journal.Store.Reader, a, fetch) // The obstacle denies it before anything is fetched.
	}
	return a, nil
}

// checkSameWrite takes the write's turn among those that are the same write, and tells the policy of an earlier one.
func (w *writePass) checkSameWrite(c *journal.Change, a *attempt, same, similar []store.Lock) error {
	if !a.mayStart() {
		return nil
	}
	names := slices.Concat(same, similar)
	if err := errors.Join(w.locks.addIn(c, names), w.locks.dropOtherNames(c, names)); err != nil {
		return err
	}
	// An unsure write holds no fact, so it may have landed and been settled since this one's facts were fetched.
	settled, err := c.CountSettledWrites(names)
	if err != nil {
		return err
	}
	if settled != w.settled {
		w.settled = settled
		return errBeginAgain
	}
	earlier, err := c.EarlierWrite(same, similar)
	if err != nil || earlier == nil {
		return err
	}
	if w.agent.Tool(w.call.Tool).Confirm != nil && !slices.Contains(w.confirmed, earlier.Call) {
		w.toConfirm = earlier.Call
		return errBeginAgain
	}
	a.input.State.Earlier = earlier
	w.decideAgain(c, a)
	return nil
}

// checkAskedAgain is for a run that goes on after its model failed. Its user may since have had the same done in another
// conversation, which the model cannot see. Of a user with no name nothing is known, so no server writes for them unasked.
func (w *writePass) checkAskedAgain(c *journal.Change, a *attempt) error {
	run := w.call.Run
	if !run.ModelHasFailed || a.ruling.Verdict == string(agent.Deny) {
		return nil
	}
	hasMovedOn, err := c.HasLaterRunElsewhere(c.Context(), run.ID)
	if err != nil {
		return err
	}
	if hasMovedOn || (a.input.Principal.ID == "" && run.Driver == event.ByQueue) {
		a.input.State.MayHaveAskedAgain = true
		w.decideAgain(c, a)
	}
	return nil
}

// confirmEarlier looks whether the same write has since been seen to happen. The facts are then fetched again, and show it.
func (w *writePass) confirmEarlier(ctx context.Context) error {
	id := w.toConfirm
	if id == "" {
		return nil
	}
	w.toConfirm, w.confirmed = "", append(w.confirmed, id)
	j, earlier, err := FindCall(ctx, w.journal.Store, id)
	if errors.Is(err, store.ErrNotFound) { // It has been erased.
		return nil
	}
	if err != nil {
		return err
	}
	if !sameSetup(earlier.Run, w.call.Run) || !w.isUnchanged(earlier) {
		return nil
	}
	if !earlier.Run.SharesCaller(w.call.Run) { // One principal's token reads nothing for another.
		ctx = WithTokens(ctx, nil)
	}
	return w.confirm(ctx, j, earlier)
}
