package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/test/testkit"
)

// client takes nothing of its stream until it is let go.
type client struct {
	*httptest.ResponseRecorder
	letGo chan struct{}
	mu    sync.Mutex
	text  string
}

func (c *client) SetWriteDeadline(time.Time) error { return nil }

func (c *client) Write(data []byte) (int, error) {
	if strings.HasPrefix(string(data), "id:") {
		<-c.letGo
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text += string(data)
	return len(data), nil
}

func (c *client) ids() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Join(regexp.MustCompile(`id: \d+\n`).FindAllString(c.text, -1), "")
}

func TestAStalledStreamHoldsUpNoOtherAndMissesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, log := testkit.New(t, "{version: 1, name: shop}"), slog.New(slog.DiscardHandler)
		agents, err := scheduler.LoadAgents(t.Context(), nil, w.Path, log)
		testkit.Check(t, err)
		s := New(scheduler.New(w.Store, agents, scheduler.Options{Log: log, MaxRuns: 1}), Options{Log: log})
		ctx, stop := context.WithCancel(t.Context())
		defer s.background.Wait()
		defer stop()
		s.background.Go(func() { s.scheduler.Run(ctx) })
		open := func(scope ...string) *client {
			c := &client{ResponseRecorder: httptest.NewRecorder(), letGo: make(chan struct{})}
			out := &eventStream{server: s, caller: auth.Caller{Role: auth.Approver, Agents: scope}, w: c}
			s.background.Go(func() { _ = s.sendAll(ctx, out, -1) })
			return c
		}
		quick, stalled, elsewhere := open(), open("shop"), open("payroll")
		close(quick.letGo)
		close(elsewhere.letGo)
		play := func(runs int) (ids string) {
			for range runs {
				w.Play(testkit.Turn("ann", "Hello."))
				time.Sleep(200 * time.Millisecond)
			}
			last, err := w.Store.LastSeq(ctx)
			testkit.Check(t, err)
			for seq := range last + 1 {
				ids += fmt.Sprintf("id: %d\n", seq)
			}
			return ids
		}
		all := play(maxBatchesBehind + 5)
		testkit.Equal(t, quick.ids(), all)
		testkit.Equal(t, len(s.broadcast.reader.allListeners()), 2)

		close(stalled.letGo)
		all = play(2)
		testkit.Equal(t, quick.ids(), all)
		testkit.Equal(t, stalled.ids(), all)
		testkit.Equal(t, elsewhere.ids(), "")
		testkit.Equal(t, len(s.broadcast.reader.allListeners()), 3)
	})
}
