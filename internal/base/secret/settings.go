package secret

import (
	"maps"
	"regexp"
)

var urlLogin = regexp.MustCompile(`://[^/@\s]*@`)

// Settings returns the variables that have been expanded and are no credentials, less any credential inside their values.
func (e *Env) Settings() map[string]string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return maps.Clone(e.settings)
}

func (e *Env) noteSetting(variable, value string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.isCredential(variable) {
		e.settings[variable] = stripEmbedded(value)
	}
}

func stripEmbedded(text string) string {
	text = urlLogin.ReplaceAllString(text, "://")
	text = bearerToken.ReplaceAllString(text, "")
	return parameter.ReplaceAllStringFunc(text, func(match string) string {
		if len(credentialParameters(match)) > 0 {
			return ""
		}
		return match
	})
}
