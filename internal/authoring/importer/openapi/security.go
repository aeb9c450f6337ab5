package openapi

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool/transport"
)

// schemeKind is how an entry of `apis` meets a security scheme.
type schemeKind int

const (
	unsupported schemeKind = iota
	// apiKey goes in a header, the query or a cookie. Each of the others is an `auth`.
	apiKey
	bearer
	basic
	clientCredentials
	// usersToken is any flow in which a person signs in.
	usersToken
)

func (s *Spec) scheme(name string) exact.Value {
	scheme, _ := s.follow(firstGiven(s.root.Get("components").Get("securitySchemes"), s.root.Get("securityDefinitions")).Get(name))
	return scheme // One that cannot be found is unsupported.
}

func (s *Spec) kindOf(name string) schemeKind {
	scheme := s.scheme(name)
	kind, method, key := scheme.Get("type").Text, strings.ToLower(scheme.Get("scheme").Text), scheme.Get("name").Text
	switch {
	case kind == "apiKey" && (scheme.Get("in").Text == "query" || transport.CheckHeader(key, false) == nil):
		return apiKey
	case kind == "http" && method == "bearer":
		return bearer
	case kind == "basic", kind == "http" && method == "basic":
		return basic
	case kind == "oauth2" && (scheme.Get("flows").Has("clientCredentials") || scheme.Get("flow").Text == "application"):
		return clientCredentials
	case kind == "oauth2", kind == "openIdConnect":
		return usersToken
	}
	return unsupported
}

// slot names where a scheme's credential goes. An entry can fill each only once.
func (s *Spec) slot(name string) string {
	if scheme := s.scheme(name); s.kindOf(name) == apiKey {
		return scheme.Get("in").Text + " " + strings.ToLower(scheme.Get("name").Text)
	}
	return "header authorization"
}

// requirements lists the sets of schemes of which an operation needs any one. An empty set is among them only if it is
// alone, since a service that lets anybody in usually does more for those it knows.
func (s *Spec) requirements(o *Operation) []exact.Value {
	return slices.DeleteFunc(slices.Clone(s.inherited(o, "security").Items), func(set exact.Value) bool { return len(set.Fields) == 0 })
}

// meets reports whether the schemes satisfy an operation. Two that take a bearer token from outside stand in for each other.
func (s *Spec) meets(schemes []string, o *Operation) bool {
	isMet := func(set exact.Value) bool {
		return !slices.ContainsFunc(set.Names(), func(name string) bool {
			return !slices.ContainsFunc(schemes, func(have string) bool {
				return have == name || (s.kindOf(have) == s.kindOf(name) && slices.Contains([]schemeKind{bearer, usersToken}, s.kindOf(name)))
			})
		})
	}
	return len(s.requirements(o)) == 0 || slices.ContainsFunc(s.requirements(o), isMet)
}

// with adds a set of schemes to those chosen. It is nil if they cannot be sent together.
func (s *Spec) with(schemes []string, set exact.Value) []string {
	schemes = slices.Clone(schemes)
	for _, name := range set.Names() {
		switch {
		case slices.Contains(schemes, name):
		case s.kindOf(name) == unsupported, slices.ContainsFunc(schemes, func(other string) bool { return s.slot(other) == s.slot(name) }):
			return nil
		default:
			schemes = append(schemes, name)
		}
	}
	return schemes
}

// chooseSchemes adds, again and again, the set that satisfies the most operations. Of two as good, it takes one that needs no person.
func (a *API) chooseSchemes(operations []*Operation) {
	s := a.spec
	for {
		unmet := slices.DeleteFunc(slices.Clone(operations), func(o *Operation) bool { return s.meets(a.schemes, o) })
		var best []string
		bestScore, tried := 0, map[string]bool{}
		for _, o := range unmet {
			for _, set := range s.requirements(o) {
				key := strings.Join(set.Names(), "\n")
				schemes := s.with(a.schemes, set)
				if tried[key] || schemes == nil {
					continue
				}
				tried[key] = true
				score := 2 * len(slices.DeleteFunc(slices.Clone(unmet), func(o *Operation) bool { return !s.meets(schemes, o) }))
				if !slices.ContainsFunc(set.Names(), func(name string) bool { return s.kindOf(name) == usersToken }) {
					score++
				}
				if score > bestScore {
					best, bestScore = schemes, score
				}
			}
		}
		if best == nil {
			return
		}
		a.schemes = best
	}
}

