// Package secret reads ${NAME} references from the environment, and keeps their values out of whatever is recorded.
package secret

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bridle/bridle/internal/base/pattern"
)

// ErrUnset marks a reference to a variable that has neither a value nor a default.
var ErrUnset = errors.New("is not set; export it, or put it in a file for --env-file")

// reference has a default that holds no "}" and no "${", so that one reference inside another is malformed.
var reference = pattern.New(`\$\{([A-Za-z_]\w*)(:-(?:[^}$]|\$+[^{}$])*\$*)?\}`)

// Env expands references, and remembers the values that it has given out. It is safe for concurrent use.
type Env struct {
	lookup func(string) (string, bool)
	// parent is set in an Env that WithCredential made.
	parent *Env

	mu sync.RWMutex
	// credentialVariables hold credentials, though their names do not say so.
	credentialVariables []string
	all, credentials    replacements
	// settings has what each variable that is a URL, or no credential, was expanded to.
	settings map[string]string
}

// NewEnv returns an Env that reads variables with lookup, such as os.LookupEnv.
func NewEnv(lookup func(string) (string, bool)) *Env {
	return &Env{lookup: lookup, settings: map[string]string{}}
}

// Expand replaces ${NAME} and ${NAME:-default}. An empty variable counts as unset.
func (e *Env) Expand(text string) (string, error) {
	var unset error
	expanded := reference().ReplaceAllStringFunc(text, func(match string) string {
		groups := reference().FindStringSubmatch(match)
		name, fallback := groups[1], groups[2]
		if value, _ := e.lookup(name); value != "" {
			e.remember(name, value)
			e.noteSetting(name, value)
			return value
		}
		if fallback == "" && unset == nil {
			unset = fmt.Errorf("the environment variable %s %w", name, ErrUnset)
		}
		fallback = strings.TrimPrefix(fallback, ":-")
		e.noteSetting(name, fallback)
		return fallback
	})
	return expanded, unset
}

// MarkCredentials says that these variables hold credentials. It comes before they are expanded.
func (e *Env) MarkCredentials(variables ...string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.credentialVariables = append(e.credentialVariables, variables...)
}

func (e *Env) remember(variable, value string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.add(value, "${"+variable+"}", e.isCredential(variable))
}

func (e *Env) isCredential(variable string) bool {
	return IsCredentialName(variable) || slices.Contains(e.credentialVariables, variable)
}

// Hide has a credential that came from no reference redacted, under label.
func (e *Env) Hide(credential, label string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.add(credential, label, true)
}

// Forget undoes Hide, for a token that was replaced long ago.
func (e *Env) Forget(credential string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.all.remove(credential)
	e.credentials.remove(credential)
}

// WithCredential returns an Env that redacts one more credential than e. It is for a token that one caller chose, which
// must not change what the others read.
func (e *Env) WithCredential(credential, label string) *Env {
	child := NewEnv(e.lookup)
	child.parent = e
	child.Hide(credential, label)
	child.Hide("Bearer "+credential, label) // This finds one that is too short to be told alone.
	return child
}

// add also takes in the pieces of value that a service may repeat alone.
func (e *Env) add(value, label string, isCredential bool) {
	trimmed := strings.TrimSpace(value)
	whole, credentials := []string{value, trimmed}, credentialsIn(trimmed)
	if scheme, token, _ := strings.Cut(trimmed, " "); slices.Contains([]string{"bearer", "basic", "token"}, strings.ToLower(scheme)) {
		whole = append(whole, strings.TrimSpace(token))
	}
	e.all.add(label, slices.Concat(whole, credentials)...)
	if isCredential {
		credentials = append(credentials, whole...)
	}
	e.credentials.add(placeholder+label+"]", credentials...)
}

// HasReference reports whether text reads the environment.
func HasReference(text string) bool { return reference().MatchString(text) }

// CutReference cuts text around its first reference, which is "" if it has none.
func CutReference(text string) (before, found, after string) {
	at := reference().FindStringIndex(text)
	if at == nil {
		return text, "", ""
	}
	return text[:at[0]], text[at[0]:at[1]], text[at[1]:]
}

// CheckReferences refuses a "${" that does not begin a reference.
func CheckReferences(text string) error {
	if strings.Contains(reference().ReplaceAllString(text, " "), "${") {
		return errors.New("a reference to the environment is malformed; write ${NAME} or ${NAME:-default}")
	}
	return nil
}
