// Package command is the tool kind that starts a program, with no shell.
package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/process"
)

type program struct {
	*process.Program
	harmless []int
	env      *secret.Env
}

// New checks spec and expands its references. It starts nothing, and the program need not exist yet.
func New(spec tool.Command, env *secret.Env) (tool.Tool, error) {
	if slices.ContainsFunc(spec.Harmless, func(code int) bool { return code <= 0 }) {
		return nil, errors.New("harmless_exits: list the exit codes of failures, which are 1 or more")
	}
	p, err := process.New(spec, env)
	if err != nil {
		return nil, err
	}
	return &program{p, spec.Harmless, env}, nil
}

// Call runs the program to its end.
func (p *program) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &capture{limit: tool.ReadLimit(call)}, &capture{limit: tool.Margin}
	if !call.Write {
		stdout.whenFull = stop // The result is lost by then. A write is left to finish.
	}
	cmd := p.Command(running)
	if call.IdempotencyKey != "" {
		cmd.Env = append(cmd.Env, "BRIDLE_IDEMPOTENCY_KEY="+call.IdempotencyKey)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(call.Args.String()+"\n"), stdout, stderr
	if err := cmd.Start(); err != nil {
		return tool.Result{}, tool.Harmless(fmt.Errorf("the program could not be started: %w", cmp.Or(tool.Interrupted(ctx), process.WhyNotStarted(err))))
	}
	_ = cmd.Wait() // The exit status is what counts, not a pipe that was left open.
	switch state := cmd.ProcessState; {
	case state == nil:
		return tool.Result{}, errors.New("the program started, but its end could not be observed")
	case state.Success(), !call.Write && stdout.isFull():
		return p.result(call, stdout.reply())
	case ctx.Err() != nil:
		return tool.Result{}, fmt.Errorf("%w, and the program was stopped", tool.Interrupted(ctx))
	default:
		return tool.Result{}, p.failure(state, stderr.reply())
	}
}

func (p *program) result(call tool.Call, stdout tool.Reply) (tool.Result, error) {
	text, isText := stdout.Text()
	switch {
	case !isText:
		return tool.NotText(call, stdout)
	case stdout.IsPart:
		return tool.WithComplaint(call, tool.Beginning(text, call.MaxBytes, p.env), text), nil
	}
	text = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	return tool.WithComplaint(call, tool.Output(text, call.MaxBytes, p.env), text), nil
}

func (p *program) failure(state *os.ProcessState, stderr tool.Reply) error {
	err := fmt.Errorf("the program failed (%s)%s", state, process.Excerpt(stderr.ForError(), p.env))
	if slices.Contains(p.harmless, state.ExitCode()) {
		return tool.Harmless(err)
	}
	return err
}
