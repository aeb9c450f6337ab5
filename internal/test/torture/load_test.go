//go:build linux

package torture

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"
)

// insist repeats a request through any server until one takes it. It waits longer each time that one seems frozen.
func (w *world) insist(r request) {
	timeout := time.Second
	w.until(r.route, func() error {
		err := w.servers[rand.N(len(w.servers))].ask(r, timeout)
		if errors.Is(err, context.DeadlineExceeded) {
			timeout += time.Second
		}
		if errors.Is(err, errDecided) { // by an earlier attempt, whose answer was lost
			return nil
		}
		return err
	})
}

func startRun(r refund, wait bool, answer *run) request {
	message := fmt.Sprintf(`{"ticket": %d, "order": %d}`, r.Ticket, r.Order)
	return request{route: "POST /v1/agents/refunds/runs", idempotencyKey: strconv.Itoa(r.Ticket), answer: answer,
		body: fmt.Sprintf(`{"message": %q, "principal": "C%d", "wait": %t}`, message, r.Ticket, wait)}
}

func (w *world) submit(r refund) {
	var answer run
	w.insist(startRun(r, false, &answer))
	w.accept(r, answer)
}

func (w *world) accept(r refund, answer run) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.accepted[r.Ticket] = answer.Run
}

// review answers every request for approval until it is stopped. It answers twice at once, as two people might.
func (w *world) review() (stop func()) {
	ctx, cancel := context.WithCancel(w.t.Context())
	var reviewer sync.WaitGroup
	reviewer.Go(func() {
		for ; ctx.Err() == nil && !w.t.Failed(); time.Sleep(200 * time.Millisecond) {
			var inbox struct {
				Items []struct {
					ID    string
					Args  refund
					Rules []string
				}
			}
			w.insist(request{route: "GET /v1/approvals", answer: &inbox})
			var answers sync.WaitGroup
			for _, approval := range inbox.Items {
				answer := request{route: "POST /v1/approvals/" + approval.ID + "/" + w.shop.judge(approval.Args, approval.Rules), body: "{}"}
				answers.Go(func() { w.insist(answer) })
				answers.Go(func() { w.insist(answer) })
			}
			answers.Wait()
		}
	})
	return func() {
		cancel()
		reviewer.Wait()
	}
}
