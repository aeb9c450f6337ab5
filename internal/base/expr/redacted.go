package expr

import (
	"errors"
	"slices"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// errRedacted stands in for a value that redaction has changed, so that an expression fails if it reads that value, and
// only then. It depends on nothing but the recorded text, so a replay fails in the same way.
var errRedacted = errors.New("it reads a value that held a credential and was redacted, so the true value is not known; " +
	"if that is no credential, name its variable, header or parameter unlike one")

func isRedacted(value ref.Val) bool {
	failure, failed := value.(*types.Err)
	return failed && errors.Is(failure, errRedacted)
}

// unredacted guards CEL's own functions that compare whole objects, and pass over an error inside one.
func unredacted(value ref.Val) ref.Val {
	if holdsRedacted(value) {
		return types.WrapErr(errRedacted)
	}
	return value
}

func holdsRedacted(value ref.Val) bool {
	switch v := value.(type) {
	case traits.Mapper:
		return slices.ContainsFunc(elements(v), func(key ref.Val) bool { return holdsRedacted(v.Get(key)) })
	case traits.Lister:
		return slices.ContainsFunc(elements(v), holdsRedacted)
	}
	return isRedacted(value)
}
