package examples_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bridle/bridle/examples"
	"github.com/bridle/bridle/internal/test/testkit"
)

// embeddedFrom asks Go what a build of the package in dir would carry.
func embeddedFrom(t *testing.T, dir string) []string {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{join .EmbedFiles "\n"}}`, "embed.go")
	list.Dir = dir
	output, err := list.Output()
	testkit.Check(t, err)
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func TestWhatARunLeavesInAnExampleStaysOutOfTheBinary(t *testing.T) {
	dir := t.TempDir()
	testkit.Check(t, os.CopyFS(dir, examples.Files))
	source, err := os.ReadFile("embed.go")
	testkit.Check(t, err)
	testkit.Check(t, os.WriteFile(filepath.Join(dir, "embed.go"), source, 0o600))
	clean := embeddedFrom(t, dir)
	for _, name := range []string{
		"refunds/.bridle/signing.key", "refunds/.bridle/ledger.db", "refunds/signing.key", "refunds/shop.db", "refunds/shop.db-wal",
		"refunds/.env", "refunds/ledger.jsonl", "airline/__pycache__/backend.pyc", "handbook/docs/.bridle/signing.key",
	} {
		file := filepath.Join(dir, name)
		testkit.Check(t, os.MkdirAll(filepath.Dir(file), 0o700))
		testkit.Check(t, os.WriteFile(file, []byte("secret"), 0o600))
	}
	for _, name := range embeddedFrom(t, dir) {
		if !slices.Contains(clean, name) {
			t.Errorf("the binary would carry %s", name)
		}
	}
}

func TestEveryCommittedExampleFileIsInTheBinary(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "git", "ls-files", "-z", "--", ":!*.go").Output()
	if err != nil || len(output) == 0 {
		t.Skip("this is not a git checkout")
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(output), "\x00"), "\x00") {
		if _, err := fs.Stat(examples.Files, name); err != nil {
			t.Errorf("%s is missing; add a pattern for it to embed.go", name)
		}
	}
}
