package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/store"
)

func (a *app) ledgerImportCommand() *cobra.Command {
	return a.withJSONFlag(&cobra.Command{
		Use:   "import FILE --store postgres://…",
		Short: "Move a SQLite store to PostgreSQL, with its chain, keys and waiting runs",
		Long: "Move a SQLite store to an empty PostgreSQL database, with its chain, keys and waiting runs. Stop whatever uses it\n" +
			"first. The file can afterwards only be read, so that no run goes on in both. The signing key stays the same.",
		Example: "  bridle ledger import .bridle/ledger.db --store postgres://bridle@db.example.com/bridle",
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			from, err := store.Open(cmd.Context(), args[0], store.Options{SigningKey: os.Getenv(store.KeyVariable)})
			if err != nil {
				return err
			}
			a.closers = append(a.closers, from.Close)
			rows, err := from.Move(cmd.Context(), a.storePath)
			switch {
			case err != nil:
				return fmt.Errorf("the store was not moved: %w", err)
			case a.json:
				return printJSON(a.out, map[string]int64{"rows": rows})
			}
			a.out.linef("%d rows are now in %s. Give each process the same signing key, in %s.", rows, a.storeName(), store.KeyVariable)
			return nil
		},
	})
}
