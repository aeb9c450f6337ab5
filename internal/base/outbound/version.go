package outbound

import "runtime/debug"

// Version is the main module's version, which Go derives from the checkout's commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
