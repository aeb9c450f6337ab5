package outside_test

import (
	"bufio"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

const calls = `[["say", {"answer": {"content": [{"type": "image", "data": "AAEC", "mimeType": "image/png"}], "structuredContent": {"n": 7}}}],
	["pay", {"n": -1}], ["absent", {}], ["pay", {"n": 500}]]`

func TestTheOfficialClients(t *testing.T) {
	t.Parallel()
	for _, script := range []string{"host.py", "host.cjs"} {
		for _, mode := range []string{"legacy", "auto"} {
			for _, transport := range []string{"stdio", "http"} {
				t.Run(strings.Join([]string{script, mode, transport}, " "), func(t *testing.T) { testClient(t, script, mode, transport) })
			}
		}
	}
}

func testClient(t *testing.T, script, mode, transport string) {
	program, modules := "node", ""
	if script == "host.py" {
		program = servertest.Python(t)
	} else {
		modules = nodeModules(t)
	}
	w, up := servertest.New(t), mcptest.New(t)
	f := folder{t, w.Dir}
	f.write("agent.yaml", "version: 1\nname: desk\n"+up.Servers()+`tools:
  say: {tier: read, mcp: {server: up}}
  pay: {tier: write, mcp: {server: up, tool: echo}, rules: [{id: R1, when: args.n < 0, then: deny, reason: Too little.}]}
`)
	path, err := filepath.Abs(filepath.Join("testdata", script))
	testkit.Check(t, err)
	args := []string{path, mode, f.self(), "mcp", ".", "--as", "C1"}
	if transport == "http" {
		args = []string{path, mode, w.Start().URL + "/mcp/desk", w.App}
	}
	host, log := f.command(program, args...), &strings.Builder{}
	host.Env, host.Stderr = append(host.Env, "NODE_PATH="+modules, "CALLS="+calls), log
	output, err := host.StdoutPipe()
	testkit.Check(t, err)
	testkit.Check(t, host.Start())
	said := map[string]string{}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		topic, rest, _ := strings.Cut(lines.Text(), " ")
		if topic == "progress" && said[topic] == "" {
			testkit.Contains(t, f.run(0, "approve", approvalID.FindString(rest), "--by", "dana"), "is recorded. The MCP gateway goes on")
		}
		said[topic] += rest + "\n"
	}
	if err := host.Wait(); err != nil {
		t.Fatalf("%v:\n%s", err, log)
	}
	testkit.Equal(t, said["revision"] == "2026-07-28\n", mode == "auto")
	testkit.Equal(t, said["tools"], "say pay\n")
	testkit.Contains(t, said["say"], "ok ", `"data":"AAEC"`, `"structuredContent":{"n":7}`)
	testkit.Contains(t, said["pay"], "error ", "R1", "Too little.", "\nok ", `{\"n\":500}`)
	testkit.Contains(t, said["absent"], "error ", "unknown_tool")
	testkit.Equal(t, up.Get("calls"), "say\necho\n")
}
