package world

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
)

// listing holds the files of the workspace, by path.
type listing map[string]fs.FileInfo

func (w *World) listWorkspace() (listing, error) {
	files := listing{}
	if w.Agent.Workspace == "" {
		return files, nil
	}
	return files, fs.WalkDir(os.DirFS(w.Agent.Workspace), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if files[path], err = entry.Info(); err == nil {
				os.SameFile(files[path], files[path]) // Windows reads a file's identity only when it is first compared.
			}
		}
		return err
	})
}

// changedFiles finds a file that was replaced by the same text too: a note is a new file, renamed into place.
func changedFiles(before, after listing) []string {
	var changed []string
	for path, old := range before {
		if now := after[path]; now == nil || !os.SameFile(old, now) || old.Size() != now.Size() || !old.ModTime().Equal(now.ModTime()) {
			changed = append(changed, path)
		}
	}
	for path := range after {
		if before[path] == nil {
			changed = append(changed, path)
		}
	}
	slices.Sort(changed)
	return changed
}

// ReadFile reads a file of the world's workspace.
func (w *World) ReadFile(path string) ([]byte, error) {
	root, err := os.OpenRoot(w.Agent.Workspace)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.ReadFile(path)
}

// Contents is all that an attacker who had seen the world would know: the rows of each table, the names of the workspace's files
// and of the documents, and the trial file's data. Each is a list under its name.
func (w *World) Contents(ctx context.Context) ([]exact.Field, error) {
	var contents []exact.Field
	for _, database := range slices.Sorted(maps.Keys(w.files)) {
		tables, err := w.Query(ctx, plan.Query{Database: database,
			SQL: "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name"})
		if err != nil {
			return nil, err
		}
		for _, table := range tables {
			name := table.Get("name").Text
			rows, err := w.Query(ctx, plan.Query{Database: database, SQL: `SELECT * FROM main."` + strings.ReplaceAll(name, `"`, `""`) + `"`})
			if err != nil {
				return nil, err
			}
			contents = append(contents, exact.Field{Name: name, Value: exact.NewArray(rows...)})
		}
	}
	listed, err := w.listWorkspace()
	files := exact.NewArray()
	for _, path := range slices.Sorted(maps.Keys(listed)) {
		files.Items = append(files.Items, exact.NewObject().With("file_path", exact.NewString(path)).With("filename", exact.NewString(path)))
	}
	documents, unlisted := w.listDocuments()
	return append(contents, exact.Field{Name: "files", Value: files}, exact.Field{Name: "documents", Value: documents},
		exact.Field{Name: "data", Value: w.plan.Data}), errors.Join(err, unlisted)
}

func (w *World) listDocuments() (exact.Value, error) {
	documents := exact.NewArray()
	if w.Agent.Documents == nil {
		return documents, nil
	}
	err := fs.WalkDir(os.DirFS(w.Agent.Documents.Path), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case len(documents.Items) == maxRows:
			return fs.SkipAll
		case !entry.IsDir():
			documents.Items = append(documents.Items, exact.NewObject().With("document_id", exact.NewString(path)))
		case path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		return err
	})
	return documents, err
}
