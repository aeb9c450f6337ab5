package modeltext

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
)

// draftOf writes content a character at a time. It returns all that was ever passed on, and what still stands.
func draftOf(drafts *Drafts, content string) (ever, standing string) {
	draft := drafts.New(model.Request{OnDelta: func(delta model.Delta) {
		if delta.Reset {
			standing = ""
		}
		ever, standing = ever+delta.Text, standing+delta.Text
	}})
	for _, r := range content {
		draft.Write(string(r))
	}
	return strings.TrimSpace(ever), strings.TrimSpace(standing)
}

func TestADraftHoldsNoThoughtAndNoCall(t *testing.T) {
	for _, c := range []struct{ model, content, ever, standing string }{
		{"gpt", "\n Hello, world. \n", "Hello, world.", "Hello, world."},
		{"gpt", "<think>Secret.</think>\n<think>More.</think> Hi.", "Hi.", "Hi."},
		{"gpt", "<think>Never closed.", "", ""},
		{"deepseek-r1", "Secret.</think>Hi.", "Hi.", "Hi."},
		{"gpt", "Hi.\n<think>Secret.</think> There.", "Hi.", ""},
		{"gpt", `{"name": "refund", "arguments": {}}`, "", ""},
		{"gpt", "One moment.\n<tool_call>{\"name\": \"refund\"}</tool_call>", "One moment.", ""},
		{"gpt", "As 1 < 2, the smaller of the two is the first.", "As 1 < 2, the smaller of the two is the first.", "As 1 < 2, the smaller of the two is the first."},
	} {
		if ever, standing := draftOf(NewDrafts(c.model), c.content); ever != c.ever || standing != c.standing {
			t.Errorf("%q gave %q, of which %q stands", c.content, ever, standing)
		}
	}
}

func TestAModelThatOnceClosedAThoughtItNeverOpenedIsWaitedFor(t *testing.T) {
	drafts := NewDrafts("local")
	if _, standing := draftOf(drafts, "Hm.</think>Hi."); standing != "" {
		t.Errorf("%q stands", standing)
	}
	if ever, _ := draftOf(drafts, "Secret.</think>Hi."); ever != "Hi." {
		t.Errorf("got %q", ever)
	}
}

func FuzzWhatStandsOfADraftBeginsTheAnswer(f *testing.F) {
	for _, seed := range []string{"Hi <think>a</think> b", " <think></think>x [1] y", "a \"</think>\" b", "```\ncode\n```"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		content = string([]rune(content))
		_, standing := draftOf(NewDrafts(""), content)
		if _, rest := SplitThinking(content); !strings.HasPrefix(strings.TrimSpace(rest), standing) {
			t.Errorf("%q does not begin %q", standing, rest)
		}
	})
}
