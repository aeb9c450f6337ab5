package mcptool

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/process"
)

// program is a server on stdio.
type program struct {
	*process.Program
	env  *secret.Env
	tell func(string)
	// stopping counts the children that are slow to stop.
	stopping *sync.WaitGroup
}

func newProgram(spec tool.Command, env *secret.Env, tell func(string), stopping *sync.WaitGroup) (*program, error) {
	p, err := process.New(spec, env)
	return &program{p, env, tell, stopping}, err
}

func (p *program) dial(ctx context.Context) (mcp.Connection, error) {
	c, err := p.start(context.WithoutCancel(ctx)) // It outlasts the call that first needs it.
	if err != nil {
		return nil, outage{fmt.Errorf("could not be started: %w", process.WhyNotStarted(err))}
	}
	go c.wait()
	go c.listen()
	return c, nil
}

func (p *program) start(ctx context.Context) (*child, error) {
	c := &child{cmd: p.Command(ctx), env: p.env, tell: p.tell, stopping: p.stopping, messages: make(chan jsonrpc.Message),
		turn: make(chan struct{}, 1), exited: make(chan struct{}), closed: make(chan struct{}), slowToExit: make(chan struct{})}
	// Wait would close a pipe of the command's own making, before its last answer had been read.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	c.stdout, c.cmd.Stdout, c.cmd.Stderr = stdout, theirs, &c.stderr
	if c.stdin, err = c.cmd.StdinPipe(); err == nil {
		err = c.cmd.Start()
	}
	if err != nil {
		_ = stdout.Close()
	}
	return c, err
}
