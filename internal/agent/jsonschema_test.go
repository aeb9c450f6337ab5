package agent_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool/builtin"
)

const (
	schemaFile = "../../agent.schema.json"
	// stranger is like no known name, so the loader answers it with the whole list.
	stranger = "zzzzzzzz"
	// otherSections holds what testdata/agent.yaml lacks.
	otherSections = `
version: 1
name: other
model:
  provider: openai
  name: small
  api: chat
  prices: {input: 1, output: 2}
  auth: {oauth2: {token_url: "http://127.0.0.1/token", client_id: agent, client_secret: "${SECRET}"}}
  fallback: {provider: vllm, name: small, prices: {input: 1, output: 2}, auth: {basic: {user: agent, password: "${SECRET}"}}}
documents: {path: docs, embeddings: {name: small, base_url: "http://127.0.0.1/v1"}}
on_taint: ask
language: pl
sentences: {busy: Zaraz.}
answers: {yes: [śmiało]}
limits: {cost: 1, spending: [{max: 5, window: 24h, per: principal}]}
apis: {shop: {url: "http://127.0.0.1"}}
servers: {local: {command: [./serve]}}
tools: {find: {tier: read, mcp: {server: local}}}`
)

var loaderChoices = regexp.MustCompile(`(?:unknown key|cannot be) "` + stranger + `"; choose from (.*)`)

func TestSchemaTakesEveryExample(t *testing.T) {
	paths, _ := filepath.Glob("../../examples/*/agent.yaml")
	if len(paths) == 0 {
		t.Fatal("no examples were found")
	}
	schema := compile(t, schemaFile)
	for _, path := range paths {
		if err := validate(t, schema, valueOf(t)(yamlfile.Read(path))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestSchemaRefusesMistakes(t *testing.T) {
	schema, good := compile(t, schemaFile), read(t, "agent.yaml")
	for _, change := range [][2]string{
		{"version: 1", "version: 2"},
		{"name: shop\n", ""},
		{"steps: 9", "steps: 0"},
		{"time: 5m", "time: 5"},
		{"window: 24h", "window: a day"},
		{"fallback: groq/large", "fallback: large"},
		{"trusted: true", "trusted: yes please"},
		{"wipe: {tier: deny}", "wipe: {}"},
		{"[./find, --quiet]", "./find --quiet"},
		{"id: pay, then: allow", "id: pay"},
		{"then: deny, mode", "then: allow, mode"},
		{"max: 1000", "max: -1"},
	} {
		file := valueOf(t)(yamlfile.Parse("agent.yaml", strings.Replace(good, change[0], change[1], 1)))
		if validate(t, schema, file) == nil {
			t.Errorf("the schema takes %q for %q", change[1], change[0])
		}
		if _, err := agent.Restore(file.String(), builtin.Signatures()); err == nil {
			t.Errorf("the loader takes %q for %q", change[1], change[0])
		}
	}
}

// An unknown key is put in each section in turn, and an unknown word in each value. Both must then offer the same choices.
func TestSchemaOffersWhatTheLoaderAllows(t *testing.T) {
	schema, reached := compile(t, schemaFile), map[string]bool{}
	for _, text := range []string{read(t, "agent.yaml"), otherSections} {
		good := valueOf(t)(yamlfile.Parse("agent.yaml", text))
		if err := validate(t, schema, good); err != nil {
			t.Fatal(err)
		}
		for place, file := range withStranger(good) {
			var allowed []string
			if _, err := agent.Restore(file.String(), builtin.Signatures()); err != nil {
				if match := loaderChoices.FindStringSubmatch(err.Error()); match != nil {
					allowed = strings.Split(match[1], ", ")
				}
			}
			location, offered := schemaChoices(t, validate(t, schema, file))
			if reached[location] = true; offered == nil && !strings.HasSuffix(place, "/") {
				continue // The choices, if any, are the file's own names, or are taken in any case.
			}
			if strings.HasSuffix(place, "/then") && !strings.Contains(place, "/rules/") {
				allowed = slices.DeleteFunc(allowed, func(verdict string) bool { return verdict == "allow" }) // refused by another error
			}
			slices.Sort(allowed)
			if slices.Sort(offered); !slices.Equal(allowed, offered) {
				t.Errorf("at %s the loader allows %v, and the schema %v", place, allowed, offered)
			}
		}
	}
	source := valueOf(t)(yamlfile.Read(schemaFile)).String()
	lists := strings.Count(source, `"additionalProperties":false`) + strings.Count(source, `"enum":`)
	if delete(reached, ""); len(reached) != lists {
		t.Errorf("only %d of the schema's %d lists of choices were compared; use the new one in otherSections", len(reached), lists)
	}
}

// withStranger returns copies of v with one unknown key or word each, by place. The place of a key ends in a slash.
func withStranger(v exact.Value) map[string]exact.Value {
	copies := map[string]exact.Value{}
	if v.Kind == exact.String {
		copies[""] = exact.NewString(stranger)
	}
	if v.Kind == exact.Object {
		copies["/"] = v.With(stranger, exact.NullValue())
	}
	for _, field := range v.Fields {
		for place, changed := range withStranger(field.Value) {
			copies["/"+field.Name+place] = v.With(field.Name, changed)
		}
	}
	for i, item := range v.Items {
		for place, changed := range withStranger(item) {
			items := slices.Clone(v.Items)
			items[i] = changed
			copies[fmt.Sprint("/", i, place)] = exact.NewArray(items...)
		}
	}
	return copies
}

// schemaChoices returns the keys or words that err says were expected, and their location in the schema.
func schemaChoices(t *testing.T, err error) (location string, choices []string) {
	t.Helper()
	failure, failed := errors.AsType[*jsonschema.ValidationError](err)
	if !failed {
		return "", nil
	}
	switch cause := failure.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		return failure.SchemaURL, slices.Collect(maps.Keys(compile(t, failure.SchemaURL).Properties))
	case *kind.Enum:
		for _, word := range cause.Want {
			choices = append(choices, fmt.Sprint(word))
		}
		return failure.SchemaURL, choices
	}
	for _, cause := range failure.Causes {
		if location, choices = schemaChoices(t, cause); choices != nil {
			break
		}
	}
	return location, choices
}

func compile(t *testing.T, location string) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(location)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func validate(t *testing.T, schema *jsonschema.Schema, file exact.Value) error {
	t.Helper()
	instance, err := jsonschema.UnmarshalJSON(strings.NewReader(file.String()))
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(instance)
}

func valueOf(t *testing.T) func(*yamlfile.Node, error) exact.Value {
	return func(root *yamlfile.Node, err error) exact.Value {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return root.Value()
	}
}
