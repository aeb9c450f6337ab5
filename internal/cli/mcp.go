package cli

import (
	"log/slog"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/authoring/explain"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/gateway"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) mcpCommand() *cobra.Command {
	var g gateway.Gateway
	cmd := &cobra.Command{
		Use:   "mcp AGENT",
		Short: "Offer an agent's tools to an MCP host, behind the gate",
		Long: "Be an MCP server on standard input and output. Each call goes through the agent's gate and into the ledger.\n" +
			"A call that asks is held for limits.hold: answer it with `bridle approve`, on the same --store.\n" +
			"A host starts this in a folder of its own choosing, so give absolute paths. The file needs no model.",
		Example: "  bridle mcp /home/me/files --store /home/me/files/.bridle/ledger.db --as me",
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opened, err := a.openAgent(cmd.Context(), runtime.Through(runtime.Gateway, launchOf(g.Launch, args[0])), runtime.ModelOfHost)
			if err != nil {
				return err
			}
			if g.Store, err = a.openStore(cmd.Context(), true); err != nil {
				return err
			}
			g.Loop, g.Launch, g.Log = opened.Loop, opened.Launch, slog.New(slog.NewTextHandler(a.log.to, nil))
			g.Loop.Observe = a.noteForHost
			if lost := explain.Gateway(g.Loop.Agent); lost != "" {
				a.log.linef("%s", texts.SafeLine(lost))
			}
			return g.ServeStdio(cmd.Context(), a.in, a.out.to)
		},
	}
	cmd.Flags().Var((*principalFlag)(&g.Principal), "as", `on whose behalf the host acts: an id, or JSON like {"id": "C1", "tier": "gold"}`)
	policyFlags(cmd, &g.Launch)
	a.credentialFlag(cmd)
	return cmd
}

// noteForHost says how to answer a request. A host keeps standard error in its own log, so arguments stay out of it.
func (a *app) noteForHost(_ *fold.Run, body event.Body) {
	if decision, ok := body.(*event.Decided); ok && decision.Opens != "" {
		command := "bridle approve " + decision.Opens
		if path, err := filepath.Abs(a.storePath); err == nil && !store.IsServer(a.storePath) { // A URL may hold a password.
			command += " --store " + shellWord(path)
		}
		a.log.linef("%s waits for a person: %s", texts.SafeLine(decision.Tool), command)
	}
}
