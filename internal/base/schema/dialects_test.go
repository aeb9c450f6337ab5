package schema_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
)

func mustCompile(t *testing.T, source string) *schema.Schema {
	t.Helper()
	s, err := schema.Compile(exact.MustParse(source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return s
}

func withField(field string) string { return `{"type":"object","properties":{"a":` + field + `}}` }

func judge(t *testing.T, source, fits, misfits string) {
	t.Helper()
	s := mustCompile(t, source)
	if err := s.Check(exact.MustParse(fits)); err != nil {
		t.Errorf("%s refuses %s: %v", source, fits, err)
	}
	if s.Check(exact.MustParse(misfits)) == nil {
		t.Errorf("%s takes %s", source, misfits)
	}
	if s.Source.Get("type").Text != "object" || s.Written.String() != exact.MustParse(source).String() {
		t.Errorf("%s is shown as %s, and kept as %s", source, s.JSON, s.Written)
	}
}

func TestPatternsMeanWhatTheirAuthorsDo(t *testing.T) {
	for _, c := range [][3]string{
		{`^(?!-)[a-z-]+$`, "blue-pen", "-pen"},
		{`^(?!-)[a-z]+$`, "pen", "pen\n"},
		{`^[\u4e00-\u9fa5]+$`, "订单", "order"},
		{`^\uD83D\uDE00\u{1F600}$`, "😀😀", "😀"},
		{`^.{1,2048}$`, strings.Repeat("é", 2048), strings.Repeat("é", 2049)},
		{`^(?=.)[\w-.\p{L}]+\_\@{$`, "ż-._@{", "ż,_@{"},
		{`^[\w-.]+$`, "a-b.c", "a,b"},
		{`^[\s-z]+$`, "- z", "a"},
		{`^\p{Script=Greek}\p{Extended_Pictographic}$`, "α😀", "a😀"},
		{`^(?P<q>['"])\d+(?P=q)\Z`, `'1'`, `'1"`},
		{`^(?=.)\d+$`, "12", "١٢"},
		{`^\S+\s[^\S]$`, "a\u3000\u00a0", "a\u00a0b  "},
		{`^.+$`, "a b", "a\rb"},
		{`^[^].\s]+$`, "a[", "a."},
		{`^(?=.)[]a]$`, "]", "b"},
		{`^[^]*[bc]$`, "]\nb", "a"},
		{`^[^]+$`, "a\nb", ""},
		{`(?is)^[[:alpha:].]\pL.\z`, "Aż\r", "1ż\r"},
		{`^(?=.)(?:[a-z]{4})*$`, strings.Repeat("abcd", 50_000), "abc"},
	} {
		value := func(text string) string { return `{"a":` + exact.NewString(text).String() + `}` }
		judge(t, withField(`{"pattern":`+exact.NewString(c[0]).String()+`}`), value(c[1]), value(c[2]))
	}
}

func TestAPatternOutOfTimeFailsTheWholeValidation(t *testing.T) {
	t.Parallel()
	s := mustCompile(t, withField(`{"not":{"pattern":"^(?=a)(a|aa)+\\1$"}}`))
	if err := s.Check(exact.MustParse(`{"a":"` + strings.Repeat("a", 200) + `!"}`)); !errors.Is(err, schema.ErrPatternTime) {
		t.Errorf("got %v", err)
	}
	if err := s.Check(exact.MustParse(`{"a":"b"}`)); err != nil {
		t.Errorf("the next call: %v", err)
	}
}

func TestDialects(t *testing.T) {
	for _, c := range [][3]string{
		{`{"type":"string","nullable":true}`, `null`, `1`},
		{`{"type":"string","nullable":false}`, `"a"`, `null`},
		{`{"type":"string","enum":["x"],"x-nullable":true}`, `null`, `"y"`},
		{`{"allOf":[{"type":"string"}],"nullable":true}`, `null`, `1`},
		{`{"properties":{"nullable":{"const":{"nullable":true}}}}`, `{"nullable":{"nullable":true}}`, `{"nullable":{}}`},
		{`{"minimum":0,"exclusiveMinimum":true,"maximum":5,"exclusiveMaximum":false}`, `5`, `0`},
		{`{"properties":{"b":{"$ref":"#/$defs/B"}},"$defs":{"B":{"enum":[1]}}}`, `{"b":1}`, `{"b":2}`},
		{`{"items":{"$ref":"#/components/schemas/B"},"definitions":{"B":{"enum":[1]}}}`, `[1]`, `[2]`},
		{`{"properties":{"5% é/#":{"items":{"$ref":"#/$defs/B%20C"},"$defs":{"B C":{"enum":[1]}}}}}`, `{"5% é/#":[1]}`, `{"5% é/#":[2]}`},
		{`{"$id":"urn:a","items":{"$ref":"#/$defs/B"},"$defs":{"B":{"enum":[1]}}}`, `[1]`, `[2]`},
		{`{"items":[{"type":"string"}],"additionalItems":false}`, `["a"]`, `["a",1]`},
		{`{"properties":{"b":{"required":true},"c":{"required":false}}}`, `{"b":1}`, `{"c":1}`},
		{`{"type":"OBJECT","$id":"#/properties/a","required":null,"properties":[],"examples":{"x":{}}}`, `{}`, `1`},
	} {
		judge(t, withField(c[0]), `{"a":`+c[1]+`}`, `{"a":`+c[2]+`}`)
	}
}

func TestTheRootNeedNotSayThatItIsAnObject(t *testing.T) {
	const a = `{"type":"object","properties":{"a":{"type":"integer"}},"required":["a"],"additionalProperties":false}`
	for _, source := range []string{
		`{"properties":{"a":{"type":"integer"}}}`,
		`{` + draft7 + `"$ref":"#/definitions/A","definitions":{"A":` + a + `}}`,
		`{"allOf":[` + a + `,{"properties":{"b":{},"a":{"minimum":1}},"additionalProperties":false}]}`,
		`{"type":["object","null"],"properties":{"a":{"type":"integer"}}}`,
	} {
		judge(t, source, `{"a":1}`, `{"a":"1"}`)
		judge(t, source, `{"a":1}`, `{"a":1,"z":1}`)
		if s := mustCompile(t, source); !s.Source.Get("properties").Has("a") {
			t.Errorf("the fields are not at the top of %s", s.JSON)
		}
	}
	judge(t, `{"anyOf":[`+a+`]}`, `{"a":1}`, `{}`)
	for _, source := range []string{`{"a":{"type":"string"}}`, `{"$ref":"#/$defs/A","$defs":{"A":{"type":"string"}}}`} {
		if _, err := schema.Compile(exact.MustParse(source)); err == nil {
			t.Errorf("%s was accepted", source)
		}
	}
}

func TestOldDecisionsAreCheckedAsTheyWere(t *testing.T) {
	s := mustCompile(t, withField(`{"type":"string","nullable":true,"pattern":"^\\S+$"}`))
	if err := s.CheckAsInFormat2(exact.MustParse(`{"a":null}`)); err == nil || err.Error() != "a: got null, want string" {
		t.Errorf("null: %v", err)
	}
	if err := s.CheckAsInFormat2(exact.MustParse(`{"a":"a\u00a0b"}`)); err != nil {
		t.Errorf("a no-break space: %v", err)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(withField(`{"pattern":"^(?!a)[\\w-.]\\u4e00","nullable":true,"$ref":"#/$defs/B","$defs":{"B":{}}}`), `{"a":"b"}`)
	f.Add(`{"allOf":[{"$ref":"#"}]}`, `{}`)
	f.Fuzz(func(t *testing.T, source, args string) {
		written, _ := exact.Parse(source)
		value, _ := exact.Parse(args)
		s, err := schema.Compile(written)
		if err != nil {
			return
		}
		if again, err := schema.Compile(s.Source); err != nil || (again.Check(value) == nil) != (s.Check(value) == nil) {
			t.Errorf("what a model is shown, %s, means something else (%v)", s.JSON, err)
		}
	})
}
