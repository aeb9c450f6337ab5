package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/importer"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/tool"
)

// importTimeout leaves a package manager time to fetch the server.
const importTimeout = time.Minute

func (a *app) importMCPCommand() *cobra.Command {
	var launch event.Launch
	var request importer.Request
	cmd := &cobra.Command{
		Use:   "mcp AGENT [SERVER [TOOL...]]",
		Short: "Write an MCP server's tools into an agent file, and pin them",
		Long: "Ask an entry of the file's `servers` for its tools, and add them as writes that ask, each pinned to its description\n" +
			"and schema. Where the file already lists some, those are pinned, and others are added only by name or --all.\n" +
			"A pinned tool that has changed is shown as a diff, and stays refused until you accept it. The exit is then 1.",
		Example: "  bridle import mcp shop\n  bridle import mcp shop github create_issue --prefix github_\n  bridle import mcp shop --accept 5f0c1d2e3a4b6978",
		Args:    argCount(1, 1000),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				request.Server, request.Only = args[1], args[2:]
			}
			findings, err := a.importTools(cmd.Context(), launchOf(launch, args[0]), request)
			if err != nil {
				return err
			}
			return a.printFindings(findings, mcpAdvice(findings))
		},
	}
	envFileFlag(cmd, &launch)
	a.credentialFlag(cmd)
	cmd.Flags().BoolVar(&request.All, "all", false, "add every tool that the file lacks")
	cmd.Flags().StringVar(&request.Prefix, "prefix", "", "put this `TEXT` before the name of each tool that is added")
	cmd.Flags().StringSliceVar(&request.Accept, "accept", nil, "accept the change whose diff was shown with this `CODE`")
	return a.withJSONFlag(cmd)
}

func (a *app) importTools(ctx context.Context, launch event.Launch, request importer.Request) (_ []importer.Finding, err error) {
	if request.Agent, err = a.load(launch, agent.Options{AnyFunction: true}); err != nil {
		return nil, err
	}
	document, err := importer.Open(request.Agent.Path)
	if err != nil {
		return nil, usageError(err)
	}
	server, err := chooseServer(request.Agent, request.Server)
	if err != nil {
		return nil, usageError(err)
	}
	request.Server = server.Name
	tokens, err := a.credentials(launch.EnvFile)
	if err != nil {
		return nil, err
	}
	connection, err := runtime.ConnectWithoutTools(request.Agent, runtime.Settings{Launch: launch, Credentials: tokens, Tell: a.logIndexing})
	if err != nil {
		return nil, usageError(err)
	}
	a.closers = append(a.closers, connection.Close)
	asking, cancel := context.WithTimeout(ctx, importTimeout)
	defer cancel()
	if request.Offers, err = connection.Offers(asking, server); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	findings, err := request.Into(document)
	if err != nil {
		return nil, usageError(err)
	}
	return findings, usageError(document.Save(checkDraft))
}

func chooseServer(loaded *agent.Agent, name string) (*tool.Server, error) {
	var names []string
	for _, server := range loaded.Servers {
		names = append(names, server.Name)
		if server.Name == name || (name == "" && len(loaded.Servers) == 1) {
			return server, nil
		}
	}
	switch {
	case len(names) == 0:
		return nil, fmt.Errorf("%s has no servers; add one like `servers: {tools: {command: [python3, server.py]}}`", loaded.Path)
	case name == "":
		return nil, fmt.Errorf("the file has several servers; name one of %s", strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("there is no server %q; %s", name, texts.Remedy(name, names))
}

func mcpAdvice(findings []importer.Finding) string {
	switch {
	case len(findings) == 0:
		return "The server offers no tools."
	case hasOutcome(findings, importer.Added):
		return "\nEach new tool asks a person every time. Read its description, which the model will too.\n" +
			"Then give `tier: read` to those that change nothing, and rules to the rest."
	}
	return ""
}
