package runtime_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/reporting/auditlog"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/test/testkit"
)

const assistantTools = `
tools:
  search: {tier: read, builtin: answer_from_documents}
  show: {tier: read, builtin: show_last_sources}
  describe: {tier: read, builtin: describe_document}
  restart: {tier: deny}
`

// inFolder writes an agent file beside two documents, and loads it.
func inFolder(t *testing.T, text string) (*agent.Agent, error) {
	t.Chdir(t.TempDir())
	t.Setenv(documents.CacheVariable, "cache")
	testkit.Check(t, os.Mkdir("docs", 0o755))
	testkit.Check(t, os.Mkdir("notes", 0o755))
	for path, text := range map[string]string{"agent.yaml": "version: 1\nname: a\n" + text, "docs/env": "",
		"docs/backup.md": "# Restore\nLoad the dump named in argv[7], grid[2][5] or x = [4, 6].", "docs/ports.md": "# Ports\nThe database listens on port 5432."} {
		testkit.Check(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return runtime.Load("agent.yaml", agent.Options{})
}

// assistant plays one conversation with the real builtins. Each turn is folded afresh from the ledger.
type assistant struct {
	*testing.T
	world      *testkit.World
	connection *runtime.Connection
	last       *fold.Run
}

func newAssistant(t *testing.T, text string) *assistant {
	loaded, err := inFolder(t, text)
	testkit.Check(t, err)
	connection, err := runtime.Connect(loaded, runtime.Settings{})
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, connection.Close()) })
	world := testkit.NewWith(t, loaded)
	world.Loop.Gate, world.Loop.Extension = connection.Gate, connection.Direct().Extension
	return &assistant{T: t, world: world, connection: connection}
}

func (a *assistant) turn(want string, replies ...model.Reply) view.Run {
	a.Helper()
	turn := testkit.Turn("ola", "A question")
	if a.last != nil {
		turn = testkit.Next(a.last, "Another")
	}
	a.last = a.world.Fresh(a.world.Play(turn, replies...))
	run := view.Unmasked.Run(a.last, a.last.UpdatedAt)
	got := strings.Fields(string(run.Reason) + " " + run.Detail)
	for _, flag := range run.Audit.Flags {
		got = append(got, flag.Kind, flag.Quote)
	}
	for _, source := range run.Sources {
		got = append(got, fmt.Sprintf("%d:%s", source.Number, source.DocumentID))
	}
	testkit.Equal(a, strings.Join(got, " "), want)
	if strings.Contains(run.Answer, "Made up") {
		a.Errorf("the user was told %q", run.Answer)
	}
	return run
}

func search(question string) model.Call {
	return testkit.Call("search", `{"question": "`+question+`"}`)
}

var (
	step   = testkit.Step
	answer = testkit.Answer
	show   = testkit.Call("show", "{}")
)

func TestSourcesFollowTheConversation(t *testing.T) {
	a := newAssistant(t, "documents: {path: docs}"+assistantTools)
	a.turn("clarification_needed", step(show), answer("Made up."))
	first := a.turn("answered 1:backup.md 2:ports.md", step(search("dump"), search("zebra"), search("port")), answer("See [1, 2]."))
	testkit.Contains(t, a.world.Model.Heard(), `"n":2,"document_id":"ports.md"`)
	testkit.Equal(t, a.last.Conversation.Tainted, true)
	testkit.Equal(t, a.turn("answered", answer("You are welcome.")).SourceOrigin, nil)
	testkit.Equal(t, *a.turn("answered 1:backup.md 2:ports.md", answer("As [2] says.")).SourceOrigin, first.ID)

	testkit.Check(t, os.WriteFile("docs/ports.md", []byte("The port is now 6543."), 0o644))
	shown := a.turn("answered 1:backup.md 2:ports.md", step(show), answer("Here they are."))
	testkit.Equal(t, shown.Sources[1], first.Sources[1])
	testkit.Contains(t, shown.Calls[0].Result.String(), "5432")
	if edited := a.turn("answered 1:ports.md", step(search("port")), answer("6543.")); edited.Sources[0].SHA256 == first.Sources[1].SHA256 {
		t.Error("the hash did not follow the file")
	}
	a.turn("insufficient_context no_usable_results", step(search("zebra")), answer("Made up."))
	a.turn("clarification_needed", step(show), answer("Made up."))

	described := a.turn("answered", step(testkit.Call("describe", `{"document_id": "backup.md"}`)), answer("It is short."))

	turns, err := auditlog.Turns(t.Context(), a.world.Store, first.Conversation)
	testkit.Check(t, err)
	testkit.Equal(t, fmt.Sprint(len(turns.Turns), len(turns.Trace), turns.Problems()), "9 9 []")
	for source, want := range map[string][]string{first.Sources[1].SHA256: {first.ID, shown.ID}, "backup.md": {first.ID, shown.ID, described.ID}} {
		var traced []string
		for row, err := range auditlog.Calls(t.Context(), a.world.Store, auditlog.Filter{Source: source}) {
			testkit.Check(t, err)
			traced = append(traced, row.Run)
		}
		testkit.Equal(t, fmt.Sprint(traced), fmt.Sprint(want))
	}
}

