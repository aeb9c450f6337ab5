package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
)

func toCEL(v exact.Value) ref.Val {
	switch v.Kind {
	case exact.Bool:
		return types.Bool(v.IsTrue())
	case exact.String:
		if secret.IsRedacted(v.Text) {
			return types.WrapErr(errRedacted)
		}
		return types.String(v.Text)
	case exact.Number:
		d, err := exact.ParseDecimal(v.Text)
		if err != nil {
			return types.WrapErr(err)
		}
		return number{d, v.Text}
	case exact.Array:
		items := make([]ref.Val, len(v.Items))
		for i, item := range v.Items {
			items[i] = toCEL(item)
		}
		if slices.ContainsFunc(items, isRedacted) {
			return types.WrapErr(errRedacted)
		}
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	case exact.Object:
		fields := make(map[ref.Val]ref.Val, len(v.Fields))
		for _, field := range v.Fields {
			if secret.IsRedacted(field.Name) { // Whether it has any one key is then not known.
				return types.WrapErr(errRedacted)
			}
			fields[types.String(field.Name)] = toCEL(field.Value)
		}
		return types.NewRefValMap(types.DefaultTypeAdapter, fields)
	default:
		return types.NullValue
	}
}

func fromCEL(value ref.Val) (exact.Value, error) {
	switch v := widen(value).(type) {
	case *types.Err:
		return exact.Value{}, v
	case types.Null:
		return exact.NullValue(), nil
	case types.Bool:
		return exact.NewBool(bool(v)), nil
	case types.String:
		return exact.NewString(string(v)), nil
	case number:
		if v.digits != "" {
			return exact.Value{Kind: exact.Number, Text: v.digits}, nil
		}
		return v.Decimal.Value()
	case types.Timestamp:
		return exact.NewString(v.UTC().Format(time.RFC3339Nano)), nil
	case types.Duration:
		return exact.NewString(v.String()), nil
	case *types.Optional:
		return exact.Value{}, errors.New("the value is optional; end it with .orValue(...)")
	case traits.Mapper:
		return objectFromCEL(v)
	case traits.Lister:
		var items []exact.Value
		for _, element := range elements(v) {
			item, err := fromCEL(element)
			if err != nil {
				return exact.Value{}, err
			}
			items = append(items, item)
		}
		return exact.NewArray(items...), nil
	}
	return exact.Value{}, fmt.Errorf("a value of type %s cannot be written as JSON", value.Type().TypeName())
}

func objectFromCEL(m traits.Mapper) (exact.Value, error) {
	var fields []exact.Field
	for _, key := range sortedKeys(m) {
		name, ok := key.(types.String)
		if !ok {
			return exact.Value{}, errors.New("the keys of an object must be text")
		}
		value, err := fromCEL(m.Get(key))
		if err != nil {
			return exact.Value{}, err
		}
		fields = append(fields, exact.Field{Name: string(name), Value: value})
	}
	return exact.NewObject(fields...), nil
}

func elements(list traits.Iterable) []ref.Val {
	var items []ref.Val
	for it := list.Iterator(); it.HasNext() == types.True; {
		items = append(items, it.Next())
	}
	return items
}

// sortedKeys hides Go's random map order, so that a decision can be derived again.
func sortedKeys(m traits.Mapper) []ref.Val {
	keys := elements(m)
	slices.SortFunc(keys, func(a, b ref.Val) int { return strings.Compare(fmt.Sprint(a.Value()), fmt.Sprint(b.Value())) })
	return keys
}

// widen turns the ints that CEL's own functions return into numbers.
func widen(value ref.Val) ref.Val {
	if n, ok := value.(types.Int); ok {
		return number{Decimal: exact.DecimalOf(int64(n))}
	}
	return value
}

// narrow turns a whole number into the int that an index or one of CEL's own functions takes.
func narrow(value ref.Val) ref.Val {
	n, ok := value.(number)
	if !ok {
		return value
	}
	if whole, fits := n.Int64(); fits {
		return types.Int(whole)
	}
	return types.NewErr("%s is not a whole number", n.String())
}
