package sqltool

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/bridle/bridle/internal/base/sqlitefile"
	"github.com/bridle/bridle/internal/tool"
)

// sqliteFile is a database's file, and the SQL that builds it.
type sqliteFile struct {
	path, init string
	// building saves the calls of one process from each building a copy.
	building sync.Mutex
}

// ensure builds the file if it is missing.
func (f *sqliteFile) ensure(ctx context.Context) error {
	f.building.Lock()
	defer f.building.Unlock()
	if _, err := os.Stat(f.path); !errors.Is(err, fs.ErrNotExist) {
		return tool.WithoutPath(err)
	}
	if strings.TrimSpace(f.init) == "" {
		return errors.New("its file does not exist; correct its location, or give it an init file that builds it")
	}
	if err := f.build(ctx); err != nil {
		return fmt.Errorf("its init file could not build it: %w", tool.WithoutPath(err))
	}
	return nil
}

// build works on a draft, and then links it into place. Unlike a rename, a link cannot replace the file of a
// process that won the race and has written to it since.
func (f *sqliteFile) build(ctx context.Context) error {
	folder := filepath.Dir(f.path)
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	drafts, err := os.MkdirTemp(folder, ".bridle-init-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(drafts)
	draft := filepath.Join(drafts, "draft.db")
	if err := sqlitefile.Build(ctx, draft, nil, f.init); err != nil { // The draft is synced once, when it is whole.
		return err
	}
	file, err := os.OpenFile(draft, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(draft, f.path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return tool.SyncFolder(os.Open, folder)
}
