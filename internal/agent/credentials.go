package agent

import (
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

const hidden = "(hidden)"

var (
	credentialFlag = pattern.New(`(?i)^--[\w-]*(key|token|secret|password)$`)
	defaultValue   = pattern.New(`\$\{\w+:-([^}]+)\}`)
)

// setting reads a connection setting, which may refer to the environment.
func (l *loader) setting(n *yamlfile.Node) string {
	if n == nil {
		return ""
	}
	return l.settingNamed(n.Name, n)
}

// settingNamed is setting for a key whose own name misleads about whether it holds a credential.
func (l *loader) settingNamed(name string, n *yamlfile.Node) string {
	text := n.Text()
	n.Check(secret.CheckReferences(text))
	l.noteVariables(name, n.Value())
	l.agent.Credentials = append(l.agent.Credentials, secret.Embedded(text)...)
	if secret.IsCredentialName(name) {
		l.noteCredential(text)
	}
	return text
}

// noteCredential finds what the file itself gives of a credential: all of it, or its variable's default.
func (l *loader) noteCredential(text string) {
	for _, match := range defaultValue().FindAllStringSubmatch(text, -1) {
		l.agent.Credentials = append(l.agent.Credentials, match[1])
	}
	if text != "" && !secret.HasReference(text) && !strings.Contains(text, "{{") {
		l.agent.Credentials = append(l.agent.Credentials, text)
	}
}

// noteVariables finds the variables that stand in a credential's place, at any depth of the setting of that name.
func (l *loader) noteVariables(name string, value exact.Value) {
	l.agent.credentialVariables = append(l.agent.credentialVariables, secret.CredentialVariables(name, value.Text)...)
	for _, item := range value.Items {
		l.noteVariables(name, item)
	}
	for _, field := range value.Fields {
		l.noteVariables(field.Name, field.Value)
	}
}

// noteFlagValue finds the credential in a command line's `--api-key VALUE`.
func (l *loader) noteFlagValue(flag, value string) {
	if credentialFlag().MatchString(flag) && secret.IsCredentialName(flag) && !strings.HasPrefix(value, "-") {
		l.noteVariables(flag, exact.NewString(value))
		l.noteCredential(value)
	}
}

func (l *loader) settings(n *yamlfile.Node) map[string]string {
	values := map[string]string{}
	for _, field := range n.Fields() {
		values[field.Name] = l.setting(field)
	}
	return values
}

// withoutSecrets hides what the file itself gives of each credential in a section, however short. A new one then changes no digest.
func withoutSecrets(section exact.Value) exact.Value {
	for _, field := range section.Fields {
		value := field.Value
		switch {
		case value.Kind == exact.Object:
			value = withoutSecrets(value)
		case field.Name == "auth", field.Name == "token_url", !secret.IsCredentialName(field.Name), strings.Contains(value.Text, "{{"):
		case secret.HasReference(value.Text):
			value = exact.NewString(defaultValue().ReplaceAllLiteralString(value.Text, hidden))
		default:
			value = exact.NewString(hidden)
		}
		section = section.With(field.Name, value)
	}
	return section
}

// withoutAuthSecrets leaves the rest of a server's entry as the approvals of format 2 saw it.
func withoutAuthSecrets(server exact.Value) exact.Value {
	if !server.Has("auth") {
		return server
	}
	return server.With("auth", withoutSecrets(server.Get("auth")))
}

// HideCredentials makes env redact the secrets that were written in the file, and those that it reads into a credential's place.
func (a *Agent) HideCredentials(env *secret.Env) {
	env.MarkCredentials(a.credentialVariables...)
	for _, credential := range a.Credentials {
		env.Hide(credential, hidden)
	}
}
