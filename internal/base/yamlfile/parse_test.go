package yamlfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

func toJSON(text string) (string, error) {
	root, err := yamlfile.Parse("f", text)
	if err != nil {
		return "", err
	}
	return root.Value().String(), root.Err()
}

var accepted = map[string]string{
	"":                      `null`,
	"# nothing\n":           `null`,
	"---\na: 1\n...\n---\n": `{"a":1}`,
	"[no, on, Yes, True, FALSE, ~, 2026-08-30, 12:30, 1.2.3, <<]": `["no","on","Yes",true,false,null,"2026-08-30","12:30","1.2.3","<<"]`,
	"[1e3, 1.10, +1, -.5, 2., 1_000, 12345678901234567890123]":    `[1e3,1.10,1,-0.5,2,1000,12345678901234567890123]`,
	"['0123', !!str 1, 1e999, '!a']":                              `["0123","1","1e999","!a"]`,
	"on: 1\n404: 2\n订单: \"😀\"\nb:\ta\tb":                          `{"on":1,"404":2,"订单":"😀","b":"a\tb"}`,
	"a: |\r\n  x\r\n  \ty\r\n":                                    `{"a":"x\n\ty\n"}`,
	"[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {<<: [*a, *b], x: 3}]":    `[{"x":1,"y":1},{"y":2,"z":2},{"x":3,"y":1,"z":2}]`,
	"[&a x, {*a : *a, '<<': 1}]":                                  `["x",{"x":"x","<<":1}]`,
	"{\n\t\"a\": \"\\ud83d\\ude00\\/\",\n\t\"b\": [1.0, null]\n}": `{"a":"😀/","b":[1.0,null]}`,
}

var refused = map[string]string{
	"a: 1\nb: 2\n'a': 3":               `f:3: the key "a" is repeated (see line 1)`,
	"{\"a\": 1,\n\"a\": 2}":            `f:2: the key "a" is repeated (see line 1)`,
	"a: &a {x: 1}\n<<: *a\n<<: {x: 2}": "f:3: the key << is repeated",
	"<<: text":                         "f:1: << must be an object",
	"a: 1\nwhen: ! order.ok":           "f:2: when begins with !",
	"when: !a && b":                    "f:1: when begins with !",
	"when: !!order.ok":                 "f:1: when begins with !",
	"a: !!bool yes":                    "f:1: a begins with !",
	"!x a: 1":                          "f:1: a begins with !",
	"\"\\e[2J\": !x":                   `f:1: \u001b[2J begins with !`,
	"a: {{ args.id }}":                 "f:1: a begins with {{",
	"a:\n  - 0123":                     "f:2: 0123 is not a plain decimal number",
	"a: 0x1F":                          "f:1: 0x1F is not a plain",
	"a: .inf":                          "f:1: .inf is not a plain",
	"a: 1e-999999999":                  "f:1: 1e-999999999 is not a plain",
	"[\n1,\n1e999]":                    "f:3: 1e999 is not a plain",
	"a: 1\n---\nb: 2":                  "f:3: a second document",
	"a: 1\nb: c: d":                    "f:2: this is not YAML",
	"a: 1\nb: *missing":                "f:2: this is not YAML",
	"a: 1\nb: \x1b[0m":                 "f:2: this is not YAML",
	"a:\n\tb: 1":                       "indent with spaces, not tabs",
	"a:\n  b: 1\n\tc: 2":               "indent with spaces, not tabs",
	`a: "\d+"`:                         "put single quotes",
	`a: "C:\Users"`:                    "put single quotes",
	"a: &a [*a, *a]":                   "an alias is inside its own anchor",
	"a: &a {<<: *a}":                   "an alias is inside its own anchor",
	strings.Repeat("[", 200) + strings.Repeat("]", 200): "f:1: the file is nested more than 100 deep",
}

func TestParse(t *testing.T) {
	for text, want := range accepted {
		if got, err := toJSON(text); got != want || err != nil {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range refused {
		if got, err := toJSON(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v; want %q", text, got, err, want)
		}
	}
}

func TestAliasesCannotMultiplyAFile(t *testing.T) {
	for name, c := range map[string]struct {
		seed, level string
		levels      int
	}{
		"lists":     {"lol", "[%s]", 9},
		"merges":    {"{a: 1}", "{<<: [%s]}", 9},
		"long text": {strings.Repeat("lol", 10_000), "[%s]", 4},
	} {
		lines := []string{"- &a0 " + c.seed}
		for i := range c.levels {
			lines = append(lines, fmt.Sprintf("- &a%d "+c.level, i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10)))
		}
		if _, err := yamlfile.Parse("f", strings.Join(lines, "\n")); err == nil || !strings.Contains(err.Error(), "aliases written out") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestReadTakesWhatEditorsSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.yaml")
	for _, data := range []string{"\ufeff#\r\na: é\r\n", "\ufeff{\r\n\t\"a\": \"é\"}", "\xff\xfe\n\x00a\x00:\x00 \x00\xe9\x00"} {
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		if root, err := yamlfile.Read(path); err != nil || root.Get("a").Text() != "é" || root.Get("a").Place() != path+":2" {
			t.Errorf("%q: got %s, %v", data, root.Value(), err)
		}
	}
}

// FuzzParse checks that whatever loads can be recorded as JSON and loaded again, and that JSON means what it always does.
func FuzzParse(f *testing.F) {
	for _, table := range []map[string]string{accepted, refused} {
		for text := range table {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := toJSON(text)
		if value, notJSON := exact.Parse(text); notJSON == nil && got != value.String() {
			t.Fatalf("got %s, %v; want %s", got, err, value)
		}
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") || strings.HasPrefix(err.Error(), "f:0") {
				t.Fatalf("the error has no line: %v", err)
			}
		} else if again, err := toJSON(got); again != got {
			t.Fatalf("%s was loaded again as %s, %v", got, again, err)
		}
	})
}
