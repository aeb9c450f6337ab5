package exact_test

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

var longest = "-0." + strings.Repeat("9", exact.MaxDigits-1)

// accepted maps JSON to its compact form, or to "" if that is the same.
var accepted = map[string]string{
	" {\"b\" : 1,\r\n\t\"a\": [true, false, null]}\n": `{"b":1,"a":[true,false,null]}`,
	`[9007199254740993,1.10,-0,1E+400,1e-400]`:        "",
	`"\ud83d\ude00 \u00e9 \/ <&> \u0000"`:             `"😀 é / <&> \u0000"`,
	`{"":{},"订单":[],"a":{"a":1}}`:                     "",
	nested(exact.MaxDepth):                            "",
	longest:                                           "",
}

var refused = map[string]string{
	"":                         "ends too early",
	`{"a":`:                    "ends too early",
	`{"a":1,"\u0061":2}`:       `the key "a" is repeated`,
	`{} {}`:                    "more text follows",
	`0123`:                     "more text follows",
	`[1,]`:                     "not JSON at byte",
	`{1:2}`:                    "not JSON at byte",
	`[}`:                       "not JSON at byte",
	`NaN`:                      "not JSON at byte 0",
	"\ufeff{}":                 "not JSON at byte 0",
	"\"\xff\"":                 "UTF-8",
	`"\ud83d"`:                 "surrogate",
	`1e401`:                    "exponent past 400",
	`1e-99999999999999999999`:  "exponent past 400",
	longest + "9":              "more than 400 digits",
	nested(exact.MaxDepth + 1): "nested more than 100 deep",
}

func TestParse(t *testing.T) {
	for text, want := range accepted {
		if want == "" {
			want = text
		}
		if value, err := exact.Parse(text); err != nil || value.String() != want {
			t.Errorf("%q: got %s, %v", text, value, err)
		}
	}
	for text, want := range refused {
		if _, err := exact.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestValues(t *testing.T) {
	const text = `{"b":["x",{"z":1.0,"y":null}],"a":true}`
	v := exact.MustParse(text)
	for _, c := range []struct{ got, want any }{
		{v.Canonical(), `{"a":true,"b":["x",{"y":null,"z":1.0}]}`},
		{v.Digest(), exact.MustParse(v.Canonical()).Digest()},
		{exact.NewObject().Digest(), "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"},
		{v.Equal(exact.MustParse(v.Canonical())), true},
		{exact.MustParse("1.0").Equal(exact.NewInt(1)), false},
		{v.With("b", exact.NewInt(-1)).With("c", exact.NewStrings([]string{"\xff"})).String(), "{\"b\":-1,\"a\":true,\"c\":[\"\ufffd\"]}"},
		{v.Without("b", "c").Names(), []string{"a"}},
		{v.MapText(strings.ToUpper).Plain(), `{"B":["X",{"Z":1.0,"Y":null}],"A":true}`},
		{v.Get("b").Items[0].Plain(), "x"},
		{v.Get("b").Items[1].Has("y"), true},
		{v.Get("c").Get("d").String(), "null"},
		{v.Get("a").IsTrue(), true},
		{exact.NewString("true").IsTrue(), false},
		{v.String(), text}, // Nothing above changed it.
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestKeysThatAreRedactedAlikeStayApart(t *testing.T) {
	got := exact.MustParse(`{"one":1,"x (2)":2,"two":3,"x (3)":4}`).MapText(strings.NewReplacer("one", "x", "two", "x").Replace)
	if want := `{"x":1,"x (2)":2,"x (3)":3,"x (3) (2)":4}`; got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAStoredValueComesBackTheSame(t *testing.T) {
	for text := range accepted {
		stored := exact.NewArray(exact.MustParse(text))
		data, err := json.Marshal(stored)
		if err != nil {
			t.Fatal(err)
		}
		var read exact.Value
		if err := json.Unmarshal(data, &read); err != nil || read.String() != stored.String() {
			t.Errorf("%s came back as %s, %v", stored, read, err)
		}
	}
}

// stricter matches the refusals of what encoding/json lets through.
var stricter = regexp.MustCompile(`is repeated|UTF-8|surrogate|400 digits|100 deep`)

func FuzzParse(f *testing.F) {
	for _, table := range []map[string]string{accepted, refused} {
		for text := range table {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := exact.Parse(text)
		switch valid := json.Valid([]byte(text)); {
		case err == nil && !valid, err != nil && valid && !stricter.MatchString(err.Error()):
			t.Fatalf("encoding/json says that valid is %v, and Parse says %v", valid, err)
		case err == nil:
			for _, written := range []string{value.String(), value.Canonical()} {
				if !reflect.DeepEqual(decode(t, written), decode(t, text)) || !exact.MustParse(written).Equal(value) {
					t.Fatalf("written as %s", written)
				}
			}
		}
	})
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}
