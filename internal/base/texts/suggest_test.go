package texts_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/texts"
)

func TestRemedy(t *testing.T) {
	for _, c := range []struct{ name, known, want string }{
		{"naem", "tier name", `did you mean "name"?`},
		{"TOOL", "tools tool", `did you mean "tool"?`},
		{"instruction", "instructions_file instructions", `did you mean "instructions"?`},
		{"订单好", "金额 订单号", `did you mean "订单号"?`},
		{"地址", "金额 订单号", "choose from 金额, 订单号"},
		{"colour", "tier name", "choose from tier, name"},
		{"cost", "steps hold", "choose from steps, hold"},
		{"when", "use", "choose from use"},
		{"order", "order_id", `did you mean "order_id"?`},
		{"", "a", "choose from a"},
		{strings.Repeat("name", 100_000), "name", "choose from name"},
		{"name", "", "there are none to choose from"},
		{"colour", strings.Repeat("a ", 60), "choose from " + strings.Repeat("a, ", 48) + "…"},
	} {
		if got := texts.Remedy(c.name, strings.Fields(c.known)); got != c.want {
			t.Errorf("%.20q: got %q, want %q", c.name, got, c.want)
		}
	}
}
