package protocol

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

var jsonParses = map[string]string{
	`{"args": {"n": 9007199254740993, "n": 1.0}, "tool": "burn"}`: `calls burn{"n": 9007199254740993, "n": 1.0}`,
	`[{"tool": "hours"}, {"tool": "hours", "args": null}]`:        `calls hours{} hours{}`,
	`{"tool": "hours", "args": "{\"a\":1}"}`:                      `calls hours{"a":1}`,
	`{"tool": "hours", "args": [1]}`:                              `calls hours[1]`,
	"```json\n{\"answer\": \"Yes\"}\n```":                         `answer Yes`,
	`{"clarify": "Which?"}`:                                       `clarify Which?`,
	`{"reject": "No"}`:                                            `reject No`,
	`Sure: {"answer": "Yes"}`:                                     `unparsed`,
	`{"answer": "Yes"} Bye`:                                       `unparsed`,
	`{"tool": "hours"}{"tool": "hours"}`:                          `unparsed`,
	`{"tool": "hours", "answer": "Yes"}`:                          `unparsed`,
	`{"tool": "hours", "tool": "burn"}`:                           `unparsed`,
	`{"tool": "hours", "args": {}, "args": {"a": 1}}`:             `unparsed`,
	`{"answer": "Yes", "answer": "No"}`:                           `unparsed`,
	`[{"tool": "hours"}, {"answer": "Yes"}]`:                      `unparsed`,
	`{"Answer": "Yes"}`:                                           `unparsed`,
	`{"answer": " "}`:                                             `unparsed`,
	`{"answer": 4}`:                                               `unparsed`,
	`{"tool": 4}`:                                                 `unparsed`,
	`{}`:                                                          `unparsed`,
	`[]`:                                                          `unparsed`,
	`null`:                                                        `unparsed`,
}

func TestParseJSON(t *testing.T) {
	for text, want := range jsonParses {
		if got := wiretest.Gist(jsonAction{}.Parse(text, nil)); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestSchemaAdmitsEveryActionAndNothingElse(t *testing.T) {
	tools := wiretest.Ask().Tools
	tools = append(tools, model.Tool{Name: "lend", Parameters: []byte(`{
		"$defs": {"who": {"type": "string"}},
		"properties": {
			"pattern": {"type": "string", "pattern": "\\d+", "maxLength": 99999},
			"to": {"$ref": "#/$defs/who"},
			"days": {"type": "array", "items": {"enum": [7, 14]}}
		}}`)})
	written := replySchema(tools)
	wiretest.Holds(t, string(written), "!$ref", "!maxLength", `{"pattern":{"type":"string"},"to":`)

	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(written))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("reply.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("reply.json")
	for text, want := range map[string]bool{
		`{"tool": "find_book", "args": {"title": "Emma"}}`:                                      true,
		`[{"tool": "hours", "args": {}}, {"tool": "lend", "args": {"to": "Ann", "days": [7]}}]`: true,
		`{"clarify": "Which?"}`:                    true,
		`{"tool": "find_book", "args": {}}`:        false,
		`{"tool": "hours", "args": {"a": 1}}`:      false,
		`{"tool": "lend", "args": {"days": [8]}}`:  false,
		`{"tool": "burn", "args": {}}`:             false,
		`{"answer": "Yes", "clarify": "Is it so"}`: false,
	} {
		value, _ := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err := schema.Validate(value); (err == nil) != want {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

// FuzzJSON checks that a reply is sound, and means the same once written into the history.
func FuzzJSON(f *testing.F) {
	for text := range jsonParses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reply := jsonAction{}.Parse(text, nil)
		wiretest.Sound(t, reply)
		if reply.Kind == model.Unparsed {
			return
		}
		again := jsonAction{}.Parse(jsonAction{}.WriteReply(&reply), nil)
		if again.Kind != reply.Kind || again.Text != reply.Text || len(again.Calls) != len(reply.Calls) {
			t.Errorf("%+v came back as %+v", reply, again)
		}
	})
}
