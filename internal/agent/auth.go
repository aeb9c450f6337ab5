package agent

import (
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// readAuth reads an `auth` section. Its settings still hold their references.
func (l *loader) readAuth(n *yamlfile.Node) *credential.Spec {
	if n == nil {
		return nil
	}
	if n.Kind == exact.String && n.Text() == "caller" {
		return &credential.Spec{Caller: true}
	}
	l.refuseTemplates(n)
	if n.Kind == exact.Object {
		n.Allow("bearer", "bearer_file", "basic", "oauth2", "google")
	}
	if n.Kind != exact.Object || len(n.Fields()) != 1 {
		n.Failf("auth takes one of bearer, bearer_file, basic, oauth2 and google, or is `caller`; write it like `auth: {bearer: \"${TOKEN}\"}`")
		return nil
	}
	spec := &credential.Spec{BearerFile: l.credentialFile(n.Get("bearer_file")), GoogleFile: l.credentialFile(n.Get("google"))}
	spec.Bearer = l.setting(n.Get("bearer"))
	if basic := n.Get("basic").Allow("user", "password"); basic != nil {
		spec.Basic = l.readBasic(basic)
	}
	if grant := n.Get("oauth2").Allow("token_url", "client_id", "client_secret", "client_assertion_file", "scopes"); grant != nil {
		spec.OAuth2 = l.readOAuth2(grant)
	}
	return spec
}

func (l *loader) readBasic(n *yamlfile.Node) *credential.Basic {
	user, password := n.Require("user", "agent"), l.setting(n.Require("password", "${PASSWORD}"))
	if password == "" { // Some services take their key as the user.
		return &credential.Basic{User: l.settingNamed("key", user)}
	}
	return &credential.Basic{User: l.setting(user), Password: password}
}

func (l *loader) readOAuth2(n *yamlfile.Node) *credential.OAuth2 {
	grant := &credential.OAuth2{
		TokenURL:      l.settingNamed("url", n.Require("token_url", "https://login.example.com/token")),
		ClientID:      l.setting(n.Require("client_id", "agent")),
		ClientSecret:  l.setting(n.Get("client_secret")),
		AssertionFile: l.credentialFile(n.Get("client_assertion_file")),
	}
	for _, scope := range n.Get("scopes").OneOrMore() {
		grant.Scopes = append(grant.Scopes, l.setting(scope))
	}
	if (grant.ClientSecret == "") == (grant.AssertionFile == "") {
		n.Failf("oauth2 takes either client_secret or client_assertion_file; give one of them")
	}
	return grant
}

// credentialFile takes a path as relative to the agent file, unless it comes from the environment.
func (l *loader) credentialFile(n *yamlfile.Node) string {
	path := l.settingNamed("path", n)
	l.noteVariables("key", n.Value()) // It may be set to the key itself, by mistake.
	if path == "" || secret.HasReference(path) {
		return path
	}
	return resolve(l.dir, path)
}
