// Package process starts an agent file's programs: with no shell, only the listed environment, and a group of their own.
package process

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

// pipeGrace is how long output may go on after the program has ended. A child of its own can hold the pipe for ever.
const pipeGrace = time.Second

// folders matches an absolute path up to its last element.
var folders = pattern.New(`(^|[\s"'(=])(?:[A-Za-z]:\\|/)(?:[^\s"'/\\]+[/\\])+`)

// Program is what to start.
type Program struct {
	argv, variables []string
	dir             string
}

// New checks spec and expands its references. It starts nothing, and the program need not exist yet.
func New(spec tool.Command, env *secret.Env) (*Program, error) {
	dir, err := filepath.Abs(spec.Dir)
	if err != nil {
		return nil, err
	}
	p := &Program{dir: dir}
	for _, word := range spec.Argv {
		expanded, err := env.Expand(word)
		if err != nil {
			return nil, fmt.Errorf("command: %w", err)
		}
		p.argv = append(p.argv, expanded)
	}
	if len(p.argv) == 0 || p.argv[0] == "" {
		return nil, errors.New("command: it names no program; write a list such as [python3, main.py]")
	}
	if name := p.argv[0]; filepath.Base(name) != name && !filepath.IsAbs(name) {
		p.argv[0] = filepath.Join(dir, name)
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Env)) {
		if name == "" || strings.ContainsAny(name, "=\x00") {
			return nil, fmt.Errorf("env: %q is not a variable's name; use letters, digits and underscores", name)
		}
		value, err := env.Expand(spec.Env[name])
		if err != nil {
			return nil, fmt.Errorf("env: %w", err)
		}
		p.variables = append(p.variables, name+"="+value)
	}
	return p, nil
}

// Command readies one start of the program. Its group is killed if ctx ends while it runs.
func (p *Program) Command(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	cmd.Dir = p.dir
	cmd.Env = append([]string{}, p.variables...) // Never nil, which would pass on all of bridle's.
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error { return KillGroup(cmd.Process) }
	cmd.WaitDelay = pipeGrace
	return cmd
}

// WhyNotStarted is the cause of a failed start, less the program's path.
func WhyNotStarted(err error) error {
	if lookup, ok := errors.AsType[*exec.Error](err); ok {
		err = lookup.Err
	}
	return tool.WithoutPath(err)
}

// Excerpt is tool.Excerpt of a program's log, less the folders that the model should not learn.
func Excerpt(log string, env *secret.Env) string {
	return folders().ReplaceAllString(tool.Excerpt(log, env), "$1")
}
