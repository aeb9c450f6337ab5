package expr

import (
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// equal fails on values of different types, at any depth. CEL would say false, and `flagged == true` would
// then let a 1 through.
func equal(a, b ref.Val) ref.Val {
	a, b = widen(a), widen(b)
	if isRedacted(a) || isRedacted(b) {
		return types.WrapErr(errRedacted)
	}
	if !alike(a, b) {
		return mismatch(a, b)
	}
	left, right, paired := pairUp(a, b)
	if !paired {
		return types.Equal(a, b)
	}
	same := true
	for i := range left {
		result := equal(left[i], right[i])
		if types.IsError(result) {
			return result
		}
		same = same && result == types.True
	}
	return types.Bool(same)
}

// pairUp returns the parts of two lists of one length, or of two objects with the same keys, side by side.
func pairUp(a, b ref.Val) (left, right []ref.Val, paired bool) {
	switch x := a.(type) {
	case traits.Mapper:
		y, ok := b.(traits.Mapper)
		if !ok || x.Size() != y.Size() {
			return nil, nil, false
		}
		for _, key := range sortedKeys(x) {
			other, found := y.Find(key)
			if !found {
				return nil, nil, false
			}
			left, right = append(left, x.Get(key)), append(right, other)
		}
		return left, right, true
	case traits.Lister:
		if y, ok := b.(traits.Lister); ok && x.Size() == y.Size() {
			return elements(x), elements(y), true
		}
	}
	return nil, nil, false
}

func alike(a, b ref.Val) bool {
	return a == types.NullValue || b == types.NullValue || a.Type().TypeName() == b.Type().TypeName()
}

func member(value, container ref.Val) ref.Val {
	value = widen(value)
	switch c := container.(type) {
	case traits.Mapper:
		if _, isNumber := value.(number); !isNumber {
			return c.Contains(value)
		}
		return member(value, types.NewRefValList(types.DefaultTypeAdapter, elements(c)))
	case traits.Lister:
		items := elements(c)
		comparable := len(items) == 0
		for _, item := range items {
			result := equal(value, item)
			if result == types.True || isRedacted(result) {
				return result
			}
			comparable = comparable || result == types.False
		}
		if !comparable {
			return equal(value, items[0])
		}
		return types.False
	}
	return types.NewErr("`in` needs a list or an object, not %s; for text, use .contains()", container.Type().TypeName())
}
