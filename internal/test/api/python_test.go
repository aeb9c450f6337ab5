package api

import (
	"os"
	"os/exec"
	"testing"

	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func TestSchemathesisFindsNoServerError(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	python, w := servertest.Python(t), servertest.New(t).Start()
	run, dir := w.Must(200, runs, w.App, refund(15)), t.TempDir()
	// With real ids, requests get past the look-up to the code behind it.
	Check(t, os.WriteFile(dir+"/schemathesis.toml", []byte(`
[parameters]
"path.name" = "refunds"
[[operations]]
include-path-regex = "^/v1/runs/"
parameters = { "path.id" = "`+run.Field("run")+`" }
[[operations]]
include-path-regex = "^/v1/calls/"
parameters = { "path.id" = "`+run.Field("calls", "id")+`" }
[[operations]]
include-path-regex = "^/v1/approvals/"
parameters = { "path.id" = "`+run.Field("approvals", "id")+`" }
`), 0o600))
	command := exec.CommandContext(t.Context(), python, "-m", "schemathesis.cli", "run", w.URL+"/openapi.json",
		"--header", "Authorization: Bearer "+w.Admin, "--seed", "1", "--max-examples", "25", "--phases", "coverage,fuzzing",
		"--checks", "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
		"--exclude-path", "/v1/events") // which never ends
	command.Dir, command.Env = dir, []string{"HOME=" + dir}
	output, err := command.CombinedOutput()
	if t.Logf("%s", output); err != nil {
		t.Fatal(err)
	}
	Contains(t, string(output), "generated")
}
