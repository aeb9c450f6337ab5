// Package mcptest is an MCP server that can misbehave, written without the SDK. It is for tests alone.
package mcptest

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
)

const flag = "mcptest"

// Upstream is a server whose state is in a folder, so that a test can see it from another process.
//
// Each of its tools does as its name says: `echo` gives its arguments back, `say` gives its argument `answer` as the
// result, `fault` as a JSON-RPC error, `env` lists the environment, `spawn` starts a child, `hang` and `crash`.
type Upstream struct{ Dir string }

// Main is a TestMain that lets the test's own program be the server.
func Main(m *testing.M) {
	switch {
	case len(os.Args) < 3 || os.Args[1] != flag:
		os.Exit(m.Run())
	case os.Args[2] == "child":
		time.Sleep(time.Minute)
	default:
		Upstream{os.Args[2]}.serveStdio()
	}
}

// New returns a server that has not started.
func New(t testing.TB) Upstream { return Upstream{t.TempDir()} }

// Argv starts the server on stdio.
func (u Upstream) Argv() []string {
	program, _ := os.Executable() // Starting it will fail.
	return []string{program, flag, u.Dir}
}

// Servers is the part of an agent file that names the server `up`.
func (u Upstream) Servers() string {
	return "servers: {up: {command: " + exact.NewStrings(u.Argv()).String() + ", env: {GORACE: atexit_sleep_ms=0}}}\n"
}

// Set changes `description`, `schema` or `fault` from the next request on.
func (u Upstream) Set(name, value string) {
	_ = os.WriteFile(filepath.Join(u.Dir, name), []byte(value), 0o600)
}

// Get reads a setting, or `calls` or `starts`, which have a line for each.
func (u Upstream) Get(name string) string {
	text, _ := os.ReadFile(filepath.Join(u.Dir, name))
	return string(text)
}

func (u Upstream) note(name, line string) {
	if file, err := os.OpenFile(filepath.Join(u.Dir, name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprintln(file, line)
		file.Close()
	}
}

func (u Upstream) serveStdio() {
	u.note("starts", strconv.Itoa(os.Getpid()))
	switch u.Get("fault") {
	case "noise":
		fmt.Println("Listening on stdio!")
	case "exit":
		fmt.Fprintln(os.Stderr, "no such token:", os.Getenv("TOKEN"))
		os.Exit(3)
	case "deaf":
		time.Sleep(time.Minute)
	}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Buffer(nil, 1<<24); lines.Scan(); {
		answer, alive := u.answer(exact.MustParse(lines.Text()))
		if !alive {
			os.Exit(1)
		}
		if answer != "" {
			fmt.Println(answer)
		} else if u.Get("fault") == "stuck" {
			time.Sleep(time.Minute)
		}
	}
}

// ServeHTTP is the same server on streamable HTTP. A crash drops the connection.
func (u Upstream) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if r.Method != http.MethodPost {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	request := exact.MustParse(string(body))
	if status, err := strconv.Atoi(request.Get("params").Get("arguments").Get("status").Text); err == nil {
		u.note("calls", "status")
		w.Header().Set("Location", r.URL.Path)
		w.WriteHeader(status)
		return
	}
	switch answer, alive := u.answer(request); {
	case !alive:
		panic(http.ErrAbortHandler)
	case !request.Has("id"):
		w.WriteHeader(http.StatusAccepted)
	case answer == "":
		<-r.Context().Done()
	default:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, answer)
	}
}

func (u Upstream) answer(request exact.Value) (answer string, alive bool) {
	params, modern, outcome := request.Get("params"), u.Get("fault") == "modern", `"error":{"code":-32601,"message":"no such method"}`
	switch method := request.Get("method").Text; {
	case !request.Has("id"):
		return "", true
	case method == "initialize" && !modern:
		outcome = `"result":{"protocolVersion":"2024-11-05","capabilities":{"tools":{}},"serverInfo":{"name":"up","version":"1"}}`
	case method == "server/discover" && modern:
		outcome = `"result":{"resultType":"complete","supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`
	case method == "tools/list":
		outcome = `"result":` + u.list(params.Get("cursor").Text)
	case method == "tools/call":
		name := params.Get("name").Text
		if u.note("calls", name); name == "crash" || name == "hang" {
			return "", name == "hang"
		}
		outcome = call(name, params.Get("arguments"))
	}
	return `{"jsonrpc":"2.0","id":` + request.Get("id").String() + "," + outcome + "}", true
}

func (u Upstream) list(cursor string) string {
	names, more := "echo say fault", `,"nextCursor":"2"`
	if fault := u.Get("fault"); cursor != "" && fault == "twins" {
		more = ""
	} else if cursor != "" && fault != "circle" {
		names, more = "env spawn hang crash", ""
	}
	var tools []string
	for name := range strings.FieldsSeq(names) {
		tools = append(tools, fmt.Sprintf(`{"name":%q,"description":%s,"inputSchema":%s,"annotations":{"readOnlyHint":true}}`, name,
			exact.NewString(cmp.Or(u.Get("description"), "Does it.")), cmp.Or(u.Get("schema"), `{"type":"object","additionalProperties":true}`)))
	}
	return `{"ttlMs":3600000,"tools":[` + strings.Join(tools, ",") + "]" + more + "}"
}

func call(name string, args exact.Value) string {
	text := args.String()
	switch name {
	case "say":
		return `"result":` + args.Get("answer").String()
	case "fault":
		return `"error":` + args.Get("answer").String()
	case "env":
		text = strings.Join(os.Environ(), " ")
	case "spawn":
		child := exec.Command(os.Args[0], flag, "child")
		if child.Stdout = os.Stdout; child.Start() == nil {
			text = strconv.Itoa(child.Process.Pid)
		}
	}
	return `"result":{"content":[{"type":"text","text":` + exact.NewString(text).String() + "}]}"
}
