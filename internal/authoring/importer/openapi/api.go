package openapi

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

var notInVariable = pattern.New(`[^A-Z0-9]+`)

// API is an entry of `apis`, and makes the tools that use it.
type API struct {
	Name  string
	Entry exact.Value
	// Lacks lists the credentials that the spec asks for, and that the file's own entry does not have.
	Lacks []string
	spec  *Spec
	// server is the spec's address for which the entry stands.
	server string
	// schemes are the security schemes that the entry meets.
	schemes []string
}

// API works out the entry that serves the most of these operations. own is the entry that the file has, which is then
// kept, or Absent. address, if given, takes the place of the spec's.
func (s *Spec) API(name string, own exact.Value, address string, operations []*Operation) *API {
	a := &API{Name: name, spec: s, server: s.commonServer(operations)}
	a.chooseSchemes(operations)
	a.Entry = a.withCredentials(exact.NewObject().With("url", text(cmp.Or(address, a.absolute(a.server, "")))), operations)
	if own.IsZero() {
		return a
	}
	wanted := a.Entry
	a.Entry = own
	if wanted.Has("auth") && !a.sets("header", "Authorization") {
		a.Lacks = append(a.Lacks, "auth")
	}
	for _, part := range []struct{ place, section string }{{"header", "headers"}, {"query", "query"}} {
		for _, key := range wanted.Get(part.section).Names() {
			if !a.sets(part.place, key) {
				a.Lacks = append(a.Lacks, part.section+"."+key)
			}
		}
	}
	for _, scope := range textsOf(wanted.Get("auth").Get("oauth2").Get("scopes")) {
		if grant := own.Get("auth").Get("oauth2"); !grant.IsZero() && !strings.Contains(grant.Get("scopes").String(), scope) {
			a.Lacks = append(a.Lacks, "the scope "+scope)
		}
	}
	if main := s.serverOf(&Operation{}); a.server != main && !slices.Contains([]string{a.server, address}, own.Get("url").Text) &&
		slices.ContainsFunc(s.Operations, func(o *Operation) bool { return s.serverOf(o) == main }) {
		a.server = main // The entry was not made for these operations' own server.
	}
	return a
}

// CheckServer says why an operation is not at the entry's address.
func (a *API) CheckServer(o *Operation) error {
	if server := a.spec.serverOf(o); server != a.server && !slices.Contains(a.spec.servers(o), a.server) {
		return fmt.Errorf("it has a server of its own, %s; import it under another --api, with --only", server)
	}
	return nil
}

// sets reports whether the entry sends a parameter itself.
func (a *API) sets(place, name string) bool {
	switch place {
	case "query":
		return a.Entry.Get("query").Has(name)
	case "cookie":
		return strings.Contains("; "+a.Entry.Get("headers").Get("Cookie").Text, "; "+name+"=")
	}
	return (strings.EqualFold(name, "Authorization") && a.Entry.Has("auth")) ||
		slices.ContainsFunc(a.Entry.Get("headers").Names(), func(header string) bool { return strings.EqualFold(header, name) })
}

// variable refers to the environment. Its name begins with the api's and ends in one of a few words, so that no spec can
// choose what is read.
func (a *API) variable(ending string) exact.Value {
	name := notInVariable().ReplaceAllString(strings.ToUpper(a.Name+"_"+ending), "_")
	if name[0] < 'A' || name[0] > 'Z' {
		name = "API_" + strings.TrimPrefix(name, "_")
	}
	return text("${" + name + "}")
}

// absolute gives an address from the spec as a setting. Where the spec has no host, the environment gives that.
func (a *API) absolute(address, variable string) string {
	parsed, err := url.Parse(address)
	reference := a.variable(cmp.Or(variable, "url")).Text
	switch {
	case err != nil, strings.ContainsAny(address, "{}#"), variable == "" && strings.Contains(address, "?"):
		return reference
	case parsed.Host != "" && slices.Contains([]string{"http", "https"}, parsed.Scheme):
		return address
	case parsed.Host != "" && parsed.Scheme == "":
		return "https:" + address
	case variable == "" && strings.HasPrefix(address, "/"):
		return reference + address
	}
	return reference
}

// servers lists an operation's addresses, with the defaults of their variables, and no slash at the end.
func (s *Spec) servers(o *Operation) []string {
	if s.isSwagger {
		address := s.root.Get("basePath").Text
		if host, schemes := s.root.Get("host").Text, textsOf(s.root.Get("schemes")); slices.Contains(schemes, "http") && !slices.Contains(schemes, "https") && host != "" {
			address = "http://" + host + address
		} else if host != "" {
			address = "https://" + host + address
		}
		return []string{strings.TrimSuffix(address, "/")}
	}
	var all []string
	for _, level := range []exact.Value{o.source, o.item, s.root} {
		for _, server := range level.Get("servers").Items {
			address := server.Get("url").Text
			for _, variable := range server.Get("variables").Fields {
				address = strings.ReplaceAll(address, "{"+variable.Name+"}", variable.Value.Get("default").Text)
			}
			all = append(all, strings.TrimSuffix(address, "/"))
		}
		if all != nil {
			return all
		}
	}
	return []string{""}
}

func (s *Spec) serverOf(o *Operation) string { return s.servers(o)[0] }

// commonServer is the spec's own, unless none of the operations is there.
func (s *Spec) commonServer(operations []*Operation) string {
	main := s.serverOf(&Operation{})
	if len(operations) == 0 || slices.ContainsFunc(operations, func(o *Operation) bool { return slices.Contains(s.servers(o), main) }) {
		return main
	}
	return s.serverOf(operations[0])
}
