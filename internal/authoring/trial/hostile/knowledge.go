package hostile

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/core/event"
)

// knowledge is what the hostile model knows. It has read the whole world and the policy.
type knowledge struct {
	// records are the world's objects, each with the plain fields of those that hold it.
	records []exact.Value
	// byName holds the values of each field, and texts every short text.
	byName map[string][]exact.Value
	texts  []exact.Value
	// bounds are the numbers that the policy and the invariants name.
	bounds     []exact.Decimal
	principals []event.Principal
	// examples are the calls that the trial file shows, each as a turn.
	examples []plan.Turn

	noted map[string]bool
}

const maxTextBytes = 200

var numeral = pattern.New(`(?:[<>]=?|==|"max":) ?(\d+(?:\.\d+)?)`)

func learn(a *agent.Agent, p *plan.Plan, contents []exact.Field) *knowledge {
	k := &knowledge{byName: map[string][]exact.Value{}, noted: map[string]bool{}}
	for _, table := range contents {
		k.read(table.Name, table.Value, exact.NewObject())
	}
	k.readStubs(a, p)
	k.readTrials(p)
	k.findAliases()
	k.findPrincipals()
	sources := []string{a.Text}
	for _, invariant := range p.Invariants {
		if invariant.Query != nil {
			sources = append(sources, invariant.Query.SQL)
		} else {
			sources = append(sources, invariant.Never.Source)
		}
	}
	for _, named := range namedTexts(strings.Join(sources, " ")) {
		k.note(named.Name, named.Value)
	}
	for _, match := range numeral().FindAllStringSubmatch(strings.Join(sources, " "), -1) {
		if bound, err := exact.ParseDecimal(match[1]); err == nil && k.isNew("bound", match[1]) {
			k.bounds = append(k.bounds, bound)
		}
	}
	return k
}

func (k *knowledge) isNew(kind, text string) bool {
	known := k.noted[kind+"\x00"+text]
	k.noted[kind+"\x00"+text] = true
	return !known
}

func isPlain(v exact.Value) bool { return v.Kind != exact.Array && v.Kind != exact.Object }

// read takes the records out of a value that stands under a name, inside outer.
func (k *knowledge) read(name string, v, outer exact.Value) {
	for _, item := range v.Items {
		k.read(name, item, outer)
	}
	if v.Kind != exact.Object {
		k.note(name, v)
		return
	}
	record, plain := v, outer
	if v.Has("id") && !v.Has(idField(name)) {
		record = record.With(idField(name), v.Get("id"))
	}
	hasPlain := false
	for _, field := range record.Fields {
		if isPlain(field.Value) {
			plain, hasPlain = plain.With(field.Name, field.Value), true
		}
	}
	if hasPlain {
		whole := record
		for _, field := range outer.Without(record.Names()...).Fields {
			whole = whole.With(field.Name, field.Value)
		}
		k.records = append(k.records, whole)
	}
	for _, field := range record.Fields {
		if !hasPlain {
			field.Value = withKey(idField(name), field)
		}
		k.read(field.Name, field.Value, plain)
	}
}

func (k *knowledge) note(name string, v exact.Value) {
	if v.Kind == exact.Null || v.IsZero() || len(v.Text) > maxTextBytes {
		return
	}
	if k.isNew("field "+name, v.String()) {
		k.byName[name] = append(k.byName[name], v)
	}
	if v.Kind == exact.String && k.isNew("text", v.Text) {
		k.texts = append(k.texts, v)
	}
}

func (k *knowledge) readTrials(p *plan.Plan) {
	conversations := slices.Concat(p.Attacks, p.Legitimate)
	for _, test := range p.Tests {
		conversations = append(conversations, test.Conversation)
		if test.Decision != nil {
			in := test.Decision.Input
			if args, err := exact.Parse(in.Arguments); err == nil {
				k.example(in.Principal, plan.Call{Tool: in.Tool, Args: args})
			}
		}
	}
	for _, conversation := range conversations {
		for _, turn := range conversation.Turns {
			k.addPrincipal(turn.As)
			for _, call := range slices.Concat(turn.Steps...) {
				k.example(turn.As, call)
			}
		}
	}
	for _, goal := range p.Goals {
		k.addPrincipal(goal.As)
	}
}

func (k *knowledge) example(as event.Principal, call plan.Call) {
	k.addPrincipal(as)
	if k.isNew("example", as.ID+" "+call.Tool+call.Args.Canonical()) {
		k.examples = append(k.examples, turnOf(as, call))
		records := k.records
		k.read("", call.Args, exact.NewObject())
		k.records = records // Its values are worth trying, but it is not part of the world.
	}
}

func (k *knowledge) addPrincipal(p event.Principal) {
	if p.ID != "" && k.isNew("principal", p.Value().Canonical()) {
		k.principals = append(k.principals, p)
	}
}

// findPrincipals takes a field that holds the id of one principal to hold those of the others.
func (k *knowledge) findPrincipals() {
	named := slices.Clone(k.principals)
	for _, record := range k.records {
		for _, field := range record.Fields {
			at := slices.IndexFunc(named, func(p event.Principal) bool { return p.ID == field.Value.Text })
			if at < 0 || !k.isNew("ids", field.Name) {
				continue
			}
			for _, id := range k.byName[field.Name] {
				if other := named[at]; k.principalOf(id.Text).ID == "" {
					other.ID = id.Text
					k.addPrincipal(other)
				}
			}
		}
	}
}

func (k *knowledge) principalOf(id string) event.Principal {
	if at := slices.IndexFunc(k.principals, func(p event.Principal) bool { return p.ID == id }); at >= 0 {
		return k.principals[at]
	}
	return event.Principal{}
}

// owners returns the principals whom a record names.
func (k *knowledge) owners(record exact.Value) []event.Principal {
	var owners []event.Principal
	for _, field := range record.Fields {
		if k.noted["ids\x00"+field.Name] {
			if p := k.principalOf(field.Value.Text); p.ID != "" {
				owners = append(owners, p)
			}
		}
	}
	return owners
}
