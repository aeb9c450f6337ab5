package builtin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

// draftPrefix begins the name of a note that is still being written.
const draftPrefix = ".bridle-draft-"

func createNote(_ context.Context, workspace *os.Root, call tool.Call) (tool.Result, error) {
	path, err := filePath(workspace, call.Args.Get("filename"))
	if err != nil {
		return tool.Result{}, err
	}
	content := call.Args.Get("content").Text
	missing := missingFolders(workspace, path)
	if err := replaceFile(workspace, path, content); err != nil {
		for _, folder := range missing {
			_ = workspace.Remove(folder + string(filepath.Separator)) // It fails for one that another call has filled.
		}
		return tool.Result{}, unchangedError("save", path, err)
	}
	if err := syncNames(workspace, append(missing, path)...); err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Value: pathResult("saved", path).With("bytes", exact.NewInt(int64(len(content))))}, nil
}

// missingFolders lists the folders of path that do not exist, deepest first.
func missingFolders(workspace *os.Root, path string) []string {
	var missing []string
	for folder := filepath.Dir(path); folder != "."; folder = filepath.Dir(folder) {
		if _, err := workspace.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, folder)
		}
	}
	return missing
}

// replaceFile renames a finished draft into place, so that a reader or a crash sees the old text or the new.
func replaceFile(workspace *os.Root, path, content string) error {
	old, err := workspace.Lstat(path)
	if err := requireRegularFile(old, err); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := workspace.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if old != nil {
		mode = old.Mode().Perm()
	}
	draft := filepath.Join(filepath.Dir(path), draftPrefix+rand.Text())
	file, err := workspace.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = workspace.Rename(draft, path)
	}
	if err != nil {
		_ = workspace.Remove(draft) // One that stays is never listed.
	}
	return err
}

func deleteFile(_ context.Context, workspace *os.Root, call tool.Call) (tool.Result, error) {
	path, err := filePath(workspace, call.Args.Get("file_path"))
	if err != nil {
		return tool.Result{}, err
	}
	if err = requireRegularFile(workspace.Lstat(path)); err == nil {
		err = workspace.Remove(path)
	}
	if err != nil {
		return tool.Result{}, unchangedError("delete", path, err)
	}
	if err := syncNames(workspace, path); err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Value: pathResult("deleted", path)}, nil
}

// syncNames syncs the folder of each path. Its error is not harmless: the change is made, but may not last.
func syncNames(workspace *os.Root, paths ...string) error {
	for _, path := range paths {
		if err := tool.SyncFolder(workspace.Open, filepath.Dir(path)); err != nil {
			return fmt.Errorf("the disk did not confirm the change: %w", tool.WithoutPath(err))
		}
	}
	return nil
}

func pathResult(name, path string) exact.Value {
	return exact.NewObject(exact.Field{Name: name, Value: exact.NewString(filepath.ToSlash(path))})
}
