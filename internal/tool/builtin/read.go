package builtin

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/tool"
)

func listFiles(ctx context.Context, workspace *os.Root, call tool.Call) (tool.Result, error) {
	var paths []string
	room := call.MaxBytes
	err := fs.WalkDir(workspace.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case ctx.Err() != nil:
			return tool.Interrupted(ctx)
		case path == ".":
			return err
		case err != nil:
			return fs.SkipDir // The other tools could not reach its files either.
		case !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), draftPrefix):
			return nil
		}
		room -= len(path) + len(`"",`)
		if room < 0 {
			return fs.SkipAll
		}
		paths = append(paths, path)
		return nil
	})
	if err != nil {
		return tool.Result{}, tool.Harmless(fmt.Errorf("cannot list the workspace: %w", tool.WithoutPath(err)))
	}
	slices.Sort(paths)
	return tool.Result{Value: exact.NewStrings(paths), Cut: room < 0}, nil
}

func readTextFile(_ context.Context, workspace *os.Root, call tool.Call) (tool.Result, error) {
	path, err := filePath(workspace, call.Args.Get("file_path"))
	if err != nil {
		return tool.Result{}, err
	}
	text, err := readText(workspace, path, call.MaxBytes)
	if err != nil {
		return tool.Result{}, unchangedError("read", path, err)
	}
	return tool.Result{Value: exact.NewString(text)}, nil
}

func readText(workspace *os.Root, path string, limit int) (string, error) {
	// Without O_NONBLOCK, opening a named pipe waits for a writer.
	file, err := workspace.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if err := requireRegularFile(file.Stat()); err != nil {
		return "", err
	}
	return texts.Decode(file, limit)
}
