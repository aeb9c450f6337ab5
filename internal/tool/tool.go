// Package tool is what the gate knows of the things that it runs. Each kind has a folder below this one: builtin, command,
// httptool, mcptool and sqltool. The folders process, sqltext and transport hold what the kinds share.
//
// A new kind is a new folder here that implements Tool. Its settings go in spec.go, package agent reads them from the
// agent file, and package runtime builds the tool from them. The gate does not change.
package tool

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
)

// A Tool does one thing, once for each call: it never retries. It is safe for concurrent use, and returns soon
// after its context ends.
//
// An error from a write means that nobody knows what happened, unless it has one of the marks in failure.go.
type Tool interface {
	Call(ctx context.Context, call Call) (Result, error)
}

// HandOff names the builtin that gives a conversation to people.
const HandOff = "hand_off"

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
	// IsFact says that rules will judge the result, so a description of it will not do.
	IsFact bool
	// IdempotencyKey is set for a tool marked idempotent, and is the same in every attempt at one call.
	IdempotencyKey string
	// MaxBytes is the most output that the tool need keep.
	MaxBytes int
	// Token is the caller's own for the tool's api or server, or "".
	Token string
	// SendBy, if set, is when a write's receipt is too old for the write to wait any longer for a token.
	SendBy time.Time
}

// Result is what a call that succeeded gave.
type Result struct {
	Value exact.Value
	// Cut says that the output was longer than MaxBytes, and Value holds only its beginning.
	Cut bool
	// Unread says that the output is not text, and Value only describes it.
	Unread bool
	// Accepted says that the backend took a write for later, and has not finished it.
	Accepted bool
	// Complaint is set if the answer looks like a failure, though it came as a success. It is a guess, which a
	// tool's `succeeded` replaces.
	Complaint string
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
