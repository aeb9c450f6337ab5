package scheduler

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/runtime"
)

// A file that does not load may be tried again though it has not changed, after a pause that doubles each time.
const (
	firstPause = time.Second
	// maxPauseToRead is short, because what the file lacks may be one that is not being watched.
	maxPauseToRead = 2 * time.Second
	// maxPauseToConnect is long, because each try may start the agent's MCP servers.
	maxPauseToConnect = time.Minute

	maxReads = 5
)

// watchedFiles are the files of the last version of an agent that could be read.
type watchedFiles struct {
	paths []string
	// tried is their fingerprint at the last try to load them, and seen at the last look.
	tried, seen fingerprint
	pause       time.Duration
	// retryAt is zero if only a change is a reason to try again.
	retryAt time.Time
}

type fingerprint [sha256.Size]byte

// fingerprintOf covers the files' content, since a new file can have the old one's size and time.
// It covers their times too, so that touching a file loads it again.
func fingerprintOf(paths []string) fingerprint {
	digest := sha256.New()
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() { // Opening a pipe could block.
			continue
		}
		fmt.Fprintln(digest, path, info.Size(), info.ModTime().UnixNano())
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		_, _ = io.CopyN(digest, file, 2*texts.MaxBytes) // Loading reports a file that cannot be read. UTF-16 takes twice the bytes.
		_ = file.Close()
	}
	return fingerprint(digest.Sum(nil))
}

// isDue reports whether the files should be loaded now.
func (w *watchedFiles) isDue() bool {
	now := fingerprintOf(w.paths)
	if now != w.seen { // Half of a file can load and lack rules, so one that is being written is left until it stands still.
		w.seen = now
		return false
	}
	if now != w.tried {
		w.tried, w.pause = now, 0
		return true
	}
	return !w.retryAt.IsZero() && !time.Now().Before(w.retryAt)
}

func (w *watchedFiles) retryLater(maxPause time.Duration) {
	w.pause = min(max(2*w.pause, firstPause), maxPause)
	w.retryAt = time.Now().Add(w.pause)
}

// readUnchanged reads an agent until its files are the same after the reading as before, so that their fingerprint is
// of what was read. paths are the files that it is expected to have.
func (a *Agents) readUnchanged(launch event.Launch, paths []string) (*Version, *agent.Agent, error) {
	launch = runtime.Through(runtime.Server, launch)
	for range maxReads {
		before := fingerprintOf(paths)
		loaded, err := runtime.Read(launch, a.storePath, agent.Options{})
		if err != nil {
			return nil, nil, err
		}
		paths = append(loaded.Files(), launch.EnvFile)
		if fingerprintOf(paths) == before {
			return &Version{launch: launch, files: watchedFiles{paths: paths, tried: before, seen: before}}, loaded, nil
		}
	}
	return nil, nil, fmt.Errorf("%s, or a file that it includes, keeps changing; wait until it has been written", launch.File)
}

// reload puts in force each agent whose files have changed.
func (a *Agents) reload(ctx context.Context) {
	for _, name := range a.Names() {
		old, _ := a.Current(name) // No name is ever removed.
		if !old.files.isDue() {
			continue
		}
		fresh, err := a.loadAgain(ctx, name, old)
		if err != nil && ctx.Err() != nil {
			return
		}
		a.replace(name, old, fresh, err)
	}
}

// loadAgain loads an agent's files as they now stand. If that fails, it notes on the old version when to try next.
func (a *Agents) loadAgain(ctx context.Context, name string, old *Version) (*Version, error) {
	files := &old.files
	fresh, loaded, err := a.readUnchanged(old.Launch, files.paths)
	if err != nil {
		files.retryLater(maxPauseToRead)
		return nil, err
	}
	files.paths, files.tried, files.seen = fresh.files.paths, fresh.files.tried, fresh.files.seen
	files.retryAt = time.Time{}
	if loaded.Name != name {
		return nil, fmt.Errorf("%s is now named %s; name it %s again, or restart the server", old.Launch.File, loaded.Name, name)
	}
	if err := a.connect(ctx, fresh, loaded); err != nil {
		if !isMistakeInFiles(err) {
			files.retryLater(maxPauseToConnect)
		}
		return nil, err
	}
	return fresh, nil
}

// isMistakeInFiles reports whether connecting would fail in the same way until a file changes.
func isMistakeInFiles(err error) bool {
	_, isMistake := errors.AsType[*yamlfile.Error](err)
	return isMistake || errors.Is(err, secret.ErrUnset)
}
