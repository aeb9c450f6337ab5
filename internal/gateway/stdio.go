package gateway

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/core/journal"
)

// ServeStdio answers one host until its input or ctx ends. A write that has started is seen through.
func (g Gateway) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	g.history = &history{recent: new(journal.Recent)}
	server := g.server(func(call context.Context) (context.Context, context.CancelFunc) { return whileBoth(call, ctx) })
	output := &lineWriter{to: out}
	messages, filtered := io.Pipe()
	go func() { filtered.CloseWithError(filterMessages(in, filtered, output)) }()
	err := server.Run(ctx, &mcp.IOTransport{Reader: messages, Writer: output})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// whileBoth returns a context that has the first's values, and ends when either does.
func whileBoth(first, second context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(first)
	unhook := context.AfterFunc(second, cancel)
	if second.Err() != nil {
		cancel()
	}
	return ctx, func() {
		unhook()
		cancel()
	}
}

// filterMessages answers a line that is not a message with an error. The SDK would end the session.
func filterMessages(in io.Reader, passed, out io.Writer) error {
	lines := bufio.NewScanner(in)
	for lines.Buffer(nil, mcp.DefaultMaxLineLength-1); lines.Scan(); {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		var err error
		switch {
		case len(line) == 0:
		case len(messagesIn(line)) > 0:
			_, err = fmt.Fprintf(passed, "%s\n", line)
		case json.Valid(line):
			err = writeError(out, jsonrpc.CodeInvalidRequest)
		default:
			err = writeError(out, jsonrpc.CodeParseError)
		}
		if err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("the host sent a message of more than %d bytes", mcp.DefaultMaxLineLength)
	}
	return lines.Err()
}

// messagesIn reads one message, or the batch of an old revision. It returns none if any is malformed.
func messagesIn(data []byte) []jsonrpc.Message {
	var batch []json.RawMessage
	if !json.Valid(data) {
		return nil
	}
	if json.Unmarshal(data, &batch) != nil {
		batch = []json.RawMessage{data}
	}
	messages := make([]jsonrpc.Message, len(batch))
	for i, raw := range batch {
		var err error
		if messages[i], err = jsonrpc.DecodeMessage(raw); err != nil {
			return nil
		}
	}
	return messages
}

func writeError(out io.Writer, code int) error {
	_, err := fmt.Fprintf(out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":"send one JSON-RPC message on each line"}}`+"\n", code)
	return err
}

// lineWriter keeps two messages from mixing.
type lineWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *lineWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(line)
}

func (*lineWriter) Close() error { return nil }
