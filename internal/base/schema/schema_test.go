package schema_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
)

const (
	draft7    = `"$schema":"http://json-schema.org/draft-07/schema#",`
	draft2020 = `"$schema":"https://json-schema.org/draft/2020-12/schema",`
	namesA    = `"properties":{"a":{"type":"integer"}}`
)

func compile(keywords string) (*schema.Schema, error) {
	return schema.Compile(exact.MustParse(`{"type":"object",` + keywords + `}`))
}

// check returns what is wrong with args, or "".
func check(t *testing.T, keywords, args string) string {
	t.Helper()
	s, err := compile(keywords)
	if err != nil {
		t.Fatalf("%s: %v", keywords, err)
	}
	if want := `{"type":"object",` + keywords + `}`; string(s.JSON) != want {
		t.Errorf("a model would be shown %s, not %s", s.JSON, want)
	}
	if err := s.Check(exact.MustParse(args)); err != nil {
		return err.Error()
	}
	return ""
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ schema, value, want string }{
		{`{"type":"integer"}`, `1e400`, ""},
		{`{"type":"integer"}`, `"1"`, "a: got string, want integer"},
		{`{"multipleOf":0.01}`, `19.99`, ""},
		{`{"multipleOf":0.01}`, `19.995`, "a: must be a multiple of 0.01, not 19.995"},
		{`{"maximum":9007199254740992}`, `9007199254740993`, "a: must be at most 9007199254740992, not 9007199254740993"},
		{`{"minimum":1e6,"exclusiveMinimum":0}`, `0`, "a: must be at least 1000000, not 0; a: must be more than 0, not 0"},
		{`{"exclusiveMaximum":5}`, `5.0`, "a: must be less than 5, not 5"},
		{`{"maxLength":2}`, `"订😀"`, ""},
		{`{"pattern":"^a$"}`, `"a\n"`, `a: 'a\n' does not match pattern '^a$'`},
		{`{"format":"date"}`, `"2026-02-30"`, `a: '2026-02-30' is not valid date: parsing time "2026-02-30": day out of range`},
		{`{"items":{"required":["id"]}}`, `[{"id":1,"more":2},{}]`, "a.1: missing property 'id'"},
	} {
		if got := check(t, `"properties":{"a":`+c.schema+`}`, `{"a":`+c.value+`}`); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.schema, c.value, got, c.want)
		}
	}
}

func TestOnlyNamedFieldsPassHoweverTheyAreNamed(t *testing.T) {
	for _, keywords := range []string{
		namesA,
		`"allOf":[{` + namesA + `}]`,
		`"$ref":"#/definitions/x","definitions":{"x":{` + namesA + `}}`,
		`"anyOf":[{"required":["a"]}],` + namesA,
		`"unevaluatedProperties":false,` + namesA,
		`"$id":"https://example.com/args","oneOf":[{` + namesA + `}]`,
	} {
		for _, draft := range []string{"", draft7, draft2020} {
			for args, want := range map[string]string{`{"a":1}`: "^$", `{"a":"1"}`: "^a: got string, want integer$", `{"a":1,"b":2}`: "not allowed", `[]`: "want object"} {
				if got := check(t, draft+keywords, args); !strings.Contains("^"+got+"$", want) {
					t.Errorf("%s, %s: got %q, want %q", draft+keywords, args, got, want)
				}
			}
		}
	}
	for _, keywords := range []string{`"additionalProperties":true`, draft7 + `"additionalProperties":{}`, `"unevaluatedProperties":true`, `"patternProperties":{"^b":{}}`} {
		if got := check(t, keywords, `{"b":2}`); got != "" {
			t.Errorf("%s: %s", keywords, got)
		}
	}
}

func TestTheWordsAreTheSameEachTime(t *testing.T) {
	const want = "a: got null, want integer; additional properties 'x', 'y', 'z' not allowed; missing property 'b'"
	for range 20 {
		if got := check(t, namesA+`,"required":["b"]`, `{"z":1,"y":1,"x":1,"a":null}`); got != want {
			t.Fatalf("got %q", got)
		}
	}
}

func TestHostileArgumentsGetAShortAnswer(t *testing.T) {
	got := check(t, `"properties":{"a":{"pattern":"^(a+)+$"}}`, `{"a":"`+strings.Repeat("a", 50_000)+`!"}`)
	if len(got) > 1100 || !strings.HasSuffix(got, "does not match pattern '^(a+)+$'") {
		t.Errorf("a pattern that backtracks elsewhere: got %.2000s", got)
	}
	const filter = `"anyOf":[{"properties":{"op":{"const":"and"},"of":{"items":{"$ref":"#"}}}},` +
		`{"properties":{"op":{"const":"or"},"of":{"items":{"$ref":"#"}}}}]`
	for depth, want := range map[int]string{5: "", 45: "the arguments are too large or too deeply nested to check; send simpler ones"} {
		if got := check(t, filter, strings.Repeat(`{"op":"or","of":[`, depth)+strings.Repeat("]}", depth)); got != want {
			t.Errorf("a filter %d deep: got %q, want %q", depth, got, want)
		}
	}
}

func TestSchemasThatAreRefused(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a schema was fetched") }))
	defer server.Close()
	file := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(file, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	doubling := []string{`"d40":{}`}
	for i := range 40 {
		doubling = append(doubling, fmt.Sprintf(`"d%d":{"allOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]}`, i, i+1))
	}
	for keywords, want := range map[string]string{
		`"properties":{"a":{"type":"str"}}`:              "not a JSON Schema: properties.a.type",
		`"properties":{"a":{"exclusiveMinimum":true}}`:   "properties.a.exclusiveMinimum: got boolean, want number",
		`"properties":{"a":{"pattern":"(?!a"}}`:          "is not valid regex",
		`"properties":{"a":{"$ref":"other.json"}}`:       "other.json is never fetched",
		`"$ref":"` + server.URL + `"`:                    "is never fetched",
		`"$schema":"` + server.URL + `"`:                 "is never fetched",
		`"$ref":"file://` + filepath.ToSlash(file) + `"`: "is never fetched",
		`"$ref":"#/$defs/missing"`:                       `"#/$defs/missing" not found`,
		`"$ref":"#"`:                                     "go round in a circle",
		`"properties":{"a":{"$ref":"#/$defs/d0"}},"$defs":{` + strings.Join(doubling, ",") + `}`: "multiply past checking",
	} {
		if _, err := compile(keywords); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", keywords, err, want)
		}
	}
	if _, err := schema.Compile(exact.MustParse(`{"type":"string"}`)); err == nil {
		t.Error("arguments that are not an object were accepted")
	}
}
