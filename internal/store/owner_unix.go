//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner is for root, whose file the store's own user could not open. Anybody else may not, and need not, do it.
func copyOwner(path string, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid))
	}
}
