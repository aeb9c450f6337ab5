package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/texts"
)

// credentialFlag names variables and takes no tokens, since other users and the shell's history can read a command line.
func (a *app) credentialFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&a.credentialPairs, "credential", nil,
		"send the token in an environment variable to an api or server that has 'auth: caller', as `NAME=VARIABLE`")
}

// credentials reads the tokens that --credential names. Its errors quote nothing that may be a token, typed there by mistake.
func (a *app) credentials(envFile string) (credential.Tokens, error) {
	if len(a.credentialPairs) == 0 {
		return nil, nil
	}
	lookup, err := secret.Environment(envFile)
	if err != nil {
		return nil, usageError(err)
	}
	tokens := credential.Tokens{}
	for _, pair := range a.credentialPairs {
		name, variable, _ := strings.Cut(pair, "=")
		if _, isRepeated := tokens[name]; isRepeated || strings.Trim(variable, "=") == "" {
			return nil, usageError(errors.New("--credential takes each api once, with the name of a variable; write it like mail=MAIL_TOKEN"))
		}
		if tokens[name], _ = lookup(variable); tokens[name] == "" {
			return nil, usageError(fmt.Errorf("--credential: the variable for %s is not set; export the token, and give the variable's name with no $",
				texts.SafeLine(name)))
		}
	}
	return tokens, nil
}
