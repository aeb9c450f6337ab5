// Package version says which build of bridle this is.
package version

import "runtime/debug"

// Current is the main module's version, which Go derives from the checkout's commit.
func Current() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
