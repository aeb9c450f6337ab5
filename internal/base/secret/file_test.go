package secret_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/secret"
)

// read returns the value that a file with this text gives to the variable V_.
func read(t *testing.T, text string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	lookup, err := secret.Environment(path)
	if err != nil {
		return "", err
	}
	value, _ := lookup("V_")
	return value, nil
}

var files = map[string]string{
	"\ufeff# keys\r\n\r\nV_=a\r\n":   "a",
	"\xff\xfeV\x00_\x00=\x00a\x00":   "a",
	"\texport V_ =\ta b  # why":      "a b",
	"V_=a\nV_=b":                     "b",
	"V_=":                            "",
	"V_= # fill this in":             "",
	"V_=#a$b${C}=it's#d":             "#a$b${C}=it's#d",
	"V_=пароль":                      "пароль",
	`V_=' a\n # "b" ' # why`:         ` a\n # "b" `,
	`V_="a\n\"b\" # \$c\\n" # "why"`: "a\n\"b\" # $c\\n",
	`V_="C:\temp\new"`:               `C:\temp\new`,
	`V_="C:\\temp"`:                  `C:\temp`,
	`V_="..\bin\app"`:                `..\bin\app`,
}

func TestEnvironmentFile(t *testing.T) {
	for text, want := range files {
		if got, err := read(t, text); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	for _, line := range []string{"hunter22", "V_: hunter22", "1V=hunter22", `V_="hunter22`, `V_= 'hunter22`, `V_="hunter22"x`} {
		if _, err := read(t, "A=1\n"+line); err == nil || !strings.Contains(err.Error(), ".env:2: ") || strings.Contains(err.Error(), "hunter22") {
			t.Errorf("%s: got %v, want an error that gives the line and not its text", line, err)
		}
	}
}

func TestTheProcessWinsOverTheFileUnlessItsValueIsEmpty(t *testing.T) {
	for value, want := range map[string]string{"process": "process", "": "file"} {
		t.Setenv("V_", value)
		if got, err := read(t, "V_=file"); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func FuzzEnvironmentFile(f *testing.F) {
	for text := range files {
		f.Add(text)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	f.Fuzz(func(t *testing.T, text string) {
		if value, _ := read(t, text); !utf8.ValidString(value) {
			t.Fatalf("as a file, it gave %q", value)
		}
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return
		}
		// The dash keeps the value from looking like a Windows path.
		if got, err := read(t, `V_="-`+quote.Replace(text)+`" # why`); got != "-"+text || err != nil {
			t.Fatalf("in quotes, it gave %q, %v", got, err)
		}
	})
}
