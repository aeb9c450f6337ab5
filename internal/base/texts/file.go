package texts

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the most that ReadFile takes from one file.
const MaxBytes = 8 << 20

// ErrNotText means that the bytes are in no encoding that can be told without guessing.
var ErrNotText = errors.New("it is not UTF-8 or UTF-16 text; save it as UTF-8")

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NewReader drops a byte order mark, and turns UTF-16 that has one into UTF-8.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}

// Decode reads at most limit bytes of text, and ends its lines with "\n".
func Decode(r io.Reader, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(NewReader(r), int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(data) > limit {
		return "", fmt.Errorf("it is larger than the limit of %d bytes", limit)
	}
	text := string(data)
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", ErrNotText
	}
	return lineEnds.Replace(text), nil
}

// ReadFile decodes the file at path.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := Decode(file, MaxBytes)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return text, nil
}

// ReplaceFile writes a file in one step, so that a crash leaves the old text or the new. It follows a link, and keeps the
// permissions of a file that exists.
func ReplaceFile(path, text string) error {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	draft, err := WriteDraft(path, text)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	return os.Rename(draft, path)
}

// WriteDraft writes a hidden file beside path, with its permissions, and returns the name. The caller removes it.
func WriteDraft(path, text string) (string, error) {
	mode := os.FileMode(0o644)
	info, missing := os.Stat(path)
	if missing == nil {
		mode = info.Mode().Perm()
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".draft-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", path, err)
	}
	_, err = draft.WriteString(text)
	if missing == nil {
		err = cmp.Or(err, draft.Chmod(mode)) // The umask may have taken permissions away.
	}
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return "", errors.Join(fmt.Errorf("cannot write %s: %w", path, err), os.Remove(draft.Name()))
	}
	return draft.Name(), nil
}
