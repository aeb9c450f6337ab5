package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/examples"
	"github.com/bridle/bridle/internal/base/texts"
)

func exampleNames() []string {
	names, _ := fs.Glob(examples.Files, "*/agent.yaml") // The pattern is well formed.
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}

func (a *app) initCommand() *cobra.Command {
	var example string
	cmd := &cobra.Command{
		Use:     "init DIR",
		Short:   "Start an agent from an example",
		Example: "  bridle init shop\n  bridle init trip --example packing",
		Args:    argCount(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := args[0]
			if err := copyExample(example, dir); err != nil {
				return err
			}
			a.out.linef("The %s example is in %s. Its README.md has more to try.\n", example, texts.SafeLine(dir))
			a.out.linef("  bridle check %s", shellWord(dir))
			readme, _ := fs.ReadFile(examples.Files, example+"/README.md") // Without one there is just no hint.
			for line := range strings.Lines(string(readme)) {
				if rest, found := strings.CutPrefix(line, "bridle run . "); found {
					a.out.printf("  bridle run %s %s", shellWord(dir), rest)
					break
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&example, "example", "refunds", "the example's `NAME`: "+strings.Join(exampleNames(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("example", cobra.FixedCompletions(exampleNames(), cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
	return cmd
}

// copyExample writes nothing if it would have to replace anything.
func copyExample(name, dir string) error {
	if !slices.Contains(exampleNames(), name) {
		return usageError(fmt.Errorf("there is no example %q; %s", name, texts.Remedy(name, exampleNames())))
	}
	var files []string
	err := fs.WalkDir(examples.Files, name, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, strings.TrimPrefix(file, name+"/"))
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file)); err == nil {
			return usageError(fmt.Errorf("%s already exists, and is left as it is; name a new folder", filepath.Join(dir, file)))
		}
	}
	for _, file := range files {
		content, err := fs.ReadFile(examples.Files, name+"/"+file)
		target := filepath.Join(dir, file)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755)); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
