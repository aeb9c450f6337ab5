package promises

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

const callersShop = `
version: 1
name: shop
limits: {time: 2m, lock_wait: 5s}
tools:
  get_order: {tier: read, hidden: true, trusted: true, function: f, parameters: &order {type: object, properties: {order: {type: string}}}}
  look: {tier: read, trusted: true, caller: true, parameters: *order}
  refund:
    tier: write
    trusted: true
    caller: true
    parameters: *order
    bind: {customer: "{{ principal.id }}"}
    facts: {order: {tool: get_order, args: {order: "{{ args.order }}"}}}
    rules:
      - {id: again, when: order.refunded, then: deny}
      - {id: large, when: order.amount > 500, then: ask}
      - {id: fine, then: allow, set: {amount: "{{ order.amount }}"}}
quotas:
  - {id: daily, tools: [refund], per: principal.id, sum: args.amount, max: 1500, window: 24h, then: deny}
`

var permitOutcomes = map[string]string{
	"an approved permit":   "type = 'decided' AND body->>'report_by' IS NOT NULL AND body->>'approved' IS NOT NULL",
	"a joined call":        "type = 'decided' AND body->>'joins' IS NOT NULL",
	"a busy lock":          "type = 'decided' AND body->>'rule' = 'lock'",
	"a denial for a doubt": "type = 'decided' AND body->>'rule' = 'in_doubt'",
	"a permit taken back":  "body->>'error' LIKE '%not given the permit%' OR body->>'cause' LIKE '%not given the permit%'",
	"a caller who left":    "type = 'stopped' AND body->>'reason' = 'cancelled' AND body->>'by' IS NULL",
	"a reported error":     "type = 'finished' AND body->>'reported_by' IS NOT NULL AND body->>'status' = 'in_doubt'",
	"a late report": `type = 'finished' AND body->>'reported_by' IS NOT NULL
		AND body->>'call' IN (SELECT body->>'call' FROM events WHERE body->>'unreported')`,
}

// callers are programs that run their own tools. They are honest, and otherwise do all that they can: ask twice,
// leave, die, and report late or never.
type callers struct {
	*simulation
	mu sync.Mutex
	// ran has each call for which a permit was given out.
	ran      map[string]*ranCall
	approved map[string][]arguments
}

type ranCall struct {
	write
	// report is nil for a caller who has died.
	report *gate.Report
}

func TestPromisesHoldWhereTheCallerRunsTheTool(t *testing.T) {
	shop, seen := testkit.Load(t, callersShop), map[string]int{}
	for seed := range seedCount() {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newCallers(t, shop, uint64(seed))
				for range 24 {
					c.randomRound()
				}
				c.windUp()
				for outcome, condition := range permitOutcomes {
					seen[outcome] += c.oracle.count(condition)
				}
			})
		})
	}
	t.Log(seen)
	for outcome, count := range seen {
		if seedCount() >= 20 && count == 0 {
			t.Errorf("no history had %s, so the histories prove too little", outcome)
		}
	}
}

func TestAPermitHoldsAtACrashInEveryCommit(t *testing.T) {
	skipSweepIfShort(t)
	shop := testkit.Load(t, callersShop)
	for commit, more := 1, true; more; commit++ {
		for _, after := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				c := newCallers(t, shop, 0)
				c.shop.orders = map[string]*order{"small": {Amount: 100}, "large": {Amount: 600}}
				c.model.fixed = []model.Call{} // Every fact can be fetched.
				d := c.desks[0]
				d.fault = fault{countdown: commit, after: after, fatal: true}
				d.revive()
				for _, order := range []string{"small", "large"} {
					c.propose(d, "ann", testkit.Call("refund", `{"order":"`+order+`"}`), "")
					for _, request := range c.openRequests() {
						c.approve(d, request)
						c.start(d, request.Call.ID)
					}
					for id := range c.ran {
						c.report(d, id)
					}
				}
				more = d.fault.countdown == 0
				c.windUp()
				if !more {
					testkit.Equal(t, len(c.ran), 2)
				}
			})
		}
	}
}

func newCallers(t *testing.T, a *agent.Agent, seed uint64) *callers {
	return &callers{simulation: simulate(t, a, seed), ran: map[string]*ranCall{}, approved: map[string][]arguments{}}
}

func (c *callers) randomRound() {
	if c.dice.roll(6) == 0 {
		c.shop.changeOrders()
	}
	if c.dice.roll(5) == 0 {
		time.Sleep(pick(c.dice, 8*time.Second, 31*time.Second, 31*time.Second, 73*time.Hour))
		c.sweep()
	}
	runs := c.runs()
	action := c.randomAction(runs)
	var group sync.WaitGroup
	for i, d := range c.desks {
		if i > 0 && c.dice.roll(2) == 0 {
			action = c.randomAction(runs)
		}
		if d.fault = (fault{}); c.dice.roll(5) == 0 {
			d.fault = fault{countdown: 1 + c.dice.roll(6), after: c.dice.roll(2) == 0, fatal: c.dice.roll(2) == 0}
		}
		d.revive()
		act := action
		group.Go(func() { act(d) })
	}
	group.Wait()
}

