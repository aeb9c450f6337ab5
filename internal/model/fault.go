package model

import "time"

// Fault is the error of a request that brought no reply.
type Fault struct {
	// Cause and Remedy are for people. They hold no address and no credential.
	Cause, Remedy string
	// Transient says that the same request may succeed later.
	Transient bool
	// RetryAfter is the pause that the server asked for, if any.
	RetryAfter time.Duration
	// TooLong says that the request did not fit the model's context.
	TooLong bool
	// FitsTokens is, if known, how large a request would fit, as Request.Tokens counts.
	FitsTokens int
	// MaybeTooLong says that the request failed in words that are not known, and that its size could be the cause.
	MaybeTooLong bool
}

func (f *Fault) Error() string {
	if f.Remedy == "" {
		return f.Cause
	}
	return f.Cause + "; " + f.Remedy
}
