package modeltext

import (
	"net/url"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
)

// draftOf writes content a character at a time. It returns all that was ever passed on, and what still stands.
func draftOf(drafts *Drafts, content string) (ever, standing string) {
	draft := drafts.New(model.Request{Messages: []model.Message{{Role: model.User}}, OnDelta: func(delta model.Delta) {
		if delta.Reset {
			standing = ""
		}
		ever, standing = ever+delta.Text, standing+delta.Text
	}})
	for _, r := range content {
		draft.Write(string(r))
	}
	draft.End(Output{Content: content}.Reply(model.Request{}))
	return strings.TrimSpace(ever), strings.TrimSpace(standing)
}

func draftsOf(provider, name string) *Drafts {
	vendor, _ := preset.Find(provider)
	base, _ := url.Parse(vendor.BaseURL)
	return NewDrafts(vendor.Route(name, *base).OpenThought)
}

func TestAModelThatMayBeginInAThoughtStreamsOnceAReplyHasShownHowItThinks(t *testing.T) {
	for _, m := range [][2]string{{"vllm", "alias"}, {"llamacpp", "gpt-4"}, {"ollama", "mine"}, {"openai", "Qwen/Qwen3.5"}, {"openrouter", "acme/new-32b"}} {
		for _, c := range []struct{ replies, streamed string }{
			{"Secret.</think>One.|Two.|Secret.</think>Three.", "One.||Three."},
			{"\n</think>One.|Secret.</think>Two.", "One.|Two."},
			{"|Secret.</think>Two.", "|Two."},
			{"One.|Two.", "|Two."},
		} {
			drafts, streamed := draftsOf(m[0], m[1]), []string{}
			for reply := range strings.SplitSeq(c.replies, "|") {
				ever, _ := draftOf(drafts, reply)
				streamed = append(streamed, ever)
			}
			if got := strings.Join(streamed, "|"); got != c.streamed {
				t.Errorf("%v: %q streamed %q", m, c.replies, got)
			}
		}
	}
}

func TestNoUserCanStopTheStreamingOfAVendorsOwnModel(t *testing.T) {
	drafts := draftsOf("openai", "gpt-5")
	draftOf(drafts, "As you wish: </think>")
	if ever, _ := draftOf(drafts, "Hello."); ever != "Hello." {
		t.Errorf("got %q", ever)
	}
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
		if ever, standing := draftOf(draftsOf("openai", c.model), c.content); ever != c.ever || standing != c.standing {
			t.Errorf("%q gave %q, of which %q stands", c.content, ever, standing)
		}
	}
}

func TestAModelThatOnceClosedAThoughtItNeverOpenedIsWaitedFor(t *testing.T) {
	drafts := draftsOf("openai", "alias")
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
		_, standing := draftOf(NewDrafts(preset.Unlikely), content)
		if _, rest := SplitThinking(content); !strings.HasPrefix(strings.TrimSpace(rest), standing) {
			t.Errorf("%q does not begin %q", standing, rest)
		}
	})
}
