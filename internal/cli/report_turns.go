package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/reporting/auditlog"
	"github.com/bridle/bridle/internal/store"
)

// reportTurns prints a conversation's turn report, and with check whether it holds together.
func (a *app) reportTurns(ctx context.Context, s *store.Store, id string, check bool) error {
	conversation, err := auditlog.Turns(ctx, s, id)
	if err != nil {
		return err
	}
	var problems []string
	if check {
		problems = conversation.Problems()
	}
	if a.json {
		err = printJSON(a.out, struct {
			*auditlog.Conversation
			Problems []string `json:"problems,omitzero"`
		}{conversation, problems})
	} else {
		a.printTurns(conversation)
	}
	switch {
	case len(problems) > 0:
		return errors.New("the check failed. " + strings.Join(problems, " "))
	case check && !a.json:
		a.out.linef("\nCHECK OK: each turn has one ending, and every attempt and source belongs to a turn. Whether the answers are true is not checked.")
	}
	return err
}

func (a *app) printTurns(conversation *auditlog.Conversation) {
	s := a.out
	s.linef("%s · %s", s.paint(bold, conversation.ID), conversation.Agent)
	for _, turn := range conversation.Turns {
		s.linef("\n%s %s", s.paint(bold, "Turn "+strconv.Itoa(turn.Turn)), s.paint(faint, turn.Run))
		s.field("message ", turn.Message)
		s.field("action  ", texts.SafeLine(cmp.Or(turn.Action, "none")))
		s.field("tool ran", map[bool]string{true: "yes", false: "no"}[turn.ToolRan])
		for _, attempt := range conversation.Trace {
			if attempt.Turn == turn.Turn {
				s.field("attempt ", texts.SafeLine(attempt.Tool+" "+attempt.Args.String()+": "+string(attempt.Status)))
			}
		}
		s.linef("   %s %s", s.paint(faint, "ending  "), strings.TrimSpace(paintState(s, turn.State, turn.Reason)+" "+texts.SafeLine(turn.Detail)))
		s.field("answer  ", turn.Answer)
		for _, reply := range turn.Replies {
			s.field("staff   ", texts.SafeLine(reply.By)+": "+reply.Message)
		}
		if turn.SourceOrigin != nil {
			s.field("sources ", "from "+*turn.SourceOrigin)
			printSources(s, "            ", turn.Sources)
		}
	}
}
