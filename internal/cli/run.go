package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) turnFlags(cmd *cobra.Command, turn *loop.Turn) {
	a.credentialFlag(cmd)
	cmd.Flags().Var((*principalFlag)(&turn.Principal), "as", `on whose behalf the agent acts: an id, or JSON like {"id": "C1", "tier": "gold"}`)
	cmd.Flags().StringVar(&turn.Conversation, "conversation", "", "go on with the conversation of this `ID`, which 'bridle runs' lists")
	stepsFlag(cmd, &turn.Launch.MaxSteps)
	modelFlags(cmd, &turn.Launch)
	policyFlags(cmd, &turn.Launch)
}

func (a *app) runCommand() *cobra.Command {
	var turn loop.Turn
	cmd := &cobra.Command{
		Use:   "run AGENT MESSAGE",
		Short: "Give an agent one message",
		Long: "Give an agent one message. AGENT is an agent file or its folder, and a MESSAGE of - is standard input.\n\n" +
			"On a terminal, questions and approvals are asked in place. Elsewhere, or with --json, the run blocks until `bridle approve`.\n" +
			"A question to the user also takes a yes or a no as the next message of its --conversation.",
		Example: `  bridle run shop "Please refund ORD-1001" --as C001
  bridle run shop "Please refund ORD-1001" --as C001 --model PROVIDER/NAME --json
  bridle run shop - --as C001 --conversation conv_x7k2m4qa9bcd < message.txt`,
		Args: argCount(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			turn.Launch, turn.Message = launchOf(turn.Launch, args[0]), args[1]
			l, err := a.newLoopFor(cmd.Context(), &turn)
			if err != nil {
				return err
			}
			if turn.Message == "-" {
				if a.isInteractive() {
					a.log.linef("Type the message, then Ctrl-D on a line of its own.")
				}
				read := func() (string, error) { return readMessage(a.in, l.Agent.Limits.MessageChars) }
				if turn.Message, err = unlessInterrupted(cmd.Context(), read); err != nil {
					return err
				}
			}
			s, err := a.openStore(cmd.Context(), true)
			if err != nil {
				return err
			}
			run, err := a.takeTurnAndConfirm(cmd.Context(), l, s, turn)
			return a.finish(s, run, err)
		},
	}
	a.turnFlags(cmd, &turn)
	return a.withJSONFlag(cmd)
}

// readMessage reads just enough for the loop to see that a message is too long.
func readMessage(in io.Reader, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(texts.NewReader(in), int64(limit+len("\r\n")+1)*utf8.UTFMax))
	if err != nil {
		return "", fmt.Errorf("cannot read the message: %w", err)
	}
	return strings.TrimSuffix(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), nil
}

// takeTurn starts a run, and asks for its approvals in place if somebody is there.
func (a *app) takeTurn(ctx context.Context, l *loop.Loop, s *store.Store, turn loop.Turn) (*fold.Run, error) {
	run, err := l.Start(ctx, s, turn)
	if err != nil {
		return run, err
	}
	return a.askInPlace(ctx, a.runtimeOn(s), run, func(request *fold.Request) bool { return !request.IsForUser() })
}

// takeTurnAndConfirm also puts the run's questions to the user, if they are there, and takes each reply as their next message.
func (a *app) takeTurnAndConfirm(ctx context.Context, l *loop.Loop, s *store.Store, turn loop.Turn) (*fold.Run, error) {
	for {
		run, err := a.takeTurn(ctx, l, s, turn)
		if err != nil || !a.isInteractive() || !isAskingUser(run) {
			return run, err
		}
		a.log.linef("")
		a.log.quote("", view.Question(run))
		turn.Conversation = run.Conversation.ID
		turn.Message, err = a.askLine(ctx, "> ")
		if errors.Is(err, io.EOF) || (err == nil && turn.Message == "") {
			return run, nil
		}
		if err != nil {
			return run, err
		}
	}
}

func isAskingUser(run *fold.Run) bool {
	return run.Stop.Reason == event.ReasonApproval && len(run.UserRequests()) > 0
}

// askAndFinish asks for a run's approvals if somebody is there, and reports it.
func (a *app) askAndFinish(ctx context.Context, r *runtime.Runtime, run *fold.Run, err error) error {
	if err == nil {
		run, err = a.askInPlace(ctx, r, run, (*fold.Request).IsForApprover)
	}
	return a.finish(r.Store, run, err)
}

// finish reports a run that was driven until it stopped or err came, and gives the command's exit.
func (a *app) finish(s *store.Store, run *fold.Run, err error) error {
	interrupted := errors.Is(err, context.Canceled)
	if run == nil || isRefusal(err) {
		return err
	}
	if err != nil && !interrupted {
		return fmt.Errorf("%w\nOnce that is mended, go on with: %s", err, a.command("resume", run.ID))
	}
	if err := a.report(run, s.Now()); err != nil {
		return err
	}
	if interrupted {
		return exit{code: exitInterrupted}
	}
	return exitOf(run.State())
}

// isRefusal reports whether a command was turned away with nothing changed, so that to resume the run is no remedy.
func isRefusal(err error) bool {
	if err == nil || errors.Is(err, runtime.ErrRecorded) {
		return false
	}
	refusals := []error{gate.ErrTooLate, gate.ErrNotYours, gate.ErrNothingToTell, runtime.ErrElsewhere, runtime.ErrOtherSetup, runtime.ErrBadEdit}
	return exitCode(err) == exitUsage || slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
}

func (a *app) resumeCommand() *cobra.Command {
	var maxSteps int
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Go on with a run that was stopped, interrupted or killed",
		Long: "Go on with a run, with the flags that it started with and its agent file as it is today.\n" +
			"A write that a killed process had started blocks the run until `bridle resolve`. It is sent again only if its tool\n" +
			"is idempotent, and then with the same key.",
		Example:           "  bridle resume run_x7k2m4qa9bcd\n  bridle resume run_x7k2m4qa9bcd --max-steps 30",
		Args:              argCount(1, 1),
		ValidArgsFunction: a.completeRuns,
		RunE: a.onStore(func(ctx context.Context, s *store.Store, args []string) error {
			r := a.runtimeOn(s)
			tokens, err := a.credentials("")
			if err != nil {
				return err
			}
			if err := r.Renew(ctx, args[0], tokens); err != nil {
				return err
			}
			run, err := r.Resume(ctx, args[0], maxSteps)
			return a.askAndFinish(ctx, r, run, err)
		}),
	}
	stepsFlag(cmd, &maxSteps)
	a.credentialFlag(cmd)
	return a.withJSONFlag(cmd)
}

func (a *app) cancelCommand() *cobra.Command {
	var person event.Person
	cmd := &cobra.Command{
		Use:               "cancel RUN",
		Short:             "End a run, so that nothing more starts",
		Example:           "  bridle cancel run_x7k2m4qa9bcd",
		Args:              argCount(1, 1),
		ValidArgsFunction: a.completeRuns,
		RunE: a.onStore(func(ctx context.Context, s *store.Store, args []string) error {
			run, err := a.runtimeOn(s).Cancel(ctx, args[0], withLoginName(person).By)
			if err != nil {
				return err
			}
			return a.finish(s, run, nil)
		}),
	}
	byFlag(cmd, &person)
	return a.withJSONFlag(cmd)
}
