package texts_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/bridle/bridle/internal/base/texts"
)

func TestDecode(t *testing.T) {
	const limit = 12
	notText := texts.ErrNotText.Error()
	for name, c := range map[string]struct{ data, want string }{
		"empty":                 {"", ""},
		"shorter than a mark":   {"a", "a"},
		"only a mark":           {"\ufeff", ""},
		"line ends":             {"a\r\nb\rc\n\td", "a\nb\nc\n\td"},
		"marked, at the limit":  {"\ufeff订单订单", "订单订单"},
		"past the limit":        {"订单订单订", "it is larger than the limit of 12 bytes"},
		"UTF-16 LE":             {"\xff\xfe\xe9\x00\r\x00\n\x00\x3d\xd8\x00\xde", "é\n😀"},
		"UTF-16 BE":             {"\xfe\xff\x00a\x8b\xa2", "a订"},
		"UTF-16 without a mark": {"a\x00b\x00", notText},
		"UTF-32":                {"\xff\xfe\x00\x00a\x00\x00\x00", notText},
		"Latin-1":               {"caf\xe9", notText},
		"Latin-1 after a mark":  {"\ufeffcaf\xe9", notText},
	} {
		got, err := texts.Decode(iotest.OneByteReader(strings.NewReader(c.data)), limit)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestReadNamesWhatItCannotRead(t *testing.T) {
	dir := t.TempDir()
	if _, err := texts.ReadFile(filepath.Join(dir, "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := texts.ReadFile(dir); err == nil || !strings.Contains(err.Error(), dir) {
		t.Errorf("a folder: %v", err)
	}
}
