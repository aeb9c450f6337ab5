package tool

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
)

// Auth is how a backend's requests sign in. The zero Auth sends no token.
type Auth struct {
	Source *credential.Source
	// Caller is set in place of Source, to the name under which each call's caller gives a token.
	Caller string
}

// UnauthorizedError is a backend's refusal of a request's token.
type UnauthorizedError struct{ Cause error }

func (e UnauthorizedError) Error() string { return e.Cause.Error() }

// Caller is what one call with its caller's token needs.
type Caller struct {
	Source *credential.Source
	// Env also redacts the token.
	Env *secret.Env
}

// NoToken is why nothing is sent to the api or server of that name.
func NoToken(name string) error {
	return fmt.Errorf("%s takes its caller's own token, and none was given; give one for %[1]s in the run's credentials", name)
}

// AsCaller returns a tool that sends each call with its caller's token, and gives back nothing that holds the token.
// A token that is missing or refused is a passing fault, since a later request can bring another.
func AsCaller(name string, env *secret.Env, send func(context.Context, Call, Caller) (Result, error)) Tool {
	return Func(func(ctx context.Context, call Call) (Result, error) {
		source, err := credential.New(credential.Spec{Bearer: call.Token})
		if err != nil {
			return Result{}, Unsent(Temporary(NoToken(name)))
		}
		own := env.WithCredential(call.Token, "(token for "+name+")")
		result, err := send(ctx, call, Caller{source, own})
		if errors.As(err, new(UnauthorizedError)) {
			err = Temporary(fmt.Errorf("the caller's token for %s was refused, and a new one must be given: %w", name, err))
		}
		if err != nil {
			return Result{}, Reworded(err, own.Redact(err.Error()))
		}
		// The caller chooses the token, and must not be able to hide a field from the rules by it.
		if !call.Write && hasKeyWith(result.Value, call.Token) {
			return Result{}, Harmless(fmt.Errorf("the answer has the token for %s in the name of a field, so it cannot be kept", name))
		}
		result.Value = secret.RedactValue(result.Value, own.RedactCredentials)
		return result, nil
	})
}

func hasKeyWith(value exact.Value, token string) bool {
	alone := secret.NewEnv(nil).WithCredential(token, "")
	var has func(exact.Value) bool
	has = func(v exact.Value) bool {
		return slices.ContainsFunc(v.Items, has) ||
			slices.ContainsFunc(v.Fields, func(f exact.Field) bool { return alone.RedactCredentials(f.Name) != f.Name || has(f.Value) })
	}
	return has(value)
}
