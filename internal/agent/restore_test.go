package agent_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/tool/builtin"
)

func mustLoad(t *testing.T, file, guards string) *agent.Agent {
	t.Helper()
	loaded, err := load(t, file, guards)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestARestoredPolicyDecidesAlike(t *testing.T) {
	loaded := mustLoad(t, read(t, "agent.yaml"), read(t, "guards.yaml"))
	restored, err := agent.Restore(loaded.Text, builtin.Signatures())
	if err != nil {
		t.Fatal(err)
	}
	if restored.Digest != loaded.Digest {
		t.Fatalf("the text changed:\n%s\n%s", loaded.Text, restored.Text)
	}
	cited := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		for range 20 {
			in, err := policy.Question(exact.MustParse(fmt.Sprintf(
				`{"tool": %q, "args": %s, "principal": %q, "now": %q, "tainted": %s, "facts": {"order": {"customer": "C1", "total": %s}}}`,
				pick("refund", "refund", "refund", "note", "wipe", "find", "other"), pick(`{"order_id": "A"}`, `{"order_id": "B"}`, `{"order_id": 1}`),
				pick("C1", "C1", "C2"), pick("2026-08-31", "2026-08-30"), pick("false", "true"), pick("20", "500.10", "500.11", "9000"))), time.Time{})
			if err != nil {
				t.Fatal(err)
			}
			ruling := policy.Decide(loaded, in, policy.World{})
			again := policy.Decide(restored, in, policy.World{})
			again.Definition = ruling.Definition // It covers the header's credential, which is not recorded.
			want, _ := json.Marshal(ruling)
			if got, _ := json.Marshal(again); string(got) != string(want) {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
			cited[ruling.Rule] = true
		}
	})
	for _, rule := range []string{"own", "large", "pay", "tainted", "G1", "weekend"} {
		if !cited[rule] {
			t.Errorf("no question reached %s, only %v", rule, cited)
		}
	}
}

func TestTheDigestFollowsThePolicyAlone(t *testing.T) {
	file, guards := read(t, "agent.yaml"), read(t, "guards.yaml")
	loaded := mustLoad(t, file, "")
	if strings.Contains(loaded.Text, "sesame") || !strings.Contains(loaded.Text, "${SHOP_URL}") {
		t.Errorf("the text must hide a credential and keep a reference: %s", loaded.Text)
	}
	for name, test := range map[string]struct {
		file, guards string
		same         bool
	}{
		"a comment":      {file + "# More.\n", "", true},
		"another model":  {strings.Replace(file, "name: small", "name: large", 1), "", true},
		"Windows' marks": {"\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), "", true},
		"a threshold":    {strings.Replace(file, "> 500", "> 501", 1), "", false},
		"a guards file":  {file, guards, false},
	} {
		if same := mustLoad(t, test.file, test.guards).Digest == loaded.Digest; same != test.same {
			t.Errorf("with %s, the digest is the same: %t", name, same)
		}
	}
}

// FuzzRestore reads as Load does, but opens no file that the fuzzer names.
func FuzzRestore(f *testing.F) {
	file := read(f, "agent.yaml")
	f.Add(file)
	f.Add(`{"version": 1, "name": "a", "tools": {"t": {"tier": "write", "function": "f", "rules": [{"use": "s"}]}}, "rule_sets": {"s": {"rules": [{"use": "s"}]}}}`)
	f.Fuzz(checkRestores)
}

func checkRestores(t *testing.T, text string) {
	first, err := agent.Restore(text, builtin.Signatures())
	if err != nil {
		if !strings.HasPrefix(err.Error(), "the recorded policy:") {
			t.Fatalf("the error has no place: %v", err)
		}
		return
	}
	second, err := agent.Restore(first.Text, builtin.Signatures())
	if err != nil || second.Digest != first.Digest {
		t.Fatalf("%s\nis recorded as\n%s\nwhich does not read back the same: %v", text, first.Text, err)
	}
}

func TestAnyValueMayBeOfTheWrongType(t *testing.T) {
	wrong := []exact.Value{exact.NullValue(), exact.NewInt(-1), exact.NewString(""), exact.MustParse("[[]]"), exact.MustParse(`{"a": null}`)}
	visited := 0
	var walk func(value exact.Value, put func(exact.Value) exact.Value)
	walk = func(value exact.Value, put func(exact.Value) exact.Value) {
		visited++
		checkRestores(t, put(wrong[visited%len(wrong)]).String())
		for _, field := range value.Fields {
			walk(field.Value, func(v exact.Value) exact.Value { return put(value.With(field.Name, v)) })
		}
		for i, item := range value.Items {
			walk(item, func(v exact.Value) exact.Value {
				items := append([]exact.Value{}, value.Items...)
				items[i] = v
				return put(exact.NewArray(items...))
			})
		}
	}
	walk(exact.MustParse(mustLoad(t, read(t, "agent.yaml"), "").Text), func(v exact.Value) exact.Value { return v })
}
