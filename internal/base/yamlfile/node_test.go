package yamlfile_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/yamlfile"
)

var readers = map[string]func(*yamlfile.Node) any{
	"text":    func(n *yamlfile.Node) any { return n.Text() },
	"texts":   func(n *yamlfile.Node) any { return n.Texts() },
	"bool":    func(n *yamlfile.Node) any { return n.Bool() },
	"int":     func(n *yamlfile.Node) any { return n.Int(1, 15) },
	"decimal": func(n *yamlfile.Node) any { return n.Decimal() },
	"items":   func(n *yamlfile.Node) any { return len(n.Items()) },
	"oneOf":   func(n *yamlfile.Node) any { return n.OneOf("read", "write") },
	"allow":   func(n *yamlfile.Node) any { return len(n.Allow("name").Fields()) },
	"require": func(n *yamlfile.Node) any { return n.Require("name", "shop").Text() },
	"check":   func(n *yamlfile.Node) any { return n.Check(io.EOF) },
	"place":   func(n *yamlfile.Node) any { return n.Place() },
}

func TestReaders(t *testing.T) {
	for _, c := range []struct{ reader, value, want string }{
		{"text", "0123", "0123"},
		{"text", "1.10", "1.10"},
		{"text", "", "f:1: a must be text, not empty"},
		{"texts", "x", "[x]"},
		{"texts", "[x, no]", "[x no]"},
		{"texts", "[[x]]", "f:1: an entry of a must be text, not a list"},
		{"bool", "True", "true"},
		{"bool", "no", `f:1: a must be true or false, not "no"`},
		{"int", "1e3", "1000"},
		{"int", "0", "f:1: a cannot be 0; give a whole number, 1 or more"},
		{"int", "1.5", "f:1: a cannot be 1.5; give a whole number, 1 or more"},
		{"int", "1e30", "f:1: a cannot be 1e30; give at most 1099511627776"},
		{"decimal", "499.990", "499.99"},
		{"decimal", "1,000", `f:1: a must be a number, not "1,000"`},
		{"items", "", "0"},
		{"items", strings.Repeat("x", 99), `f:1: a must be a list, not "` + strings.Repeat("x", 40) + `…"`},
		{"oneOf", "read", "read"},
		{"oneOf", "wirte", `f:1: a cannot be "wirte"; did you mean "write"?`},
		{"oneOf", "[read]", "f:1: a must be text, not a list"},
		{"allow", "{name: x}", "1"},
		{"allow", "{naem: x}", `f:1: unknown key "naem"; did you mean "name"?`},
		{"allow", "{name: No, too late}", `f:1: unknown key "too late"; inside { }, put quotes round text that has a comma`},
		{"require", "{name: x}", "x"},
		{"require", "", "f:1: a has no \"name\"; add a line like `name: shop`"},
		{"require", "x", `f:1: a must be an object, not "x"`},
		{"check", "x", "f:1: a: EOF"},
	} {
		root, err := yamlfile.Parse("f", "a: "+c.value)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(readers[c.reader](root.Get("a")))
		if err := root.Err(); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s of %q: got %q, want %q", c.reader, c.value, got, c.want)
		}
	}
}

func TestAValueThatWasLeftOutReadsAsItsDefault(t *testing.T) {
	defaults := map[string]string{"texts": "[]", "bool": "false", "int": "15", "decimal": "0", "items": "0", "allow": "0", "check": "false"}
	for name, read := range readers {
		if got := fmt.Sprint(read(nil)); got != defaults[name] {
			t.Errorf("%s: got %q, want %q", name, got, defaults[name])
		}
	}
}

func TestMistakesAreListedOnceEachInTheOrderOfTheFile(t *testing.T) {
	root, _ := yamlfile.Parse("f", strings.Repeat("- x\n", 25))
	items := root.Items()
	items[24].Bool()
	for _, item := range items {
		item.Bool()
	}
	lines := strings.Split(root.Err().Error(), "\n")
	if len(lines) != 21 || !strings.HasPrefix(lines[0], "f:1: ") || lines[20] != "and 5 more" {
		t.Errorf("got %v", root.Err())
	}
}
