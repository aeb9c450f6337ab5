package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) ledgerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ledger",
		Short:   "Export and verify the receipts",
		Example: "  bridle ledger export > export.json\n  bridle ledger verify export.json",
	}
	printing := func(use, short, file string, write func(ledger.Source) error) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Example: "  bridle ledger " + use + " > " + file, Args: argCount(0, 0),
			RunE: func(cmd *cobra.Command, _ []string) error { return a.withLedger(cmd.Context(), "", write) }}
	}
	cmd.AddCommand(
		printing("export", "Print the whole ledger as JSON", "export.json", func(source ledger.Source) error {
			buffered := bufio.NewWriter(a.out)
			return errors.Join(ledger.Export(buffered, source), buffered.Flush())
		}),
		a.verifyCommand(),
		a.forgetCommand(),
		a.ledgerImportCommand(),
		a.restoredCommand(),
		a.rotateCommand(),
		printing("checkpoint", "Print the signed end of the chain, to keep elsewhere", "kept.txt", func(source ledger.Source) error {
			header := source.Header()
			if _, err := ledger.OpenCheckpoint(header.Checkpoint, header.Key, header.Salt); err != nil {
				return err
			}
			_, err := io.WriteString(a.out, header.Checkpoint)
			return err
		}),
		printing("key", "Print the public key that verifies the ledger", "key.txt", func(source ledger.Source) error {
			a.out.quote("", source.Header().Key)
			return nil
		}))
	return cmd
}

// withLedger gives use the export in a file, or the store's ledger if file is "".
func (a *app) withLedger(ctx context.Context, file string, use func(ledger.Source) error) error {
	if file == "" {
		return store.ReadLedger(ctx, a.storePath, use)
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return usageError(fmt.Errorf("there is no file %s; save one with `bridle ledger export > FILE`, since a pipe cannot be read twice", file))
	}
	source, err := ledger.ReadExport(func() (io.ReadCloser, error) { return os.Open(file) })
	if err != nil {
		return err
	}
	return use(source)
}

// verification is the JSON of `ledger verify`.
type verification struct {
	OK      bool   `json:"ok"`
	Verdict string `json:"verdict"`
	Rows    int64  `json:"rows"`
	Erased  int64  `json:"erased"`
	Key     string `json:"key"`
	Pinned  bool   `json:"pinned"`
}

func (a *app) verifyCommand() *cobra.Command {
	var key, since, sinceKey string
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check the store, or an export, offline",
		Example: `  bridle ledger verify
  bridle ledger verify export.json --key "$(cat key.txt)" --since kept.txt`,
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			pins := ledger.Pins{Key: strings.TrimSpace(key), SinceKey: sinceKey}
			var err error
			if cmd.Flags().Changed("since") {
				if pins.Since, err = texts.ReadFile(since); err != nil {
					return usageError(fmt.Errorf("--since: %w", err))
				}
			}
			if (cmd.Flags().Changed("key") && pins.Key == "") || (since != "" && pins.Since == "") {
				return usageError(errors.New("an empty --key or --since would pin nothing; give the key or checkpoint that you kept"))
			}
			if cmd.Flags().Changed("since-key") && (since == "" || sinceKey == "") {
				return usageError(errors.New("--since-key names the key that signed the checkpoint of --since; give both"))
			}
			var report ledger.Report
			err = a.withLedger(cmd.Context(), strings.Join(args, ""), func(source ledger.Source) (err error) {
				report, err = ledger.Verify(source, pins)
				return err
			})
			return a.printVerification(report, err)
		},
	}
	cmd.Flags().StringVar(&key, "key", "", "the public `KEY` that must have signed")
	cmd.Flags().StringVar(&since, "since", "", "a `FILE` with an earlier checkpoint, which the chain must extend")
	cmd.Flags().StringVar(&sinceKey, "since-key", "", "the public `KEY` that signed that checkpoint, if the key has been rotated since")
	return a.withJSONFlag(cmd)
}

func (a *app) printVerification(report ledger.Report, err error) error {
	result := verification{true, report.String(), report.Rows, report.Erased, report.Key, report.Pinned}
	if broken, ok := errors.AsType[*ledger.Broken](err); ok {
		result, err = verification{Verdict: broken.Error()}, exit{code: exitFailed}
	} else if err != nil {
		return err
	}
	if a.json {
		return errors.Join(printJSON(a.out, result), err)
	}
	a.out.linef("%s", result.Verdict)
	return err
}
