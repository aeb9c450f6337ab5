package prompt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/bridle/bridle/internal/base/texts"
)

// mark begins each file that is written. No other file is replaced, which is what keeps safety clauses safe, wherever
// they are and whichever agent lists them.
const mark = "<!-- Written by bridle prompt. -->"

// Content is the file for a system message. Invisible characters are spelt out, so that the diff shows all of it.
func Content(message string) string {
	return mark + "\n\n" + texts.SafeBlock(strings.TrimSpace(message)) + "\n"
}

// Target is the file that a system message goes into.
type Target struct {
	Path string
	// Present is its text, and "" if it does not exist.
	Present string
}

// OpenTarget reads the file, and refuses one that must not be replaced.
func OpenTarget(path string) (Target, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Lstat(path); err == nil {
			return Target{}, fmt.Errorf("%s is a link to nothing; remove it, or name another file with --out", path)
		}
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return Target{}, fmt.Errorf("there is no folder %s; create it, or name another file with --out", filepath.Dir(path))
		}
		return Target{Path: path}, nil
	case err != nil:
		return Target{}, err
	case !info.Mode().IsRegular():
		return Target{}, fmt.Errorf("%s is not a file; name one with --out", path)
	}
	present, err := texts.ReadFile(path)
	if text := strings.TrimSpace(present); err == nil && text != "" && !strings.HasPrefix(text, mark) {
		err = fmt.Errorf("%s was not written by this command and may hold safety clauses, so it is left as it is; "+
			"name another file with --out, or allow it to be replaced by making this its first line: %s", path, mark)
	}
	return Target{path, present}, err
}

// Diff is a unified diff, and "" if nothing would change.
func (t Target) Diff(content string) string {
	_, changes, _ := strings.Cut(string(diff.Diff(t.Path, []byte(t.Present), t.Path, []byte(content))), "\n--- ")
	if changes == "" {
		return ""
	}
	return "--- " + changes
}

// Write replaces the file in one step, unless it has changed since it was read.
func (t Target) Write(content string) error {
	now, err := OpenTarget(t.Path)
	if err != nil {
		return err
	}
	if now != t {
		return fmt.Errorf("%s has changed since it was compared, so it is left as it is; run the command again", t.Path)
	}
	return texts.ReplaceFile(t.Path, content)
}
