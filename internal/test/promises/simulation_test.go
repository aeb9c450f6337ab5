package promises

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

var customers = []string{"ann", "bob"}

// dice is a seeded source of choices that goroutines can share.
type dice struct {
	mu     sync.Mutex
	source *rand.Rand
}

func (d *dice) roll(sides int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.source.IntN(sides)
}

func pick[T any](d *dice, choices ...T) T { return choices[d.roll(len(choices))] }

// simulation is one history. Its World's own process only watches, and never fails.
type simulation struct {
	*testkit.World
	t      *testing.T
	dice   *dice
	shop   *shop
	model  *hostile
	meter  *meter
	oracle *oracle
	desks  [2]*desk
	// ended saves reading the runs that cannot change.
	ended map[string]*fold.Run

	logging sync.Mutex
	history []string
}

func simulate(t *testing.T, a *agent.Agent, seed uint64) *simulation {
	s := &simulation{World: testkit.NewWith(t, a), t: t, dice: &dice{source: rand.New(rand.NewPCG(seed, 0))}}
	s.oracle, s.ended = newOracle(s), map[string]*fold.Run{}
	s.shop, s.model, s.meter = newShop(s), newHostile(s), &meter{simulation: s}
	for i := range s.desks {
		s.desks[i] = &desk{simulation: s}
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("history:\n" + strings.Join(s.history, "\n"))
		}
	})
	return s
}

func (s *simulation) note(format string, args ...any) {
	s.logging.Lock()
	defer s.logging.Unlock()
	s.history = append(s.history, time.Now().Format("Jan 2 15:04:05.000 ")+fmt.Sprintf(format, args...))
}

func (s *simulation) runs() []*fold.Run {
	entries, err := s.Store.Runs(s.t.Context(), store.RunFilter{Limit: 1000})
	testkit.Check(s.t, err)
	runs := make([]*fold.Run, len(entries))
	for i, entry := range entries {
		if runs[i] = s.ended[entry.ID]; runs[i] == nil {
			runs[i] = s.Must(s.Read(s.t.Context(), entry.ID))
		}
		if runs[i].State() == event.StateDone {
			s.ended[entry.ID] = runs[i]
		}
	}
	return runs
}

func (s *simulation) openRequests() []*fold.Request {
	var requests []*fold.Request
	for _, run := range s.runs() {
		requests = append(requests, run.OpenRequests()...)
	}
	return requests
}

// randomRound changes the world, and then has two processes act at once, often on the same thing.
func (s *simulation) randomRound() {
	runs := s.runs()
	s.checkActions(runs)
	s.disturb()
	if s.dice.roll(4) == 0 {
		s.rush(runs)
		return
	}
	action := s.randomAction(runs)
	var group sync.WaitGroup
	for i, d := range s.desks {
		if i > 0 && s.dice.roll(2) == 0 {
			action = s.randomAction(runs)
		}
		if d.fault = (fault{}); s.dice.roll(4) == 0 {
			d.fault = fault{countdown: 1 + s.dice.roll(12), after: s.dice.roll(2) == 0, fatal: s.dice.roll(3) > 0}
		}
		d.revive()
		act := action
		group.Go(func() { act(d) })
	}
	group.Wait()
}

// rush has both processes propose one write at the same instant: for two customers, who may share its order or a quota,
// or twice in one conversation.
func (s *simulation) rush(runs []*fold.Run) {
	callers := customers
	call := pick(s.dice, testkit.Call("credit", `{"points":5}`), testkit.Call("refund", s.model.fitArguments("refund", both)))
	var after *fold.Run
	if len(runs) > 0 && s.dice.roll(2) == 0 {
		after = pick(s.dice, runs...)
		callers = []string{after.Caller.ID, after.Caller.ID}
		call = pick(s.dice, call, testkit.Call("credit", `{"points":80}`))
	}
	s.model.fixed = []model.Call{call}
	var group sync.WaitGroup
	for i, d := range s.desks {
		d.fault = fault{}
		d.revive()
		group.Go(func() { d.start(callers[i], after) })
	}
	group.Wait()
	s.model.fixed = nil
	if after != nil && s.dice.roll(3) == 0 { // One of the two may have joined the other.
		s.desks[0].cancel(s.runs()[s.dice.roll(2)].ID)
	}
}

