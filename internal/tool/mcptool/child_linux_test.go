package mcptool_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

func TestAServersChildrenEndWithIt(t *testing.T) {
	for _, crashes := range []bool{false, true} {
		server := onStdio(t, mcptest.New(t))
		child := tooltest.Outcome(t.Context(), server.Tool(&tool.MCP{Tool: "spawn"}), tooltest.Read("{}"))
		isAlive := func() bool {
			stat, err := os.ReadFile("/proc/" + child + "/stat")
			return err == nil && !strings.Contains(string(stat), ") Z ")
		}
		if !isAlive() {
			t.Fatalf("there is no child %s", child)
		}
		if crashes {
			want(t, server, "crash", "{}", "unclear: the server up stopped (exit status 1)")
		} else {
			tooltest.Must(t, server.Close())
		}
		for deadline := time.Now().Add(20 * time.Second); isAlive(); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the child %s outlived its server", child)
			}
		}
	}
}

func TestAServerThatIgnoresAllRequestsToStopIsKilledAfterItsCallHasFailed(t *testing.T) {
	dir := t.TempDir()
	server := open(t, tool.Server{Command: &tool.Command{Dir: dir, Argv: []string{"sh", "-c", "trap '' TERM; echo $$ >pid; exec sleep 100"}}})
	tooltest.Match(t, briefly(t, server, "echo"), "temporary: nothing was sent: the time ran out...")
	pid, err := os.ReadFile(filepath.Join(dir, "pid"))
	tooltest.Must(t, err)
	process := "/proc/" + strings.TrimSpace(string(pid))
	if _, err := os.Stat(process); err != nil {
		t.Error("the call waited for the server to be killed")
	}
	tooltest.Must(t, server.Close())
	if _, err := os.Stat(process); err == nil {
		t.Error("the server outlived Close")
	}
}
