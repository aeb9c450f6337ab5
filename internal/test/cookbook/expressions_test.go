package cookbook_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
)

var (
	exampleTable = regexp.MustCompile(`\| (Expression|Template) \| Gives .*\n.*\n((?:\|.*\n)+)`)
	exampleRow   = regexp.MustCompile("^\\| `(.+?)` \\| (?:`(.+?)`|fails) \\|")
)

func TestExpressionsReference(t *testing.T) {
	page := readPage(t, "expressions.md")
	env, scope := new(expr.Env).With("order", exact.Value{}), expr.NewScope(time.Date(2026, 9, 1, 12, 0, 0, 0, time.UTC))
	scope.Set("order", exact.MustParse(codeBlock.FindStringSubmatch(page)[1]))
	tables := exampleTable.FindAllStringSubmatch(page, -1)
	if len(tables) == 0 {
		t.Fatal("the page has no table of examples")
	}
	for _, table := range tables {
		for line := range strings.Lines(table[2]) {
			row := exampleRow.FindStringSubmatch(line)
			if row == nil {
				t.Fatalf("cannot read the row %s", line)
			}
			source, want := row[1], row[2]
			if table[1] == "Expression" {
				source = "{{ " + source + " }}"
			}
			var got exact.Value
			template, err := env.Template(source)
			if err == nil {
				got, err = template.Eval(scope)
			}
			if (err != nil) != (want == "") || (err == nil && got.String() != want) {
				t.Errorf("%s gave %s, %v", strings.TrimSpace(line), got, err)
			}
		}
	}
}
