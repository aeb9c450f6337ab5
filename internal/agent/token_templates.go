package agent

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// This file refuses the two wrong ways to send a token: by a template, whose inputs are all in the ledger, and by a {{ }}
// that nothing fills in.

const useAuth = "use `auth` in an entry of `apis` or `servers`, such as `auth: caller` or `auth: {oauth2: …}`"

var (
	authorization = pattern.New(`(?i)^(proxy-)?authorization$`)
	// keyName is narrower than secret.IsCredentialName, since a page's token or an object's key may well come from a fact.
	keyName = pattern.New(`(?i)(api|subscription)[-_]?(key|token)$|^x-token$|(^|[-_])(access|auth|bearer|private|session|user)[-_]?token$`)
	// tokenField matches an expression that reads a field which is named as a token.
	tokenField = pattern.New(`(?i)(\.|\[['"])((access|refresh|id|auth|api|bearer|session)_?token|api_?key|jwt|client_?secret)\b|\bprincipal\.\w*token\b`)
	// ownTemplate tells a {{ }} that was meant for bridle from one that a program reads.
	ownTemplate = pattern.New(`\{\{\s*(args|principal|run)\.`)
)

// refuseTemplates is for settings that are sent as they are written.
func (l *loader) refuseTemplates(settings ...*yamlfile.Node) {
	for _, n := range settings {
		switch {
		case n == nil || l.isRecorded():
		case n.Kind == exact.Object:
			l.refuseTemplates(n.Fields()...)
		case n.Kind == exact.Array:
			l.refuseTemplates(n.Items()...)
		case strings.Contains(n.Value().Text, "{{"):
			n.Failf("%s is never filled in, so its {{ }} would be sent as it stands; write ${NAME}, or for a token that changes %s", n.Name, useAuth)
		}
	}
}

func (l *loader) refuseTemplatesInEnv(env *yamlfile.Node) {
	for _, variable := range env.Fields() {
		if secret.IsCredentialName(variable.Name) || ownTemplate().MatchString(variable.Value().Text) {
			l.refuseTemplates(variable)
		}
	}
}

// refuseTokenTemplate is for a header or a parameter of a request.
func (l *loader) refuseTokenTemplate(n *yamlfile.Node, value *expr.Tree, t *Tool) {
	if value == nil {
		return
	}
	isToken := func(x *expr.Expr) bool {
		if slices.Equal(x.Path(), []string{"principal", "id"}) {
			return false
		}
		return authorization().MatchString(n.Name) || (keyName().MatchString(n.Name) && !readsOnlyProposal(x, t))
	}
	if slices.ContainsFunc(value.Expressions(), isToken) {
		l.failForToken(n)
		return
	}
	l.refuseTokenIn(n, value.Expressions())
}

// readsOnlyProposal reports whether an expression has nothing from a fact or the principal, even by way of `bind` or `set`.
func readsOnlyProposal(x *expr.Expr, t *Tool) bool {
	sources := []string{"principal"}
	for _, fact := range t.Facts {
		sources = append(sources, fact.Name)
	}
	return !slices.ContainsFunc(sources, func(source string) bool {
		return x.Uses(source) || slices.ContainsFunc(t.argumentsFrom(source), func(name string) bool { return x.Uses("args." + name) })
	})
}

// refuseTokenIn finds a token by the name of the field that holds it.
func (l *loader) refuseTokenIn(n *yamlfile.Node, expressions []*expr.Expr) {
	for _, x := range expressions {
		if tokenField().MatchString(x.Source) && !x.Uses("args") {
			l.failForToken(n)
		}
	}
}

func (l *loader) failForToken(n *yamlfile.Node) {
	if !l.isRecorded() {
		n.Failf("%s takes a token from a {{ }}, which would put it in the ledger and show it to approvers; %s", n.Name, useAuth)
	}
}
