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
	`{"ok": false, "log": "` + strings.Repeat("x", 2000) + `"}`:       "`ok` is false",
	`{"errors": ["` + strings.Repeat("x", 2000) + `"]}`:               "`errors` is not empty",
	`{"ok": true, "log": "` + strings.Repeat("x", 2000) + `"}`:        "",
	`{"ok": true, "success": null, "error": null, "errors": []}`:      "",
	`{"error": "", "errors": {}}`:                                     "",
	`{"error": false, "errors": 0}`:                                   "",
	`{"order": {"ok": false}}`:                                        "",
	`[{"ok": true}, {"success": false}]`:                              "`success` is false",
	`[{"order": {"ok": false}}]`:                                      "",
	"connecting {\"to\" shop\n{\"ok\": false}":                        "`ok` is false",
	`{"step": 1} Result: {"ok": false} bye`:                           "`ok` is false",
	"connecting\n{\"order\": {\"ok\": false}}":                        "",
	`<script>f({"error": "x"})</script>`:                              "",
	`{"data": "` + strings.Repeat("x", 2000) + `", "errors": ["no"]}`: "`errors` is not empty",
	`{"data": "` + strings.Repeat("x", 2000) + `"}`:                   "",
	`{"data": "x`:             "how the write ended",
	`{"data": 1`:              "how the write ended",
	`{"ok": true, "data": "x`: "",
	`error: none`:             "",
}

func TestComplaint(t *testing.T) {
	for body, want := range complaints {
		result := tool.Output(body, tooltest.MaxBytes, tooltest.Env())
		if got := tool.WithComplaint(tooltest.Write(`{}`), result, body).Complaint; !strings.HasSuffix(got, want) || (got == "") != (want == "") {
			t.Errorf("%.60s: got %q, want %q", body, got, want)
		}
		if got := tool.Complaint(tooltest.Read(`{}`), result.Value); got != "" {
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
