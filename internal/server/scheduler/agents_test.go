package scheduler

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestMain(m *testing.M) { mcptest.Main(m) }

// desk is an agent file that can be edited under a set of agents, and an MCP server for it to name.
type desk struct {
	*testing.T
	dir string
	up  mcptest.Upstream
}

func newDesk(t *testing.T, fault string) desk {
	d := desk{t, t.TempDir(), mcptest.New(t)}
	d.up.Set("fault", fault)
	d.write("agent.yaml", "version: 1\nname: desk\ntools: {sum: {tier: read, builtin: calculate}}\n")
	return d
}

func (d desk) write(name, text string) {
	testkit.Check(d, os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o600))
}

// useServer makes the agent one that cannot load until the server has answered.
func (d desk) useServer(toolKeys, fileKeys string) {
	d.write("agent.yaml", "version: 1\nname: desk\n"+d.up.Servers()+fileKeys+
		"\ntools: {echo: {tier: read, timeout: 1h, mcp: {server: up}"+toolKeys+"}}\n")
}

func (d desk) load(ctx context.Context) (*Agents, error) {
	agents, err := LoadAgents(ctx, []event.Launch{{File: d.dir}}, filepath.Join(d.dir, "ledger.db"), slog.New(slog.DiscardHandler))
	if err == nil {
		d.Cleanup(func() { testkit.Check(d, agents.Close()) })
	}
	return agents, err
}

func (d desk) starts() int { return strings.Count(d.up.Get("starts"), "\n") }

// untilStarted returns a context that ends once the server's program is running.
func (d desk) untilStarted() context.Context {
	ctx, cancel := context.WithCancel(d.Context())
	go func() {
		defer cancel()
		for d.starts() == 0 && ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
	}()
	return ctx
}

func TestAServerThatHangsDoesNotHoldUpAStop(t *testing.T) {
	const schema = ", parameters: {type: object}"
	for name, keys := range map[string][2]string{"for a schema": {}, "for a description": {schema}, "for a model": {schema, "model: ollama/x"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, "deaf")
			d.useServer(keys[0], keys[1])
			_, err := d.load(d.untilStarted())
			testkit.Is(t, err, context.Canceled)
			testkit.Equal(t, d.starts(), 1)
		})
	}
	t.Run("at a reload", func(t *testing.T) {
		t.Parallel()
		d := newDesk(t, "deaf")
		agents, err := d.load(t.Context())
		testkit.Check(t, err)
		d.useServer("", "")
		for ctx := d.untilStarted(); ctx.Err() == nil; {
			agents.reload(ctx)
		}
		testkit.Equal(t, agents.byName["desk"].Loop.Agent.Tool("echo") == nil, true)
		testkit.Equal(t, agents.Problem("desk"), "")
	})
}

func TestAServerThatIsDownIsTriedLessAndLessUntilTheFileChanges(t *testing.T) {
	d := newDesk(t, "exit")
	agents, err := d.load(t.Context())
	testkit.Check(t, err)
	old := &agents.byName["desk"].files
	// beats gives the number of starts so far. The clock is kept out of it, since the machine may be slow.
	beats := func() int {
		for range 4 {
			if agents.reload(t.Context()); old.retryAt.After(time.Now()) {
				old.retryAt = time.Now().Add(time.Hour)
			}
		}
		return d.starts()
	}
	d.useServer("", "instructions_file: words.md")
	testkit.Equal(t, beats(), 0)
	testkit.Contains(t, agents.Problem("desk"), "words.md")
	d.write("words.md", "Help.")
	for i, seconds := range []time.Duration{2, 4, 8, 16, 32, 60, 60} {
		old.retryAt = time.Now()
		testkit.Equal(t, beats(), i+1)
		testkit.Equal(t, old.pause, seconds*time.Second)
	}
	d.write("words.md", "Help more.") // The version in force has never read this file.
	testkit.Equal(t, beats(), 8)
	testkit.Equal(t, old.pause, firstPause)

	d.up.Set("fault", "")
	old.retryAt = time.Now()
	testkit.Equal(t, beats(), 9)
	testkit.Equal(t, agents.Problem("desk"), "")
}

func TestAFileThatDoesNotFitItsServerIsConnectedOnceUntilItIsTouched(t *testing.T) {
	d := newDesk(t, "")
	agents, err := d.load(t.Context())
	testkit.Check(t, err)
	d.write("agent.yaml", "version: 1\nname: desk\n"+d.up.Servers()+"\ntools: {missing: {tier: read, mcp: {server: up}}}\n")
	for starts := 1; starts <= 2; starts++ {
		for range 4 {
			agents.reload(t.Context())
		}
		testkit.Contains(t, agents.Problem("desk"), "missing")
		testkit.Equal(t, d.starts(), starts)
		testkit.Equal(t, agents.byName["desk"].files.retryAt.IsZero(), true)
		testkit.Check(t, os.Chtimes(filepath.Join(d.dir, "agent.yaml"), time.Time{}, time.Unix(1, 0)))
	}
}

func TestAChangeIsNoticedThoughSizeAndTimeStayTheSame(t *testing.T) {
	files := map[string]string{
		"agent.yaml":  "version: 1\nname: desk\ninstructions_file: words.md\ntools: {sum: {tier: read, builtin: calculate, description: v500}}\n",
		"words.md":    "Refund up to 500.",
		"guards.yaml": "guards: [{id: G500, when: 'true', then: deny}]",
		"shop.env":    "LIMIT=500\n",
	}
	d := desk{T: t, dir: t.TempDir()}
	put := func(name, text string) {
		d.write(name, text)
		testkit.Check(t, os.Chtimes(filepath.Join(d.dir, name), time.Time{}, time.Unix(1, 0)))
	}
	for name, text := range files {
		put(name, text)
	}
	launch := event.Launch{File: d.dir, Guards: filepath.Join(d.dir, "guards.yaml"), EnvFile: filepath.Join(d.dir, "shop.env")}
	agents, err := LoadAgents(t.Context(), []event.Launch{launch}, filepath.Join(d.dir, "ledger.db"), slog.New(slog.DiscardHandler))
	testkit.Check(t, err)
	defer agents.Close()
	reloads := func() bool {
		before := agents.byName["desk"]
		agents.reload(t.Context())
		agents.reload(t.Context())
		return agents.byName["desk"] != before
	}
	for name, text := range files {
		testkit.Equal(t, reloads(), false)
		put(name, strings.Replace(text, "500", "100", 1))
		if !reloads() {
			t.Errorf("the change in %s was missed", name)
		}
	}
}
