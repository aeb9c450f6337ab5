package secret_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/secret"
)

func TestIsCredentialName(t *testing.T) {
	for want, names := range map[bool]string{
		true: "SHOP_KEY apikey X-Api-Key accessToken PGPASSWORD DB_PASS MYSQL_PWD GITHUB_PAT Authorization Proxy-Authorization X-Auth " +
			"Cookie CLIENT_SECRET KEY2 KEYCLOAK_SECRET AUTHOR_TOKEN",
		false: "TENANT SHOP_ID SHOP_URL PATH PWD X-Author AUTHORITY keyword KEYCLOAK_REALM sort_key Idempotency-Key pageToken PASSENGER TURKEY_SHOP",
	} {
		for name := range strings.FieldsSeq(names) {
			if secret.IsCredentialName(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

func TestCredentialVariables(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"Authorization", "${A} ${B:-x}", "A B"},
		{"X-Tenant", "${A}", ""},
		{"X-Login", "Bearer ${A}", "A"},
		{"url", "https://${USER:-me}:${A}@${HOST}:${PORT}/${P}?shop=${S}&api_key=k-${B}&n=${N}", "A B"},
		{"url", "https://${A}@shop.example", "A"},
		{"url", "${BASE}/keys/${P}?token=1&n=${N}", ""},
		{"location", "postgres://${USER}@db/shop", ""},
		{"", "--token=${A}", "A"},
		{"", "X-Api-Key: ${A}", "A"},
		{"body", `<user>${U}</user><password>${A}</password><shop id="${S}" secret="${B}"/>`, "A B"},
	} {
		if got := strings.Join(secret.CredentialVariables(c.name, c.text), " "); got != c.want {
			t.Errorf("%s: %s: got %q, want %q", c.name, c.text, got, c.want)
		}
	}
}

func TestOnlyCredentialsAreRedactedFromResults(t *testing.T) {
	for _, c := range []struct{ variable, value, text, want string }{
		{"TENANT", "northwind", "acct_northwind", "acct_northwind"},
		{"SHOP_URL", "https://shop.example/?shop=100200", "https://shop.example/?shop=100200", "https://shop.example/?shop=100200"},
		{"SHOP_KEY", "sk/12345", "sk/12345 sk%2F12345", "# #"},
		{"MARKED", "Token sk-12345", "sk-12345", "#"},
		{"LOGIN", "Bearer sk-12345", "sk-12345", "#"},
		{"PLAN", "Basic membership", "Basic membership", "Basic membership"},
		{"DB", "postgres://shopper:p%40ssword@db/shop", "shopper p@ssword", "shopper #"},
		{"DB", "host=db password=hunter22", "host=db hunter22", "host=db #"},
		{"SHOP_URL", "https://shop.example/?api_key=sk%2B12345", "sk+12345", "#"},
		{"SHOP_URL", "https://sk-12345:@shop.example", "sk-12345 Basic c2stMTIzNDU6", "# Basic #"},
	} {
		env, reference := envOf(map[string]string{c.variable: c.value}), "${"+c.variable+"}"
		env.MarkCredentials("MARKED")
		if _, err := env.Expand(reference); err != nil {
			t.Fatal(err)
		}
		got, want := env.RedactCredentials(c.text), strings.ReplaceAll(c.want, "#", "[redacted credential "+reference+"]")
		if got != want || secret.IsRedacted(got) != (got != c.text) {
			t.Errorf("%s=%s: got %q, want %q", c.variable, c.value, got, want)
		}
		if got := env.Redact("no " + c.value); got != "no "+reference {
			t.Errorf("%s=%s: an error would say %q", c.variable, c.value, got)
		}
	}
}

func TestACredentialIsRedactedWhereItWasEncodedAnew(t *testing.T) {
	const token = "ya29/Zq+7k?~>w=="
	env := secret.NewEnv(nil).WithCredential(token, "(token)")
	for _, encoded := range []string{"ya29/Zq%2B7k%3F~%3Ew%3D%3D", "ya29%2fZq%2b7k%3f~%3ew%3d%3d"} {
		if got := env.RedactCredentials(encoded); got != "[redacted credential (token)]" {
			t.Errorf("%s became %s", encoded, got)
		}
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
		for _, around := range []string{"%s", "a%s", "ab%s!", `{"seen":"Bearer %s"}`} {
			encoded := encoding.EncodeToString(fmt.Appendf(nil, around, token))
			left := strings.Replace(env.RedactCredentials(encoded), "[redacted credential (token)]", "", 1)
			if len(encoded)-len(left) < len(token)*4/3-1 {
				t.Errorf("of %s, %s is left", encoded, left)
			}
		}
	}
}
