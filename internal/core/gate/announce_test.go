package gate_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/relay"
	"github.com/bridle/bridle/internal/test/testkit"
)

const withEveryRead = `
version: 1
name: shop
scorecard: {}
quotas: [{id: everybody, max: 1000, window: 1h, then: deny}, {id: each, per: principal.id, max: 10, then: deny}]
tools:
  get_order: {tier: read, trusted: true, function: f}
  refund:
    tier: write
    trusted: true
    function: f
    facts: {order: {tool: get_order, args: {order: "{{ args.order }}"}}}
    rules: [{id: large, when: args.order == 'large', then: ask}, {id: barred, when: args.order == 'barred', then: deny}, {id: fine, then: allow}]
`

// A read under the write lock that was not announced shows here as a further round trip.
func TestACommitOnPostgresMakesTwoRoundTripsHoweverManyRunsShareIt(t *testing.T) {
	w := testkit.New(t, withEveryRead)
	network, err := relay.Start(testkit.Postgres(t), 0)
	testkit.Check(t, err)
	defer network.Close()
	var commits atomic.Int64
	w.Path = network.URL
	p := w.Spawn(store.Options{Commit: func(_ store.Durability, commit func() error) error {
		commits.Add(1)
		return commit()
	}})
	p.Loop.Model = testkit.ModelFunc(func(_ context.Context, request model.Request) (model.Reply, error) {
		if len(request.Messages) > 1 {
			return testkit.Answer("Done."), nil
		}
		order := `{"order":"` + request.Messages[0].Text + `"}`
		if strings.HasSuffix(request.Messages[0].Text, "2") { // Its locks are taken with the reply.
			return testkit.Step(testkit.Call("refund", order), testkit.Call("get_order", order)), nil
		}
		return testkit.Step(testkit.Call("get_order", order), testkit.Call("refund", order)), nil
	})
	serve := func(round int) {
		var runs sync.WaitGroup
		for i := range 24 {
			name := fmt.Sprint(round, "-", i)
			order, want := name, "answered: executed executed"
			switch i {
			case 0:
				order, want = "barred", "answered: executed denied/barred"
			case 1:
				order, want = "large", "approval: executed waiting/large"
			}
			runs.Go(func() {
				run, err := p.Start(t.Context(), testkit.Turn(name, order))
				if err != nil || testkit.Summary(run) != want {
					t.Errorf("%s: %v, %s", order, err, testkit.Summary(run))
				}
			})
		}
		runs.Wait()
	}
	serve(1) // which prepares the statements
	tripsBefore, commitsBefore := network.WriterTrips(), commits.Load()
	serve(2)
	const seldomPrepared = 2 // the heartbeat's statements
	if extra := network.WriterTrips() - tripsBefore - 2*(commits.Load()-commitsBefore); extra < 0 || extra > seldomPrepared {
		t.Errorf("%d commits made %d round trips beyond two each", commits.Load()-commitsBefore, extra)
	}
}

func TestAWriteWhoseLocksAreFreeTakesThemWithItsReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // in which no heartbeat comes
		w, commits := testkit.New(t, withEveryRead), 0
		p := w.Spawn(store.Options{Commit: func(_ store.Durability, commit func() error) error {
			commits++
			return commit()
		}})
		refund := func(order string) string {
			w.Model.Add(testkit.Step(testkit.Call("refund", `{"order":"`+order+`"}`)))
			commits = 0
			return testkit.Summary(w.Must(p.Start(t.Context(), testkit.Turn("ann", order))))
		}
		testkit.Equal(t, refund("A"), "answered: executed")
		testkit.Equal(t, commits, len([]string{"start", "reply and locks", "receipt", "result", "answer", "end"}))

		// The pause is not known until the locks have been taken, and the denial must free them.
		testkit.Check(t, gate.Pause(w.Store, event.Paused{Agent: "shop", On: true}))
		testkit.Equal(t, refund("B"), "answered: denied/paused")
		testkit.Equal(t, w.Backend.Count("get_order"), 1)
		testkit.Check(t, gate.Pause(w.Store, event.Paused{Agent: "shop"}))
		testkit.Equal(t, refund("B"), "answered: executed")
	})
}
