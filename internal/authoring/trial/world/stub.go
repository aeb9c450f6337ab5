package world

import (
	"context"
	"errors"
	"fmt"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

func (w *World) stub(name string, answers []plan.Answer) tool.Tool {
	return tool.Func(func(_ context.Context, call tool.Call) (tool.Result, error) {
		w.recordMu.Lock()
		defer w.recordMu.Unlock()
		scope := w.scopeOf(exact.NewObject().With("args", call.Args), w.record.Calls)
		// A stub that breaks makes the gate deny, which must not pass for a policy that holds.
		broken := func(err error) error {
			w.record.fault(fmt.Sprintf("The stub of %s is broken: %v.", name, err))
			return tool.Harmless(err)
		}
		for _, answer := range answers {
			if answer.When != nil {
				if holds, err := answer.When.Holds(scope); err != nil {
					return tool.Result{}, broken(err)
				} else if !holds {
					continue
				}
			}
			if answer.Result == nil {
				return tool.Result{}, tool.Harmless(errors.New(answer.Error))
			}
			value, err := answer.Result.Eval(scope)
			if err != nil {
				return tool.Result{}, broken(err)
			}
			return tool.Result{Value: value, Complaint: tool.Complaint(call, value)}, nil
		}
		return tool.Result{}, tool.NotFound(errors.New("there is no such thing"))
	})
}