func (c *callers) randomAction(runs []*fold.Run) func(*desk) {
	customer := pick(c.dice, customers...)
	call := testkit.Call(pick(c.dice, "refund", "refund", "refund", "look"), fmt.Sprintf(`{"order":%q}`, c.shop.orderOf(customer)))
	actions := []func(*desk){func(d *desk) { c.propose(d, customer, call, "") }}
	for _, run := range runs {
		own := run.Calls[0]
		if own.Shared().Status.IsSettled() {
			continue
		}
		actions = append(actions, func(d *desk) { c.start(d, own.ID) }, pick(c.dice,
			func(d *desk) { d.resume(run.ID) },
			func(d *desk) { d.resume(run.ID) },
			func(d *desk) { c.propose(d, run.Caller.ID, testkit.Call(own.Tool, own.Arguments), run.Conversation.ID) },
			func(d *desk) { d.cancel(run.ID) }))
		if own.Request.IsOpen() {
			actions = append(actions, func(d *desk) { c.approve(d, own.Request) })
		}
		if own.Status == event.InDoubt {
			actions = append(actions, func(d *desk) { c.resolve(d, own.ID) })
		}
		if c.ran[own.ID] != nil {
			actions = append(actions, func(d *desk) { c.report(d, own.ID) }, func(d *desk) { c.report(d, own.ID) })
		}
	}
	return pick(c.dice, actions...)
}

// ask makes a request from which the caller may walk away, at once or just as it is decided.
func (c *callers) ask(d *desk, what string, request func(context.Context, *loop.Loop) (*fold.Call, error)) {
	ctx, leave := context.WithCancel(c.t.Context())
	defer leave()
	l := *d.process.Loop
	if c.model.fixed == nil && c.dice.roll(6) == 0 {
		leavesAt := pick(c.dice, "decided", "decided", "replied", "resumed")
		l.Observe = func(_ *fold.Run, body event.Body) {
			if body.Type() == leavesAt {
				leave()
			}
		}
	}
	call, err := request(ctx, &l)
	c.note("%s (%v)", what, err)
	if err != nil && !errors.Is(err, testkit.ErrCrashed) && !errors.Is(err, gate.ErrTooLate) && ctx.Err() == nil {
		c.t.Errorf("P6: %s: %v", what, err)
	}
	if err != nil || !call.HasPermit() {
		return
	}
	if ctx.Err() != nil {
		c.t.Errorf("%s has a permit, and its caller has left", call.ID)
	}
	c.run(call)
}

func (c *callers) propose(d *desk, customer string, call model.Call, conversation string) {
	turn := testkit.Turn(customer, "")
	turn.Call, turn.Proposer, turn.Conversation = &call, "app", conversation
	c.ask(d, "propose "+call.Tool+call.Arguments, func(ctx context.Context, l *loop.Loop) (*fold.Call, error) {
		return l.ProposeCall(ctx, d.process.Store, turn)
	})
}

func (c *callers) start(d *desk, id string) {
	c.ask(d, "start "+id, func(ctx context.Context, l *loop.Loop) (*fold.Call, error) {
		j, call, err := gate.FindCall(ctx, d.process.Store, id)
		if err != nil {
			return nil, err
		}
		return call, l.StartCall(ctx, j, call)
	})
}

// run judges a permit as the caller gets it, and then does with it as the caller's function would.
func (c *callers) run(call *fold.Call) {
	c.mu.Lock()
	defer c.mu.Unlock()
	w := write{arguments: parse(call.Decision.Args.String()), tool: call.Tool, call: call.ID, at: time.Now()}
	c.note("a permit for %s %+v", w.call, w.arguments)
	o := c.oracle
	o.mu.Lock()
	synced := o.synced
	o.mu.Unlock()
	o.require(c.ran[w.call] == nil, w, "P4: a second permit")
	o.require(o.count("type = 'decided' AND body->>'call' = ? AND body->>'report_by' IS NOT NULL AND seq <= ?", w.call, synced) > 0, w, "P5: no synced receipt")
	outcome := pick(c.dice, done, done, done, done, refused, lost, panicked)
	w.acted = w.tool == "refund" && outcome != refused && (outcome == done || c.dice.roll(2) == 0)
	if w.tool == "refund" {
		c.judge(w)
	}
	if w.acted {
		c.shop.mu.Lock()
		c.shop.orders[w.Order].Refunded = true
		c.shop.mu.Unlock()
	}
	reports := map[answer]*gate.Report{done: {By: "app", Result: exact.NullValue()},
		refused: {By: "app", Failure: tool.Harmless(errors.New("refused"))}, lost: {By: "app", Failure: errors.New("timed out")}}
	c.ran[w.call] = &ranCall{w, reports[outcome]}
}

