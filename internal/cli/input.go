package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"github.com/bridle/bridle/internal/base/texts"
)

// isInteractive reports whether somebody is at a terminal to answer.
func (a *app) isInteractive() bool {
	return !a.json && a.log.isTerminal && term.IsTerminal(int(a.in.Fd()))
}

// pipedLines reads lines from a file or a pipe.
func (a *app) pipedLines(ctx context.Context) func() (string, error) {
	lines := bufio.NewScanner(texts.NewReader(a.in))
	lines.Buffer(nil, texts.MaxBytes)
	afterReturn := false
	// A line ends at \n, \r or both, and is given at once: whoever wrote it may be waiting for the answer.
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterReturn && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		if length := bytes.IndexAny(data[start:], "\r\n"); length >= 0 {
			afterReturn = data[start+length] == '\r'
			return start + length + 1, data[start : start+length], nil
		}
		if atEOF && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	})
	return func() (string, error) {
		return unlessInterrupted(ctx, func() (string, error) {
			if lines.Scan() {
				return lines.Text(), nil
			}
			if lines.Err() != nil {
				return "", fmt.Errorf("cannot read a line of standard input, where each may have %d bytes: %w", texts.MaxBytes, lines.Err())
			}
			return "", io.EOF
		})
	}
}

// editor reads lines with editing and history. Between lines the terminal is as it was, so Ctrl-C stops a run.
type editor struct {
	*liner.State
	usual, editing liner.ModeApplier
}

// newEditor returns nil unless standard input and output are both a terminal. An editor must be closed.
func (a *app) newEditor() *editor {
	usual, err := liner.TerminalMode()
	if err != nil || !a.isInteractive() || !a.out.isTerminal {
		return nil
	}
	e := &editor{State: liner.NewLiner(), usual: usual}
	e.SetMultiLineMode(true)
	e.SetCtrlCAborts(true)
	e.editing, err = liner.TerminalMode()
	if errors.Join(err, usual.ApplyMode()) != nil {
		_ = e.Close() // Plain reading will meet the same fault, and report it.
		return nil
	}
	return e
}

// read lets the user finish a line that begins as the draft. Ctrl-C gives liner.ErrPromptAborted.
func (e *editor) read(ctx context.Context, prompt, draft string) (string, error) {
	if err := e.editing.ApplyMode(); err != nil {
		return "", err
	}
	line, err := unlessInterrupted(ctx, func() (string, error) { return e.PromptWithSuggestion(prompt, draft, -1) })
	if strings.TrimSpace(line) != "" {
		e.AppendHistory(line)
	}
	return line, errors.Join(err, e.usual.ApplyMode())
}

// askText reads text that was typed after the question appeared, with editing where the terminal allows it.
func (a *app) askText(ctx context.Context, question, draft string) (string, error) {
	e := a.newEditor()
	if e == nil {
		return a.askLine(ctx, question)
	}
	defer e.Close()
	discardTypeahead(int(a.in.Fd()))
	line, err := e.read(ctx, question, draft)
	if errors.Is(err, liner.ErrPromptAborted) {
		return "", context.Canceled
	}
	return strings.TrimSpace(line), err
}

// askLine reads one line that was typed after the question appeared.
func (a *app) askLine(ctx context.Context, question string) (string, error) {
	discardTypeahead(int(a.in.Fd()))
	a.log.printf("%s", a.log.paint(bold, question))
	line, err := unlessInterrupted(ctx, func() (string, error) {
		var line []byte
		for next := make([]byte, 1); ; line = append(line, next[0]) { // unbuffered, so that nothing is read ahead
			if _, err := io.ReadFull(a.in, next); err != nil || next[0] == '\n' {
				return string(line), err
			}
		}
	})
	if err != nil {
		a.log.linef("")
	}
	return strings.TrimSpace(line), err
}

func isYes(answer string) bool {
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
}

// unlessInterrupted abandons a read when ctx ends, after which the process is about to exit.
func unlessInterrupted(ctx context.Context, read func() (string, error)) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
