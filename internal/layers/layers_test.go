// Package layers_test holds the packages' imports to the direction that docs/architecture.md gives.
package layers_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const (
	internal = "github.com/bridle/bridle/internal/"
	adapters = "model/* tool/* documents"
	loading  = "agent"
)

// A package imports from its own layer and those after it. A name covers the folders below it too.
var layers = []string{
	"cli server gateway",
	"host access console signin webhook telemetry voice",
	"explain prompt trial replay report page",
	"runtime",
	adapters,
	"loop",
	"gate view",
	"journal store jobs",
	"fold policy",
	loading,
	"audit event ledger",
	"model model/preset tool expr schema yamlfile exact secret sqltext sqlitefile outbound rawjson credential textfile safetext suggest version",
}

var (
	pure       = strings.Fields("policy ledger event fold audit expr schema exact")
	vendorFree = strings.Fields("loop gate view journal fold policy agent event model tool runtime")
)

// layerOf goes by the closest name, and returns -1 for a package that has no layer.
func layerOf(name string) int {
	for ; name != "."; name = path.Dir(name) {
		for _, pattern := range []string{name, path.Dir(name) + "/*"} {
			if i := slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(strings.Fields(layer), pattern) }); i >= 0 {
				return i
			}
		}
	}
	return -1
}

func isTestSupport(name string) bool { return name == "testkit" || strings.HasSuffix(name, "test") }

// objection says why a package may not have an import, or is "".
func objection(name, imported string) string {
	target, isOurs := strings.CutPrefix(imported, internal)
	top, _, _ := strings.Cut(imported, "/")
	from, to := layerOf(name), layerOf(target)
	switch {
	case slices.Contains(pure, name) && slices.Contains([]string{"os", "net", "database", "syscall"}, top):
		return "it must do no I/O"
	case !isOurs && slices.Contains(vendorFree, name) && strings.Contains(top, "."):
		return "a vendor's types belong in an adapter"
	case !isOurs:
		return ""
	case isTestSupport(target):
		return "that is for tests"
	case from < 0 || to < 0:
		return "give each of them a layer"
	case to < from:
		return "imports point inward"
	case layers[from] == adapters && to != from && to < slices.Index(layers, loading):
		return "an adapter knows nothing of runs, decisions or the store"
	}
	return ""
}

func TestImportsPointInward(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || isTestSupport(name) {
			return err
		}
		found, _ := build.ImportDir(path.Join("..", name), 0) // A folder with no Go in it has no imports.
		for _, imported := range found.Imports {
			checked++
			if why := objection(name, imported); why != "" {
				t.Errorf("%s imports %s: %s", name, imported, why)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("%d imports were checked: %v", checked, err)
	}
}

func TestWrongImportsAreNoticed(t *testing.T) {
	for name, imported := range map[string]string{
		"policy": "os", "gate": internal + "loop", "loop": internal + "model/openai", "tool/sqltool": internal + "store",
		"model": "github.com/vendor/sdk", "cli": internal + "server/servertest", "unplaced": internal + "exact",
	} {
		if objection(name, imported) == "" {
			t.Errorf("%s may import %s", name, imported)
		}
	}
}
