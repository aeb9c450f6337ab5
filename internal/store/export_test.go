package store

// WithJumps has each change of the options' Now taken as a jump of the clock.
func WithJumps(options Options) Options {
	options.nowCanJump = true
	return options
}
