package loop_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

// perToken prices a token of input at 1.
var perToken = map[string]*agent.Prices{"paid": {Input: exact.DecimalOf(1_000_000)}}

func costing(tokens int, reply model.Reply) model.Reply {
	reply.Model, reply.Usage = "paid", model.Usage{InputTokens: tokens}
	return reply
}

func TestARunStopsAtItsCostUntilTheLimitIsRaised(t *testing.T) {
	w := testkit.New(t, shop+"limits: {cost: 250}")
	w.Loop.Prices = perToken
	run := w.Play(hello, costing(100, looks(3)[0]), costing(100, looks(3)[1]), costing(100, looks(3)[2]))
	testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "cost_limit: executed executed executed")
	testkit.Contains(t, run.Stop.Detail, "limits.cost (250)", "look ×3")
	w.Reload(shop + "limits: {cost: 301}")
	testkit.Equal(t, w.Must(w.Resume(t.Context(), run.ID, 0)).Stop.Reason, event.ReasonAnswered)
}

func TestSpendingIsSharedByProcessesAndPassesWithItsWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, shop+"limits: {spending: [{max: 1000, window: 1h, per: principal}, {max: 3000, window: 24h}]}")
		ask := func(principal event.Principal) string {
			p, turn := w.Spawn(store.Options{}), hello
			p.Loop.Prices, turn.Principal = perToken, principal
			p.Loop.Model = testkit.ModelFunc(func(context.Context, model.Request) (model.Reply, error) {
				return costing(1000, testkit.Answer("Hi.")), nil
			})
			run := w.Must(p.Start(t.Context(), turn))
			return string(run.Stop.Reason) + " " + run.Stop.Detail
		}
		testkit.Contains(t, ask(event.Principal{ID: "ann"}), "answered") // A claim spends nothing of Ann's.
		testkit.Contains(t, ask(event.Principal{ID: "bob"}), "cost_limit", "for each principal")
		testkit.Contains(t, ask(hello.Principal), "answered")
		testkit.Contains(t, ask(hello.Principal), "cost_limit", "limits.spending (1000 in 1h for each principal)")
		time.Sleep(61 * time.Minute)
		testkit.Contains(t, ask(hello.Principal), "answered")
		testkit.Contains(t, ask(event.Principal{ID: "cy", Verified: true}), "cost_limit", "for the agent")
	})
}

func TestRunsThatBeginTogetherSeeEachOthersSpending(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, shop+"limits: {spending: [{max: 1, window: 1h}]}")
		var asked atomic.Int64
		w.Loop.Prices = perToken
		w.Loop.Model = testkit.ModelFunc(func(context.Context, model.Request) (model.Reply, error) {
			asked.Add(1)
			time.Sleep(time.Second)
			return model.Reply{}, errors.New("it is down")
		})
		var runs sync.WaitGroup
		for range 8 {
			runs.Go(func() { w.Must(w.Start(t.Context(), hello)) })
		}
		runs.Wait()
		testkit.Equal(t, asked.Load(), 1)
		testkit.Expect(t, w.Must(w.Start(t.Context(), hello)), "model_error:") // The request that failed cost nothing.
	})
}

func TestSpendingOnPostgres(t *testing.T) {
	w := testkit.New(t, shop+"limits: {spending: [{max: 2500, window: 1h}]}")
	w.Path = testkit.Postgres(t)
	for _, want := range []string{"answered:", "answered:", "answered:", "cost_limit:"} {
		w.Process = w.Spawn(store.Options{})
		w.Loop.Prices = perToken
		testkit.Expect(t, w.Play(hello, costing(1000, testkit.Answer("Hi."))), want)
	}
}
