package documents

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// folderSuffix ends the name of the file beside an index that says what folder it is of. Its time is when the index was last opened.
	folderSuffix = ".folder"
	// orphanAge spares the index of a folder that is only out of reach for now.
	orphanAge = 7 * 24 * time.Hour
)

// pruneCache deletes the indexes that hold text which nobody will search again: this folder's from older versions, and those of
// folders that are gone. What it cannot delete does no harm to a search, and is tried again next time.
func (x *Index) pruneCache() {
	file := x.file()
	_ = os.WriteFile(file+folderSuffix, []byte(x.Folder), 0o600)
	for old := 1; old < version; old++ {
		removeIndex(fmt.Sprintf("%s.v%d.db", strings.TrimSuffix(file, fmt.Sprintf(".v%d.db", version)), old))
	}
	entries, _ := os.ReadDir(filepath.Dir(file))
	for _, entry := range entries {
		index, isRecord := strings.CutSuffix(filepath.Join(filepath.Dir(file), entry.Name()), folderSuffix)
		if isRecord && isOrphan(index) {
			removeIndex(index)
		}
	}
}

func isOrphan(index string) bool {
	info, err := os.Stat(index + folderSuffix)
	if err != nil || time.Since(info.ModTime()) < orphanAge {
		return false
	}
	folder, err := os.ReadFile(index + folderSuffix)
	if err != nil || len(folder) == 0 {
		return false
	}
	_, err = os.Stat(string(folder))
	return errors.Is(err, fs.ErrNotExist)
}

func removeIndex(index string) {
	for _, suffix := range []string{"", "-wal", "-shm", folderSuffix} {
		_ = os.Remove(index + suffix)
	}
}
