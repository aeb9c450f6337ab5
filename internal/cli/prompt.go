package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/authoring/prompt"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
)

type promptFlags struct {
	launch           event.Launch
	meta, out        string
	write, printMeta bool
}

// promptReport is the JSON of `prompt`.
type promptReport struct {
	File string `json:"file"`
	// Model is "" where the template was filled.
	Model    string `json:"model"`
	Text     string `json:"text"`
	Diff     string `json:"diff"`
	Written  bool   `json:"written"`
	Included bool   `json:"included"`
}

func (a *app) promptCommand() *cobra.Command {
	var flags promptFlags
	cmd := &cobra.Command{
		Use:   "prompt AGENT DESCRIPTION_FILE",
		Short: "Write an agent's system message from a plain description",
		Long: "Turn a plain description, and the agent's tools and rules, into a system message: goal, duties, tone and rules of\n" +
			"interaction. A DESCRIPTION_FILE of - is standard input. Without a real model, a template is filled.\n\n" +
			"It shows a diff. On a terminal it then asks; elsewhere it writes only with --write. It replaces no file but one that\n" +
			"it wrote, so keep safety clauses in their own: instructions_file: [instructions.md, safety.md]",
		Example: `  bridle prompt shop shop/brief.md --model PROVIDER/NAME
  bridle prompt --print-meta > meta.md
  bridle prompt shop - --meta meta.md --model PROVIDER/NAME --write < shop/brief.md`,
		Args: func(cmd *cobra.Command, args []string) error {
			if flags.printMeta {
				return nil
			}
			return argCount(2, 2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.printMeta {
				a.out.printf("%s", prompt.Meta)
				return nil
			}
			return a.prompt(cmd.Context(), args[0], args[1], flags)
		},
	}
	cmd.Flags().StringVar(&flags.out, "out", "", "the `FILE` to write (default instructions.md beside the agent file)")
	cmd.Flags().BoolVar(&flags.write, "write", false, "write without asking")
	cmd.Flags().StringVar(&flags.meta, "meta", "", "a `FILE` with your own meta prompt")
	cmd.Flags().BoolVar(&flags.printMeta, "print-meta", false, "print the default meta prompt, and do nothing else")
	modelFlags(cmd, &flags.launch)
	cmd.Flags().StringVar(&flags.launch.EnvFile, "env-file", "", "a `FILE` of NAME=value lines, for the model's settings")
	return a.withJSONFlag(cmd)
}

func (a *app) prompt(ctx context.Context, file, descriptionFile string, flags promptFlags) error {
	subject, err := prompt.Open(file, flags.out)
	if err != nil {
		return usageError(err)
	}
	brief, meta := prompt.Brief{Tools: prompt.Tools(subject.Agent)}, prompt.Meta
	if descriptionFile == "-" && flags.meta == "-" {
		return usageError(errors.New("standard input can give only one of the description and the meta prompt; put the other in a file"))
	}
	if brief.Description, err = a.readProse(ctx, "the description", descriptionFile); err == nil && flags.meta != "" {
		meta, err = a.readProse(ctx, "the meta prompt", flags.meta)
	}
	if err != nil {
		return err
	}
	writer, err := connectWriter(subject.Agent, flags.launch)
	if err != nil {
		return usageError(err)
	}
	report := promptReport{File: subject.Target.Path, Included: subject.Included}
	if writer == nil {
		report.Text = prompt.Template(brief)
		a.log.linef("There is no language model, so this is a filled template and no meta prompt was used. Name one with --model.")
	} else {
		report.Model = writer.ModelLabel
		if report.Text, err = a.generate(ctx, writer, meta, brief); err != nil {
			return err
		}
	}
	report.Text = prompt.Content(report.Text)
	report.Diff = subject.Target.Diff(report.Text)
	if !a.json {
		a.printDiff(report.Diff)
	}
	if report.Written, err = a.writeIfWanted(ctx, subject.Target, report.Text, flags.write); err != nil {
		return err
	}
	a.log.quote("", subject.Advice)
	if a.json {
		return printJSON(a.out, report)
	}
	return nil
}

// readProse reads a file that must say something, or standard input for "-".
func (a *app) readProse(ctx context.Context, what, path string) (string, error) {
	text, err := unlessInterrupted(ctx, func() (string, error) {
		if path == "-" {
			return texts.Decode(a.in, texts.MaxBytes)
		}
		return texts.ReadFile(path)
	})
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, fs.ErrNotExist):
		return "", usageError(fmt.Errorf("there is no file %s; put %s in a file, or write - and give it on standard input", texts.Excerpt(path, 200), what))
	case err != nil:
		return "", usageError(fmt.Errorf("%s: %w", what, err))
	case strings.TrimSpace(text) == "":
		return "", usageError(fmt.Errorf("%s is empty; write a few plain sentences", what))
	}
	return text, nil
}

func (a *app) printDiff(diff string) {
	colours := map[byte]colour{'+': green, '-': red, '@': faint}
	for line := range strings.Lines(texts.SafeBlock(diff)) {
		text := strings.TrimSuffix(line, "\n")
		if c, has := colours[line[0]]; has {
			text = a.out.paint(c, text)
		}
		a.out.linef("%s", text)
	}
}

func (a *app) writeIfWanted(ctx context.Context, target prompt.Target, content string, wanted bool) (written bool, err error) {
	path := texts.SafeLine(target.Path)
	switch {
	case content == target.Present:
		a.log.linef("%s already says this.", path)
		return false, nil
	case wanted:
	case !a.isInteractive() || !a.out.isTerminal: // Nobody is asked about a diff that went elsewhere.
		a.log.linef("Nothing was written. Add --write to write %s.", path)
		return false, nil
	default:
		answer, err := a.askLine(ctx, "Write "+path+"? [y]es, [n]o: ")
		if err != nil && !errors.Is(err, io.EOF) {
			return false, err
		}
		if !isYes(answer) {
			a.log.linef("Nothing was written.")
			return false, nil
		}
	}
	if err := target.Write(content); err != nil {
		return false, err
	}
	a.log.linef("Wrote %s.", path)
	return true, nil
}
