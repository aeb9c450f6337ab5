// Package layers_test holds the folders' imports to the direction that docs/architecture.md gives.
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

const internal = "github.com/bridle/bridle/internal/"

// A folder imports from its own layer and those after it. The core and the store are one layer: the journal writes to the
// store, which indexes the core's events.
var layers = []string{"test", "cli", "server", "gateway", "authoring reporting", "runtime", "core store", "agent", "documents model tool", "base"}

// pure packages do no I/O, so that a decision can be derived again anywhere.
var pure = strings.Fields("core/policy core/fold core/event core/ledger core/audit base/expr base/schema base/exact")

func layerOf(name string) int {
	folder, _, _ := strings.Cut(name, "/")
	return slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(strings.Fields(layer), folder) })
}

// objection says why a package may not have an import, or is "".
func objection(name, imported string) string {
	target, isOurs := strings.CutPrefix(imported, internal)
	top, _, _ := strings.Cut(imported, "/")
	isCore := strings.HasPrefix(name, "core/")
	switch {
	case slices.Contains(pure, name) && slices.Contains([]string{"os", "net", "database", "syscall"}, top):
		return "it must do no I/O"
	case !isOurs:
		return ""
	case layerOf(name) < 0:
		return "give its folder a layer"
	case isCore && (strings.HasPrefix(target, "tool/") || strings.HasPrefix(target, "model/") || strings.HasPrefix(target, "documents")):
		return "the core knows no kind of tool and no provider"
	case name == "agent" && target == "core/audit": // An agent holds its compiled audit.
		return ""
	case layerOf(target) < layerOf(name):
		return "imports point inward"
	}
	return ""
}

func TestImportsPointInward(t *testing.T) {
	const root = "../.."
	checked := 0
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		found, _ := build.ImportDir(path.Join(root, name), 0) // A folder with no Go in it has no imports.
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
		"core/policy": "os", "core/gate": internal + "runtime", "core/loop": internal + "model/openai", "tool/sqltool": internal + "store",
		"cli": internal + "test/servertest", "unplaced": internal + "base/exact",
	} {
		if objection(name, imported) == "" {
			t.Errorf("%s may import %s", name, imported)
		}
	}
}
