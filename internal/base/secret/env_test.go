package secret_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/secret"
)

func envOf(values map[string]string) *secret.Env {
	return secret.NewEnv(func(name string) (string, bool) {
		value, ok := values[name]
		return value, ok
	})
}

func TestExpand(t *testing.T) {
	env := envOf(map[string]string{"A": "one", "EMPTY": "", "ODD": "${A} $1"})
	for text, want := range map[string]string{
		"${A}/${A:-two} $A $5":    "one/one $A $5",
		"${B:-http://b:1/?c=$d$}": "http://b:1/?c=$d$",
		"${EMPTY:-two}${B:-}":     "two",
		"${ODD}":                  "${A} $1",
		"$${A}{":                  "$one{",
	} {
		if got, err := env.Expand(text); got != want || err != nil || secret.CheckReferences(text) != nil || !secret.HasReference(text) {
			t.Errorf("%s: got %q, %v, %v; want %q", text, got, err, secret.CheckReferences(text), want)
		}
	}
	if _, err := env.Expand("${A}${EMPTY}${B}"); !errors.Is(err, secret.ErrUnset) || !strings.Contains(err.Error(), "EMPTY") {
		t.Errorf("an empty variable: %v", err)
	}
	for _, text := range []string{"${A", "${}", "${ A }", "${1A}", "${A-b}", "${A:b}", "${A:-${B}}", "${A:-$${B}}"} {
		if secret.CheckReferences(text) == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestRedact(t *testing.T) {
	for _, c := range []struct{ value, text, want string }{
		{"sk-12345", "bad key sk-12345, sk-12345", "bad key ${A}, ${A}"},
		{"sk-12345", "sk-12345-longer", "${LONGER}"},
		{"sk-12345\r\n", "sk-12345", "${A}"},
		{"a b/c+d=\n", "a+b%2Fc%2Bd%3D a%20b%2Fc+d=", "${A} ${A}"},
		{"line/1\n\"2\"", `line/1\n\"2\" line\/1\n\"2\"`, "${A} ${A}"},
		{"пароль", "пароль", "${A}"},
		{"postgres://me:p%40ssword@db/shop", "p@ssword p%40ssword at db", "${A} ${A} at db"},
		{"postgres://db/shop?password=hunter22", "hunter22", "${A}"},
		{"bearer sk-12345", "sk-12345", "${A}"},
		{"us", "status", "status"},
		{"a b c", "a%20b%20c", "a%20b%20c"},
	} {
		env := envOf(map[string]string{"A": c.value, "LONGER": "sk-12345-longer"})
		if _, err := env.Expand("${A}${LONGER}"); err != nil {
			t.Fatal(err)
		}
		if got := env.Redact(c.text); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.value, c.text, got, c.want)
		}
	}
}
