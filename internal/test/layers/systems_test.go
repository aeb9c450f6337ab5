package layers_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/bridle/bridle/internal/test/testkit"
)

// Types are checked from source, since compiling every dependency for another system takes minutes.
func TestTheCodeAndItsTestsTypeCheckForOtherSystems(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads the source of every dependency")
	}
	root, err := filepath.Abs("../../..")
	testkit.Check(t, err)
	withOnlyOurBodies := func(files *token.FileSet, name string, source []byte) (*ast.File, error) {
		file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
		isDependency := filepath.Ext(name) == ".go" && !strings.HasPrefix(name, root) // A test's generated main has no extension.
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && isDependency {
				function.Body = nil
			}
		}
		return file, err
	}
	for _, system := range []string{"windows", "darwin"} {
		ours, err := packages.Load(&packages.Config{Mode: packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
			Dir: root, Tests: true, ParseFile: withOnlyOurBodies, Env: append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0")}, "./...")
		if err != nil || len(ours) == 0 {
			t.Fatalf("%s: %d packages were loaded: %v", system, len(ours), err)
		}
		for _, p := range ours {
			for _, problem := range p.Errors {
				t.Errorf("%s: %v", system, problem)
			}
		}
	}
}
