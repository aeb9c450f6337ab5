package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/authoring/prompt"
)

const (
	promptAgent = `version: 1
name: shop
instructions_file: [instructions.md, safety.md]
tools:
  refund: {tier: write, description: Refund one order., http: {method: POST, url: "${PROMPT_TEST_UNSET}/refunds"}}
`
	promptSafety = "Never ask for a password.\n"
	promptReply  = "## Goal\nHelp.\n## Duties\nRefund.\n## Tone\nWarm.\n## Rules of interaction\nAsk."
)

// promptDesk is a folder with an agent, in which `bridle prompt` is run.
type promptDesk struct {
	*testing.T
	// requests are what the model was sent.
	requests []string
}

func newPromptDesk(t *testing.T) *promptDesk {
	t.Chdir(t.TempDir())
	d := &promptDesk{T: t}
	d.write("agent.yaml", promptAgent)
	d.write("safety.md", promptSafety)
	d.write("brief.md", "\ufeffYou work for Acme.\r\n")
	return d
}

func (d *promptDesk) write(name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		d.Fatal(err)
	}
}

func (*promptDesk) read(name string) string {
	text, _ := os.ReadFile(name)
	return string(text)
}

// serve gives the agent a model that makes these replies in turn, and then repeats the last.
func (d *promptDesk) serve(replies ...string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		text, _ := json.Marshal(replies[min(len(d.requests), len(replies)-1)])
		d.requests = append(d.requests, string(body))
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":%s},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n", text)
	}))
	d.Cleanup(server.Close)
	d.write(".env", "PROMPT_TEST_URL="+server.URL+"\nPROMPT_TEST_KEY=sk-0123456789abcdef\n")
	d.write("agent.yaml", promptAgent+`model: {provider: openai, name: m, protocol: react, base_url: "${PROMPT_TEST_URL}", api_key: "${PROMPT_TEST_KEY}"}`)
}

// run has brief.md on standard input, and returns standard output, and standard error with the command's error.
func (d *promptDesk) run(code int, args string) (string, string) {
	d.Helper()
	in, err := os.Open("brief.md")
	if err != nil {
		d.Fatal(err)
	}
	defer in.Close()
	var out, log strings.Builder
	root := (&app{in: in, out: &printer{to: &out}, log: &printer{to: &log}}).root()
	root.SetArgs(strings.Fields("prompt " + args))
	if err = root.ExecuteContext(d.Context()); exitCode(err) != code {
		d.Fatalf("prompt %s: want exit %d, got %v\n%s", args, code, err, &log)
	}
	return out.String(), fmt.Sprint(&log, err)
}

func (d *promptDesk) has(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestPromptShowsADiffAndWritesOnlyWhenTold(t *testing.T) {
	d := newPromptDesk(t)
	out, log := d.run(0, ". brief.md")
	d.has(out, "+You work for Acme.\n", "+- Use refund(): Refund one order.")
	d.has(log, "filled template", "Add --write")
	if _, err := os.Stat("instructions.md"); err == nil {
		t.Fatal("it wrote without --write")
	}
	d.run(0, ". - --write")
	subject, err := prompt.Open(".", "")
	if err != nil {
		t.Fatal(err)
	}
	d.has(subject.Agent.Instructions, "You work for Acme.", "Never ask for a password.")
	_, log = d.run(0, ". brief.md --write --model script/none.yaml")
	d.has(log, "filled template", "already says this")
	d.write("brief.md", "You work for Zenith.")
	out, _ = d.run(0, ". brief.md")
	d.has(out, "\n-You work for Acme.\n+You work for Zenith.\n")
}

func TestPromptSaysHowToIncludeTheFile(t *testing.T) {
	d := newPromptDesk(t)
	d.write("agent.yaml", strings.Replace(promptAgent, "[instructions.md, safety.md]", "safety.md\ninstructions: Old.", 1))
	out, log := d.run(0, ". brief.md --out system.md --write --json")
	d.has(log, `instructions_file: ["system.md","safety.md"]`, "own `instructions`")
	var report promptReport
	if err := json.Unmarshal([]byte(out), &report); err != nil || !report.Written || report.Included || report.Text != d.read("system.md") {
		t.Errorf("the report is %s (%v)", out, err)
	}
}

func TestPromptReplacesNoFileButItsOwn(t *testing.T) {
	d := newPromptDesk(t)
	names := []string{"safety.md", "agent.yaml", "brief.md"}
	if os.Symlink("safety.md", "instructions.md") == nil {
		names = append(names, "instructions.md")
	}
	for _, name := range names {
		before := d.read(name)
		_, log := d.run(exitUsage, ". brief.md --write --out "+name)
		if d.has(log, "left as it is"); d.read(name) != before {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestPromptAsksAModelUntilItHasEverySection(t *testing.T) {
	d := newPromptDesk(t)
	d.serve("## Goal\nHelp.", "```markdown\n"+promptReply+" \x1b[2J sk-0123456789abcdef\n```")
	meta, _ := d.run(0, "--print-meta")
	d.write("meta.md", meta+"Write like a pirate.")
	out, log := d.run(0, ". brief.md --meta meta.md --env-file .env --write")
	if len(d.requests) != 2 {
		t.Fatalf("the model was asked %d times", len(d.requests))
	}
	d.has(d.requests[0], "You write system messages", "like a pirate", "You work for Acme.", "refund(): Refund one order.")
	d.has(d.requests[1], "nothing under Duties, Tone, Rules of interaction")
	d.has(d.read("instructions.md"), promptReply+` \u001b[2J`)
	for _, unwanted := range []string{"\x1b", "sk-0123", "```", "password", "Final Answer"} {
		if all := out + log + d.read("instructions.md") + d.requests[0]; strings.Contains(all, unwanted) {
			t.Errorf("%q is in:\n%s", unwanted, all)
		}
	}
}

func TestPromptWritesNothingFromABadModel(t *testing.T) {
	for _, reply := range []string{"Sure! Happy to help.", ""} {
		d := newPromptDesk(t)
		d.serve(reply)
		_, log := d.run(exitFailed, ". brief.md --env-file .env --write")
		if d.has(log, "no usable system message"); len(d.requests) != 3 || d.read("instructions.md") != "" {
			t.Errorf("after %d requests the file is %q", len(d.requests), d.read("instructions.md"))
		}
	}
}

func TestPromptNamesBadInput(t *testing.T) {
	d := newPromptDesk(t)
	d.write("blank.md", " \n")
	d.write("binary.md", "\x00\xff")
	d.write("wrong.yaml", promptAgent+"limit: 3\n")
	for args, says := range map[string]string{
		"none brief.md":              "no agent file",
		"wrong.yaml brief.md":        "wrong.yaml:6",
		". none.md":                  "no file none.md",
		". blank.md":                 "description is empty",
		". binary.md":                "save it as UTF-8",
		". brief.md --meta blank.md": "meta prompt is empty",
		". - --meta -":               "only one",
		". brief.md --out .":         "not a file",
		". brief.md --out no/a.md":   "no folder",
		". brief.md --model nope/x":  "unknown provider",
	} {
		_, log := d.run(exitUsage, args)
		d.has(log, says)
	}
}
