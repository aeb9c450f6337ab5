package tool_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

func TestCuttingLeavesNoPartOfASecret(t *testing.T) {
	env := tooltest.Env()
	env.Hide("sk-0123456789", "${KEY}")
	for padding := range 420 {
		text := strings.Repeat("x", padding) + "sk-0123456789" + strings.Repeat("y", 500)
		if got := tool.Output(text, 100, env).Value.Text + tool.Excerpt(text, env); strings.Contains(got, "sk-") {
			t.Fatalf("after %d bytes: %s", padding, got)
		}
	}
}

func TestCutOutputIsWholeCharactersOfText(t *testing.T) {
	for text, want := range map[string]string{"12500": `"125"`, "żżż": `"ż"`} {
		if got := tool.Output(text, 3, tooltest.Env()); !got.Cut || got.Value.String() != want {
			t.Errorf("%s gave %v", text, got)
		}
	}
}

func TestExcerpt(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                "",
		"no\n\tsuch order\n":                 ": no such order",
		"see postgres://u:p@db/shop for why": ": see [address] for why",
		"Traceback " + strings.Repeat("frame ", 200) + "KeyError": ": Traceback frame...frame KeyError",
	} {
		tooltest.Match(t, tool.Excerpt(text, tooltest.Env()), want)
	}
}
