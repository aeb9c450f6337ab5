package prompt

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMissingSections(t *testing.T) {
	for text, want := range map[string][]string{
		Meta:                               nil,
		Template(Brief{Description: "卖鞋"}): nil,
		"**1. Goal**\na\n### DUTIES:\n- b\nTone: c\n**Rules of Interaction:** d":  nil,
		"## Goal\n\n## Duties\n- \n## Tone\nc\n## Rules of interaction\n## Notes": {"Goal", "Duties", "Rules of interaction"},
		"Goals matter, as do duties, tone and rules of interaction.":              sections,
		"": sections,
	} {
		if got := missingSections(text); !slices.Equal(got, want) {
			t.Errorf("%q lacks %q, want %q", text, got, want)
		}
	}
}

func FuzzWhatIsWrittenCanBeReplaced(f *testing.F) {
	f.Add("```md\r\n## Goal\r\n\x1b[2J\x00\xff\u202e\r```")
	f.Fuzz(func(t *testing.T, reply string) {
		path, content := filepath.Join(t.TempDir(), "out.md"), Content(unfenced(reply))
		if err := (Target{Path: path}).Write(content); err != nil {
			t.Fatal(err)
		}
		if target, err := OpenTarget(path); err != nil || target.Diff(content) != "" || strings.ContainsRune(content, 0x1b) {
			t.Errorf("%q was read back as %q (%v)", content, target.Present, err)
		}
	})
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestToolsSayNothingOfWhatIsConcealed(t *testing.T) {
	subject, err := Open(write(t, t.TempDir(), "agent.yaml", `
version: 1
name: shop
tools:
  screen: {tier: read, hidden: true, function: screen}
  drop_table: {tier: deny}
  note: {tier: write, function: note, description: Gentler than drop_table.}
  pay:
    description: Pay a bill.
    tier: write
    parameters: {type: object, properties: {amount: {type: number}}}
    command: [secret-program]
    facts: {risk: {tool: screen}}
    let: {shady: risk.fraud_score > 7, large: args.amount > 500}
    rules:
      - {id: P1, when: shady, then: deny, reason: "Scored {{ risk.fraud_score }}."}
      - {id: P2, when: risk.sanctioned, then: deny, reason: We cannot pay this.}
      - {id: P3, when: large, then: ask_user}
      - {id: P4, then: allow, set: {band: "{{ risk.fraud_band }}"}}
guards: [{id: G1, tools: [pay], when: args.amount > 7777, then: deny}]
`), "")
	if err != nil {
		t.Fatal(err)
	}
	brief := Brief{Description: "A clerk.", Tools: Tools(subject.Agent)}
	for _, text := range []string{brief.message(), Template(brief)} {
		for _, word := range []string{"screen", "drop_table", "secret-program", "risk", "fraud", "shady", "sanctioned", "7777", "builtin", "at a time"} {
			if strings.Contains(text, word) {
				t.Errorf("%q is in:\n%s", word, text)
			}
		}
		for _, words := range []string{"A clerk.", "pay(amount): Pay a bill.", "args.amount > 500", "We cannot pay this.", "P3 asks the user", "do not ask for one yourself", "P4 allows", "every time"} {
			if !strings.Contains(text, words) {
				t.Errorf("%q is not in:\n%s", words, text)
			}
		}
	}
}

func TestWriteLeavesAFileThatChangedMeanwhile(t *testing.T) {
	dir := t.TempDir()
	target, err := OpenTarget(filepath.Join(dir, "out.md"))
	write(t, dir, "out.md", Content("Edited meanwhile."))
	if err != nil || target.Write(Content("New.")) == nil {
		t.Errorf("the file was replaced (%v)", err)
	}
}

func TestWriteKeepsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	shared, link := write(t, dir, "shared.md", Content("Old.")), filepath.Join(dir, "link.md")
	if err := os.Symlink(shared, link); err != nil {
		t.Skip(err)
	}
	target, _ := OpenTarget(link)
	if err := target.Write(Content("New.")); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(shared)
	info, _ := os.Stat(shared)
	if files, _ := os.ReadDir(dir); string(text) != Content("New.") || info.Mode().Perm() != 0o600 || len(files) != 2 {
		t.Errorf("the file is %q with mode %v, among %v", text, info.Mode(), files)
	}
}