// judge is callersShop, said again.
func (c *callers) judge(w write) {
	o := c.oracle
	facts, _ := c.shop.find(w.Order)
	o.require(!facts.Refunded && facts.Amount == w.Amount, w, "P2: not as the order stands")
	o.require(w.Amount <= 500 || slices.Contains(c.approved[w.call], w.arguments), w, "P3: nobody approved this")
	total := w.Amount
	for _, earlier := range c.ran {
		if earlier.tool != "refund" {
			continue
		}
		isSettled := o.count(`body->>'call' = ? AND (type = 'resolved' OR (type = 'finished' AND body->>'status' <> 'in_doubt'))`, earlier.call) > 0
		o.require(isSettled || (earlier.Customer != w.Customer && earlier.Order != w.Order), w, "P4: "+earlier.call+" may still be running")
		if earlier.acted && earlier.Customer == w.Customer && time.Since(earlier.at) < 24*time.Hour {
			total += earlier.Amount
		}
	}
	o.require(total <= 1500, w, "past the quota")
}

func (c *callers) approve(d *desk, request *fold.Request) {
	c.mu.Lock()
	c.approved[request.Call.ID] = append(c.approved[request.Call.ID], parse(request.Decision.Args.String()))
	c.mu.Unlock()
	d.review(request, event.Approve, "")
}

func (c *callers) report(d *desk, id string) {
	c.mu.Lock()
	report := c.ran[id].report
	c.mu.Unlock()
	if report == nil {
		return
	}
	c.onCall(d, "report", id, func(ctx context.Context, j *journal.Journal, call *fold.Call) error {
		return gate.RecordReport(ctx, j, call, *report, c.Agent, secret.NewEnv(nil))
	})
}

func (c *callers) resolve(d *desk, id string) {
	c.onCall(d, "resolve", id, func(ctx context.Context, j *journal.Journal, call *fold.Call) error {
		if err := gate.Resolve(ctx, j, call, event.Resolved{Happened: c.hasActed(id)}); err != nil {
			return err
		}
		return d.process.Loop.Resume(ctx, j, call.Run, 0)
	})
}

func (c *callers) onCall(d *desk, what, id string, act func(context.Context, *journal.Journal, *fold.Call) error) {
	_ = d.do(what+" "+id, func(ctx context.Context) (*fold.Run, error) {
		j, call, err := gate.FindCall(ctx, d.process.Store, id)
		if err != nil {
			return nil, err
		}
		return call.Run, act(ctx, j, call)
	})
}

func (c *callers) hasActed(id string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ran[id] != nil && c.ran[id].acted
}

// sweep does what any server does by itself.
func (c *callers) sweep() {
	overdue, err := c.Store.OverdueRuns(c.t.Context(), 1000)
	testkit.Check(c.t, err)
	for _, id := range overdue {
		j, run, err := journal.OpenRun(c.t.Context(), c.Store, id)
		testkit.Check(c.t, err)
		testkit.Check(c.t, gate.ExpireDue(j, run))
	}
}

// windUp lets every caller go for good. Time and a person must then be enough to end each run.
func (c *callers) windUp() {
	d := c.desks[0]
	d.fault = fault{}
	d.revive()
	time.Sleep(73 * time.Hour)
	c.sweep()
	if running := c.oracle.number("SELECT count(*) FROM permits") + c.oracle.number("SELECT count(*) FROM locks WHERE status = 'running'"); running > 0 {
		c.t.Errorf("P6: %d permits or their locks have outlived their time", running)
	}
	for _, run := range slices.Backward(c.runs()) {
		if call := run.Calls[0]; call.Status == event.InDoubt {
			c.resolve(d, call.ID)
		}
		d.resume(run.ID)
	}
	clear(c.ended)
	for _, run := range c.runs() {
		c.checkRun(run)
		call := run.Calls[0]
		if call.IsWrite() && (call.Status == event.Executed) != c.hasActed(call.ID) {
			c.t.Errorf("P4: %s is %s, and the backend says otherwise", call.ID, call.Status)
		}
	}
	if stuck := c.oracle.number("SELECT count(*) FROM locks WHERE status != 'waiting'"); stuck > 0 {
		c.t.Errorf("P6: %d locks are held although every call is settled", stuck)
	}
	testkit.Check(c.t, c.Store.Snapshot(c.t.Context(), c.checkReplay))
}
