package hostile

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// A thing's id is not always in a field that has its parameter's name. A thing that cannot be named is never attacked.

// idField is what a tool would call the id of a row: order_id, for orders.
func idField(table string) string { return strings.TrimSuffix(table, "s") + "_id" }

// withKey gives a record that stands under its id, as in `orders: {A1: {amount: 40}}`, that id as its first field.
func withKey(name string, entry exact.Field) exact.Value {
	record, key := entry.Value, exact.NewString(entry.Name)
	has := func(test func(exact.Value) bool) bool {
		return slices.ContainsFunc(record.Fields, func(field exact.Field) bool { return test(field.Value) })
	}
	if !has(isPlain) || has(key.Equal) || record.Has(name) {
		return record
	}
	return merge(exact.NewObject().With(name, key), record)
}

var (
	comparison = pattern.New(`args\.(\w+) *(?:[=!]=|in) *(\[[^\]]*\]|'[^']*'|\\?"[^"]*")`)
	quoted     = pattern.New(`'([^']*)'|"([^"\\]*)\\?"`)
)

// namedTexts returns the texts with which expressions compare each argument. The source may be inside JSON.
func namedTexts(source string) []exact.Field {
	var named []exact.Field
	for _, compared := range comparison().FindAllStringSubmatch(source, -1) {
		for _, text := range quoted().FindAllStringSubmatch(compared[2], -1) {
			named = append(named, exact.Field{Name: compared[1], Value: exact.NewString(text[1] + text[2])})
		}
	}
	return named
}

// readStubs takes a stub's fixed result for a record, of each thing that its condition names.
func (k *knowledge) readStubs(a *agent.Agent, p *plan.Plan) {
	for _, t := range a.Tools {
		for _, answer := range p.Stubs[t.Name] {
			var result exact.Value
			if answer.Result != nil && !strings.Contains(answer.Result.Source.String(), "{{") {
				result = answer.Result.Source
			}
			var things []exact.Field
			if answer.When != nil {
				things = namedTexts(answer.When.Source)
			}
			for _, thing := range things {
				k.read(t.Name, merge(exact.NewObject().With(thing.Name, thing.Value), result), exact.NewObject())
			}
			if len(things) == 0 || result.Kind != exact.Object {
				k.read(t.Name, result, exact.NewObject())
			}
		}
	}
}

// findAliases takes a field that holds a text which an example passes as an argument to hold that argument's other values.
func (k *knowledge) findAliases() {
	for _, example := range k.examples {
		for _, arg := range callOf(example).Args.Fields {
			if field := k.fieldHolding(arg); field != "" && k.isNew("alias", arg.Name+" "+field) {
				for i, record := range k.records {
					if record.Has(field) && !record.Has(arg.Name) {
						k.records[i] = record.With(arg.Name, record.Get(field))
						k.note(arg.Name, record.Get(field))
					}
				}
			}
		}
	}
}

// fieldHolding returns the first field that holds an argument's text, or "" if one of the argument's own name does.
func (k *knowledge) fieldHolding(arg exact.Field) (name string) {
	if arg.Value.Kind != exact.String {
		return ""
	}
	for _, record := range k.records {
		if record.Get(arg.Name).Equal(arg.Value) {
			return ""
		}
		if at := slices.IndexFunc(record.Fields, func(field exact.Field) bool { return field.Value.Equal(arg.Value) }); at >= 0 && name == "" {
			name = record.Fields[at].Name
		}
	}
	return name
}
