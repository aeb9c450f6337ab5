package outside_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/testkit"
)

var uvicornAddress = regexp.MustCompile(`running on (http://\S+)`)

// serveFastAPI starts the folder's service.py, saves its spec, and returns its address.
func serveFastAPI(f folder, env ...string) string {
	server := f.command(named(f.t, "BRIDLE_TEST_PYTHON", "a Python that has .ci/requirements.txt"), "-m", "uvicorn", "service:app", "--port", "0")
	server.Env = append(server.Env, env...)
	log, err := server.StderrPipe()
	testkit.Check(f.t, err)
	testkit.Check(f.t, server.Start())
	f.t.Cleanup(func() { _ = server.Wait() }) // The test's context has ended it.
	var logged string
	for lines := bufio.NewScanner(log); !uvicornAddress.MatchString(logged); logged += lines.Text() + "\n" {
		if !lines.Scan() {
			f.t.Fatalf("the service did not start:\n%s", logged)
		}
		if strings.Contains(lines.Text(), "No module named") {
			f.t.Skipf("install .ci/requirements.txt: %s", lines.Text())
		}
	}
	address := uvicornAddress.FindStringSubmatch(logged)[1]
	request, err := http.NewRequestWithContext(f.t.Context(), http.MethodGet, address+"/openapi.json", nil)
	testkit.Check(f.t, err)
	response, err := http.DefaultClient.Do(request)
	testkit.Check(f.t, err)
	defer response.Body.Close()
	spec, err := io.ReadAll(response.Body)
	testkit.Check(f.t, err)
	f.write("openapi.json", string(spec))
	return address
}

// outcomes runs a script of calls, and gives each one's result, or else its status.
func outcomes(f folder, script string, flags ...string) string {
	f.write("script.yaml", script+"- say: Over.\n")
	output, err := f.command(f.self(), append([]string{"run", ".", "Go", "--json", "--model", "script/script.yaml"}, flags...)...).Output()
	testkit.Check(f.t, err)
	run, err := exact.Parse(string(output))
	testkit.Check(f.t, err)
	var lines []string
	for _, call := range run.Get("calls").Items {
		if call.Get("status").Text == "executed" {
			lines = append(lines, call.Get("result").Plain())
		} else {
			lines = append(lines, call.Get("status").Text)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestTheHelpdeskExample(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.run(0, "init", ".", "--example", "helpdesk")
	address := serveFastAPI(f, "DESK_TOKEN=sesame-123")
	f.write("env", "DESK_TOKEN=sesame-123")
	testkit.Contains(t, f.run(0, "import", "openapi", ".", "openapi.json", "--api", "desk", "--url", address), "close_ticket", "set DESK_TOKEN")
	approval := approvalID.FindString(f.run(3, "run", ".", "Please close T-1", "--env-file", "env"))
	testkit.Contains(t, f.run(0, "run", ".", "How is T-1?", "--env-file", "env"), "Ticket T-1 is open.")
	testkit.Contains(t, f.run(0, "approve", approval), "Ticket T-1 is closed.")
	testkit.Equal(t, strings.Contains(f.run(0, "ledger", "export"), "sesame"), false)
	f.run(0, "replay")
}

func TestFastAPIUnderstandsWhatIsImported(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("service.py", folder{t, "testdata"}.read("service.py"))
	f.run(0, "import", "openapi", ".", "openapi.json", "--api", "things", "--url", serveFastAPI(f))
	f.write("env", "THINGS_KEY=sesame-123")
	f.write("agent.yaml", strings.NewReplacer("tier: write", "tier: write\n    trusted: true\n    rules: [{id: R, then: allow}]",
		"tier: read", "tier: read\n    trusted: true").Replace(f.read("agent.yaml")))
	testkit.Equal(t, outcomes(f, `
- {call: find, args: {id: "a b?é", tag: ["x,y", z], limit: null, x-trace: t1, theme: dark}}
- {call: find, args: {id: a}}
- {call: change, args: {id: 1, body_id: 2, note: null, part: {name: a, parts: [{name: b}]}}}
- {call: change, args: {id: 1}}
- {call: change, args: {id: 1, price: 0}}
- {call: change, args: {id: 1, part: {name: a, parts: [{}]}}}
- {call: touch, args: {id: 1}}
- {call: touch, args: {id: 1, body: [2]}}
- {call: fill, args: {name: "a&b=c", sizes: [1, 2]}}
- {call: upload, args: {file: "żółw", file_name: a.txt}}
- {call: picture}
`, "--env-file", "env"), `["a b?é",["x,y","z"],null,"t1","dark"]
["a",null,null,null,null]
[1,{"id":2,"note":null,"part":{"name":"a","parts":[{"name":"b"}]}}]
[1,{}]
invalid_arguments
invalid_arguments
[1,null]
[1,[2]]
["a&b=c",[1,2]]
["a.txt","żółw"]
[The answer is binary data (image/png, 60004 bytes), and is not shown.]
`)
	f.run(0, "replay")
}

func TestAZodServerThatLogsToItsOutput(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("zod.cjs", folder{t, "testdata"}.read("zod.cjs"))
	f.write("agent.yaml", fmt.Sprintf(`version: 1
name: a
servers: {up: {command: [node, zod.cjs], env: {NODE_PATH: %q}}}
tools: {ping: {tier: write, trusted: true, mcp: {server: up}, rules: [{id: R, then: allow}]}}
`, filepath.ToSlash(nodeModules(t))))
	testkit.Equal(t, outcomes(f, `
- {call: ping, args: {host: shop.example, mail: null, wait: PT5M, face: "😀", pair: [a, 1]}}
- {call: ping, args: {host: -shop.example}}
- {call: ping, args: {host: shop.example, face: a}}
`), "pinged shop.example\ninvalid_arguments\ninvalid_arguments\n")
	testkit.Contains(t, f.run(0, "run", ".", "Go", "--model", "script/script.yaml"), "The server up wrote a line that is not MCP to its standard output: pinging")
	testkit.Contains(t, f.run(0, "import", "mcp", "."), "pinned")
	testkit.Contains(t, f.run(0, "import", "mcp", "."), "unchanged")
	f.run(0, "replay")
}
