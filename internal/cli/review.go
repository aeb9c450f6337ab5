package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/gate"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/loop"
)

func (a *app) approveCommand() *cobra.Command {
	review := event.Reviewed{Answer: event.Approve}
	cmd := &cobra.Command{
		Use:   "approve ID",
		Short: "Approve a call, and go on with its run",
		Long: "Approve a call, and go on with its run. The gate runs again on fresh facts, and the call goes ahead\n" +
			"only if it is still the one that you were shown. An approval never overrides a deny.\n" +
			"For a run of the server, the MCP gateway or a Go program, this only records the answer, and exits with 0.",
		Example: `  bridle approve apr_x7k2m4qa9bcd_1 --by dana
  bridle approve apr_x7k2m4qa9bcd_1 --args '{"order_id": "A1001", "reason": "Duplicate"}'`,
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeApprovals,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.review(cmd.Context(), args[0], review) },
	}
	answerFlags(cmd, &review.Person)
	cmd.Flags().Var((*jsonFlag)(&review.Edit), "args", "arguments in place of the model's, which are gated like any others")
	return a.reports(cmd)
}

func (a *app) rejectCommand() *cobra.Command {
	review := event.Reviewed{Answer: event.Reject}
	cmd := &cobra.Command{
		Use:               "reject ID",
		Short:             "Reject a call; the model is told, and goes on",
		Example:           `  bridle reject apr_x7k2m4qa9bcd_1 --note "Wrong account."`,
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeApprovals,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.review(cmd.Context(), args[0], review) },
	}
	answerFlags(cmd, &review.Person)
	return a.reports(cmd)
}

func (a *app) review(ctx context.Context, id string, review event.Reviewed) error {
	s, err := a.openStore(ctx, false)
	if err != nil {
		return err
	}
	j, request, err := gate.FindRequest(ctx, s, id)
	if err != nil {
		return err
	}
	run := request.Call.Run
	l, unready := a.loopOf(ctx, run)
	// A yes that cannot be acted on now is not used up. A no always counts.
	if review.Answer == event.Approve && request.IsOpen() {
		if unready != nil && !errors.Is(unready, errElsewhere) {
			return unready
		}
		if err := a.checkEdit(request, review); err != nil {
			return err
		}
	}
	review.Person = named(review.Person)
	if err := gate.Review(j, request, review); err != nil {
		return err
	}
	return a.goOnIfReady(ctx, l, unready, j, run)
}

func (a *app) checkEdit(request *fold.Request, review event.Reviewed) error {
	if review.Edit.IsZero() {
		return nil
	}
	loaded, err := a.load(request.Call.Run.Launch, agent.Options{AnyFunction: true})
	if err != nil {
		return err
	}
	return misuse(gate.CheckEdit(loaded, request, review.Edit))
}

// goOnIfReady follows a person's word, which has been recorded.
func (a *app) goOnIfReady(ctx context.Context, l *loop.Loop, unready error, j *journal.Journal, run *fold.Run) error {
	switch {
	case unready == nil:
		return a.goOn(ctx, l, j, run, 0)
	case errors.Is(unready, errElsewhere):
		return a.handOver(run, j.Store.Now())
	}
	return a.conclude(j.Store, run, fmt.Errorf("that is recorded, but the run cannot go on: %w", unready))
}

var whoGoesOn = map[event.Door]string{
	event.Library: "The program that began %s goes on with it, when it next resumes its runs.",
	event.Server:  "The server goes on with %s, now or when it next starts.",
	event.Gateway: "The MCP gateway goes on with %s if its host is still waiting, or else when the host makes the same call again.",
}

// handOver ends a command that has done its whole part, since another door drives the run.
func (a *app) handOver(run *fold.Run, now time.Time) error {
	words := "Your answer is recorded."
	if next, known := whoGoesOn[run.Door]; known && !run.Stop.Reason.IsFinal() {
		words += " " + fmt.Sprintf(next, run.ID)
	}
	if a.json {
		a.log.linef("%s", words)
		return a.report(run, now)
	}
	a.out.linef("%s", words)
	return nil
}

func (a *app) resolveCommand() *cobra.Command {
	var resolved event.Resolved
	var notHappened bool
	cmd := &cobra.Command{
		Use:   "resolve CALL --happened|--not-happened",
		Short: "Say what came of a write that is in doubt, and go on with its run",
		Long: "Say what came of a write that is in doubt, having looked in the system that it was sent to.\n" +
			"bridle does not send it again. After --not-happened the model may propose it anew.",
		Example: `  bridle resolve call_x7k2m4qa9bcd_2 --happened --note "It is in the bank's statement."`,
		Args:    takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if resolved.Happened == notHappened {
				return misuse(errors.New("say what came of it with one of --happened and --not-happened"))
			}
			s, err := a.openStore(cmd.Context(), false)
			if err != nil {
				return err
			}
			j, call, err := gate.FindCall(cmd.Context(), s, args[0])
			if err != nil {
				return err
			}
			resolved.Person = named(resolved.Person)
			if err := gate.Resolve(cmd.Context(), j, call, resolved); err != nil {
				return err
			}
			l, unready := a.loopOf(cmd.Context(), call.Run)
			return a.goOnIfReady(cmd.Context(), l, unready, j, call.Run)
		},
	}
	cmd.Flags().BoolVar(&resolved.Happened, "happened", false, "the write took effect")
	cmd.Flags().BoolVar(&notHappened, "not-happened", false, "the write took no effect, and no longer can")
	answerFlags(cmd, &resolved.Person)
	return a.reports(cmd)
}
