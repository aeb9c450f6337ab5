package agent

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool"
)

// CallerNames lists the apis and servers that take their caller's token.
func (a *Agent) CallerNames() []string {
	var names []string
	for _, api := range a.APIs {
		if api.Auth.IsCaller() {
			names = append(names, api.Name)
		}
	}
	for _, server := range a.Servers {
		if server.Auth.IsCaller() {
			names = append(names, server.Name)
		}
	}
	return names
}

// CallerName is the name under which a caller gives the token that the tool sends, or "".
func (t *Tool) CallerName() string {
	switch {
	case t.HTTP != nil && t.HTTP.API != nil && t.HTTP.API.Auth.IsCaller():
		return t.HTTP.API.Name
	case t.MCP != nil && t.MCP.Server.Auth.IsCaller():
		return t.MCP.Server.Name
	}
	return ""
}

func (l *loader) readAPIs(n *yamlfile.Node) {
	l.apis = n
	for _, entry := range n.Fields() {
		entry.Allow("url", "auth", "headers", "query")
		if !IsName(entry.Name) {
			entry.Failf("%q cannot name an api; use up to 64 letters, digits, dots, - and _", entry.Name)
		}
		url := entry.Require("url", "https://shop.example/v1")
		l.refuseTemplates(url)
		l.noteQueryAndHeaders(entry)
		l.agent.APIs = append(l.agent.APIs, &tool.API{Name: entry.Name, Place: entry.Place(), URL: l.setting(url), Auth: l.readBackendAuth(entry)})
	}
}

// readBackendAuth reads the `auth` of an api or a server.
func (l *loader) readBackendAuth(entry *yamlfile.Node) *credential.Spec {
	if entry.Get("auth") != nil {
		headerNamed(entry, "Authorization").Failf("%s has both auth and an Authorization header; keep one", entry.Name)
	}
	return l.readAuth(entry.Get("auth"))
}

func headerNamed(n *yamlfile.Node, name string) *yamlfile.Node {
	for _, header := range n.Get("headers").Fields() {
		if strings.EqualFold(header.Name, name) {
			return header
		}
	}
	return nil
}

// apiNamed returns the api that n names, or nil.
func (l *loader) apiNamed(n *yamlfile.Node) *tool.API {
	if n == nil {
		return nil
	}
	if at := slices.IndexFunc(l.agent.APIs, func(api *tool.API) bool { return api.Name == n.Text() }); at >= 0 {
		return l.agent.APIs[at]
	}
	if len(l.agent.APIs) == 0 {
		n.Failf("there is no api %q; add it under `apis` at the top", n.Text())
		return nil
	}
	n.Failf("there is no api %q; %s", n.Text(), texts.Remedy(n.Text(), l.apis.Value().Names()))
	return nil
}

// checkUnderAPI keeps a tool's request below its api's url, and from replacing what the api sends.
func checkUnderAPI(request, api *yamlfile.Node) {
	url := request.Get("url")
	path, _, _ := strings.Cut(url.Text(), "?")
	if !strings.HasPrefix(path, "/") {
		url.Failf("url is added to that of the api %s; write a path that begins with /", api.Name)
	}
	if slices.Contains(strings.Split(strings.ReplaceAll(strings.ToLower(path), "%2e", "."), "/"), "..") {
		url.Failf("url has a .. that could leave the api %s; shorten the api's url instead", api.Name)
	}
	const taken = "the api %s sets %s; remove it here"
	if api.Get("auth") != nil {
		headerNamed(request, "Authorization").Failf(taken, api.Name, "Authorization")
	}
	for _, header := range api.Get("headers").Fields() {
		headerNamed(request, header.Name).Failf(taken, api.Name, header.Name)
	}
	for _, parameter := range api.Get("query").Fields() {
		request.Get("query").Get(parameter.Name).Failf(taken, api.Name, parameter.Name)
	}
}
