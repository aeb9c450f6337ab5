package tool

import (
	"context"
	"errors"
	"fmt"
)

// failure is an error with what is known of its effect.
type failure struct {
	error
	harmless, notFound, temporary, reported bool
}

func (f failure) Unwrap() error { return f.error }

func marksOf(err error) failure {
	marks, _ := errors.AsType[failure](err)
	return marks
}

// Harmless marks an error after which it is certain that nothing happened.
func Harmless(err error) error { return failure{error: err, harmless: true} }

// Unsent is the harmless error of a request that never left. It is temporary if its cause is.
func Unsent(cause error) error {
	return failure{error: fmt.Errorf("nothing was sent: %w", cause), harmless: true, temporary: IsTemporary(cause)}
}

// NotFound marks a harmless error that means that there is no such thing.
func NotFound(err error) error { return failure{error: err, harmless: true, notFound: true} }

// Temporary marks a harmless error that may pass by itself, such as a 429 or a refused connection.
func Temporary(err error) error { return failure{error: err, harmless: true, temporary: true} }

// Reported marks the backend's own word that a call failed, where that does not prove that nothing happened.
func Reported(err error) error { return failure{error: err, reported: true} }

// Reworded is an error with other words and the same marks.
func Reworded(err error, text string) error { return reworded{text, err} }

type reworded struct {
	text  string
	cause error
}

func (r reworded) Error() string { return r.text }
func (r reworded) Unwrap() error { return r.cause }

// IsHarmless reports whether err was marked by Harmless, NotFound or Temporary.
func IsHarmless(err error) bool { return marksOf(err).harmless }

// IsNotFound reports whether err was marked by NotFound.
func IsNotFound(err error) bool { return marksOf(err).notFound }

// IsTemporary reports whether err was marked by Temporary.
func IsTemporary(err error) bool { return marksOf(err).temporary }

// IsReported reports whether err was marked by Reported.
func IsReported(err error) bool { return marksOf(err).reported }

// Interrupted says in plain words why ctx ended, or is nil if it has not.
func Interrupted(ctx context.Context) error {
	switch err := ctx.Err(); {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("the time ran out")
	}
	return errors.New("the call was cancelled")
}
