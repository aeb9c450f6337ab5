package endpoint

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func collect(r io.Reader) (events []string, err error) {
	for event, err := range Events(r) {
		if err != nil {
			return events, err
		}
		events = append(events, event.Name+"="+string(event.Data))
	}
	return events, nil
}

var streams = map[string][]string{
	"data: a\n\ndata:b\n\n":                        {"=a", "=b"},
	"data: a\r\rdata: b\r\n\r\ndata: c\n\n":        {"=a", "=b", "=c"},
	"data: a\r\ndata:  b\r\ndata\r\ndata: c\n\n":   {"=a\n b\n\nc"},
	"\ufeffdata: a\n\n":                            {"=a"},
	": hi\n\nid: 1\nretry: 5\nx: y\ndata: a:b\n\n": {"=a:b"},
	"event: e\ndata: a\n\ndata: b\n\n":             {"e=a", "=b"},
	"event: e\n\ndata:\n\ndata: a":                 {"=a"},
}

func TestEvents(t *testing.T) {
	for stream, want := range streams {
		if got, err := collect(strings.NewReader(stream)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v; want %q", stream, got, err, want)
		}
	}
}

func TestLongLine(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	if got, err := collect(strings.NewReader("data: " + long + "\n\n")); err != nil || !slices.Equal(got, []string{"=" + long}) {
		t.Errorf("got %d events, %v", len(got), err)
	}
}

func TestReadErrorDropsTheUnfinishedEvent(t *testing.T) {
	got, err := collect(io.MultiReader(strings.NewReader("data: a\n\ndata: b"), iotest.ErrReader(io.ErrClosedPipe)))
	if !errors.Is(err, io.ErrClosedPipe) || !slices.Equal(got, []string{"=a"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

// FuzzEvents checks that neither the size of reads nor the kind of line ending changes the events.
func FuzzEvents(f *testing.F) {
	for stream := range streams {
		f.Add(stream)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		plain := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(stream)
		want, _ := collect(strings.NewReader(plain))
		got, err := collect(iotest.OneByteReader(strings.NewReader(stream)))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	})
}
