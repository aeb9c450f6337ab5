package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
)

// argCount checks the number of a command's arguments, and names what is missing.
func argCount(minArgs, maxArgs int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < minArgs:
			return fmt.Errorf("an argument is missing; write %s", cmd.UseLine())
		case len(args) > maxArgs:
			return fmt.Errorf("%q is one argument too many; write %s, with quotes round text that has spaces", args[maxArgs], cmd.UseLine())
		}
		return nil
	}
}

// refuseUnknownCommands makes a misspelt command a mistake at every level. cobra would print help, and succeed.
func refuseUnknownCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range append(root.Commands(), root) {
		switch {
		case command.Name() == "help":
			command.Args = func(_ *cobra.Command, args []string) error {
				topic, rest, _ := root.Find(args) // What it did not find is in rest.
				return noUnknownCommand(topic, rest)
			}
		case command.HasSubCommands() && command.RunE == nil:
			command.Args, command.RunE = noUnknownCommand, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

func noUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 || !cmd.HasSubCommands() {
		return nil
	}
	var names []string
	for _, command := range cmd.Commands() {
		if !command.Hidden {
			names = append(names, command.Name())
		}
	}
	return fmt.Errorf("there is no command %q; %s", args[0], texts.Remedy(args[0], names))
}

// explainFlagError helps with a message that was taken for a flag.
func explainFlagError(_ *cobra.Command, err error) error {
	if strings.HasPrefix(err.Error(), "unknown shorthand flag") {
		return fmt.Errorf("%w; if it is text, put the flags first and -- before it", err)
	}
	return err
}

// refuseEmptyFlags catches a shell variable that is not set. It would otherwise drop a guards file or a login in silence.
func refuseEmptyFlags(cmd *cobra.Command) error {
	var err error
	for _, name := range []string{"store", "guards", "as"} {
		if flag := cmd.Flags().Lookup(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			err = errors.Join(err, fmt.Errorf("--%s is empty; give it a value, or leave it out", name))
		}
	}
	return err
}
