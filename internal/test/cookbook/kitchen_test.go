// Package cookbook_test holds the documentation of policies to its word: the cookbook, the reference for expressions
// and the airline example.
package cookbook_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

// kitchen is an agent behind the real loop and gate, with a store and a clock of its own.
type kitchen struct {
	*testing.T
	recipe recipe
	loop   loop.Loop
	store  *store.Store
	// clock is in nanoseconds since 1970, and each reading moves it on by tick.
	clock, tick atomic.Int64
	// stubs answer for tools, by name. A tool with none succeeds.
	stubs map[string]func(tool.Call) (string, error)

	mu   sync.Mutex
	sent []tool.Call // the writes that reached a tool
}

func newKitchen(t *testing.T) *kitchen {
	k := &kitchen{T: t, stubs: map[string]func(tool.Call) (string, error){}}
	k.setClock("2026-09-01T12:00:00Z")
	var err error
	k.store, err = store.Open(t.Context(), filepath.Join(t.TempDir(), "ledger.db"),
		store.Options{Create: true, Now: func() time.Time { return time.Unix(0, k.clock.Add(k.tick.Load())) }})
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, k.store.Close()) })
	return k
}

func (k *kitchen) setClock(text string) {
	now, err := time.Parse(time.RFC3339, text)
	testkit.Check(k.T, err)
	k.clock.Store(now.UnixNano())
}

// cook loads a recipe, with stubs in place of its tools.
func (k *kitchen) cook(r recipe) {
	k.Helper()
	write := func(name, text string) string {
		path := filepath.Join(k.TempDir(), name)
		testkit.Check(k.T, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	var options agent.Options
	if k.recipe = r; r.guards != "" {
		options.Guards = write("guards.yaml", r.guards)
	}
	k.connect(write("agent.yaml", "version: 1\nname: recipe\n"+r.agent), options, runtime.Settings{Wrap: k.stub})
}

// cookWithout loads the recipe again with a part left out, to show that the part is what does the work.
func (k *kitchen) cookWithout(part string) {
	k.Helper()
	if !strings.Contains(k.recipe.agent, part) {
		k.Fatalf("the recipe has no %q", part)
	}
	k.cook(recipe{agent: strings.Replace(k.recipe.agent, part, "", 1), guards: k.recipe.guards})
}

func (k *kitchen) connect(path string, options agent.Options, settings runtime.Settings) {
	k.Helper()
	a, err := runtime.Load(path, options)
	testkit.Check(k.T, err)
	connection, err := runtime.Connect(a, settings)
	testkit.Check(k.T, err)
	k.Cleanup(func() { testkit.Check(k.T, connection.Close()) })
	k.loop = loop.Loop{Agent: a, Gate: connection.Gate, ModelLabel: "test/plan", Redact: func(text string) string { return text }}
}

func (k *kitchen) stub(t *agent.Tool, build func() (tool.Tool, error)) (tool.Tool, error) {
	_, err := build() // The real tool's settings must be sound too.
	return tool.Func(func(_ context.Context, call tool.Call) (tool.Result, error) {
		if call.Write {
			k.mu.Lock()
			k.sent = append(k.sent, call)
			k.mu.Unlock()
		}
		answer, err := `{"ok": true}`, error(nil)
		if stub := k.stubs[t.Name]; stub != nil {
			answer, err = stub(call)
		}
		if err != nil {
			return tool.Result{}, err
		}
		return tool.Result{Value: exact.MustParse(answer)}, nil
	}), err
}

// serve makes a tool look records up by one argument. The test may change them later.
func (k *kitchen) serve(name, key string, records map[string]string) {
	k.stubs[name] = func(call tool.Call) (string, error) {
		if record, found := records[call.Args.Get(key).Text]; found {
			return record, nil
		}
		return "", tool.NotFound(errors.New("not found"))
	}
}

// wantSent checks the arguments of every write that has reached a tool.
func (k *kitchen) wantSent(want ...string) {
	k.Helper()
	var got []string
	for _, call := range k.sent {
		got = append(got, call.Args.String())
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		k.Errorf("the tools were sent %s, want %s", got, want)
	}
}

// plan is a model that makes its calls in one step, and then answers.
type plan struct {
	calls []model.Call
	made  bool
	told  string
}

func (p *plan) Reply(_ context.Context, request model.Request) (model.Reply, error) {
	if p.made {
		p.told = request.Messages[len(request.Messages)-1].Text
		return model.Reply{Kind: model.Answer, Text: "That is all."}, nil
	}
	p.made = true
	for i := range p.calls {
		p.calls[i].ID = fmt.Sprint("call", len(request.Messages), "_", i)
	}
	return model.Reply{Kind: model.Calls, Calls: p.calls}, nil
}

// chat is one conversation. Each proposal is a turn of it.
type chat struct {
	k    *kitchen
	turn loop.Turn
	plan *plan
	run  *fold.Run
	// beside are calls for the next step to make first.
	beside []model.Call
}

// as begins a conversation with somebody who is signed in, or with nobody.
func (k *kitchen) as(id string) *chat {
	return &chat{k: k, turn: loop.Turn{Message: "Hello.", Principal: event.Principal{ID: id, Verified: id != ""}}}
}

func (c *chat) says(message string) *chat {
	c.turn.Message = message
	return c
}

// inStepWith puts another call before the next, in the same step.
func (c *chat) inStepWith(name, args string) *chat {
	c.beside = append(c.beside, model.Call{Tool: name, Arguments: args})
	return c
}

func (c *chat) last() *fold.Call { return c.run.Calls[len(c.run.Calls)-1] }

func (c *chat) loop() *loop.Loop {
	l := c.k.loop
	l.Model = c.plan
	return &l
}

// try has the model propose a call, and checks its status and rule, written like "denied own".
func (c *chat) try(name, args, want string) *fold.Call {
	c.k.Helper()
	c.plan, c.beside = &plan{calls: append(c.beside, model.Call{Tool: name, Arguments: args})}, nil
	run, err := c.loop().Start(c.k.Context(), c.k.store, c.turn)
	testkit.Check(c.k.T, err)
	c.run, c.turn.Conversation = run, run.Conversation.ID
	return c.check(want)
}

func (c *chat) check(want string) *fold.Call {
	c.k.Helper()
	call := c.last()
	if got := strings.TrimSpace(fmt.Sprint(call.Status, " ", call.Decision.Rule)); got != want {
		c.k.Errorf("%s %s: got %q (%s %s), want %q", call.Tool, call.Arguments, got, call.Decision.Reason, call.Decision.Error, want)
	}
	return call
}

// approve says yes to the last call, and checks what then comes of it.
func (c *chat) approve(want string) {
	c.k.Helper()
	j, request, err := gate.FindRequest(c.k.Context(), c.k.store, c.last().Request.ID)
	testkit.Check(c.k.T, err)
	testkit.Check(c.k.T, gate.Review(j, request, event.Reviewed{Answer: event.Approve}))
	c.run = request.Call.Run
	testkit.Check(c.k.T, c.loop().Resume(c.k.Context(), j, c.run, 0))
	c.check(want)
}
