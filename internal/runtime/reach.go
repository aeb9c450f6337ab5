package runtime

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/store"
)

// CheckReach refuses an agent whose model could reach its own policy, or the store at storePath.
// It needs no variable to be set, so that a file can be checked away from where it runs.
func CheckReach(a *agent.Agent, envFile, storePath string) error {
	lookup, err := secret.Environment(envFile)
	if err != nil {
		return err
	}
	env := secret.NewEnv(lookup)
	expand := func(text string) string {
		expanded, _ := env.Expand(text) // Connect reports a variable that is not set.
		return expanded
	}
	program, _ := os.Executable() // An empty path is passed over.
	protected := []agent.Protected{{What: "the signing key", Path: store.KeyPath(storePath)},
		{What: "the environment file", Path: envFile}, {What: "this program", Path: program}}
	if !store.IsServer(storePath) {
		protected = slices.Insert(protected, 0, agent.Protected{What: "the store", Path: storePath})
	}
	if a.Documents != nil {
		cache, err := documents.CacheDir()
		if err != nil {
			return err
		}
		what := "the index of the documents, which " + documents.CacheVariable + " can move"
		for _, path := range documents.CachePaths(cache) {
			protected = append(protected, agent.Protected{What: what, Path: path})
		}
	}
	for _, database := range a.Databases {
		path := database.File(expand)
		if (path != "" && sameFile(path, storePath)) || store.SameServer(expand(database.Location), storePath) {
			return fmt.Errorf("%s: the database %s is the store, where a tool could change its own receipts; give it one of its own",
				database.Place, database.Name)
		}
		protected = append(protected, agent.Protected{What: "the database " + database.Name, Path: path})
	}
	if err := a.CheckReach(expand, protected...); err != nil {
		return errors.New(env.Redact(err.Error()))
	}
	return nil
}

// sameFile compares two paths, neither of which need exist yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	if target, err := os.Readlink(a); err == nil && filepath.Base(target) == filepath.Base(b) {
		return true
	}
	return a == b || (filepath.Base(a) == filepath.Base(b) && sameFile(filepath.Dir(a), filepath.Dir(b)))
}
