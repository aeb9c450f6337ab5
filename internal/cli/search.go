package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/runtime"
)

func (a *app) searchCommand() *cobra.Command {
	var launch event.Launch
	cmd := &cobra.Command{
		Use:   "search AGENT [QUERY]",
		Short: "Search an agent's documents, and show the scores",
		Long: "Show the passages that the agent would get for a query, with their scores, to choose top_k and threshold by.\n" +
			"With no query it reads one a line. It uses no model and no store.",
		Example: "  bridle search handbook \"How do I restore a backup?\"\n  bridle search handbook --json < queries.txt",
		Args:    argCount(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			index, settings, err := a.openDocuments(launchOf(launch, args[0]))
			if err != nil {
				return err
			}
			ctx := cmd.Context()
			if err := index.Refresh(ctx); err != nil {
				return err
			}
			if len(args) == 2 {
				return a.search(ctx, index, settings, args[1])
			}
			if a.isInteractive() {
				a.log.linef("Type one query a line. Ctrl-D ends.")
			}
			for next := a.pipedLines(ctx); a.out.err == nil; {
				line, err := next()
				if errors.Is(err, io.EOF) {
					break
				}
				if err != nil {
					return err
				}
				if err := a.search(ctx, index, settings, line); err != nil {
					return err
				}
			}
			return nil
		},
	}
	envFileFlag(cmd, &launch)
	return a.withJSONFlag(cmd)
}

// openDocuments connects none of the agent's tools, so that it needs none of their settings.
func (a *app) openDocuments(launch event.Launch) (*documents.Index, *agent.Documents, error) {
	loaded, err := a.load(launch, agent.Options{AnyFunction: true})
	if err != nil {
		return nil, nil, err
	}
	if loaded.Documents == nil {
		return nil, nil, usageError(fmt.Errorf("%s:1: the file has no documents; add a line like `documents: {path: docs}`", loaded.Path))
	}
	connection, err := runtime.ConnectWithoutTools(loaded, runtime.Settings{Launch: launch, Tell: a.logIndexing})
	if err != nil {
		return nil, nil, usageError(err)
	}
	a.closers = append(a.closers, connection.Close)
	index, err := connection.Index(loaded.Documents)
	if err != nil {
		return nil, nil, usageError(fmt.Errorf("%s: %w", loaded.Documents.Place, err))
	}
	return index, loaded.Documents, nil
}

// logIndexing shows what an index has to say.
func (a *app) logIndexing(line string) { a.log.linef("%s", texts.SafeLine(line)) }

func (a *app) search(ctx context.Context, index *documents.Index, settings *agent.Documents, query string) error {
	found, err := index.Search(ctx, documents.Query{Text: query, TopK: settings.TopK, Threshold: settings.Threshold})
	if err != nil {
		return err
	}
	if a.json {
		return printJSON(a.out, struct {
			Results []documents.Hit `json:"results"`
		}{found.Hits})
	}
	for _, hit := range found.Hits {
		a.out.linef("%.4f  %s", hit.Score, a.out.paint(bold, texts.SafeLine(view.Source{DocumentID: hit.DocumentID, Section: hit.Section}.Place())))
		a.out.linef("        %s", texts.Excerpt(hit.Text, excerptLength))
	}
	switch {
	case found.BelowThreshold > 0:
		a.out.linef("The threshold of %g removed %d. The best score was %.4f.", settings.Threshold, found.BelowThreshold, found.Best)
	case len(found.Hits) == 0:
		a.out.linef("The search found nothing. Documents searched: %d.", found.Documents)
	}
	return nil
}

// printSources lists a run's sources, a line each.
func printSources(s *printer, indent string, sources []view.Source) {
	for _, source := range sources {
		s.linef("%s%s %s", indent, s.paint(faint, fmt.Sprintf("[%d]", source.Number)), texts.SafeLine(source.Place()))
	}
}
