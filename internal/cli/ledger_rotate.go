package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) rotateCommand() *cobra.Command {
	var person event.Person
	cmd := &cobra.Command{
		Use:   "rotate",
		Short: "Give the store a new signing key",
		Long: "Give the store a new signing key, which is written to a new file. Stop whatever uses the store first.\n" +
			"The chain, waiting runs, locks, quotas and API keys go on. Customer tokens and console sessions end.",
		Example: `  bridle ledger rotate --note "Yearly."`,
		Args:    argCount(0, 0),
		RunE: a.onStore(func(_ context.Context, s *store.Store, _ []string) error {
			rotation, err := s.Rotate(withLoginName(person))
			switch {
			case err != nil:
				return err
			case a.json:
				return printJSON(a.out, rotation)
			}
			a.out.linef("The private key is now in %s. Back it up, and put it in %s wherever that is set.", texts.SafeLine(rotation.File), store.KeyVariable)
			a.out.linef("Keep the old one with the backups made until now, and nowhere else.")
			a.out.linef("Tell auditors to pin --key %s", rotation.Key)
			a.out.linef("For a checkpoint kept until now, they add --since-key %s", rotation.Previous)
			return nil
		}),
	}
	personFlags(cmd, &person)
	return a.withJSONFlag(cmd)
}
