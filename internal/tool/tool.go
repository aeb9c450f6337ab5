// Package tool is what the gate knows of the things that it runs. Each kind has a folder of its own below this one.
package tool

import (
	"context"
	"errors"
	"fmt"

	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/expr"
)

// A Tool does one thing, once for each call: it never retries. It is safe for concurrent use, and returns soon
// after its context ends.
//
// An error from a write means that nobody knows what happened, unless it is marked by Harmless or NotFound.
type Tool interface {
	Call(ctx context.Context, call Call) (Result, error)
}

// Func is a Tool that is a function.
type Func func(ctx context.Context, call Call) (Result, error)

// Call runs the function.
func (f Func) Call(ctx context.Context, call Call) (Result, error) { return f(ctx, call) }

// Call is a call that the gate has let through.
type Call struct {
	// Args is the object of final arguments.
	Args exact.Value
	// Scope fills the tool's templates in.
	Scope *expr.Scope
	// Write is false for a read, which must change nothing.
	Write bool
	// IdempotencyKey is set for a tool marked idempotent, and is the same in every attempt at one call.
	IdempotencyKey string
	// MaxBytes is the most output that the tool need keep.
	MaxBytes int
}

// Result is what a call that succeeded gave.
type Result struct {
	Value exact.Value
	// Cut says that the output was longer than MaxBytes, and Value holds only its beginning.
	Cut bool
}

// Signature describes a tool that is compiled in: a builtin, or a Go function.
type Signature struct {
	Description string
	Parameters  exact.Value
	// Returns is the JSON Schema of the result, or Absent.
	Returns exact.Value
	// Writes says that the tool cannot have the tier read.
	Writes bool
	// Trusted says that neither its results nor its errors hold outside text.
	Trusted        bool
	NeedsWorkspace bool
	NeedsDocuments bool
}

type failure struct {
	error
	notFound bool
}

func (f failure) Unwrap() error { return f.error }

// Harmless marks an error after which it is certain that nothing happened.
func Harmless(err error) error { return failure{error: err} }

// Unsent is the harmless error of a request that never left.
func Unsent(cause error) error { return Harmless(fmt.Errorf("nothing was sent: %w", cause)) }

// NotFound marks a harmless error that means that there is no such thing.
func NotFound(err error) error { return failure{error: err, notFound: true} }

// IsHarmless reports whether err was marked by Harmless or NotFound.
func IsHarmless(err error) bool {
	_, ok := errors.AsType[failure](err)
	return ok
}

// IsNotFound reports whether err was marked by NotFound.
func IsNotFound(err error) bool {
	f, ok := errors.AsType[failure](err)
	return ok && f.notFound
}
