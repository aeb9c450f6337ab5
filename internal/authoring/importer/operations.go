package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/importer/openapi"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// maxOperations is how many are imported without being named. Some model servers take no more than 128 tools.
const maxOperations = 100

// SpecRequest is what to import from an OpenAPI spec.
type SpecRequest struct {
	Agent *agent.Agent
	Spec  *openapi.Spec
	// API names the entry of `apis`. URL, if given, is the address of a new one.
	API, URL string
	Only     []string
	Prefix   string
	// Accept holds the codes of the changes that a person has dealt with.
	Accept []string
}

// Into makes the changes in a document, and says what they were. The first finding is of the entry of `apis`.
func (r SpecRequest) Into(d *Document) ([]Finding, error) {
	listed := r.listed()
	operations, err := r.choose(listed)
	if err != nil {
		return nil, err
	}
	own := d.value.Get("apis").Get(r.API)
	if !own.IsZero() && r.URL != "" && r.URL != own.Get("url").Text {
		return nil, fmt.Errorf("the api %s has a url already; change it in the file, or name another --api", r.API)
	}
	api := r.Spec.API(r.API, own, r.URL, operations)
	findings, added := []Finding{apiFinding(api, own)}, exact.NewObject()
	// A person may have written an entry that does what bridle could not, as with a proxy that holds a certificate.
	trustsEntry := !own.IsZero() && len(r.Only) > 0 &&
		!slices.ContainsFunc(operations, func(o *openapi.Operation) bool { return api.CheckSecurity(o) == nil })
	for _, o := range operations {
		for _, t := range listed[o.String()] {
			findings = append(findings, r.refresh(d, t, api, o))
		}
		if len(listed[o.String()]) > 0 {
			continue
		}
		finding, entry := r.add(api, o, added, trustsEntry)
		if findings = append(findings, finding); !entry.IsZero() {
			added.Fields = append(added.Fields, exact.Field{Name: finding.Tool, Value: entry})
		}
	}
	if own.IsZero() && len(added.Fields) == 0 {
		return findings[1:], nil
	}
	if own.IsZero() {
		d.Set(api.Entry, "apis", r.API)
	}
	d.Add(added, "tools")
	return append(findings, r.gone()...), d.err
}

// listed has the file's tools of this api, by their operation.
func (r SpecRequest) listed() map[string][]*agent.Tool {
	listed := map[string][]*agent.Tool{}
	for _, t := range r.Agent.Tools {
		if operation := r.operationOf(t); operation != "" {
			listed[operation] = append(listed[operation], t)
		}
	}
	return listed
}

func (r SpecRequest) operationOf(t *agent.Tool) string {
	if t.HTTP == nil || t.HTTP.API == nil || t.HTTP.API.Name != r.API {
		return ""
	}
	return parseStamp(t.Imported).operation
}

// choose takes, of a large spec, the operations that the file has already.
func (r SpecRequest) choose(listed map[string][]*agent.Tool) ([]*openapi.Operation, error) {
	switch {
	case len(r.Only) > 0:
		return r.Spec.Choose(r.Only)
	case len(r.Spec.Operations) <= maxOperations:
		return r.Spec.Operations, nil
	case len(listed) == 0:
		return nil, r.Spec.TooMany()
	}
	return slices.DeleteFunc(slices.Clone(r.Spec.Operations), func(o *openapi.Operation) bool { return listed[o.String()] == nil }), nil
}

func apiFinding(api *openapi.API, own exact.Value) Finding {
	finding := Finding{Tool: "apis." + api.Name, Outcome: Unchanged}
	if own.IsZero() {
		finding.Outcome, finding.Note = Added, yamlfile.Flow(api.Entry)
	}
	if len(api.Lacks) > 0 {
		finding.Note = "The spec asks for what it lacks: " + strings.Join(api.Lacks, ", ") + "."
	}
	return finding
}

// add gives an Absent entry for an operation that is left out.
func (r SpecRequest) add(api *openapi.API, o *openapi.Operation, added exact.Value, trustsEntry bool) (Finding, exact.Value) {
	finding := Finding{Tool: r.Prefix + o.Name, Operation: o.String(), Outcome: LeftOut}
	if other := r.Agent.Tool(finding.Tool); other != nil && other.Tier != agent.Forbidden {
		finding.Tool = r.API + "_" + finding.Tool
	}
	entry, notes, err := api.Tool(o)
	err = cmp.Or(err, api.CheckServer(o))
	if !trustsEntry {
		err = cmp.Or(err, api.CheckSecurity(o))
	}
	switch other := r.Agent.Tool(finding.Tool); {
	case other != nil && other.Tier == agent.Forbidden:
		finding.Note = "The file denies it."
	case other != nil || added.Has(finding.Tool):
		finding.Note = "Another tool has that name; give it a --prefix."
	case err != nil:
		finding.Note = sentence(err)
	default:
		finding.Outcome, finding.Note = Added, strings.Join(notes, " ")
		return finding, entry.With("imported", exact.NewString(stampOf(o.String(), entry).String()))
	}
	return finding, exact.Value{}
}

func sentence(err error) string {
	words := err.Error()
	return strings.ToUpper(words[:1]) + strings.TrimSuffix(words[1:], ".") + "."
}

func (r SpecRequest) gone() []Finding {
	var findings []Finding
	for _, t := range r.Agent.Tools {
		operation := r.operationOf(t)
		if operation != "" && !slices.ContainsFunc(r.Spec.Operations, func(o *openapi.Operation) bool { return o.String() == operation }) {
			findings = append(findings, Finding{Tool: t.Name, Operation: operation, Outcome: Gone, Note: "This spec does not have it. The tool is left as it is."})
		}
	}
	return findings
}

// Variables lists those of the environment that an api and its tools read, and that have no default.
func (d *Document) Variables(api string) []string {
	names := variablesIn(nil, d.value.Get("apis").Get(api))
	for _, t := range d.value.Get("tools").Fields {
		if request := t.Value.Get("http"); request.Get("api").Text == api {
			names = variablesIn(names, request)
		}
	}
	return names
}

func variablesIn(names []string, setting exact.Value) []string {
	for _, reference, rest := secret.CutReference(setting.Text); reference != ""; _, reference, rest = secret.CutReference(rest) {
		if name := strings.Trim(reference, "${}"); !strings.Contains(name, ":") && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, field := range setting.Fields {
		names = variablesIn(names, field.Value)
	}
	return names
}