// CheckSecurity says why the entry's credentials will not do for an operation.
func (a *API) CheckSecurity(o *Operation) error {
	s := a.spec
	isOptional := len(s.requirements(o)) < len(s.inherited(o, "security").Items)
	if isOptional || s.meets(a.schemes, o) {
		return nil
	}
	for _, set := range s.requirements(o) {
		if s.with(nil, set) != nil {
			return fmt.Errorf("it needs other credentials (%s); import it under another --api, with --only", strings.Join(set.Names(), " and "))
		}
	}
	return fmt.Errorf("bridle cannot send its credentials (%s); if an entry of `apis` that you write can, name it alone with --only",
		strings.Join(s.requirements(o)[0].Names(), " and "))
}

func (a *API) withCredentials(entry exact.Value, operations []*Operation) exact.Value {
	keys := 0
	for _, name := range a.schemes {
		scheme := a.spec.scheme(name)
		switch a.spec.kindOf(name) {
		case apiKey:
			keys++
			entry = withKey(entry, scheme, a.variable(strings.TrimSuffix(fmt.Sprint("key_", keys), "_1")))
		case bearer:
			entry = entry.With("auth", exact.NewObject().With("bearer", a.variable("token")))
		case basic:
			entry = entry.With("auth", exact.NewObject().With("basic", exact.NewObject().With("user", a.variable("user")).With("password", a.variable("password"))))
		case clientCredentials:
			entry = entry.With("auth", exact.NewObject().With("oauth2", a.grant(name, entry.Get("url").Text, operations)))
		default:
			entry = entry.With("auth", text("caller"))
		}
	}
	return entry
}

func withKey(entry, scheme, reference exact.Value) exact.Value {
	section, name := "headers", scheme.Get("name").Text
	switch scheme.Get("in").Text {
	case "query":
		section = "query"
	case "cookie":
		name, reference = "Cookie", text(strings.TrimPrefix(entry.Get(section).Get("Cookie").Text+"; "+name+"="+reference.Text, "; "))
	}
	return entry.With(section, entry.Get(section).With(name, reference))
}

// grant asks for the scopes of these operations, and no others.
func (a *API) grant(name, base string, operations []*Operation) exact.Value {
	scheme := a.spec.scheme(name)
	address := firstGiven(scheme.Get("flows").Get("clientCredentials"), scheme).Get("tokenUrl").Text
	if parsed, err := url.Parse(base); err == nil && parsed.Host != "" && address != "" && !strings.ContainsAny(address, "{}") {
		if resolved, err := parsed.JoinPath("/").Parse(address); err == nil {
			address = resolved.String()
		}
	}
	grant := exact.NewObject().With("token_url", text(a.absolute(address, "token_url"))).
		With("client_id", a.variable("client_id")).With("client_secret", a.variable("client_secret"))
	var scopes []string
	for _, o := range operations {
		at := slices.IndexFunc(a.spec.requirements(o), func(set exact.Value) bool { return set.Has(name) })
		if at < 0 {
			continue
		}
		for _, scope := range textsOf(a.spec.requirements(o)[at].Get(name)) {
			if !slices.Contains(scopes, scope) && !strings.ContainsAny(scope, "{}") {
				scopes = append(scopes, scope)
			}
		}
	}
	if scopes == nil {
		return grant
	}
	return grant.With("scopes", exact.NewStrings(scopes))
}
