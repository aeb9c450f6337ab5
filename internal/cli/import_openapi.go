package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/importer"
	"github.com/bridle/bridle/internal/authoring/importer/openapi"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
)

func (a *app) importOpenAPICommand() *cobra.Command {
	var request importer.SpecRequest
	var isDryRun bool
	cmd := &cobra.Command{
		Use:   "openapi AGENT SPEC --api NAME",
		Short: "Write the operations of an OpenAPI spec into an agent file",
		Long: "Read a file of Swagger 2 or OpenAPI 3, and write an entry of `apis` and a tool for each operation: a read for a GET,\n" +
			"and otherwise a write that asks. An agent file that is missing is made.\n" +
			"Run again, it brings in the spec's changes and shows them as a diff. What you have written stays. A change to a request\n" +
			"that you have edited, or that your rules allow, waits until you accept it. The exit is then 1.",
		Example: "  bridle import openapi shop openapi.json --api shop --url https://shop.example\n" +
			"  bridle import openapi shop github.json --api github --only issues/get,issues/create",
		Args: argCount(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			findings, unset, err := a.importSpec(args[0], args[1], request, isDryRun)
			if err != nil {
				return usageError(err)
			}
			if err := a.printFindings(findings, specAdvice(findings, unset, isDryRun)); err != nil {
				return err
			}
			if !slices.ContainsFunc(findings, func(f importer.Finding) bool { return f.Outcome != importer.LeftOut }) {
				return errors.New("no operation could be imported")
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&request.API, "api", "", "the `NAME` of the entry of apis")
	cmd.Flags().StringVar(&request.URL, "url", "", "the service's `URL`, in place of the spec's")
	cmd.Flags().StringSliceVar(&request.Only, "only", nil, "import this `OPERATION` alone: an operationId, 'GET /path' or tag:NAME, with * for any text")
	cmd.Flags().StringVar(&request.Prefix, "prefix", "", "put this `TEXT` before the name of each tool that is added")
	cmd.Flags().StringSliceVar(&request.Accept, "accept", nil, "accept the change whose diff was shown with this `CODE`")
	cmd.Flags().BoolVar(&isDryRun, "dry-run", false, "show what would change, and write nothing")
	return a.withJSONFlag(cmd)
}

// importSpec also lists the variables that the new settings read, and that are not set.
func (a *app) importSpec(file, spec string, request importer.SpecRequest, isDryRun bool) (_ []importer.Finding, unset []string, err error) {
	if !agent.IsName(request.API) {
		return nil, nil, errors.New("name the service with --api NAME, in up to 64 letters, digits, dots, - and _")
	}
	if request.URL != "" && !strings.HasPrefix(request.URL, "http://") && !strings.HasPrefix(request.URL, "https://") && !strings.HasPrefix(request.URL, "${") {
		return nil, nil, errors.New("--url must begin with http://, https:// or ${NAME}")
	}
	if request.Spec, err = openapi.Read(spec); err != nil {
		return nil, nil, err
	}
	removeIfEmpty, err := ensureAgentFile(file, request.API)
	if err != nil {
		return nil, nil, err
	}
	defer removeIfEmpty()
	if request.Agent, err = a.load(launchOf(event.Launch{}, file), agent.Options{AnyFunction: true}); err != nil {
		return nil, nil, err
	}
	document, err := importer.Open(request.Agent.Path)
	if err != nil {
		return nil, nil, err
	}
	findings, err := request.Into(document)
	if err != nil || isDryRun {
		return findings, nil, err
	}
	unset = slices.DeleteFunc(document.Variables(request.API), func(name string) bool { return os.Getenv(name) != "" })
	return findings, unset, document.Save(checkDraft)
}

// ensureAgentFile begins an agent where there is none. It returns what takes that away again, if nothing was imported into it.
func ensureAgentFile(path, name string) (removeIfEmpty func(), err error) {
	info, err := os.Stat(path)
	if (err == nil && info.IsDir()) || (err != nil && !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(path))) {
		path = filepath.Join(path, "agent.yaml")
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return func() {}, nil // Loading says what else may be wrong.
	}
	text := "version: 1\nname: " + yamlfile.Quote(name) + "\n"
	if filepath.Ext(path) == ".json" {
		text = "{\n  \"version\": 1,\n  \"name\": " + exact.NewString(name).String() + "\n}\n"
	}
	isNewFolder := os.Mkdir(filepath.Dir(path), 0o755) == nil
	return func() {
		if now, _ := os.ReadFile(path); string(now) == text && os.Remove(path) == nil && isNewFolder {
			_ = os.Remove(filepath.Dir(path)) // It stays if anything else is in it.
		}
	}, texts.ReplaceFile(path, text)
}

func specAdvice(findings []importer.Finding, unset []string, isDryRun bool) string {
	if isDryRun {
		return "\nNothing was written."
	}
	if !hasOutcome(findings, importer.Added) {
		return ""
	}
	advice := "\nEach write asks a person every time, until you give it rules. Each read is open to whoever talks to the agent,\n" +
		"so give rules to those that return one customer's data. Read the descriptions, which the model will too."
	if strings.Contains(findings[0].Note, "auth: caller") {
		advice += "\nThe spec has its users sign in, so each run must be given its user's token. For one token of your own, write `auth: {bearer: …}`."
	}
	if len(unset) > 0 {
		advice += "\nBefore a run, set " + strings.Join(unset, ", ") + "."
	}
	return advice
}
