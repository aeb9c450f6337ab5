package promises

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

// longestAct is far beyond the agent's limits, even for a process that waits for another and then drives several runs.
const longestAct = time.Hour

// fault is a commit that is going to fail.
type fault struct {
	// countdown is 1 for the next commit, and 0 for none.
	countdown int
	// after says that the commit is carried out, and only its acknowledgement is lost.
	after bool
	// fatal says that the process then records nothing more. Otherwise it lives on, and is used again.
	fatal bool
}

// desk is a place where one process after another does what people ask.
type desk struct {
	*simulation
	process *testkit.Process
	fault   fault
	crashed bool
}

func (d *desk) revive() {
	if d.process != nil && !d.crashed {
		return
	}
	if d.process != nil {
		testkit.Check(d.t, d.process.Store.Close())
	}
	d.crashed, d.process = false, d.Spawn(store.Options{Commit: d.commit})
	d.process.Loop.Model, d.process.Loop.Prices, d.process.Loop.Setup = d.meter, perToken, &event.Setup{Digest: "first"}
}

func (d *desk) commit(durability store.Durability, commit func() error) error {
	strikes := d.fault.countdown == 1
	d.fault.countdown = max(d.fault.countdown-1, 0)
	var err error
	if !d.crashed && (!strikes || d.fault.after) {
		err = d.oracle.watchCommit(durability, commit)
	}
	if strikes {
		d.note("a commit fails: %+v", d.fault)
		d.crashed = d.fault.fatal
	}
	if strikes || d.crashed {
		return testkit.ErrCrashed
	}
	return err
}

// do lets an act fail only because of a fault, or because the other process got there first.
func (d *desk) do(what string, act func(context.Context) (*fold.Run, error)) error {
	if d.process == nil {
		d.revive()
	}
	ctx, cancel := context.WithTimeout(d.t.Context(), longestAct)
	defer cancel()
	d.note("%s", what)
	began := d.oracle.lastRow()
	run, err := act(ctx)
	if run != nil {
		d.note("%s -> %s %s (%v)", what, run.ID, testkit.Summary(run), err)
	}
	if err != nil && !errors.Is(err, testkit.ErrCrashed) && !errors.Is(err, gate.ErrTooLate) {
		d.t.Errorf("P6: %s: %v", what, err)
	}
	// While a process goes on to the runs that shared a request, the other process may take this one up again.
	if err == nil && run.State() == event.StateRunning && !d.oracle.hasStoppedSince(run.ID, began) {
		d.t.Errorf("P6: %s left %s without an ending", what, run.ID)
	}
	return err
}

func (d *desk) start(customer string, after *fold.Run) {
	turn := testkit.Turn(customer, customer)
	if after != nil {
		turn = testkit.Next(after, customer)
	}
	turn.Credentials = credential.Tokens{"bank": customer + tokenEnding}
	_ = d.do("start for "+customer, func(ctx context.Context) (*fold.Run, error) { return d.process.Start(ctx, turn) })
}

func (d *desk) resume(run string) {
	_ = d.do("resume "+run, func(ctx context.Context) (*fold.Run, error) { return d.process.Resume(ctx, run, 0) })
}

func (d *desk) cancel(run string) {
	if d.do("cancel "+run, func(ctx context.Context) (*fold.Run, error) { return d.process.Cancel(ctx, run) }) == nil {
		d.oracle.noteCancelled(run)
	}
}

func (d *desk) review(request *fold.Request, answer event.Answer, edit string) {
	review := event.Reviewed{Answer: answer, Person: event.Person{By: "dana"}}
	if answer == event.Approve {
		if edit != "" {
			review.Edit = exact.MustParse(edit)
		}
		review.Note = d.oracle.noteApproval(request, edit, nil)
	}
	_ = d.do(string(answer)+" "+request.ID+edit, func(ctx context.Context) (*fold.Run, error) {
		return d.process.Review(ctx, request.ID, review)
	})
}

// approveAsChecked approves as the console does: whatever a check on fresh facts has shown.
func (d *desk) approveAsChecked(id, edit string) {
	_ = d.do("check and approve "+id+edit, func(ctx context.Context) (*fold.Run, error) {
		j, request, err := gate.FindRequest(ctx, d.process.Store, id)
		if err != nil {
			return nil, err
		}
		review := event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}}
		if edit != "" {
			review.Edit = exact.MustParse(edit)
		}
		check, err := d.process.Loop.Gate.Check(ctx, j, request, review.Edit, review.Person)
		if err != nil {
			return nil, err
		}
		review.Saw, review.Note = check.Saw, d.oracle.noteApproval(request, edit, check.Saw)
		return d.process.Review(ctx, id, review)
	})
}

// move puts a run on a backend that it has not had before, and goes on with it.
func (d *desk) move(id string) {
	_ = d.do("move "+id, func(ctx context.Context) (*fold.Run, error) {
		j, run, err := journal.OpenRun(ctx, d.process.Store, id)
		if err != nil {
			return nil, err
		}
		elsewhere := *d.process.Loop
		elsewhere.Setup = &event.Setup{Digest: rand.Text()}
		if err := elsewhere.Move(j, run, run.Launch, event.Person{By: "dana"}); err != nil {
			return run, err
		}
		return run, elsewhere.Resume(ctx, j, run, 0)
	})
}

// resolve looks the write up at the backend, as a person would, and says what it found.
func (d *desk) resolve(id string) {
	_ = d.do("resolve "+id, func(ctx context.Context) (*fold.Run, error) {
		j, call, err := gate.FindCall(ctx, d.process.Store, id)
		if err != nil {
			return nil, err
		}
		happened := d.oracle.recordOf(id).acted
		d.shop.finish(id) // They wait until it shows.
		time.Sleep(time.Duration(d.dice.roll(300)) * time.Millisecond)
		if err = gate.Resolve(ctx, j, call, event.Resolved{Happened: happened}); err == nil {
			err = d.process.Loop.Resume(ctx, j, call.Run, 0)
		}
		return call.Run, err
	})
}
