package cli

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitBlocked     = 3
	exitCancelled   = 4
	exitInterrupted = 130
	// exitNoReader is what a shell reports of any program whose output goes to a closed pipe.
	exitNoReader = 141
)

// exit ends a command with a code. It has no cause if the command has already said all that there is to say.
type exit struct {
	code  int
	cause error
}

func (e exit) Error() string {
	if e.cause == nil {
		return ""
	}
	return e.cause.Error()
}

func (e exit) Unwrap() error { return e.cause }

// usageError marks a mistake in the command line or the agent file.
func usageError(err error) error {
	if err == nil {
		return nil
	}
	return exit{exitUsage, err}
}

func exitCode(err error) int {
	chosen, isChosen := errors.AsType[exit](err)
	switch {
	case err == nil:
		return 0
	case isChosen:
		return chosen.code
	case errors.Is(err, loop.ErrWrongConversation), errors.Is(err, runtime.ErrBadEdit), errors.Is(err, credential.ErrBadTokens):
		return exitUsage
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	return exitFailed
}

// exitOf is how a command that has reported a run in this state ends.
func exitOf(state event.State) error {
	switch state {
	case event.StateDone:
		return nil
	case event.StateFailed:
		return exit{code: exitFailed}
	case event.StateCancelled:
		return exit{code: exitCancelled}
	default:
		return exit{code: exitBlocked}
	}
}