func TestAnEmptySearchHidesNoWrite(t *testing.T) {
	a := newAssistant(t, "documents: {path: docs}\nworkspace: notes"+assistantTools+
		"  note: {tier: write, builtin: create_note, rules: [{id: notes, then: allow, despite_taint: true}]}\n")
	note := testkit.Call("note", `{"filename": "a.txt", "content": "x"}`)
	run := a.turn("insufficient_context no_usable_results", step(search("zebra")), step(note), answer("Made up."))
	testkit.Contains(t, run.Answer, "The search found nothing", "Done: Save text")
}

func TestEndingsWithoutSources(t *testing.T) {
	a := newAssistant(t, "documents: {path: docs, threshold: 0.9}"+assistantTools)
	a.turn("insufficient_context below_threshold", step(search("port")), answer("Made up."))
	a.turn("insufficient_context no_usable_results", step(search("zebra")), model.Reply{Kind: model.Clarify, Text: "Made up. Right?"})
	a.turn("insufficient_context below_threshold", step(testkit.Call("search", `{"question": "port", "threshold": 0}`)), answer("[1]"))
	a.turn("insufficient_context no_usable_results", step(testkit.Call("search", `{"query": "port"}`)), answer("Made up."))
	a.turn("rejected forbidden_action", step(testkit.Call("restart", "{}")), answer("Made up."))
	testkit.Equal(t, a.turn("rejected forbidden_action", model.Reply{Kind: model.Reject, Text: "I only read."}).Answer, "I only read.")
	testkit.Contains(t, a.turn("answered", step(testkit.Call("describe", `{"document_id": "../agent.yaml"}`)), answer("No.")).Calls[0].Error, "no document")
}

func TestCitations(t *testing.T) {
	a := newAssistant(t, "documents: {path: docs}"+assistantTools)
	a.turn("answered unretrieved_source [1]", answer("Made up [1]."))
	for _, mark := range []string{"[2]", "[0]", "[1, 2]", "[1-3]", "【2】", "[^7]"} {
		a.turn("answered unretrieved_source "+mark+" 1:backup.md", step(search("dump")), answer("Made up [1]"+mark))
	}
	a.turn("answered 1:backup.md", step(search("dump")), answer("Use argv[7], grid[2][5][1], x = [4, 6], `x[9]` and\n```\ny[3]\n```\non port [5432] [1]."))
}

func TestAFailedSearchGivesNoAnswerAndNoKey(t *testing.T) {
	const key = "sk-0123456789"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "no such key as "+r.Header.Get("Authorization"), http.StatusUnauthorized)
	}))
	defer server.Close()
	a := newAssistant(t, "documents: {path: docs, embeddings: {name: m, base_url: '"+server.URL+"', api_key: "+key+"}}"+assistantTools)
	run := a.turn("insufficient_context no_usable_results", step(search("port")), answer("Made up."))
	testkit.Contains(t, run.Answer+run.Calls[0].Error, "The search failed", "documents.embeddings.api_key")
	if strings.Contains(run.Calls[0].Error+a.connection.Agent.Text, key) {
		t.Error("the key was recorded")
	}
}

func TestMistakesInDocuments(t *testing.T) {
	for name, test := range map[string]struct{ text, envFile, store, cache, want string }{
		"a sound file":     {text: "documents: {path: docs}"},
		"none":             {text: assistantTools, want: "add a line like `documents: {path: docs}`"},
		"a bare path":      {text: "documents: docs", want: "agent.yaml:3: documents needs a path"},
		"no folder":        {text: "documents: {path: doc}", want: "is not a folder"},
		"a percentage":     {text: "documents: {path: docs, threshold: 30}", want: "from 0 to 1"},
		"too many":         {text: "documents: {path: docs, top_k: 51}", want: "at most 50"},
		"no address":       {text: "documents: {path: docs, embeddings: {name: m}}", want: "base_url"},
		"a write":          {text: "documents: {path: docs}\ntools: {s: {tier: write, builtin: show_last_sources}}", want: "`tier: read`"},
		"the agent file":   {text: "documents: {path: .}", want: "agent.yaml:3: the documents folder holds the agent file"},
		"instructions":     {text: "documents: {path: docs}\ninstructions_file: docs/ports.md", want: "holds an instructions file"},
		"the store":        {text: "documents: {path: docs}", store: "docs/.bridle/ledger.db", want: "holds the store"},
		"the environment":  {text: "documents: {path: docs}", envFile: "docs/env", want: "holds the environment file"},
		"the index":        {text: "documents: {path: docs}", cache: "docs", want: "the documents folder holds the index"},
		"a writable index": {text: "documents: {path: docs}\nworkspace: docs", cache: "docs/cache", want: "the workspace holds the index"},
	} {
		t.Run(name, func(t *testing.T) {
			loaded, err := inFolder(t, test.text)
			if test.cache != "" {
				t.Setenv(documents.CacheVariable, test.cache)
			}
			if err == nil {
				err = runtime.CheckReach(loaded, test.envFile, cmp.Or(test.store, "ledger.db"))
			}
			if (err == nil) != (test.want == "") || (err != nil && !strings.Contains(err.Error(), test.want)) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
