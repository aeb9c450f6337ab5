package credential

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
)

const (
	maxTokenBytes = 16 << 10
	maxNameRunes  = 64
)

// ErrBadTokens marks credentials from a caller that cannot be used.
var ErrBadTokens = errors.New("the credentials were refused")

// Tokens are a caller's own, by the name of the api or server that each is for.
type Tokens map[string]string

// Checked returns the tokens as they are sent, if each is for one of the names. Its errors quote no token.
func (t Tokens) Checked(names []string) (Tokens, error) {
	checked := Tokens{}
	for _, name := range slices.Sorted(maps.Keys(t)) {
		token, err := checkToken(name, t[name], names)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBadTokens, err)
		}
		checked[name] = token
	}
	return checked, nil
}

func checkToken(name, text string, names []string) (string, error) {
	words := strings.Fields(text)
	if len(words) > 0 && strings.EqualFold(words[0], "Bearer") {
		words = words[1:]
	}
	isUnprintable := func(r rune) bool { return r < '!' || r > '~' }
	switch {
	case len(names) == 0:
		return "", errors.New("no api or server of this agent has `auth: caller`; leave them out")
	case !slices.Contains(names, name):
		return "", fmt.Errorf("%q is no api or server with `auth: caller`; %s", texts.Excerpt(name, maxNameRunes), texts.Remedy(name, names))
	case len(words) == 0:
		return "", fmt.Errorf("the token for %s is empty; give one, or leave it out", name)
	case len(text) > maxTokenBytes:
		return "", fmt.Errorf("the token for %s is longer than %d bytes", name, maxTokenBytes)
	case len(words) > 1 || strings.ContainsFunc(words[0], isUnprintable):
		return "", fmt.Errorf("the token for %s holds a space, or a character that is not printable ASCII; give the bearer token alone", name)
	}
	return words[0], nil
}
