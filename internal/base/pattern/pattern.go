// Package pattern has regular expressions that are compiled when they are first used. A process needs few of ours, and
// compiling them all took a tenth of a short one's time.
package pattern

import (
	"regexp"
	"sync"
	"testing"
)

// Lazy is a regular expression that is written in our source.
type Lazy func() *regexp.Regexp

// New compiles at once under test, so that a mistake cannot hide.
func New(expression string) Lazy {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	if testing.Testing() {
		compiled()
	}
	return compiled
}