// disturb runs between rounds. No gate could answer for a fact that changes behind its lock.
func (s *simulation) disturb() {
	switch roll := s.dice.roll(16); {
	case roll < 5:
		s.shop.changeOrders()
	case roll < 7:
		s.shop.catchUp()
		time.Sleep(pick(s.dice, 8*time.Second, 2*time.Hour, 25*time.Hour, 73*time.Hour))
	case roll == 7 || (roll > 9 && s.oracle.paused):
		s.pause(!s.oracle.paused)
	}
}

func (s *simulation) pause(on bool) {
	s.oracle.paused = on
	s.note("paused: %t", on)
	testkit.Check(s.t, gate.Pause(s.Store, event.Paused{Agent: "shop", On: on}))
}

func (s *simulation) randomAction(runs []*fold.Run) func(*desk) {
	customer := pick(s.dice, customers...)
	actions := []func(*desk){
		func(d *desk) { d.start(customer, nil) },
		func(d *desk) { d.start(pick(s.dice, customers...), nil) },
	}
	for i, run := range runs {
		if i == 0 {
			actions = append(actions, func(d *desk) { d.start(run.Caller.ID, run) })
		}
		if run.State() == event.StateRunning || run.State() == event.StatePending || len(run.Unsettled()) > 0 {
			actions = append(actions, func(d *desk) { d.resume(run.ID) })
			hasJoined := slices.ContainsFunc(run.Calls, func(c *fold.Call) bool { return c.Leader != nil })
			if s.dice.roll(4) == 0 || hasJoined {
				actions = append(actions, func(d *desk) { d.cancel(run.ID) })
			}
			if s.dice.roll(4) == 0 || run.Stop.Reason == event.ReasonUnavailable || run.Stop.Reason == event.ReasonInDoubt {
				actions = append(actions, func(d *desk) { d.move(run.ID) })
			}
		}
		for _, request := range run.OpenRequests() {
			edit := s.model.fitArguments(request.Call.Tool, run.Caller.ID)
			actions = append(actions, func(d *desk) { d.review(request, event.Approve, "") },
				func(d *desk) { d.review(request, pick(s.dice, event.Approve, event.Reject), pick(s.dice, "", edit)) },
				func(d *desk) { d.approveAsChecked(request.ID, pick(s.dice, "", edit)) })
		}
		for _, call := range run.Calls {
			if call.Status == event.InDoubt || (call.MayHaveActed() && s.dice.roll(4) == 0) {
				actions = append(actions, func(d *desk) { d.resolve(call.ID) })
			}
		}
	}
	return pick(s.dice, actions...)
}

// windUp answers every question, with a store that no longer fails, until no run has anything left to do.
func (s *simulation) windUp() {
	d := s.desks[0]
	d.fault = fault{}
	d.revive()
	if s.model.fixed == nil && s.dice.roll(2) == 0 { // These approvals must outlast a pause.
		s.pause(true)
		for _, request := range s.openRequests() {
			d.review(request, event.Approve, "")
		}
	}
	if s.oracle.paused {
		s.pause(false)
	}
	for pass, busy := 0, true; busy && pass < 40; pass++ {
		busy = false
		for _, run := range s.runs() {
			unsettled := run.Unsettled()
			for _, call := range unsettled {
				if call.Status == event.InDoubt {
					d.resolve(call.ID)
				} else if call.Request.IsOpen() {
					d.review(call.Request, event.Approve, "")
				}
			}
			outOfTime := run.Stop.Reason == event.ReasonTimeLimit
			if outOfTime {
				d.cancel(run.ID)
			}
			if outOfTime || len(unsettled) > 0 || run.State() == event.StateRunning || run.State() == event.StatePending || run.WaitsForNothing() {
				busy = true
				d.resume(run.ID)
			}
		}
	}
	time.Sleep(time.Minute) // for leases that could not be released, and tools that were given up on
}
