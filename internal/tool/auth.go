package tool

import (
	"context"
	"errors"
	"fmt"

	"github.com/bridle/bridle/internal/base/credential"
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
	// Env also redacts the token, for text that the tool cuts. The gate redacts the rest.
	Env *secret.Env
}

// AsCaller returns a tool that sends each call with its caller's token.
// A token that is missing or refused is a passing fault, since a later request can bring another.
func AsCaller(name string, env *secret.Env, send func(context.Context, Call, Caller) (Result, error)) Tool {
	return Func(func(ctx context.Context, call Call) (Result, error) {
		source, err := credential.New(credential.Spec{Bearer: call.Token})
		if err != nil {
			return Result{}, Unsent(Temporary(fmt.Errorf("%s takes its caller's own token, and none was given; give one in the run's credentials", name)))
		}
		own := env.WithCredential(call.Token, TokenLabel(name))
		result, err := send(ctx, call, Caller{source, own})
		if errors.As(err, new(UnauthorizedError)) {
			err = Temporary(fmt.Errorf("the caller's token for %s was refused, and a new one must be given: %w", name, err))
		}
		return result, err
	})
}

// TokenLabel stands for the token of an api or server in what is recorded.
func TokenLabel(name string) string { return "(token for " + name + ")" }
