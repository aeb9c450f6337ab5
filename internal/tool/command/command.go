// Package command is the tool kind that starts a program, with no shell.
package command

import (
	"errors"
	"slices"

	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/command/process"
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
