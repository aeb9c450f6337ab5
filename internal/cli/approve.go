package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) approveCommand() *cobra.Command {
	review := &event.Reviewed{Answer: event.Approve}
	cmd := a.reviewCommand(review, &cobra.Command{
		Use:   "approve ID",
		Short: "Approve a call, and go on with its run",
		Long: "Approve a call, and go on with its run. The gate runs again on fresh facts, and the call goes ahead\n" +
			"only if it is still the one that you were shown. An approval never overrides a deny.\n" +
			"For a run of the server, the MCP gateway or a Go program, this only records the answer, and exits with 0.",
		Example: `  bridle approve apr_x7k2m4qa9bcd_1 --by dana
  bridle approve apr_x7k2m4qa9bcd_1 --as C001
  bridle approve apr_x7k2m4qa9bcd_1 --args '{"order_id": "A1001", "reason": "Duplicate"}'`,
	})
	cmd.Flags().Var((*jsonFlag)(&review.Edit), "args", "arguments in place of the model's, which are gated like any others")
	return cmd
}

func (a *app) rejectCommand() *cobra.Command {
	review := &event.Reviewed{Answer: event.Reject}
	cmd := a.reviewCommand(review, &cobra.Command{
		Use:     "reject ID",
		Short:   "Reject a call; the model is told, and goes on",
		Example: `  bridle reject apr_x7k2m4qa9bcd_1 --note "Wrong account."`,
	})
	cmd.Flags().BoolVar(&review.TellUser, "tell-user", false, "show the user the note, word for word")
	return cmd
}

// reviewCommand completes a command that answers a request.
func (a *app) reviewCommand(review *event.Reviewed, cmd *cobra.Command) *cobra.Command {
	var user event.Principal
	cmd.Args, cmd.ValidArgsFunction = argCount(1, 1), a.completeApprovals
	cmd.RunE = a.onStore(func(ctx context.Context, s *store.Store, args []string) error {
		r := a.runtimeOn(s)
		review.AsUser = cmd.Flags().Changed("as")
		review.Person = withLoginName(review.Person)
		if review.AsUser {
			review.By = user.ID
		}
		run, err := r.Review(ctx, args[0], *review)
		return a.finishAnswer(ctx, r, run, err)
	})
	answerFlags(cmd, &review.Person)
	cmd.Flags().Var((*principalFlag)(&user), "as", "answer as the user of this `ID`, and not as an approver")
	cmd.MarkFlagsMutuallyExclusive("as", "by")
	return a.withJSONFlag(cmd)
}

// finishAnswer ends a command that has recorded a person's answer on a run.
func (a *app) finishAnswer(ctx context.Context, r *runtime.Runtime, run *fold.Run, err error) error {
	if errors.Is(err, runtime.ErrRecorded) && errors.Is(err, runtime.ErrElsewhere) {
		return a.reportRecorded(run, r.Store.Now())
	}
	return a.askAndFinish(ctx, r, run, err)
}

var nextDriverMessages = map[string]string{
	runtime.Library: "The program that began %s goes on with it, when it next resumes its runs.",
	runtime.Server:  "The server goes on with %s, now or when it next starts.",
	runtime.Gateway: "The MCP gateway goes on with %s if its host is still waiting, or else when the host makes the same call again.",
}

// reportRecorded ends a command that has done its whole part, since another door drives the run.
func (a *app) reportRecorded(run *fold.Run, now time.Time) error {
	words := "Your answer is recorded."
	next, known := nextDriverMessages[run.Door]
	if run.Proposer != "" && run.Calls[0].AwaitsStart() {
		next = "The call of %s runs when the program that proposed it starts it."
	}
	if known && !run.Stop.Reason.IsFinal() {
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
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if resolved.Happened == notHappened {
				return usageError(errors.New("say what came of it with one of --happened and --not-happened"))
			}
			r, err := a.openRuntime(cmd.Context())
			if err != nil {
				return err
			}
			resolved.Person = withLoginName(resolved.Person)
			run, err := r.Resolve(cmd.Context(), args[0], resolved)
			return a.finishAnswer(cmd.Context(), r, run, err)
		},
	}
	cmd.Flags().BoolVar(&resolved.Happened, "happened", false, "the write took effect")
	cmd.Flags().BoolVar(&notHappened, "not-happened", false, "the write took no effect, and no longer can")
	answerFlags(cmd, &resolved.Person)
	return a.withJSONFlag(cmd)
}
