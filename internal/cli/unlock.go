package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) unlockCommand() *cobra.Command {
	var person event.Person
	cmd := &cobra.Command{
		Use:     "unlock PRINCIPAL",
		Short:   "Unlock a principal, and give them a fresh score",
		Example: "  bridle unlock C001",
		Args:    argCount(1, 1),
		RunE: a.onStore(func(_ context.Context, s *store.Store, args []string) error {
			before, err := gate.Unlock(s, args[0], withLoginName(person))
			switch {
			case err != nil:
				return err
			case a.json:
				return printJSON(a.out, map[string]bool{"was_locked": before.Locked})
			case before.Locked:
				a.out.linef("%s is unlocked, with a fresh score.", texts.SafeLine(args[0]))
			default:
				a.out.linef("%s was not locked, and has a fresh score.", texts.SafeLine(args[0]))
			}
			return nil
		}),
	}
	personFlags(cmd, &person)
	return a.withJSONFlag(cmd)
}
