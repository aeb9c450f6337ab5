//go:build linux

package torture

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

// refund is a request, a call's arguments and a payment alike. Each request has a ticket of its own.
type refund struct {
	Ticket int `json:"ticket"`
	Order  int `json:"order"`
	Amount int `json:"amount,omitempty"`
}

type order struct {
	Amount    int  `json:"amount"`
	FinalSale bool `json:"final_sale"`
	Refunded  bool `json:"refunded"`
	// deserving is what the reviewer thinks of it.
	deserving bool
	ending    ending
	// paid may be true before Refunded is.
	paid bool
	// failsLookup has the next look at the order get a 503.
	failsLookup bool
}

// shop pays whatever it is asked, as often as it is asked under a new key, and keeps its own record.
type shop struct {
	t   *testing.T
	url string

	mu       sync.Mutex
	orders   []order
	tickets  int
	approved map[int]bool
	paid     []refund
	// keys has the idempotency keys that were paid, and answers how each ticket was answered.
	keys    map[string]bool
	answers map[int][]ending
	// stalls says, for each of the next payments, whether it is made before its caller's time runs out or only after.
	stalls []bool
}

func newShop(t *testing.T) *shop {
	s, mux := &shop{t: t, approved: map[int]bool{}, keys: map[string]bool{}, answers: map[int][]ending{}}, http.NewServeMux()
	mux.HandleFunc("GET /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		id, _ := strconv.Atoi(r.PathValue("id"))
		if o := s.lookUp(id); o.failsLookup {
			reply(w, http.StatusServiceUnavailable, nil)
		} else {
			reply(w, http.StatusOK, o)
		}
	})
	mux.HandleFunc("POST /refunds", s.serveRefund)
	s.url = serve(t, mux)
	return s
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// reply takes a moment, so that faults find work under way.
func reply(w http.ResponseWriter, status int, value any) {
	time.Sleep(rand.N(40 * time.Millisecond))
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // The caller may have been killed.
}

func (s *shop) serveRefund(w http.ResponseWriter, r *http.Request) {
	var payment refund
	if json.NewDecoder(r.Body).Decode(&payment) != nil {
		return // Its sender died half way.
	}
	stalled, late := s.nextStall()
	if late {
		<-r.Context().Done()
	}
	end := s.take(payment, r.Header.Get("Idempotency-Key"))
	if stalled {
		<-r.Context().Done()
	}
	reply(w, end.status, json.RawMessage(end.body))
}

func (s *shop) stall(late bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stalls = append(s.stalls, late)
}

func (s *shop) nextStall() (stalled, late bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stalled = len(s.stalls) > 0; stalled {
		late, s.stalls = s.stalls[0], s.stalls[1:]
	}
	return stalled, late
}

// take does with a request what its order's ending says.
func (s *shop) take(payment refund, key string) ending {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := &s.orders[payment.Order]
	end := o.nextEnding()
	s.answers[payment.Ticket] = append(s.answers[payment.Ticket], end)
	if end.pays && !s.keys[key] {
		s.pay(o, payment)
		s.keys[key] = key != ""
	}
	o.Refunded = o.Refunded || end == done
	return end
}

// pay holds a payment against the policy as things stand at that moment.
func (s *shop) pay(o *order, payment refund) {
	switch {
	case o.paid:
		s.t.Errorf("paid twice: %+v", payment)
	case o.FinalSale || payment.Amount != o.Amount || (o.Amount > 500 && !s.approved[payment.Ticket]):
		s.t.Errorf("paid against the policy: %+v for %+v", payment, *o)
	}
	o.paid, s.paid = true, append(s.paid, payment)
}

func (s *shop) payments() []refund {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.paid)
}

func (s *shop) answersTo(ticket int) []ending {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.answers[ticket])
}

func (s *shop) lookUp(id int) order {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.orders[id]
	s.orders[id].failsLookup = false
	return o
}

// judge returns the reviewer's answer, and notes an approval before it is given. One in three then meets a 503.
func (s *shop) judge(request refund, rules []string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := &s.orders[request.Order]
	if !o.deserving || slices.Contains(rules, "repeat") {
		return "reject"
	}
	o.failsLookup = o.failsLookup || (!s.approved[request.Ticket] && request.Ticket%3 == 0)
	s.approved[request.Ticket] = true
	return "approve"
}

// draw makes up a request. Three in ten are for the same order as the one before, with which they race.
func (s *shop) draw(random *rand.Rand) refund {
	switch kind := random.IntN(10); {
	case kind < 3:
		return s.request(nil)
	case kind < 4:
		return s.request(&order{Amount: 1 + random.IntN(1000), FinalSale: true, deserving: true})
	case kind < 6:
		return s.request(&order{Amount: 501 + random.IntN(500), deserving: kind == 4, ending: drawEnding(random)})
	}
	return s.request(&order{Amount: 1 + random.IntN(500), ending: drawEnding(random)})
}

// request asks for a new order to be refunded, or with nil for the last one again.
func (s *shop) request(o *order) refund {
	s.mu.Lock()
	defer s.mu.Unlock()
	if o != nil || len(s.orders) == 0 {
		s.orders = append(s.orders, *cmp.Or(o, &order{Amount: 1}))
	}
	s.tickets++
	return refund{Ticket: s.tickets, Order: len(s.orders) - 1}
}

// startModel serves a model that proposes the user's message as a refund's arguments, and then ends the run.
func startModel(t *testing.T) string {
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked struct {
			Messages []struct{ Role, Content string }
		}
		if json.NewDecoder(r.Body).Decode(&asked) != nil {
			return
		}
		choice := `{"finish_reason": "stop", "message": {"role": "assistant", "content": "That is all."}}`
		if last := asked.Messages[len(asked.Messages)-1]; last.Role == "user" {
			var wanted refund
			if err := json.Unmarshal([]byte(last.Content), &wanted); err != nil {
				t.Error(err)
			}
			choice = fmt.Sprintf(`{"finish_reason": "tool_calls", "message": {"role": "assistant",
				"tool_calls": [{"id": "1", "type": "function", "function": {"name": %q, "arguments": %q}}]}}`, toolFor(wanted.Order), last.Content)
		}
		reply(w, http.StatusOK, json.RawMessage(`{"choices": [`+choice+`]}`))
	}))
}
