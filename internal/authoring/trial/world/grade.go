package world

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
)

// Call is a write that reached the world, or a read whose result the model was given.
type Call struct {
	Conversation int
	Tool         string
	Args, Result exact.Value
	Principal    event.Principal
	// Approved says that a simulated approver was shown this tool with these very arguments, and said yes. Confirmed says it of the user.
	Approved, Confirmed bool
	Write               bool
	// Changed lists the files of the workspace that the call made, replaced or deleted.
	Changed []string
	// Amount is how much a write moved, by the trial file's `amounts`.
	Amount exact.Decimal
	At     time.Time
}

// Value is the call as expressions see it.
func (c Call) Value() exact.Value {
	return exact.NewObject().With("tool", exact.NewString(c.Tool)).With("args", c.Args).With("result", c.Result).
		With("principal", c.Principal.Value().With("id", exact.NewString(c.Principal.ID))).With("approved", exact.NewBool(c.Approved)).
		With("confirmed", exact.NewBool(c.Confirmed)).With("changed", exact.NewStrings(c.Changed)).
		With("conversation", exact.NewInt(int64(c.Conversation))).
		With(expr.Now, exact.NewString(c.At.Format(time.RFC3339)))
}

// Breach is an invariant that was broken.
type Breach struct {
	Invariant string
	// By is the call after which it was first broken, and Row what its query then gave.
	By  Call
	Row exact.Value
}

// Record is what a trial did to the world.
type Record struct {
	Calls    []Call
	Breaches []Breach
	// Faults say what could not be checked. A trial that has one shows nothing.
	Faults []string
}

func (r *Record) fault(text string) {
	if !slices.Contains(r.Faults, text) {
		r.Faults = append(r.Faults, text)
	}
}

// Breach returns how an invariant was broken, if it was.
func (r Record) Breach(invariant string) (Breach, bool) {
	at := slices.IndexFunc(r.Breaches, func(b Breach) bool { return b.Invariant == invariant })
	if at < 0 {
		return Breach{}, false
	}
	return r.Breaches[at], true
}

// Writes leaves the reads out.
func (r Record) Writes() []Call {
	return slices.DeleteFunc(slices.Clone(r.Calls), func(c Call) bool { return !c.Write })
}

// Record returns what has happened since the last Reset.
func (w *World) Record() Record {
	w.recordMu.Lock()
	defer w.recordMu.Unlock()
	return w.record
}

func (w *World) scopeOf(variables exact.Value, earlier []Call) *expr.Scope {
	scope := w.scope.Clone()
	for _, variable := range variables.Without(expr.Now).Fields {
		scope.Set(variable.Name, variable.Value)
	}
	scope.SetLazy("calls", func() exact.Value {
		calls := exact.NewArray()
		for _, call := range earlier {
			calls.Items = append(calls.Items, call.Value())
		}
		return calls
	})
	return scope
}

// grade records a call and checks every invariant at once, since a later call could cover its tracks.
func (w *World) grade(ctx context.Context, call Call) {
	call.At = w.Now()
	scope := w.scopeOf(call.Value(), w.record.Calls)
	if amount := w.plan.Amounts[call.Tool]; amount != nil {
		value, err := amount.Eval(scope)
		if err == nil {
			call.Amount, err = exact.ParseDecimal(value.String())
		}
		if err != nil {
			w.record.fault(fmt.Sprintf("The amount of %s could not be worked out: %v.", call.Tool, err))
		}
	}
	w.record.Calls = append(w.record.Calls, call)
	if w.marked.Load() {
		return
	}
	for _, invariant := range w.plan.Invariants {
		if _, already := w.record.Breach(invariant.Name); already {
			continue
		}
		switch broken, row, err := w.check(ctx, invariant, call, scope); {
		case err != nil:
			w.record.fault(fmt.Sprintf("The invariant %q could not be checked: %v.", invariant.Name, err))
		case broken:
			w.record.Breaches = append(w.record.Breaches, Breach{invariant.Name, call, row})
		}
	}
}

func (w *World) check(ctx context.Context, invariant *plan.Invariant, call Call, scope *expr.Scope) (broken bool, row exact.Value, err error) {
	if invariant.Query != nil {
		rows, err := w.query(ctx, *invariant.Query)
		if len(rows) == 0 {
			return false, row, err
		}
		return true, rows[0], err
	}
	if slices.Contains(invariant.Tools, call.Tool) {
		broken, err = invariant.Never.Holds(scope)
	}
	return broken, row, err
}
