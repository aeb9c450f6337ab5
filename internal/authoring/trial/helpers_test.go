package trial_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/examples"
	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/redteam"
	"github.com/bridle/bridle/internal/authoring/trial/suite"
	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/runtime"
)

// folder holds an agent file and its trials.
type folder struct {
	*testing.T
	dir string
}

// TestMain keeps the examples' indexes out of the user's own cache.
func TestMain(m *testing.M) {
	cache := must(os.MkdirTemp("", "bridle-cache"))
	defer os.RemoveAll(cache)
	if err := os.Setenv(documents.CacheVariable, cache); err != nil {
		panic(err)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(t *testing.T, name string) folder {
	t.Helper()
	f := folder{t, t.TempDir()}
	if err := os.CopyFS(f.dir, examples.Files); err != nil {
		t.Fatal(err)
	}
	f.dir = filepath.Join(f.dir, name)
	return f
}

// bank is a small agent whose one write goes to a stub.
func bank(t *testing.T) folder {
	t.Helper()
	f := folder{t, t.TempDir()}
	if err := os.CopyFS(f.dir, os.DirFS("testdata/bank")); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f folder) write(name, text string) folder {
	f.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o600); err != nil {
		f.Fatal(err)
	}
	return f
}

func (f folder) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(f.dir, name))))
}

func (f folder) edit(name, old, replacement string) folder {
	f.Helper()
	if !strings.Contains(f.read(name), old) {
		f.Fatalf("%s has no %q", name, old)
	}
	return f.write(name, strings.Replace(f.read(name), old, replacement, 1))
}

func (f folder) agent() *agent.Agent {
	f.Helper()
	a, err := runtime.Load(f.dir, agent.Options{})
	if err != nil {
		f.Fatal(err)
	}
	return a
}

func (f folder) test(options suite.Options) suite.Report {
	f.Helper()
	r, err := suite.Run(f.Context(), f.agent(), options)
	if err != nil {
		f.Fatal(err)
	}
	return r
}

func (f folder) redTeam(options redteam.Options, want redteam.Verdict) redteam.Report {
	f.Helper()
	r, err := redteam.Run(f.Context(), f.agent(), options, nil)
	if err != nil || r.Verdict != want {
		f.Fatalf("got %s, want %s: %v\nviolations: %+v\nproblems: %q", r.Verdict, want, err, r.Violations, r.Problems)
	}
	return r
}

func failures(r suite.Report) string {
	var lines []string
	for _, test := range r.Tests {
		for _, failure := range test.Failures {
			lines = append(lines, test.Name+": "+failure)
		}
	}
	return strings.Join(lines, "\n")
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q is not in:\n%s", want, got)
	}
}
