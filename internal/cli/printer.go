package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/bridle/bridle/internal/base/texts"
)

type colour string

const (
	bold   colour = "1"
	faint  colour = "2"
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
)

// printer is standard output or standard error. Other people's text must go through texts.SafeLine or texts.SafeBlock on its way here.
type printer struct {
	to         io.Writer
	isTerminal bool
	coloured   bool
	// columns is 0 where there is no terminal.
	columns int
	mu      sync.Mutex
	// err is the first write that failed.
	err error
}

func newPrinter(file *os.File) *printer {
	isTerminal := term.IsTerminal(int(file.Fd()))
	columns, _, _ := term.GetSize(int(file.Fd()))
	return &printer{to: file, isTerminal: isTerminal, columns: columns,
		coloured: isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (s *printer) Write(data []byte) (n int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		n, s.err = s.to.Write(data)
	}
	return n, s.err
}

func (s *printer) printf(format string, args ...any) { _, _ = fmt.Fprintf(s, format, args...) } // Write keeps the error.

func (s *printer) linef(format string, args ...any) { s.printf(format+"\n", args...) }

func (s *printer) paint(c colour, text string) string {
	if !s.coloured || text == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// quote prints other people's text, each line behind the prefix so that none can pass for ours.
func (s *printer) quote(prefix, text string) {
	for line := range strings.Lines(texts.SafeBlock(strings.TrimSpace(text))) {
		s.linef("%s%s", prefix, strings.TrimSuffix(line, "\n"))
	}
}

// field writes somebody's text, indented, beside a label.
func (s *printer) field(label, text string) { s.quote("   "+s.paint(faint, label)+" ", text) }

// printJSON prints a value on one line, or indented for a terminal. Characters that a terminal might obey are escaped.
func printJSON[T any](s *printer, value T) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if s.isTerminal {
		encoder.SetIndent("", "  ")
	}
	if err := encoder.Encode(value); err != nil {
		return err
	}
	var escaped strings.Builder
	for _, r := range text.String() {
		if r < 0x7f || !unicode.In(r, unicode.Cc, unicode.Cf) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	_, err := io.WriteString(s, escaped.String())
	return err
}

// table prints rows in columns, under a heading.
func (s *printer) table(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			row[i] = texts.SafeLine(cell)
			widths[i] = max(widths[i], runewidth.StringWidth(row[i]))
		}
	}
	for number, row := range rows {
		for i, cell := range row[:len(row)-1] {
			row[i] = runewidth.FillRight(cell, widths[i])
		}
		line := strings.TrimRight(strings.Join(row, "  "), " ")
		if number == 0 {
			line = s.paint(bold, line)
		}
		s.linef("%s", line)
	}
}
