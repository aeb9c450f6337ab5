//go:build linux

package formats

import (
	"bufio"
	"bytes"
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/testkit"
)

var writer = flag.String("bridle", "", "the program that writes the folder `program` of a fixture, if not today's")

// programFolder is where the fixtures in testdata/N/program were written, since runs record their agent file's path.
const programFolder = "/tmp/bridle-format-fixture"

var programFiles = map[string]string{
	"agent.yaml": `version: 1
name: shop
model: script/script.yaml
limits: {approval: 876000h}
databases: {shop: {location: shop.db, init: shop.sql}}
quotas: [{id: Q1, tools: [pay], per: principal.id, sum: args.amount, max: 1000, window: 876000h, then: deny}]
tools:
  pay:
    description: Pay an amount.
    tier: write
    trusted: true
    parameters: {type: object, properties: {amount: {type: integer}}, required: [amount]}
    bind: {payee: "{{ principal.id }}"}
    rules: [{id: R1, when: args.amount > 500, then: ask}, {id: R2, then: allow}]
    sql: {database: shop, run: "INSERT INTO payments VALUES (:payee, :amount)"}
  hang:
    description: Give no answer.
    tier: write
    timeout: 100ms
    bind: {payee: "{{ principal.id }}"} # so that no two are the same write
    rules: [{id: H1, then: allow}]
    command: [sleep, "60"]
  ship: {description: Ship it., tier: write, caller: true, rules: [{id: S1, then: allow}]}
  hand_off: {tier: write, builtin: hand_off, rules: [{id: T1, then: allow}]}
`,
	"script.yaml": `- {user: small, call: pay, args: {amount: 400}}
- {user: large, call: pay, args: {amount: 600}}
- {user: hang, call: hang}
- {user: person, call: hand_off, args: {summary: Wants a person.}}
- say: That is all.
`,
	"shop.sql": "CREATE TABLE payments (payee TEXT, amount INTEGER);\n",
}

// program runs a bridle in programFolder.
type program struct {
	*testing.T
	binary string
}

