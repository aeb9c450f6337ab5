package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/peterh/liner"
	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/store"
)

const chatHelp = "/clear begins a new conversation, and /exit leaves."

func (a *app) chatCommand() *cobra.Command {
	var turn loop.Turn
	cmd := &cobra.Command{
		Use:     "chat AGENT",
		Short:   "Talk with an agent",
		Long:    "Talk with an agent, a line at a time, deciding its approvals in place.\n" + chatHelp,
		Example: "  bridle chat shop --as C001\n  bridle chat shop --as C001 --model PROVIDER/NAME",
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			turn.Launch = launchOf(turn.Launch, args[0])
			l, err := a.newLoopFor(cmd.Context(), &turn)
			if err != nil {
				return err
			}
			s, err := a.openStore(cmd.Context(), true)
			if err != nil {
				return err
			}
			a.log.linef("%s · %s\n%s", a.log.paint(bold, l.Agent.Name), modelName(l.ModelLabel), chatHelp)
			l.Observe = a.observer(&progress{printer: a.log, inChat: true})
			return a.chat(cmd.Context(), l, s, turn)
		},
	}
	a.turnFlags(cmd, &turn)
	return a.withJSONFlag(cmd)
}

func (a *app) chat(ctx context.Context, l *loop.Loop, s *store.Store, turn loop.Turn) error {
	next := a.pipedLines(ctx)
	if e := a.newEditor(); e != nil {
		defer e.Close()
		next = func() (string, error) {
			a.out.linef("")
			line, err := e.read(ctx, "> ", "")
			if err != nil && !errors.Is(err, liner.ErrPromptAborted) {
				a.out.linef("")
			}
			return line, err
		}
	}
	if a.out.isTerminal && !a.json && os.Getenv("TERM") != "dumb" {
		a.draft.printer = a.out
		ctx = loop.WithDrafts(ctx, a.draft.show)
	}
	var repliesShown int
	read := next
	for {
		line, err := read()
		command := strings.ToLower(strings.TrimSpace(line))
		switch {
		case errors.Is(err, io.EOF), command == "/exit":
			return nil
		case errors.Is(err, liner.ErrPromptAborted), command == "/help":
			a.log.linef("%s", chatHelp)
		case err != nil:
			return err
		case command == "":
		case command == "/clear":
			turn.Conversation, read, repliesShown = "", next, 0
			a.log.linef("A new conversation begins.")
		case strings.HasPrefix(command, "/") && !strings.ContainsAny(command[1:], " /"):
			a.log.linef("There is no command %s. %s", texts.SafeLine(command), chatHelp)
		default:
			turn.Message = line
			run, err := a.takeTurn(ctx, l, s, turn)
			if err != nil {
				return a.finish(s, run, err)
			}
			turn.Conversation, read = run.Conversation.ID, next
			if a.isInteractive() && isAskingUser(run) {
				read = func() (string, error) { return a.readAnswer(ctx) }
			}
			if err := cmp.Or(a.reportInChat(run, s.Now()), a.out.err); err != nil {
				return err
			}
			repliesShown = a.printStaffReplies(run.Conversation, repliesShown)
		}
	}
}

// readAnswer reads a line that was typed after the question appeared, so that a yes typed early or twice confirms nothing.
func (a *app) readAnswer(ctx context.Context) (string, error) {
	a.out.linef("")
	line, err := a.askText(ctx, "> ", "")
	if errors.Is(err, context.Canceled) && ctx.Err() == nil {
		return "", liner.ErrPromptAborted
	}
	return line, err
}

// reportInChat lets a question stand alone, since the next line answers it.
func (a *app) reportInChat(run *fold.Run, now time.Time) error {
	if a.json || !isAskingUser(run) {
		return a.report(run, now)
	}
	a.log.linef("")
	a.out.quote("", view.Question(run))
	return nil
}

// printStaffReplies prints what people have written, but for the first few, and returns how many replies there are.
func (a *app) printStaffReplies(c *fold.Conversation, skip int) (count int) {
	for _, run := range c.Runs {
		for _, reply := range view.Unmasked.Replies(run) {
			if count++; count > skip && !a.json {
				a.out.quote(a.out.paint(bold, texts.SafeLine(reply.By)+": "), reply.Message)
			}
		}
	}
	return count
}
