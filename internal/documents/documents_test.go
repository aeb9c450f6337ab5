package documents_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/bridle/bridle/internal/documents"
)

type folder struct {
	testing.TB
	documents.Options
}

func newFolder(t testing.TB, files map[string]string) *folder {
	f := &folder{t, documents.Options{Folder: t.TempDir(), CacheDir: t.TempDir()}}
	for name, text := range files {
		f.write(name, text)
	}
	return f
}

func (f *folder) must(err error) {
	if f.Helper(); err != nil {
		f.Fatal(err)
	}
}

func (f *folder) path(name string) string { return filepath.Join(f.Folder, name) }

func (f *folder) write(name, text string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o644))
}

func (f *folder) open() *documents.Index {
	index := documents.New(f.Options)
	f.Cleanup(func() { f.must(index.Close()) })
	return index
}

func (f *folder) search(index *documents.Index, text string) documents.Found {
	f.Helper()
	found, err := index.Search(f.Context(), documents.Query{Text: text, TopK: 3})
	f.must(err)
	return found
}

func (f *folder) expect(index *documents.Index, text string, want ...string) {
	f.Helper()
	var got []string
	for _, hit := range f.search(index, text).Hits {
		got = append(got, hit.DocumentID)
	}
	if !slices.Equal(got, want) {
		f.Errorf("%q found %q, want %q", text, got, want)
	}
}

var handbook = map[string]string{
	"ops/backup.md": "# Backups\n\n## Restore\n\nStop the service and load the dump.\n",
	"ports.html":    "<h1>Ports</h1><p>The database listens on port 5432.",
	"pl.txt":        "Hasła zmieniamy raz na kwartał.",
	"zh.txt":        "数据库每天晚上备份一次。",
	".git/x.md":     "A hidden dump.",
	"dump.sql":      "dump",
}

func TestSearch(t *testing.T) {
	f := newFolder(t, handbook)
	index := f.open()
	f.expect(index, "How do I restore a dump?", "ops/backup.md")
	f.expect(index, "Jak zmienic haslo?", "pl.txt")
	f.expect(index, "什么时候备份？", "zh.txt")
	f.expect(index, `"5432" OR NEAR(*`, "ports.html")
	for _, nothing := range []string{"What is the capital of France?", "", "\xff\x00", strings.Repeat("ż", 9000)} {
		f.expect(index, nothing)
	}
	whole, part := f.search(index, "database port").Hits[0], f.search(index, "database port zebra quartz").Hits[0]
	if !(0 < part.Score && part.Score < whole.Score/1.5 && whole.Score < 1) {
		t.Errorf("a whole match scores %v, and half of one %v", whole.Score, part.Score)
	}
	if whole.Section != "Ports" || whole.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(handbook["ports.html"]))) {
		t.Errorf("the hit is %+v", whole)
	}
	found, err := index.Search(t.Context(), documents.Query{Text: "database port zebra quartz", TopK: 3, Threshold: whole.Score})
	if err != nil || len(found.Hits) != 0 || found.BelowThreshold != 1 || found.Best != part.Score {
		t.Errorf("with a threshold: %+v, %v", found, err)
	}
}

func TestAnIDIsNeverAPath(t *testing.T) {
	f := newFolder(t, handbook)
	index := f.open()
	d, err := index.Describe(t.Context(), "ops/backup.md")
	if err != nil || !slices.Equal(d.Sections, []string{"Backups", "Backups > Restore"}) || d.Passages != 1 {
		t.Errorf("got %+v, %v", d, err)
	}
	for _, id := range []string{"./pl.txt", "ops/../pl.txt", f.path("pl.txt"), "dump.sql", ".git/x.md", "%", ""} {
		if _, err := index.Describe(t.Context(), id); !errors.Is(err, documents.ErrNoDocument) {
			t.Errorf("%q: %v", id, err)
		}
	}
}

func TestWhatCannotBeReadIsNamedOnceAndSkipped(t *testing.T) {
	outside := newFolder(t, map[string]string{"secret.md": "quince"})
	f := newFolder(t, map[string]string{"good.md": "plum", "bad.docx": "quince", "old.DOC": "quince", "latin.txt": "quince caf\xe9",
		"logo.png": "quince", ".git/x.md": "quince", "~$a.docx": "quince", "empty.txt": "", "part.html": "fig<p hidden>quince"})
	away, err := filepath.Rel(f.Folder, outside.Folder)
	f.must(err)
	for name, target := range map[string]string{"absolute.md": outside.path("secret.md"), "relative.md": filepath.Join(away, "secret.md"),
		"away": away, "circle": ".", "inside.md": "good.md"} {
		f.must(os.Symlink(target, f.path(name)))
	}
	var reported []string
	f.Tell = func(line string) {
		if name, skipped := strings.CutPrefix(line, "Skipped "); skipped {
			reported = append(reported, strings.Split(name, ":")[0])
		} else if strings.HasPrefix(line, "Left out") {
			reported = append(reported, line)
		}
	}
	index := f.open()
	f.expect(index, "quince")
	f.expect(index, "plum", "good.md", "inside.md")
	want := []string{".git", "Left out of part.html: hidden text", "absolute.md", "away", "bad.docx", "circle", "empty.txt", "latin.txt", "logo.png",
		"old.DOC", "relative.md", "~$a.docx"}
	if slices.Sort(reported); !slices.Equal(reported, want) {
		t.Errorf("told of %q", reported)
	}
	reported = nil
	f.expect(f.open(), "fig", "part.html")
	if slices.Sort(reported); !slices.Equal(reported, want) {
		t.Errorf("the next process told of %q", reported)
	}
	if named := f.search(index, "plum").Unreadable; !slices.Equal(named, []string{"bad.docx", "empty.txt", "latin.txt"}) {
		t.Errorf("a search names %q", named)
	}
	f.write("latin.txt", "quince café")
	f.expect(index, "quince", "latin.txt")
}

