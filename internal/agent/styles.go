package agent

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool"
)

// readStyles reads the `styles` of a request, whose keys are like query.tags, or url.id for the argument id in the url.
func readStyles(request *yamlfile.Node, spec *tool.HTTP) map[string]tool.Style {
	var places []string
	for _, x := range spec.URL.Expressions() {
		if path := x.Path(); len(path) == 2 && path[0] == "args" {
			places = append(places, "url."+path[1])
		}
	}
	sections := []string{"query", "headers"}
	if strings.Contains(headerNamed(request, "Content-Type").Value().Text, "form") {
		sections = append(sections, "body")
	}
	for _, section := range sections {
		for _, name := range request.Get(section).Value().Names() {
			places = append(places, section+"."+name)
		}
	}
	styles := map[string]tool.Style{}
	for _, n := range request.Get("styles").Fields() {
		if !slices.Contains(places, n.Name) {
			n.Failf("%q is no value of the url, the query, the headers or a form; %s", n.Name, texts.Remedy(n.Name, places))
			continue
		}
		section, _, _ := strings.Cut(n.Name, ".")
		var choices []string
		for _, style := range tool.StylesIn[section] {
			choices = append(choices, string(style))
		}
		styles[n.Name] = tool.Style(n.OneOf(choices...))
	}
	return styles
}
