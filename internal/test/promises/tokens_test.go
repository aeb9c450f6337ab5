package promises

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
)

const (
	tokenEnding = "-signed-in"
	// dailySpending is the agent file's limit.
	dailySpending = 9000
)

// perToken prices a token of input at 1.
var perToken = map[string]*agent.Prices{"paid": {Input: exact.DecimalOf(1_000_000)}}

// checkToken lets a write go with none, as after a move. The real tool would then send nothing.
func (s *simulation) checkToken(w write, token string) {
	if token != "" && (w.tool != "refund" || token != w.Customer+tokenEnding) {
		s.t.Errorf("%s of %s was sent with the token %s", w.call, w.Customer, token)
	}
}

func (s *simulation) checkTokensAreGone(runs []*fold.Run) {
	if rows := s.oracle.count("body LIKE '%" + tokenEnding + "%'"); rows > 0 {
		s.t.Errorf("%d rows of the ledger hold a token", rows)
	}
	for _, run := range runs {
		kept, err := s.Store.Tokens(s.t.Context(), run.ID)
		testkit.Check(s.t, err)
		if len(kept) > 0 && run.Stop.Reason.IsFinal() {
			s.t.Errorf("%s has ended, and keeps its token", run.ID)
		}
	}
}

// meter is the provider's own bill.
type meter struct {
	*simulation
	mu      sync.Mutex
	charges []charge
}

type charge struct {
	at   time.Time
	cost int
}

func (m *meter) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	if strings.Contains(request.Messages[len(request.Messages)-1].Text, tokenEnding) {
		m.t.Error("the model was shown a token")
	}
	asked := time.Now()
	reply, err := m.model.Reply(ctx, request)
	if err == nil {
		reply.Model, reply.Usage = "paid", model.Usage{InputTokens: request.Tokens()}
		m.bill(charge{asked, request.Tokens()})
	}
	return reply, err
}

// bill leaves out the charge before this one too, since the other process may have been let through later and answered sooner.
func (m *meter) bill(next charge) {
	m.mu.Lock()
	defer m.mu.Unlock()
	spent := 0
	for i, earlier := range m.charges {
		if i < len(m.charges)-1 && earlier.at.Before(next.at) && next.at.Sub(earlier.at) < 24*time.Hour {
			spent += earlier.cost
		}
	}
	if m.charges = append(m.charges, next); spent >= dailySpending {
		m.t.Errorf("the model was asked with %d spent in a day", spent)
	}
}
