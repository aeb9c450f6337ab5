package endpoint

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"math"
)

// Event is one event of a stream. Data is valid until the next is read.
type Event struct {
	Name string
	Data []byte
}

// Events yields each event that has data, then the read error, if any. The caller bounds the reader.
// Unlike a browser it also yields a last event that no blank line follows, since servers often omit that line.
func Events(r io.Reader) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		lines := bufio.NewScanner(r)
		lines.Buffer(make([]byte, 1024), math.MaxInt)
		lines.Split(new(lineSplitter).split)
		var event Event
		dispatch := func() bool {
			complete := Event{Name: event.Name, Data: bytes.TrimSuffix(event.Data, []byte("\n"))}
			event = Event{Data: event.Data[:0]}
			return len(complete.Data) == 0 || yield(complete, nil)
		}
		for lines.Scan() {
			line := bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))
			if len(line) == 0 && !dispatch() {
				return
			}
			field, value, _ := bytes.Cut(line, []byte(":"))
			value = bytes.TrimPrefix(value, []byte(" "))
			switch string(field) {
			case "event":
				event.Name = string(value)
			case "data":
				event.Data = append(append(event.Data, value...), '\n')
			}
		}
		if err := lines.Err(); err != nil {
			yield(Event{}, err)
			return
		}
		dispatch()
	}
}

// lineSplitter ends a line at LF, CR or CRLF, without waiting to see what follows a CR.
type lineSplitter struct {
	afterCR bool
	// searched keeps a long line that arrives in small pieces from being scanned again and again.
	searched int
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	from := max(start, s.searched)
	if i := bytes.IndexAny(data[from:], "\r\n"); i >= 0 {
		end := from + i
		s.afterCR, s.searched = data[end] == '\r', 0
		return end + 1, data[start:end], nil
	}
	if atEOF && len(data) > start {
		s.searched = 0
		return len(data), data[start:], nil
	}
	s.searched = len(data)
	return 0, nil, nil
}
