package tool_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

var complaints = map[string]string{
	`{"ok": false}`:                                 "`ok` is false",
	`{"id": 1, "Success": "false"}`:                 "`success` is false",
	`{"ok": 0}`:                                     "`ok` is false",
	`{"ok": true, "error": "declined"}`:             "`error` is not empty",
	`{"error": {"code": 5}}`:                        "`error` is not empty",
	`{"error": true}`:                               "`error` is not empty",
	`{"data": null, "errors": [{"message": "no"}]}`: "`errors` is not empty",
	`{"ok": true, "ok": false}`:                     "`ok` is false",
	`{"ok": false, "log": "` + strings.Repeat("x", 2000) + `"}`:  "`ok` is false",
	`{"errors": ["` + strings.Repeat("x", 2000) + `"]}`:          "`errors` is not empty",
	`{"ok": true, "log": "` + strings.Repeat("x", 2000) + `"}`:   "",
	`{"ok": true, "success": null, "error": null, "errors": []}`: "",
	`{"error": "", "errors": {}}`:                                "",
	`{"error": false, "errors": 0}`:                              "",
	`{"order": {"ok": false}}`:                                   "",
	`[{"ok": false}]`:                                            "",
	`error: none`:                                                "",
}

func TestComplaint(t *testing.T) {
	for body, want := range complaints {
		answer := tool.Output(body, tooltest.MaxBytes, tooltest.Env()).Value
		if got := tool.Complaint(tooltest.Write(`{}`), answer); !strings.HasSuffix(got, want) || (got == "") != (want == "") {
			t.Errorf("%.60s: got %q, want %q", body, got, want)
		}
		if got := tool.Complaint(tooltest.Read(`{}`), answer); got != "" {
			t.Errorf("%.60s: a read got %q", body, got)
		}
	}
}

// An object gives the same complaint as its text.
func FuzzComplaint(f *testing.F) {
	for body := range complaints {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		asText := tool.Complaint(tool.Call{Write: true}, exact.NewString(body))
		if value, err := exact.Parse(body); err == nil && value.Kind == exact.Object && tool.Complaint(tool.Call{Write: true}, value) != asText {
			t.Errorf("%q as text gives %q", body, asText)
		}
	})
}
