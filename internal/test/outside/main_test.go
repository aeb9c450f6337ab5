// Package outside_test runs the command line against MCP servers and hosts, most of them other people's.
package outside_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/cli"
	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/testkit"
)

// A server gets none of bridle's environment, so this program is then the test server.
const beBridle = "BRIDLE_TEST_BE_BRIDLE"

func TestMain(m *testing.M) {
	if os.Getenv(beBridle) != "" {
		os.Exit(cli.Main())
	}
	mcptest.Main(m)
}

var approvalID = regexp.MustCompile(`apr_\w+`)

type folder struct {
	t   *testing.T
	dir string
}

func newFolder(t *testing.T) folder { return folder{t, t.TempDir()} }

func (f folder) write(name, text string) {
	f.t.Helper()
	testkit.Check(f.t, os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o600))
}

func (f folder) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(text)
}

func (f folder) self() string {
	program, err := os.Executable()
	testkit.Check(f.t, err)
	return program
}

func (f folder) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(f.t.Context(), program, args...)
	cmd.Dir, cmd.Env = f.dir, append(os.Environ(), beBridle+"=1", "BRIDLE_STORE=", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// feed runs bridle with that input, and returns all that it printed.
func (f folder) feed(input string, code int, args ...string) string {
	f.t.Helper()
	cmd := f.command(f.self(), args...)
	cmd.Stdin = strings.NewReader(input)
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		f.t.Fatalf("bridle %s ended with %s:\n%s", strings.Join(args, " "), cmd.ProcessState, output)
	}
	return string(output)
}

func (f folder) run(code int, args ...string) string {
	f.t.Helper()
	return f.feed("", code, args...)
}

func named(t *testing.T, variable, what string) string {
	if os.Getenv(variable) == "" {
		t.Skipf("set %s to %s", variable, what)
	}
	return os.Getenv(variable)
}

func nodeModules(t *testing.T) string {
	return named(t, "BRIDLE_TEST_NODE_MODULES", "a node_modules folder that has the packages in testdata/package.json")
}

func reference(t *testing.T, server string) string {
	return filepath.ToSlash(filepath.Join(nodeModules(t), "@modelcontextprotocol", "server-"+server, "dist", "index.js"))
}
