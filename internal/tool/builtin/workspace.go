package builtin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

var errNotFile = errors.New("it is not an ordinary file")

// filePath gives a plain refusal for a path that is wrong on its face. os.Root is what keeps a call inside.
func filePath(workspace *os.Root, argument exact.Value) (string, error) {
	path := filepath.FromSlash(argument.Text)
	switch {
	case !filepath.IsLocal(path):
		return "", tool.Harmless(errors.New("the path is not inside the workspace; give a relative one, such as notes/list.txt"))
	case strings.ContainsFunc(path, unicode.IsControl):
		return "", tool.Harmless(errors.New("the path holds a line break or another control character"))
	case os.IsPathSeparator(path[len(path)-1]):
		return "", tool.Harmless(errors.New("the path ends with a slash; give the name of a file"))
	case filepath.ToSlash(filepath.Clean(path)) != argument.Text: // or a rule about a.txt would miss ./a.txt
		return "", tool.Harmless(fmt.Errorf("the path is not in its plainest form; write %q", filepath.ToSlash(filepath.Clean(path))))
	}
	return path, checkOwnName(workspace, path)
}

// checkOwnName refuses a second name for a file or folder, which a rule about the first would miss: a link, or another
// spelling on a disk that ignores case.
func checkOwnName(workspace *os.Root, path string) error {
	for ; path != "."; path = filepath.Dir(path) {
		info, err := workspace.Lstat(path)
		if err != nil { // It is yet to be made, or the call fails for the same cause.
			continue
		}
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			return tool.Harmless(fmt.Errorf("%q is a link; give the file's own path, as list_files shows it", filepath.ToSlash(path)))
		}
		entries, err := fs.ReadDir(workspace.FS(), filepath.ToSlash(filepath.Dir(path)))
		if err != nil {
			return unchangedError("look up", path, err)
		}
		if !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(path) }) {
			return tool.Harmless(fmt.Errorf("%q is spelled otherwise on the disk; write it as list_files shows it", filepath.ToSlash(path)))
		}
	}
	return nil
}

// unchangedError is the error for a failure that has left the workspace as it was.
func unchangedError(verb, path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return tool.NotFound(fmt.Errorf("there is no file %q in the workspace", filepath.ToSlash(path)))
	}
	return tool.Harmless(fmt.Errorf("cannot %s %q: %w", verb, filepath.ToSlash(path), tool.WithoutPath(err)))
}

// requireRegularFile passes on the result of a Stat, and fails for a folder, link, pipe or device.
func requireRegularFile(info fs.FileInfo, err error) error {
	if err == nil && !info.Mode().IsRegular() {
		return errNotFile
	}
	return err
}
