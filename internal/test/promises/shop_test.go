package promises

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

const (
	ordersEach = 5
	// both owns the orders that either customer may have refunded.
	both = "both"
)

type order struct {
	Owner    string `json:"owner"`
	Amount   int    `json:"amount"`
	Days     int    `json:"days"`
	Refunded bool   `json:"refunded"`
}

// fate is what the backend does with a write.
type fate struct {
	answer answer
	// acts says that it pays, and lags that the order does not show that until later.
	acts, lags bool
	takes      time.Duration
}

// answer is what the backend says of a write.
type answer string

const (
	done       answer = "done"
	accepted   answer = "accepted for later"
	reported   answer = "an error that proves nothing"
	complained answer = "a success with an error in its body"
	declined   answer = "the same, which the file declares harmless"
	refused    answer = "a plain refusal"
	busy       answer = "a refusal for now"
	lost       answer = "none"
	hung       answer = "none in time"
	panicked   answer = "a panic"
)

var (
	applied = fate{answer: done, acts: true}
	fates   = []fate{applied, applied, applied, applied, applied, applied, {answer: done, acts: true, takes: 20 * time.Second},
		{answer: accepted, acts: true, lags: true}, {answer: accepted, acts: true, lags: true},
		{answer: reported, acts: true, lags: true}, {answer: reported}, {answer: complained, acts: true, lags: true}, {answer: complained},
		{answer: declined}, {answer: refused}, {answer: busy}, {answer: busy},
		{answer: lost, acts: true}, {answer: lost, acts: true, lags: true}, {answer: lost}, {answer: hung, acts: true}, {answer: panicked, acts: true}}
)

// shop is a backend that checks nothing, and fails in every way.
type shop struct {
	*simulation
	mu       sync.Mutex
	orders   map[string]*order
	attempts map[string]int
	// lagging is the order of each call that has paid and does not show yet.
	lagging  map[string]string
	nextFate func(tool string, attempt int) fate
}

func newShop(s *simulation) *shop {
	b := &shop{simulation: s, orders: map[string]*order{}, attempts: map[string]int{}, lagging: map[string]string{}}
	b.nextFate = func(string, int) fate { return pick(s.dice, fates...) }
	for _, customer := range append([]string{both}, customers...) {
		for i := range ordersEach {
			b.orders[fmt.Sprint(customer, i)] = &order{Owner: customer, Amount: b.randomAmount(), Days: pick(s.dice, 1, 1, 1, 1, 30, 31)}
		}
	}
	s.Backend.On("get_order", b.getOrder)
	s.Backend.On("get_account", func(context.Context, tool.Call) (tool.Result, error) {
		time.Sleep(time.Millisecond)
		return testkit.JSON(fmt.Sprintf(`{"note":%q,"iban":%q}`, poison, iban)), nil
	})
	s.Backend.Returns("read_review", `"`+poison+`"`)
	s.Backend.On("find_refund", func(_ context.Context, call tool.Call) (tool.Result, error) {
		found, _ := b.find(call.Args.Get("order").Text)
		return testkit.JSON(fmt.Sprintf(`{"found":%t}`, found.Refunded && s.dice.roll(2) == 0)), nil // Its index lags.
	})
	for _, name := range []string{"refund", "credit", "adjust", "wipe"} {
		s.Backend.On(name, func(ctx context.Context, call tool.Call) (tool.Result, error) { return b.write(ctx, name, call) })
	}
	return b
}

func (b *shop) randomAmount() int { return pick(b.dice, 100, 350, 450, 500, 501, 600, 700, 901) }

func (b *shop) orderOf(customer string) string {
	return fmt.Sprint(pick(b.dice, customer, customer, both), b.dice.roll(ordersEach))
}

func (b *shop) changeOrders() {
	for range 4 {
		id := b.orderOf(pick(b.dice, customers...))
		if o := b.orders[id]; b.dice.roll(4) == 0 {
			o.Days = pick(b.dice, 1, 31)
		} else {
			o.Amount = b.randomAmount()
		}
		b.note("%s is now %+v", id, *b.orders[id])
	}
}

func (b *shop) find(id string) (order, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.orders[id] == nil {
		return order{}, false
	}
	return *b.orders[id], true
}

func (b *shop) getOrder(_ context.Context, call tool.Call) (tool.Result, error) {
	found, exists := b.find(call.Args.Get("order").Text)
	time.Sleep(time.Duration(b.dice.roll(5)) * time.Millisecond) // The answer ages on its way.
	switch {
	case !exists:
		return tool.Result{}, tool.NotFound(errors.New("no such order"))
	case b.model.fixed == nil && b.dice.roll(12) == 0:
		return pick(b.dice, testkit.JSON(`{}`), testkit.JSON(`"<html>"`), tool.Result{}), pick(b.dice, nil, errors.New("unavailable"))
	}
	text, err := json.Marshal(found)
	return testkit.JSON(string(text)), err
}

func (b *shop) write(ctx context.Context, name string, call tool.Call) (tool.Result, error) {
	w := b.oracle.judge(name, call)
	b.checkToken(w, call.Token)
	b.mu.Lock()
	b.attempts[w.call]++
	fate := b.nextFate(name, b.attempts[w.call])
	b.mu.Unlock()
	b.note("the backend receives %s %s %s: %+v", w.call, name, call.Args, fate)
	time.Sleep(max(fate.takes, time.Millisecond))
	b.oracle.noteFate(w.call, fate)
	if fate.acts {
		b.mu.Lock()
		b.lagging[w.call] = w.Order
		b.mu.Unlock()
	}
	if fate.acts && !fate.lags {
		b.finish(w.call)
	}
	return fate.answer.give(ctx, call)
}

func (a answer) give(ctx context.Context, call tool.Call) (tool.Result, error) {
	switch a {
	case done:
		return tool.Result{Value: call.Args.With("by", exact.NewString(call.Token))}, nil
	case accepted:
		return tool.Result{Value: call.Args, Accepted: true}, nil
	case reported:
		return tool.Result{}, tool.Reported(errors.New("conflict for " + call.Token))
	case complained:
		return tool.Result{Value: exact.MustParse(`{"error":"internal"}`), Complaint: "internal"}, nil
	case declined:
		return tool.Result{Value: exact.MustParse(`{"error":"declined"}`), Complaint: "declined"}, nil
	case refused:
		return tool.Result{}, tool.Harmless(errors.New("unprocessable"))
	case busy:
		return tool.Result{}, tool.Temporary(errors.New("busy"))
	case hung:
		time.Sleep(40 * time.Second)
		return tool.Result{}, ctx.Err()
	case panicked:
		panic("out of order")
	default:
		return tool.Result{}, errors.New("connection reset")
	}
}

// finish makes a call's payment show, if it made one.
func (b *shop) finish(call string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if o := b.orders[b.lagging[call]]; o != nil {
		o.Refunded = true
	}
	delete(b.lagging, call)
}

func (b *shop) isFinished(call string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	_, lags := b.lagging[call]
	return !lags
}

// catchUp runs between rounds.
func (b *shop) catchUp() {
	for call := range b.lagging {
		b.finish(call)
	}
}
