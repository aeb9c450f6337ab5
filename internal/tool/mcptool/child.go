package mcptool

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/process"
)

const (
	maxMessageBytes = 16 << 20
	maxStrayLines   = 100
	// grace is how long a server has for each step of stopping.
	grace = time.Second
)

// child is the connection to a running program. The SDK's own leaves the program's children behind, cannot give up on
// a pipe that is full, and ends at a line that is not a message.
type child struct {
	cmd    *exec.Cmd
	env    *secret.Env
	stdin  io.WriteCloser
	stdout *os.File
	stderr tail
	// tell logs words that follow "the server NAME".
	tell       func(string)
	strayLines int
	// messages is closed once end is set.
	messages chan jsonrpc.Message
	end      error
	// turn is held to write.
	turn           chan struct{}
	exited, closed chan struct{}
	closing        sync.Once
	// slowToExit is closed if the program outlasts its input.
	slowToExit chan struct{}
	stopping   *sync.WaitGroup
}

func (c *child) SessionID() string { return "" }

func (c *child) wait() {
	_ = c.cmd.Wait() // ProcessState says how it ended.
	process.KillOrphans(c.cmd.Process)
	close(c.exited)
	time.AfterFunc(grace, func() { _ = c.stdout.Close() }) // A process that left the group may still hold the pipe.
}

func (c *child) listen() {
	defer close(c.messages)
	lines := bufio.NewScanner(c.stdout)
	for lines.Buffer(nil, maxMessageBytes); lines.Scan(); {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		message, err := jsonrpc.DecodeMessage(bytes.Clone(line))
		if err != nil {
			c.passOver(line)
			continue
		}
		select {
		case c.messages <- message:
		case <-c.closed:
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		c.end = endReason(fmt.Sprintf("wrote a message of more than %d bytes", maxMessageBytes))
	} else {
		c.end = c.whyGone()
	}
}

// passOver logs a line that is not a message, as a stray print leaves one.
func (c *child) passOver(line []byte) {
	c.strayLines++
	switch {
	case c.strayLines <= maxStrayLines:
		c.tell("wrote a line that is not MCP to its standard output" + tool.Excerpt(string(line[:min(len(line), tool.Margin)]), c.env))
	case c.strayLines == maxStrayLines+1:
		c.tell("writes more such lines, which are not logged; have it log to standard error")
	}
}

func (c *child) whyGone() error {
	if !c.exitsWithin(2 * grace) {
		return outage{endReason("closed its connection")}
	}
	return outage{endReason(fmt.Sprintf("stopped (%s)%s", c.cmd.ProcessState, process.Excerpt(c.stderr.text(c.env), c.env)))}
}

func (c *child) exitsWithin(limit time.Duration) bool {
	select {
	case <-c.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

func (c *child) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, open := <-c.messages:
		if !open {
			return nil, c.end
		}
		return message, nil
	case <-c.slowToExit:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *child) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	select {
	case c.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	exchangeOf(ctx).note(func(p *progress) { p.sent = true })
	written := make(chan error, 1)
	go func() {
		_, err := c.stdin.Write(append(line, '\n'))
		<-c.turn
		written <- err
	}()
	select {
	case err = <-written:
	case <-ctx.Done():
		return ctx.Err()
	}
	if err != nil {
		return c.whyGone()
	}
	return nil
}

// Close stops the program as MCP says to: by ending its input, then by asking, then by force. It waits for only the
// first step, or else the gate would give up on a call that was never sent, and hold it in doubt.
func (c *child) Close() error {
	c.closing.Do(func() {
		close(c.closed)
		_ = c.stdin.Close()
		if !c.exitsWithin(grace) {
			c.stopping.Go(c.stop)
			close(c.slowToExit)
		}
	})
	return nil
}

func (c *child) stop() {
	process.AskGroupToStop(c.cmd.Process)
	if !c.exitsWithin(grace) {
		_ = process.KillGroup(c.cmd.Process) // It may have just gone.
		c.exitsWithin(2 * grace)
	}
}

// tail keeps the end of what a program logs.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-2*tool.Margin):]
	return len(data), nil
}

// text is redacted before it is cut, since half a secret would not be recognised afterwards.
func (t *tail) text(env *secret.Env) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := env.Redact(string(t.kept))
	return text[max(0, len(text)-tool.Margin/2):]
}
