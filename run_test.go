package bridle_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/view"
)

// shapeOf notes the kind of each JSON field below a type, by its path of tags.
func shapeOf(t reflect.Type, path string, shape map[string]string) map[string]string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[exact.Value](), t == reflect.TypeFor[json.RawMessage]():
		shape[path] = "value"
	case t == reflect.TypeFor[time.Time]():
		shape[path] = "time"
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		shapeOf(t.Elem(), path+" "+kind.String(), shape)
	case kind == reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if tag := field.Tag.Get("json"); field.IsExported() && tag != "-" && (!field.Anonymous || tag != "") {
				shapeOf(field.Type, path+"."+tag, shape)
			}
		}
	default:
		shape[path] = kind.String()
	}
	return shape
}

func TestARunHasTheFieldsOfTheOtherDoors(t *testing.T) {
	public, shared := shapeOf(reflect.TypeFor[bridle.Run](), "", map[string]string{}), shapeOf(reflect.TypeFor[view.Run](), "", map[string]string{})
	all := maps.Clone(public)
	maps.Copy(all, shared)
	for path := range all {
		if public[path] != shared[path] {
			t.Errorf("%s is %q in bridle.Run, and %q in view.Run", path, public[path], shared[path])
		}
	}
}

func TestNoSignatureHasAnInternalType(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(at reflect.Type) {
		if seen[at] {
			return
		}
		if seen[at] = true; strings.Contains(at.PkgPath(), "bridle/internal") {
			t.Errorf("%s can be reached", at)
		}
		for method := range at.Methods() {
			visit(method.Type)
		}
		switch at.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(at.Elem())
		case reflect.Func:
			for in := range at.Ins() {
				visit(in)
			}
			for out := range at.Outs() {
				visit(out)
			}
		case reflect.Struct:
			for field := range at.Fields() {
				if field.IsExported() {
					visit(field.Type)
				}
			}
		default:
		}
	}
	visit(reflect.TypeOf(bridle.Load))
	if !seen[reflect.TypeFor[bridle.Citation]()] {
		t.Error("the walk did not reach the results")
	}
}
