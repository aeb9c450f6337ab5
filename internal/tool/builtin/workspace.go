package builtin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

var errNotFile = errors.New("it is not an ordinary file")

// filePath gives a plain refusal for a path that is wrong on its face. os.Root is what keeps a call inside.
func filePath(argument exact.Value) (string, error) {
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
	return path, nil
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
