package outside_test

import (
	"bufio"
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/testkit"
)

func TestTheFilesExample(t *testing.T) {
	t.Parallel()
	f, server := newFolder(t), reference(t, "filesystem")
	f.run(0, "init", ".", "--example", "files")
	// The server that is installed must be the one that npx would fetch.
	fetched := regexp.MustCompile(`npx, -y, "@modelcontextprotocol/server-filesystem@(.*)"`).FindStringSubmatch(f.read("agent.yaml"))
	testkit.Contains(t, folder{t, "testdata"}.read("package.json"), `server-filesystem": "`+fetched[1]+`"`)
	f.write("agent.yaml", strings.Replace(f.read("agent.yaml"), fetched[0], "node, "+server, 1))
	testkit.Equal(t, strings.Count(f.run(0, "import", "mcp", "."), "unchanged"), 4)
	testkit.Contains(t, f.run(0, "run", ".", "Read notes.md"), "It says:", "The launch is on 3 March.")
	testkit.Contains(t, f.run(0, "run", ".", "Read absent.md"), "tool_error", "ENOENT")
	testkit.Contains(t, f.run(0, "run", ".", "Read secrets.txt"), "That may be a secret file.")
	testkit.Contains(t, f.run(0, "run", ".", `Write "Hello" to notes.md`), "Only files in drafts/ can be changed.")
	approval := approvalID.FindString(f.run(3, "run", ".", `Write "Hello" to drafts/hello.md`))
	testkit.Equal(t, f.read("shared/drafts/hello.md"), "")
	f.run(0, "approve", approval)
	testkit.Equal(t, f.read("shared/drafts/hello.md"), "Hello")
	f.run(0, "replay")
}

func everythingOnHTTP(f folder) string {
	listener, err := new(net.ListenConfig).Listen(f.t.Context(), "tcp", "127.0.0.1:0")
	testkit.Check(f.t, err)
	port := listener.Addr().(*net.TCPAddr).Port
	testkit.Check(f.t, listener.Close())
	server := f.command("node", reference(f.t, "everything"), "streamableHttp")
	server.Env = []string{fmt.Sprint("PORT=", port)}
	log, err := server.StderrPipe()
	testkit.Check(f.t, err)
	testkit.Check(f.t, server.Start())
	f.t.Cleanup(func() { _ = server.Wait() }) // The test's context has ended it.
	for lines := bufio.NewScanner(log); !strings.Contains(lines.Text(), "listening on port"); {
		if !lines.Scan() {
			f.t.Fatal("the server did not start")
		}
	}
	return fmt.Sprintf("{url: 'http://127.0.0.1:%d/mcp'}", port)
}

func TestTheEverythingServer(t *testing.T) {
	if testing.Short() {
		t.Skip("the server takes seconds to start")
	}
	t.Parallel()
	for name, start := range map[string]func(folder) string{
		"stdio": func(f folder) string { return "{command: [node, " + reference(f.t, "everything") + "]}" },
		"http":  everythingOnHTTP,
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("agent.yaml", "version: 1\nname: a\nmodel: script/script.yaml\nservers: {all: "+start(f)+`}
tools:
  get-structured-content: {tier: read, hidden: true, mcp: {server: all}}
  get-tiny-image: {tier: read, mcp: {server: all}}
  echo:
    tier: write
    mcp: {server: all}
    facts: {weather: {tool: get-structured-content, args: {location: Chicago}}}
    rules: [{id: R, when: weather.humidity >= 0, then: allow}]
  slow: {tier: read, mcp: {server: all, tool: trigger-long-running-operation}}
`)
			f.write("script.yaml", `
- {call: echo, args: {message: plum}}
- {call: get-tiny-image}
- {call: slow, args: {duration: 0.1, steps: 2}}
- say: Over.
`)
			for _, command := range [][]string{{"check", "."}, {"import", "mcp", ".", "--all"}} {
				f.run(0, command...)
				run := f.run(0, "run", ".", "Go", "--json")
				testkit.Contains(t, run, "Echo: plum", "image/png", "operation completed")
			}
			testkit.Contains(t, f.read("agent.yaml"), "get-sum:")
			f.run(0, "replay")
		})
	}
}
