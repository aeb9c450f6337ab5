package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/importer"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/runtime"
)

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "import", Short: "Write the tools of an OpenAPI spec or an MCP server into an agent file",
		Example: "  bridle import openapi shop openapi.json --api shop\n  bridle import mcp shop"}
	cmd.AddCommand(a.importOpenAPICommand(), a.importMCPCommand())
	return cmd
}

func checkDraft(draft string) error {
	_, err := runtime.Load(draft, agent.Options{AnyFunction: true})
	return err
}

func hasOutcome(findings []importer.Finding, outcome importer.Outcome) bool {
	return slices.ContainsFunc(findings, func(f importer.Finding) bool { return f.Outcome == outcome })
}

func (a *app) printFindings(findings []importer.Finding, advice string) error {
	var unaccepted error
	if hasOutcome(findings, importer.Changed) {
		unaccepted = errors.New("a tool has changed at its source, and that is not taken in until you accept its diff")
	}
	if a.json {
		return cmp.Or(printJSON(a.out, findings), unaccepted)
	}
	for _, f := range findings {
		words := slices.DeleteFunc([]string{f.Tool, f.Operation, f.Note}, func(word string) bool { return word == "" })
		a.out.linef("%-9s  %s", strings.ReplaceAll(string(f.Outcome), "_", " "), texts.SafeLine(strings.Join(words, "  ")))
		a.out.printf("%s", texts.SafeBlock(f.Diff))
		if f.Outcome == importer.Changed {
			a.out.linef("To accept this, run the command again with --accept %s\n", f.Code)
		}
	}
	if advice != "" {
		a.out.linef("%s", advice)
	}
	return unaccepted
}
