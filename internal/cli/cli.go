// Package cli is the bridle command. It parses flags, calls the runtime and prints the result.
// Each command is a method named like runCommand, which is listed in root.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

const defaultStore = ".bridle/ledger.db"

// app is what every command shares.
type app struct {
	// draft is empty but in a chat on a terminal.
	draft draftPrinter
	// credentialPairs are the values of --credential.
	credentialPairs []string
	in              *os.File
	// out takes what a command reports, and log its progress and errors.
	out, log  *printer
	storePath string
	json      bool
	// parsed says that the command line has been accepted.
	parsed bool
	// writing says that a write has started and not yet answered.
	writing atomic.Bool
	// agent is the one that the command has opened, if any.
	agent *runtime.Agent
	// closers run when the command ends, last first.
	closers []func() error
}

// Main runs the process's command line, and returns its exit code.
func Main() int {
	a := &app{in: os.Stdin, out: newPrinter(os.Stdout), log: newPrinter(os.Stderr)}
	ctx, stop := a.untilInterrupted()
	defer stop()
	command, err := a.root().ExecuteContextC(ctx)
	switch closing := cmp.Or(a.close(), a.out.err); {
	case errors.Is(closing, syscall.EPIPE):
		return exitNoReader
	case closing != nil:
		err = closing
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	code := exitCode(err)
	if !a.parsed && err != nil {
		code, err = exitUsage, fmt.Errorf("%w\nFor examples, see `%s --help`", err, command.CommandPath())
	}
	if err != nil && err.Error() != "" {
		a.log.linef("%s %s", a.log.paint(red, "bridle:"), texts.SafeBlock(err.Error()))
	}
	return code
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "bridle",
		Short: "Run LLM agents that can be trusted with real actions",
		Long: "bridle runs LLM agents that can be trusted with real actions. The model proposes; deterministic code decides.\n\n" +
			"Exit codes: 0 done, 1 failed, 2 a wrong command line or agent file, 3 blocked, 4 cancelled, 130 interrupted.",
		Example: `  bridle demo
  bridle init shop --example refunds
  bridle run shop "Please refund ORD-1001" --as C001`,
		Version:       outbound.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups(), refuseEmptyFlags(cmd))
			a.storePath = cmp.Or(a.storePath, os.Getenv("BRIDLE_STORE"), defaultStore)
			a.parsed = err == nil
			return err
		},
	}
	root.PersistentFlags().StringVar(&a.storePath, "store", "", "the ledger's `PATH`, or a postgres:// URL (default $BRIDLE_STORE, or "+defaultStore+")")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	cobra.EnableCommandSorting = false
	group("Write an agent:", a.demoCommand(), a.initCommand(), a.checkCommand(), a.importCommand(), a.promptCommand(), a.searchCommand())
	group("Test its policy:", a.testCommand(), a.redteamCommand(), a.decideCommand())
	group("Run it:", a.runCommand(), a.chatCommand(), a.resumeCommand(), a.moveRunsCommand(), a.cancelCommand())
	group("Serve it:", a.serveCommand(), a.mcpCommand(), a.keysCommand())
	group("Decide for it:", a.approvalsCommand(), a.approveCommand(), a.rejectCommand(), a.resolveCommand(), a.releaseCommand(),
		a.pauseCommand(), a.unpauseCommand(), a.unlockCommand())
	group("See what it did:", a.runsCommand(), a.showCommand(), a.reportCommand(), a.replayCommand(), a.ledgerCommand())
	root.AddCommand(a.versionCommand())
	root.SetVersionTemplate(versionLine() + "\n")
	root.SetFlagErrorFunc(explainFlagError)
	refuseUnknownCommands(root)
	return root
}

// withJSONFlag gives a command the flag --json.
func (a *app) withJSONFlag(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&a.json, "json", false, "print JSON")
	return command
}

func (a *app) storeName() string { return texts.SafeLine(store.Name(a.storePath)) }

// openStore opens the store until the command ends.
func (a *app) openStore(ctx context.Context, create bool) (*store.Store, error) {
	return a.openAndWarn(ctx, store.Options{Create: create})
}

// onStore makes the body of a command that needs a store that exists.
func (a *app) onStore(run func(context.Context, *store.Store, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := a.openStore(cmd.Context(), false)
		if err != nil {
			return err
		}
		return run(cmd.Context(), s, args)
	}
}

// openStoreToRead leaves a backup as it is.
func (a *app) openStoreToRead(ctx context.Context) (*store.Store, error) {
	return a.openAndWarn(ctx, store.Options{ReadOnly: true})
}

func (a *app) openAndWarn(ctx context.Context, options store.Options) (*store.Store, error) {
	s, err := a.openWithoutWarning(ctx, options)
	if err != nil {
		return nil, err
	}
	if s.LooksRestored(ctx) {
		a.log.linef("%s This store looks like a restored backup, so whatever is next recorded in it holds its unfinished runs. See `bridle help release`.",
			a.log.paint(yellow, "Warning:"))
	}
	return s, nil
}

// openStoreToList returns nil where there is no store, and says so: an empty list would read as all being well.
func (a *app) openStoreToList(ctx context.Context) (*store.Store, error) {
	s, err := a.openStoreToRead(ctx)
	if errors.Is(err, store.ErrNoStore) {
		a.log.linef("There is no store at %s. If you expected one, check the folder, or name it with --store.", a.storeName())
		return nil, nil
	}
	return s, err
}

// openWithoutWarning is for the commands that are meant for backups.
func (a *app) openWithoutWarning(ctx context.Context, options store.Options) (*store.Store, error) {
	options.SigningKey = os.Getenv(store.KeyVariable)
	s, err := store.Open(ctx, a.storePath, options)
	if err != nil {
		return nil, err
	}
	a.closers = append(a.closers, s.Close)
	return s, nil
}

func (a *app) close() error {
	var err error
	for _, closeOne := range slices.Backward(a.closers) {
		err = errors.Join(err, closeOne())
	}
	a.closers = nil
	return err
}
