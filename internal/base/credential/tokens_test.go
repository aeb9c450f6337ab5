package credential_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/http/httpguts"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/secret"
)

func FuzzCallersToken(f *testing.F) {
	for _, seed := range []string{"abc.def-1==", " bearer  1|a\"b\n", "a b", "a\r\nX: 1", "", "Bearer", "é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens, err := credential.Tokens{"mail": text}.Checked([]string{"mail"})
		token := tokens["mail"]
		if err == nil && (token == "" || !strings.Contains(text, token) || !httpguts.ValidHeaderFieldValue(token)) {
			t.Errorf("%q was taken as %q", text, token)
		}
	})
}

func TestOnlyRecentTokensAreKeptForRedaction(t *testing.T) {
	path, env := filepath.Join(t.TempDir(), "token"), secret.NewEnv(nil)
	source, _ := credential.New(credential.Spec{BearerFile: path})
	source.HideIn(env, "hidden")
	for i := range 17 {
		err := os.WriteFile(path, fmt.Appendf(nil, "token-%02d", i), 0o600)
		if _, failure := source.Header(t.Context()); err != nil || failure != nil {
			t.Fatal(err, failure)
		}
	}
	if got := env.Redact("token-00 token-01 token-16"); got != "token-00 hidden hidden" {
		t.Error(got)
	}
}
