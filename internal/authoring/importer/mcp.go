package importer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/mcptool"
)

// Request is what to import from an MCP server.
type Request struct {
	Agent  *agent.Agent
	Server string
	Offers []tool.Offer
	// Only names the server's tools to add. Without it or All, they are added only to a file that lists none of them.
	Only   []string
	All    bool
	Prefix string
	// Accept holds the codes of the changes that a person has accepted.
	Accept []string
}

// Into makes the changes in a document, and says what they were.
func (r Request) Into(d *Document) ([]Finding, error) {
	names := make([]string, len(r.Offers))
	for i, offer := range r.Offers {
		names[i] = offer.Name
	}
	for _, name := range r.Only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("the server %s has no tool %q; %s", r.Server, name, texts.Remedy(name, names))
		}
	}
	findings, listed := []Finding{}, map[string]bool{}
	for _, t := range r.Agent.Tools {
		if t.MCP == nil || t.MCP.Server.Name != r.Server {
			continue
		}
		listed[t.MCP.Tool] = true
		switch at := slices.Index(names, t.MCP.Tool); {
		case t.Tier == agent.Forbidden:
		case at < 0:
			findings = append(findings, Finding{Tool: t.Name, Outcome: Gone, Note: "The server does not offer it, so its calls fail."})
		case t.MCP.Pinned:
			findings = append(findings, r.compare(d, t, r.Offers[at]))
		default:
			findings = append(findings, pin(d, t, r.Offers[at]))
		}
	}
	for _, offer := range r.Offers {
		if listed[offer.Name] {
			continue
		}
		finding, err := r.add(d, offer, r.All || slices.Contains(r.Only, offer.Name) || len(listed)+len(r.Only) == 0)
		if err != nil {
			return nil, err
		}
		findings = append(findings, finding)
	}
	return findings, d.err
}

func (r Request) add(d *Document, offer tool.Offer, wanted bool) (Finding, error) {
	name := r.Prefix + offer.Name
	other, unfit := r.Agent.Tool(name), whyUnfit(offer)
	switch {
	case other != nil && other.Tier == agent.Forbidden:
		return Finding{Tool: name, Outcome: LeftOut, Note: "The file denies it."}, nil
	case !wanted:
		return Finding{Tool: offer.Name, Outcome: LeftOut, Note: "To add it, give its name after the server's, or --all."}, nil
	case other != nil:
		return Finding{}, fmt.Errorf("%s: there is already a tool named %s; tell the server's apart with --prefix %s_", other.Place, name, r.Server)
	case offer.Name == "" || len([]rune(name)) > 128 || strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.C, r) }):
		return Finding{Tool: name, Outcome: LeftOut, Note: "That cannot name a tool. List it under another name, with `mcp: {tool: …}`."}, nil
	case unfit != "":
		return Finding{Tool: name, Outcome: LeftOut, Note: unfit}, nil
	}
	kind := exact.NewObject().With("server", exact.NewString(r.Server))
	if name != offer.Name {
		kind = kind.With("tool", exact.NewString(offer.Name))
	}
	d.Set(exact.NewObject().With("description", exact.NewString(offer.Description)).With("tier", exact.NewString(string(agent.Write))).
		With("parameters", offer.Parameters).With("mcp", kind.With("pin", exact.NewString(offer.Pin))), "tools", name)
	return Finding{Tool: name, Outcome: Added}, nil
}

func whyUnfit(offer tool.Offer) string {
	if _, err := schema.Compile(offer.Parameters); err != nil {
		return fmt.Sprintf("Its schema cannot be used (%v). List it with `parameters` of your own.", err)
	}
	return ""
}

// pin keeps what the file already says of a tool, and takes the rest from the server.
func pin(d *Document, t *agent.Tool, offer tool.Offer) Finding {
	entry := d.value.Get("tools").Get(t.Name)
	if unfit := whyUnfit(offer); unfit != "" && !entry.Has("parameters") {
		return Finding{Tool: t.Name, Outcome: LeftOut, Note: unfit}
	}
	if !entry.Has("description") {
		d.Set(exact.NewString(offer.Description), "tools", t.Name, "description")
	}
	if !entry.Has("parameters") {
		d.Set(unbound(offer.Parameters, entry.Get("bind").Names()), "tools", t.Name, "parameters")
	}
	d.Set(exact.NewString(offer.Pin), "tools", t.Name, "mcp", "pin")
	return Finding{Tool: t.Name, Outcome: Pinned}
}

// unbound leaves out the arguments that `bind` gives, as loading does with a schema that comes from the server.
func unbound(parameters exact.Value, bound []string) exact.Value {
	if len(bound) == 0 {
		return parameters
	}
	parameters = schema.AsObject(parameters)
	required := slices.DeleteFunc(slices.Clone(parameters.Get("required").Items), func(v exact.Value) bool { return slices.Contains(bound, v.Text) })
	return parameters.With("properties", parameters.Get("properties").Without(bound...)).With("required", exact.NewArray(required...))
}

func (r Request) compare(d *Document, t *agent.Tool, offer tool.Offer) Finding {
	if t.MCP.Pin == offer.Pin {
		return Finding{Tool: t.Name, Outcome: Unchanged}
	}
	finding := Finding{Tool: t.Name, Outcome: Changed, Code: codeOf(t.Name, offer.Pin)}
	accepted := slices.Contains(r.Accept, finding.Code)
	var before, after string
	var kept []string
	part := func(key string, ours, theirs exact.Value, changed, edited bool) {
		if !changed {
			return
		}
		before, after = before+yamlfile.Block(key, ours, 0), after+yamlfile.Block(key, theirs, 0)
		if edited {
			kept = append(kept, key)
		} else if accepted {
			d.Update(theirs, "tools", t.Name, key)
		}
	}
	newDescription, newParameters := mcptool.Changed(t.MCP.Pin, offer.Pin)
	ownDescription, ownParameters := mcptool.Changed(t.MCP.Pin, mcptool.Pin(t.Description, t.Parameters.Written))
	part("description", exact.NewString(t.Description), exact.NewString(offer.Description), newDescription, ownDescription)
	part("parameters", t.Parameters.Written, offer.Parameters, newParameters, ownParameters)
	finding.Diff = diffOf(before, "server", after)
	if len(kept) > 0 {
		finding.Note = "The file has its own " + strings.Join(kept, " and ") + ", which accepting leaves as written."
	}
	if accepted {
		finding.Outcome = Accepted
		d.Set(exact.NewString(offer.Pin), "tools", t.Name, "mcp", "pin")
	}
	return finding
}