func TestAPowerIsNotFoundAsAnotherNumber(t *testing.T) {
	f := newFolder(t, map[string]string{"power.txt": "10³", "plain.txt": "103"})
	f.expect(f.open(), "103", "plain.txt")
}

func TestTheCacheDropsWhatIsOldOrGone(t *testing.T) {
	f, gone, kept := newFolder(t, handbook), newFolder(t, handbook), newFolder(t, handbook)
	files := func(pattern string) []string {
		found, err := filepath.Glob(filepath.Join(f.CacheDir, "documents", pattern))
		f.must(err)
		return found
	}
	build := func(of *folder) {
		of.CacheDir = f.CacheDir
		index := documents.New(of.Options)
		f.must(errors.Join(index.Refresh(t.Context()), index.Close()))
	}
	build(f)
	current := files("*.db")[0]
	old := current[:strings.LastIndex(current, ".v")] + ".v2.db"
	f.must(os.Rename(current, old))
	build(gone)
	build(kept)
	f.must(os.RemoveAll(gone.Folder))
	for _, record := range files("*.folder") {
		f.must(os.Chtimes(record, time.Time{}, time.Now().AddDate(0, 0, -8)))
	}
	f.expect(f.open(), "5432", "ports.html")
	if left := files("*.db"); len(left) != 2 || slices.Contains(left, old) || !slices.Contains(left, current) {
		t.Errorf("the cache has %q", left)
	}
}

// meanings is a model in which words of one group mean the same.
type meanings struct {
	sync.Mutex
	texts []string
	down  bool
	extra int
}

func (*meanings) Space() string { return "meanings" }

func (m *meanings) Embed(_ context.Context, texts []string) ([][]float32, error) {
	m.Lock()
	defer m.Unlock()
	if m.down {
		return nil, errors.New("down")
	}
	m.texts = append(m.texts, texts...)
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		for _, group := range [][]string{{"car", "samochód"}, {"plum", "śliwka"}, {"quince", "pigwa"}} {
			vectors[i] = append(vectors[i], float32(strings.Count(text, group[0])+strings.Count(text, group[1]))-0.01)
		}
		vectors[i] = append(vectors[i], make([]float32, m.extra)...)
	}
	return vectors, nil
}

func TestHybridSearch(t *testing.T) {
	model := &meanings{down: true}
	f := newFolder(t, map[string]string{"a.md": "# One\ncar\n# Two\nquince", "z.md": strings.Repeat("# Fruit\nplum\n", 600)})
	f.Embedder = model
	index := f.open()
	if err := index.Refresh(t.Context()); err == nil {
		t.Error("no error with the server down")
	}
	model.down = false
	f.expect(index, "samochód", "a.md")
	model.texts = nil
	f.write("a.md", "# One\ncar\n# Two\nquince jam")
	f.must(index.Refresh(t.Context()))
	if !slices.Equal(model.texts, []string{"Two\nquince jam"}) {
		t.Errorf("an edit to one passage embedded %q", model.texts)
	}
	f.expect(index, "samochód", "a.md")
	model.extra = 20
	if _, err := index.Search(t.Context(), documents.Query{Text: "car", TopK: 1}); err == nil || !strings.Contains(err.Error(), "23 dimensions") {
		t.Errorf("with another model: %v", err)
	}
}

func TestAnIndexThatFollowsEditsIsTheOneBuiltAfresh(t *testing.T) {
	f := newFolder(t, nil)
	f.Embedder = &meanings{}
	indexes := []*documents.Index{f.open(), f.open()}
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"car ", "plum ", "quince ", "备份", "\n# pigwa\n", "\xff"}), 0, 6)
	rapid.Check(t, func(r *rapid.T) {
		name := rapid.SampledFrom([]string{"a.md", "b.md", "c/d.txt"}).Draw(r, "name")
		if f.write(name, strings.Join(words.Draw(r, "words"), "")); rapid.IntRange(0, 3).Draw(r, "remove") == 0 {
			f.must(os.Remove(f.path(name)))
		}
		fresh := documents.New(documents.Options{Folder: f.Folder, CacheDir: t.TempDir(), Embedder: f.Embedder})
		defer fresh.Close()
		const query = "śliwka car 备份"
		if got, want := f.search(indexes[rapid.IntRange(0, 1).Draw(r, "index")], query), f.search(fresh, query); !reflect.DeepEqual(got, want) {
			r.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestIndexesShareOneFile(t *testing.T) {
	f := newFolder(t, handbook)
	f.Embedder = &meanings{}
	var group sync.WaitGroup
	for range 4 {
		index := f.open()
		for range 3 {
			group.Go(func() {
				found, err := index.Search(t.Context(), documents.Query{Text: "5432", TopK: 1})
				if err != nil || found.Totals != (documents.Totals{Documents: 4, Passages: 4}) {
					t.Errorf("got %+v, %v", found, err)
				}
			})
		}
	}
	group.Wait()
}

func TestWordsThatAreEachCommonAreFoundTogether(t *testing.T) {
	f := newFolder(t, map[string]string{"a.md": strings.Repeat("# x\nred\n# x\nfox\n", 3500), "b.md": "red fox",
		"c.md": strings.Repeat("# x\nzebra"+strings.Repeat(" y", 100)+"\n", 150)})
	index := f.open()
	for _, query := range []string{"red fox", "red fox zebra"} {
		if hits := f.search(index, query).Hits; len(hits) != 3 || hits[0].DocumentID != "b.md" {
			t.Errorf("%q found %+v", query, hits)
		}
	}
}
