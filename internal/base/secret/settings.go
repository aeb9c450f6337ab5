package secret

import (
	"maps"

	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	urlLogin  = pattern.New(`://[^/@\s]*@`)
	urlScheme = pattern.New(`^\s*[A-Za-z][A-Za-z0-9+.-]*://`)
	// machineVariable matches the names that differ from one shell or machine to the next, and choose no backend.
	machineVariable = pattern.New(`(?i)^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|COMSPEC|SHELL|TERM|` +
		`TMPDIR|TE?MP|LANG|LANGUAGE|LC_[A-Z]+|XDG_[A-Z_]+|SSH_AUTH_SOCK|SSL_CERT_(FILE|DIR)|(HTTPS?|ALL|NO)_PROXY)$`)
)

// Settings returns the variables that have been expanded and may choose a backend, less any credential that can be told
// inside their values. A URL's path may still be secret, so only a digest of a value may be recorded.
func (e *Env) Settings() map[string]string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	settings := maps.Clone(e.settings)
	maps.DeleteFunc(settings, func(name, _ string) bool { return machineVariable().MatchString(name) })
	return settings
}

// ExpandSettings is Expand for text that must stay the same when a credential is renewed. It comes after Expand.
func (e *Env) ExpandSettings(text string) string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return reference().ReplaceAllStringFunc(text, func(match string) string {
		return e.settings[reference().FindStringSubmatch(match)[1]]
	})
}

// noteSetting keeps a URL whatever its variable is called: TOKENS_API_URL chooses a backend.
func (e *Env) noteSetting(variable, value string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.isCredential(variable) || urlScheme().MatchString(value) {
		e.settings[variable] = stripEmbedded(value)
	}
}

func stripEmbedded(text string) string {
	text = urlLogin().ReplaceAllString(text, "://")
	text = bearerToken().ReplaceAllString(text, "")
	return parameter().ReplaceAllStringFunc(text, func(match string) string {
		if len(credentialParameters(match)) > 0 {
			return ""
		}
		return match
	})
}