// inProgramFolder gives the test an empty programFolder, for which any other checkout's test waits.
func inProgramFolder(t *testing.T, binary string) program {
	lock, err := os.Open(filepath.Dir(programFolder))
	testkit.Check(t, err)
	testkit.Check(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	t.Cleanup(func() { testkit.Check(t, errors.Join(os.RemoveAll(programFolder), lock.Close())) })
	testkit.Check(t, os.RemoveAll(programFolder))
	testkit.Check(t, os.Mkdir(programFolder, 0o700))
	return program{t, binary}
}

func (p program) command(args ...string) *exec.Cmd {
	cmd := exec.Command(p.binary, args...)
	cmd.Dir, cmd.Env = programFolder, []string{"PATH=/usr/bin:/bin", "BRIDLE_STORE=store/ledger.db"}
	return cmd
}

// output is what a command prints, whatever its exit: that of a blocked run is not 0.
func (p program) output(args ...string) string {
	p.Helper()
	var stderr bytes.Buffer
	cmd := p.command(args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if len(stdout) == 0 && err != nil {
		p.Fatalf("bridle %s: %v: %s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

func (p program) json(args ...string) exact.Value {
	p.Helper()
	return exact.MustParse(p.output(append(args, "--json")...))
}

// serve returns a function that sends a request, and one that stops the server.
func (p program) serve() (ask func(key, route, body string) exact.Value, stop func()) {
	cmd := p.command("serve", ".", "--listen", "127.0.0.1:0")
	log, err := cmd.StderrPipe()
	testkit.Check(p, err)
	testkit.Check(p, cmd.Start())
	stop = sync.OnceFunc(func() { testkit.Check(p, errors.Join(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait())) })
	p.Cleanup(stop)
	url := ""
	for lines := bufio.NewScanner(log); url == "" && lines.Scan(); {
		url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text())
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return func(key, route, body string) exact.Value {
		method, path, _ := strings.Cut(route, " ")
		request, err := http.NewRequestWithContext(p.Context(), method, url+path, strings.NewReader(body))
		testkit.Check(p, err)
		request.Header.Set("Authorization", "Bearer "+key)
		request.Header.Set("Idempotency-Key", fmt.Sprintf("%x", body))
		response, err := http.DefaultClient.Do(request)
		testkit.Check(p, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		testkit.Check(p, err)
		return exact.MustParse(string(text))
	}, stop
}

func firstOf(run exact.Value, list, field string) string {
	if items := run.Get(list).Items; len(items) > 0 {
		return items[0].Get(field).Text
	}
	return "none in " + run.String()
}

const startRun = "POST /v1/agents/shop/runs"

func turn(principal, message string) string {
	return fmt.Sprintf(`{"principal": %q, "message": %q, "wait": true}`, principal, message)
}

// left is what the program that wrote a fixture printed. Each run is named after its principal.
type left struct {
	Keys map[string]string      `json:"keys"`
	Runs map[string]exact.Value `json:"runs"`
}

func writeProgramFixture(p program, to string) {
	for name, text := range programFiles {
		testkit.Check(p, os.WriteFile(filepath.Join(programFolder, name), []byte(text), 0o600))
	}
	keys := map[string]string{}
	for name, role := range map[string]string{"app": "app", "dana": "approver", "revoked": "admin"} {
		keys[name] = p.output("keys", "create", "--role", role, "--name", name)
	}
	p.output("keys", "revoke", keys["revoked"])
	runs := map[string]exact.Value{}
	for principal, message := range map[string]string{"cli_paid": "small", "cli_waits": "large", "cli_doubt": "hang"} {
		runs[principal] = p.json("run", ".", message, "--as", principal)
	}
	ask, stop := p.serve()
	for principal, message := range map[string]string{"server_paid": "small", "server_waits": "large", "server_approved": "large", "server_doubt": "hang"} {
		runs[principal] = ask(keys["app"], startRun, turn(principal, message))
	}
	guest := ask(keys["app"], "POST /v1/tokens", `{"agent": "shop"}`).Get("token").Text
	runs["handed_off"] = ask(guest, startRun, `{"message": "person", "wait": true}`)
	runs["permitted"] = ask(keys["app"], "POST /v1/agents/shop/calls", `{"tool": "ship", "principal": "permitted", "thread": "t1"}`)
	stop()
	p.output("approve", firstOf(runs["server_approved"], "approvals", "id"), "--by", "dana")
	text, err := json.MarshalIndent(left{keys, runs}, "", " ")
	testkit.Check(p, err)
	testkit.Check(p, os.WriteFile(filepath.Join(programFolder, "left.json"), text, 0o600))
	testkit.Check(p, os.CopyFS(to, os.DirFS(programFolder)))
}

func (p program) payments() string {
	db, err := sql.Open("sqlite", filepath.Join(programFolder, "shop.db"))
	testkit.Check(p, err)
	defer db.Close()
	var all string
	testkit.Check(p, db.QueryRow("SELECT group_concat(payee || ' ' || amount, ', ' ORDER BY payee, amount) FROM payments").Scan(&all))
	return all
}

func checkProgramFixture(p program, fixture string) {
	testkit.Check(p, os.CopyFS(programFolder, os.DirFS(fixture)))
	var was left
	text, err := os.ReadFile(filepath.Join(fixture, "left.json"))
	testkit.Check(p, errors.Join(err, json.Unmarshal(text, &was)))
	id := func(name string) string { return was.Runs[name].Get("run").Text }

	before, err := os.ReadFile(filepath.Join(programFolder, "store", "ledger.db"))
	testkit.Check(p, err)
	testkit.Contains(p, p.output("ledger", "verify"), "CHAIN OK")
	for command, want := range map[string]string{"ledger export": id("cli_paid"), "runs": id("cli_paid"), "show " + id("cli_paid"): "400",
		"report": "cli_paid", "approvals": "cli_waits", "keys list": "dana"} {
		testkit.Contains(p, p.output(strings.Fields(command)...), want)
	}
	after, err := os.ReadFile(filepath.Join(programFolder, "store", "ledger.db"))
	testkit.Check(p, err)
	testkit.Equal(p, bytes.Equal(before, after), true)

	testkit.Equal(p, p.json("approve", firstOf(was.Runs["cli_waits"], "approvals", "id"), "--by", "dana").Get("state").Text, "done")
	testkit.Equal(p, firstOf(p.json("run", ".", "small", "--as", "cli_doubt"), "calls", "rule"), "in_doubt")
	testkit.Equal(p, p.json("resolve", firstOf(was.Runs["cli_doubt"], "calls", "id"), "--happened").Get("state").Text, "done")
	testkit.Equal(p, firstOf(p.json("run", ".", "small", "--as", "cli_paid"), "calls", "status"), "executed")
	testkit.Equal(p, firstOf(p.json("run", ".", "small", "--as", "cli_paid"), "calls", "rule"), "Q1")

	ask, stop := p.serve()
	app, dana := was.Keys["app"], was.Keys["dana"]
	testkit.Equal(p, ask(was.Keys["revoked"], "GET /v1/runs", "").Get("status").Text, "401")
	testkit.Equal(p, ask(app, startRun, turn("server_paid", "small")).Get("run").Text, id("server_paid"))
	approve := "POST /v1/approvals/" + firstOf(was.Runs["server_waits"], "approvals", "id") + "/approve"
	testkit.Equal(p, ask(dana, approve, `{"wait": true}`).Get("state").Text, "done")
	resolve := "POST /v1/calls/" + firstOf(was.Runs["server_doubt"], "calls", "id") + "/resolve"
	testkit.Equal(p, ask(dana, resolve, `{"happened": true, "wait": true}`).Get("state").Text, "done")
	if permitted, has := was.Runs["permitted"]; has { // from format 3
		testkit.Equal(p, ask(app, "POST /v1/calls/"+permitted.Get("id").Text+"/result", `{"result": "sent"}`).Get("status").Text, "executed")
		next := ask(app, "POST /v1/agents/shop/calls", `{"tool": "ship", "args": {"box": 2}, "principal": "permitted", "thread": "t1"}`)
		testkit.Equal(p, next.Get("conversation").Text, permitted.Get("conversation").Text)
		testkit.Equal(p, firstOf(ask(dana, "GET /v1/hand-offs", ""), "items", "run"), id("handed_off"))
		reply := "POST /v1/conversations/" + was.Runs["handed_off"].Get("conversation").Text + "/reply"
		testkit.Contains(p, ask(dana, reply, `{"message": "Dana here."}`).String(), "Dana here.", "Wants a person.")
	}
	for deadline := time.Now().Add(time.Minute); ask(app, "GET /v1/runs/"+id("server_approved"), "").Get("state").Text != "done"; {
		if time.Now().After(deadline) {
			p.Fatal("the run that was approved while no server ran did not go on")
		}
		time.Sleep(20 * time.Millisecond)
	}
	stop()

	testkit.Equal(p, p.payments(), "cli_paid 400, cli_paid 400, cli_waits 600, server_approved 600, server_paid 400, server_waits 600")
	testkit.Contains(p, p.output("ledger", "verify"), "CHAIN OK")
	testkit.Check(p, p.command("replay").Run())
}

func TestWhatEachReleasedProgramLeftGoesOn(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program")
	}
	today := filepath.Join(t.TempDir(), "bridle")
	if output, err := exec.Command("go", "build", "-o", today, "github.com/bridle/bridle/cmd/bridle").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if *write != "" {
		t.Run("write", func(t *testing.T) {
			writeProgramFixture(inProgramFolder(t, cmp.Or(*writer, today)), filepath.Join(*write, "program"))
		})
	}
	fixtures, _ := filepath.Glob("testdata/*/program")
	testkit.Equal(t, len(fixtures) > 0, true)
	for _, fixture := range fixtures {
		t.Run(fixture, func(t *testing.T) { checkProgramFixture(inProgramFolder(t, today), fixture) })
	}
}
