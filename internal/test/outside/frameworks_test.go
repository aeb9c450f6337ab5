package outside_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func inRepository(t *testing.T, path string) string {
	full, err := filepath.Abs(filepath.Join("../../..", path))
	Check(t, err)
	return full
}

// client is a program on one of the SDKs. It gets none of our environment, so no key, proxy or tracing setting reaches it.
func client(t *testing.T, w *servertest.World, script string, args ...string) *exec.Cmd {
	script = inRepository(t, script)
	var cmd *exec.Cmd
	if filepath.Ext(script) == ".py" {
		cmd = exec.CommandContext(t.Context(), servertest.Python(t), append([]string{"-B", "-u", script}, args...)...)
	} else {
		cmd = exec.CommandContext(t.Context(), "node", append([]string{besideItsPackages(t, script)}, args...)...)
	}
	cmd.Env = []string{"BRIDLE_URL=" + w.URL, "BRIDLE_KEY=" + w.App, "APPROVER_KEY=" + w.Approver, "PYTHONPATH=" + inRepository(t, "sdk/python"),
		"LANGSMITH_TRACING=false", "OPENAI_AGENTS_DISABLE_TRACING=1"}
	return cmd
}

// besideItsPackages copies a script to where Node finds the client and the Vercel AI SDK.
func besideItsPackages(t *testing.T, script string) string {
	f, shared := newFolder(t), nodeModules(t)
	Check(t, os.Mkdir(filepath.Join(f.dir, "node_modules"), 0o700))
	for name, target := range map[string]string{"ai": filepath.Join(shared, "ai"), "zod": filepath.Join(shared, "zod"), "bridle-client": inRepository(t, "sdk/typescript")} {
		Check(t, os.Symlink(target, filepath.Join(f.dir, "node_modules", name)))
	}
	f.write("main.mjs", readFile(t, script))
	return filepath.Join(f.dir, "main.mjs")
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	Check(t, err)
	return string(text)
}

func outputOf(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	return string(output)
}

func serveShop(t *testing.T) *servertest.World {
	w := servertest.New(t)
	w.OtherAgents = []string{inRepository(t, "examples/caller/shop.yaml")}
	return w.Start()
}

func TestEachFrameworksAgentPaysOnceAndOnlyWhenApproved(t *testing.T) {
	if testing.Short() {
		t.Skip("the frameworks take seconds to import")
	}
	for _, example := range []string{"langgraph/agent.py", "openai-agents/agent.py", "pydantic-ai/agent.py", "vercel-ai/agent.mjs"} {
		t.Run(filepath.Dir(example), func(t *testing.T) {
			t.Parallel()
			w, script := serveShop(t), "examples/"+example
			step := func(told string, payments int) {
				t.Helper()
				output := outputOf(t, client(t, w, script, "chat", "620"))
				Contains(t, output, "The scripted model was told: "+told)
				Equal(t, strings.Count(output, "Paying 620"), payments)
			}
			step(`{"status":"waiting"`, 0)
			request := w.Must(200, "GET /v1/approvals", w.Approver, "")
			Equal(t, request.Field("items", "origins", "amount"), "user")
			w.Must(200, "POST /v1/approvals/"+request.Field("items", "id")+"/approve", w.Approver, `{"wait": true}`)
			step(`{"status":"executed"`, 1)
			step(`{"status":"executed"`, 0)
			Contains(t, w.Must(200, "GET /v1/calls/"+request.Field("items", "call"), w.App, "").Text, `"reported_by":"shop"`, "Paid 620")

			added := regexp.MustCompile(`(?m) (#|//) bridle$`).FindAllString(readFile(t, inRepository(t, script)), -1)
			if len(added) == 0 || len(added) > 10 {
				t.Errorf("the example adds %d lines", len(added))
			}
		})
	}
}

func TestTheReadmesGatedFunctionLeavesReceipts(t *testing.T) {
	t.Parallel()
	readme := readFile(t, inRepository(t, "README.md"))
	Contains(t, readme, readFile(t, inRepository(t, "examples/caller/shop.yaml")), readFile(t, inRepository(t, "examples/caller/refund.py")))
	w := serveShop(t)
	cmd, output := client(t, w, "examples/caller/refund.py"), new(strings.Builder)
	cmd.Stdout, cmd.Stderr = output, output
	Check(t, cmd.Start())
	w.Must(202, "POST /v1/approvals/"+w.Until("GET /v1/approvals", "A3").Field("items", "id")+"/approve", w.Approver, "")
	Check(t, cmd.Wait())
	Contains(t, output.String(), "Paid 20.0 for A1", `"rule":"nothing"`, "Paid 620.0 for A3")
}

func TestTheClients(t *testing.T) {
	for _, script := range []string{"client_test.py", "client_test.mjs"} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			w, ownModel := servertest.New(t).Callers(), servertest.New(t).Edit("name: refunds", "name: own")
			w.OtherAgents = []string{ownModel.Dir}
			outputOf(t, client(t, w.Start(), "internal/test/outside/testdata/"+script))
		})
	}
}

func TestEveryOtherDoorSaysWhatItDoesWithACallersTool(t *testing.T) {
	f := newFolder(t)
	f.write("agent.yaml", readFile(t, inRepository(t, "examples/caller/shop.yaml")))
	Contains(t, f.run(0, "check", "."), "Is run by the calling program")
	Contains(t, f.feed(`{"tool": "issue_refund", "args": {"order_id": "A1", "amount": 5}}`, 0, "decide", "."), `"allowed"`)

	const trials = `
tests:
  - name: A small refund is paid
    as: C1
    turns: [{calls: [{tool: issue_refund, args: {order_id: A1, amount: 5}}]}]
    expect: {statuses: [executed]}
`
	f.write("trials.yaml", trials)
	Contains(t, f.run(2, "test", ".", "--live"), "issue_refund is run by the caller, and a trial has none")
	f.write("trials.yaml", "stubs: {issue_refund: {result: {ok: true}}}"+trials)
	f.run(0, "test", ".")
}
