// Package openapi turns a Swagger 2 or OpenAPI 3 document into entries of an agent file. It reads the document as exact
// JSON, which keeps the digits of its bounds and the order of its fields, and follows no reference out of it.
package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

const (
	// maxNameLength is the most that model servers take, for a tool or an argument.
	maxNameLength = 64
	maxHops       = 32
)

var (
	methods   = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}
	notInName = pattern.New(`[^A-Za-z0-9_-]+`)
)

// Spec is a document.
type Spec struct {
	Operations []*Operation
	root       exact.Value
	isSwagger  bool
}

// Operation is one method of one path.
type Operation struct {
	// Name is fit for a tool, and no other operation of the spec has it. ID is the spec's own, or "".
	Name, ID     string
	Method, Path string
	Tags         []string
	source, item exact.Value
	// broken says why the operation could not even be found.
	broken error
}

// String is like "GET /orders/{id}".
func (o *Operation) String() string { return o.Method + " " + o.Path }

// Read reads a file of JSON or YAML.
func Read(path string) (*Spec, error) {
	if strings.Contains(path, "://") {
		return nil, errors.New("a spec is read from a file, and never fetched; download it first, as with `curl -o openapi.json URL`")
	}
	root, err := yamlfile.ReadForeign(path)
	if err != nil {
		return nil, err
	}
	s, err := New(root)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// New lists a document's operations.
func New(root exact.Value) (*Spec, error) {
	s := &Spec{root: root, isSwagger: strings.HasPrefix(root.Get("swagger").Text, "2")}
	if !s.isSwagger && !strings.HasPrefix(root.Get("openapi").Text, "3") {
		return nil, errors.New("this is not a spec that bridle reads; it must say `swagger: \"2.0\"`, or `openapi: 3.0.0` or later")
	}
	for _, path := range root.Get("paths").Fields {
		if strings.HasPrefix(path.Name, "x-") {
			continue
		}
		item, err := s.follow(path.Value)
		if err != nil {
			s.add(&Operation{Method: "*", Path: path.Name, broken: err})
		}
		for _, field := range item.Fields {
			if slices.Contains(methods, field.Name) {
				s.add(&Operation{ID: field.Value.Get("operationId").Text, Method: strings.ToUpper(field.Name), Path: path.Name,
					Tags: textsOf(field.Value.Get("tags")), source: field.Value, item: item})
			}
		}
	}
	if len(s.Operations) == 0 {
		return nil, errors.New("it has no operations under `paths`")
	}
	s.nameOperations()
	return s, nil
}

func (s *Spec) add(o *Operation) { s.Operations = append(s.Operations, o) }

func (s *Spec) nameOperations() {
	taken := map[string]bool{}
	for _, o := range s.Operations {
		wanted := cmp.Or(plainName(o.ID), plainName(strings.ToLower(o.Method)+" "+o.Path), "operation")
		o.Name = unusedName(wanted, func(name string) bool { return taken[name] })
		taken[o.Name] = true
	}
}

func plainName(text string) string { return strings.Trim(notInName().ReplaceAllString(text, "_"), "_") }

func unusedName(wanted string, isTaken func(string) bool) string {
	name := wanted[:min(len(wanted), maxNameLength)]
	for n := 2; isTaken(name); n++ {
		suffix := fmt.Sprint("_", n)
		name = wanted[:min(len(wanted), maxNameLength-len(suffix))] + suffix
	}
	return name
}

// target is what one reference points at.
func (s *Spec) target(ref string) (exact.Value, error) {
	if !strings.HasPrefix(ref, "#") {
		return exact.Value{}, fmt.Errorf("it refers to %s, outside the file; bundle the spec into one file", ref)
	}
	target := schema.Resolve(s.root, ref)
	if target.IsZero() {
		return target, fmt.Errorf("it refers to %s, which is not in the spec", ref)
	}
	return target, nil
}

// follow gives the parameter, body, response or path that v is or refers to.
func (s *Spec) follow(v exact.Value) (exact.Value, error) {
	for range maxHops {
		if !v.Has("$ref") {
			return v, nil
		}
		target, err := s.target(v.Get("$ref").Text)
		if err != nil {
			return exact.Value{}, err
		}
		for _, own := range v.Without("$ref").Fields {
			target = target.With(own.Name, own.Value)
		}
		v = target
	}
	return exact.Value{}, errors.New("its references go round in a circle")
}

// inherited is the value that the operation gives a key, or else its path, or else the spec.
func (s *Spec) inherited(o *Operation, key string) exact.Value {
	return firstGiven(o.source.Get(key), o.item.Get(key), s.root.Get(key))
}

func firstGiven(values ...exact.Value) exact.Value {
	for _, value := range values {
		if !value.IsZero() && value.Kind != exact.Null {
			return value
		}
	}
	return exact.Value{}
}

func textsOf(list exact.Value) []string {
	var all []string
	for _, item := range list.Items {
		all = append(all, item.Text)
	}
	return all
}

func text(words string) exact.Value { return exact.NewString(words) }
