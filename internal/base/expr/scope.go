package expr

import (
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/bridle/bridle/internal/base/exact"
)

// Scope holds the values of variables. One goroutine uses it, and its clones, at a time.
type Scope struct {
	now time.Time
	// latest heads a list in which a variable hides any earlier one of its name. For so few, a map costs more.
	latest *variable
}

type variable struct {
	name    string
	compute func() ref.Val
	// value is nil until an expression needs it.
	value   ref.Val
	earlier *variable
}

// NewScope returns a Scope that has only Now.
func NewScope(now time.Time) *Scope { return &Scope{now: now} }

// Clone returns a Scope that can be changed apart from s.
func (s *Scope) Clone() *Scope { return new(*s) }

// Set gives a variable its value.
func (s *Scope) Set(name string, value exact.Value) {
	s.define(name, func() ref.Val { return toCEL(value) })
}

// SetLazy gives a variable a value that is only worked out if an expression needs it.
func (s *Scope) SetLazy(name string, value func() exact.Value) {
	s.define(name, func() ref.Val { return toCEL(value()) })
}

// Let gives a variable the value of an expression, worked out when it is needed. If that fails, so does what needs it.
func (s *Scope) Let(name string, x *Expr) {
	s.define(name, func() ref.Val {
		value, err := x.eval(s)
		if err != nil {
			return types.NewErr("%s: %v", name, err)
		}
		return value
	})
}

func (s *Scope) define(name string, compute func() ref.Val) {
	s.latest = &variable{name: name, compute: compute, earlier: s.latest}
}

// ResolveName is how CEL reads a variable.
func (s *Scope) ResolveName(name string) (any, bool) {
	for v := s.latest; v != nil; v = v.earlier {
		if v.name != name {
			continue
		}
		if v.value == nil {
			v.value = v.compute()
		}
		return v.value, true
	}
	if name == Now {
		return types.Timestamp{Time: s.now.UTC()}, true
	}
	return nil, false
}

// Parent completes cel.Activation.
func (s *Scope) Parent() cel.Activation { return nil }
