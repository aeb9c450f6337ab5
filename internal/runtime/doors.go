package runtime

import (
	"path/filepath"

	"github.com/bridle/bridle/internal/core/event"
)

// The doors by which a run comes in. The ledger stores these names.
const (
	CommandLine = "cli"
	Library     = "library"
	Server      = "server"
	Gateway     = "gateway"
)

var drivers = map[string]event.Driver{Server: event.ByQueue, Gateway: event.ByCaller}

// Through completes a launch for a door. Paths are made absolute, so that a run can go on from any folder.
func Through(door string, launch event.Launch) event.Launch {
	launch.Door, launch.Driver = door, drivers[door]
	launch.EnvFile, launch.Guards = Absolute(launch.EnvFile), Absolute(launch.Guards)
	if door == Gateway { // The model is the host's own.
		launch.ModelFlag, launch.BaseURL = "", ""
	}
	return launch
}

// Absolute lets a path be used from any folder. It leaves "" as it is.
func Absolute(path string) string {
	full, err := filepath.Abs(path)
	if err != nil || path == "" {
		return path
	}
	return full
}
