package bridle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/tool"
)

// Function is a Go function that an agent file can use as a tool. [Func] makes one.
type Function struct {
	args, result reflect.Type
	call         func(context.Context, exact.Value) (exact.Value, error)
}

// Func makes a tool of a function. Args is a struct, whose fields are the tool's parameters: `json` tags name them,
// omitempty or omitzero makes one optional, and a `jsonschema` tag describes it. The model is not asked for the fields
// that the agent file gives with bind or set. Rules that use the tool as a fact are checked against Result by [Load].
//
// The function is called from many goroutines, and should return soon after its context ends. If a write returns an
// error or panics, it is in doubt whether it happened, unless the error is marked by [Harmless], [NotFound], [Temporary]
// or [Reported]. A result whose `ok` or `success` is false, or whose `error` or `errors` is not empty, counts as reported.
func Func[Args, Result any](f func(context.Context, Args) (Result, error)) Function {
	if f == nil {
		return Function{}
	}
	return Function{reflect.TypeFor[Args](), reflect.TypeFor[Result](), func(ctx context.Context, given exact.Value) (exact.Value, error) {
		var args Args
		decoder := json.NewDecoder(strings.NewReader(given.String()))
		decoder.UseNumber()
		if err := decoder.Decode(&args); err != nil {
			return exact.Value{}, argumentError(err)
		}
		result, err := f(ctx, args)
		if err != nil {
			return exact.Value{}, err
		}
		value, err := exact.Of(&result) // by pointer, which methods like big.Int's need
		if err != nil {
			return exact.Value{}, fmt.Errorf("the function returned, but its result is not JSON: %w", err)
		}
		return value, nil
	}}
}

func argumentError(err error) error {
	return tool.Harmless(fmt.Errorf("the function was not called, because the arguments do not fit it: %w", err))
}

func (f Function) compile() (signature tool.Signature, t tool.Tool, err error) {
	if f.call == nil {
		return signature, nil, errors.New("it is nil; pass a function to bridle.Func")
	}
	if signature.Parameters, err = argumentSchema(f.args); err != nil {
		return signature, nil, fmt.Errorf("its arguments: %w", err)
	}
	if signature.Returns, err = resultSchema(f.result); err != nil {
		return signature, nil, fmt.Errorf("its result: %w", err)
	}
	parameters, err := schema.Compile(signature.Parameters)
	if err != nil {
		return signature, nil, fmt.Errorf("its arguments: %w", err)
	}
	return signature, tool.Func(func(ctx context.Context, call tool.Call) (tool.Result, error) {
		// The gate checked the proposal against the file's parameters, which can be looser, and before bind and set.
		// The decoder alone would take a missing amount for 0, and "Amount", which no rule has judged, for "amount".
		if err := parameters.Check(call.Args); err != nil {
			return tool.Result{}, argumentError(err)
		}
		result, err := f.call(context.WithValue(ctx, idempotencyKey{}, call.IdempotencyKey), normalize(call.Args, signature.Parameters))
		return tool.Result{Value: normalize(result, signature.Returns), Complaint: tool.Complaint(call, result)}, err
	}), nil
}

// checkArguments refuses a tool that gives its function an argument that it lacks, or never gives one that it needs.
func checkArguments(a *agent.Agent, signatures map[string]tool.Signature) error {
	for _, t := range a.Tools {
		if t.Function == "" || t.Tier == agent.Forbidden {
			continue
		}
		given, bindings := t.Parameters.Source.Get("properties").Names(), t.Bind
		for _, rule := range t.Rules {
			bindings = slices.Concat(bindings, rule.Set)
		}
		for _, binding := range bindings {
			given = append(given, binding.Name)
		}
		parameters := signatures[t.Function].Parameters
		for _, name := range given {
			if fields := parameters.Get("properties"); !fields.Has(name) {
				return fmt.Errorf("%s: the function %s has no argument %q; %s", t.Place, t.Function, name, texts.Remedy(name, fields.Names()))
			}
		}
		for _, name := range parameters.Get("required").Items {
			if !slices.Contains(given, name.Text) {
				return fmt.Errorf("%s: the function %s needs the argument %q; give it in parameters, bind or set", t.Place, t.Function, name.Text)
			}
		}
	}
	return nil
}

// Harmless marks an error after which it is certain that nothing happened, so that a write is not in doubt.
// It returns nil for nil.
func Harmless(err error) error { return markError(err, tool.Harmless) }

// NotFound marks a harmless error that means that there is no such thing, which makes an optional fact null.
// It returns nil for nil.
func NotFound(err error) error { return markError(err, tool.NotFound) }

// Temporary marks a harmless error that may pass by itself, such as a rate limit, so that it does not use up an approval.
// It returns nil for nil.
func Temporary(err error) error { return markError(err, tool.Temporary) }

// Reported marks a backend's own report that a write failed, where that does not prove that nothing happened. The write is
// not in doubt, but the same write again needs an approver. It returns nil for nil.
func Reported(err error) error { return markError(err, tool.Reported) }

func markError(err error, mark func(error) error) error {
	if err == nil {
		return nil
	}
	return mark(err)
}

type idempotencyKey struct{}

// IdempotencyKey returns, inside a write that the agent file marks idempotent, a key that is the same in every attempt
// at one call. Anywhere else it returns "".
func IdempotencyKey(ctx context.Context) string {
	key, _ := ctx.Value(idempotencyKey{}).(string)
	return key
}
