package expr

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/bridle/bridle/internal/base/exact"
)

func fixture() (*Env, *Scope) {
	env := new(Env).With("args", exact.MustParse(`{"type": "object", "properties": {
		"id": {"type": "integer"}, "price": {"type": "number"}, "name": {"type": "string"}, "note": {"type": "string"},
		"año": {"type": "integer"},
		"items": {"type": "array", "items": {"type": "object", "properties": {"cost": {"type": "number"}}}}}}`)).
		With("order", exact.Value{})
	scope := NewScope(time.Date(2026, 9, 1, 12, 0, 0, 0, time.UTC))
	scope.Set("args", exact.MustParse(`{"id": 19007199254740993123, "price": 1.10, "name": "Zoë 42", "año": 7,
		"items": [{"cost": 0.1}, {"cost": 0.2}]}`))
	scope.Set("order", exact.MustParse(`{"amount": 499.99, "flagged": 1, "code": "620", "none": null,
		"at": "2026-08-30", "cards": {"b": 2, "a": 1, "c": 3}}`))
	return env, scope
}

func TestValues(t *testing.T) {
	env, scope := fixture()
	for source, want := range map[string]string{
		`0.1 + 0.2 == 0.3`:                                                                `true`,
		`order.amount < 500 && 500 == 500.00`:                                             `true`,
		`[7 / 2, 7 % 2, -7 / 2, .5 * 4, 1e3]`:                                             `[3.5,1,-3.5,2,1000]`,
		`[args.id, args.id + 1, args.price, args.price * 3]`:                              `[19007199254740993123,19007199254740993124,1.10,3.3]`,
		`args.id == 19007199254740993123`:                                                 `true`,
		`sum(args.items.map(i, i.cost))`:                                                  `0.3`,
		`args.items.exists_one(i, i.cost > 0.1)`:                                          `true`,
		`args.items[size(args.items) - 1].cost`:                                           `0.2`,
		`args["año"] + args.name.size()`:                                                  `13`,
		`args.name.substring(4) + "1 // 2" + r'\1'`:                                       `"421 // 2\\1"`,
		`[round(2.345, 2), round(-2.5), floor(-0.01), ceil(0.001), int(7.9), abs(-2)]`:    `[2.35,-3,-1,1,7,2]`,
		`[min(1, 2), max([1, 3, 2]), sum([]), number(order.code) + 1, string(1.50)]`:      `[1,3,0,621,"1.5"]`,
		`days(now - timestamp(order.at))`:                                                 `2.5`,
		`now - timestamp("2026-08-30 12:00:00") == duration("2d")`:                        `true`,
		`now.getFullYear() + 1`:                                                           `2027`,
		`[now.getHours('Asia/Tokyo'), now.getHours('-03:30')]`:                            `[21,8]`,
		`[[1, null] == [1.0, null], [1] == [2], [1] == [1, 'a'], {'a': 1} == {'b': 'x'}]`: `[true,false,false,false]`,
		`order.cards.map(k, k)`:                                                           `["a","b","c"]`,
		`[2 in [1, 2.0], 'a' in order.cards, 'id' in args, 2 in {1: 'x'}]`:                `[true,true,true,false]`,
		`args.items.all(i, item, item.cost == [0.1, 0.2][i])`:                             `true`,
		`args.items.exists(i, item, i > 0 && item.cost > args.items[i - 1].cost)`:         `true`,
		`args.items.transformList(i, item, item.cost * (i + 0.5))`:                        `[0.05,0.3]`,
		`order.cards.transformList(k, v, v > 1, k + string(v))`:                           `["b2","c3"]`,
		`[order.cards.exists_one(k, v, v == 2), [].all(i, v, false)]`:                     `[true,true]`,
		`order.cards.transformMap(k, v, v / 2)`:                                           `{"a":0.5,"b":1,"c":1.5}`,
		`['a', 'b'].transformMap(i, v, v)[1]`:                                             `"b"`,
		`dyn(['a', 'b']).transformMapEntry(i, v, {v: i + 1})`:                             `{"a":1,"b":2}`,
		`{1: 'one', 2: 'two'}[order.flagged]`:                                             `"one"`,
		`[order.none == null, order.none == 'x', has(args.note) ? args.note : null]`:      `[true,false,null]`,
		`args.?note.orValue('none')`:                                                      `"none"`,
		`args.items.map(i, i.cost * 10).distinct().size()`:                                `2`,
	} {
		x, err := env.Compile(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		if got, err := x.Eval(scope); err != nil || got.String() != want {
			t.Errorf("%s = %s, %v; want %s", source, got, err, want)
		}
	}
}

func TestConditionsFailRatherThanGuess(t *testing.T) {
	env, scope := fixture()
	for source, want := range map[string]string{
		`order.flagged == true`:               "cannot compare number with bool",
		`[1, 2].all(i, n, n == [1][i])`:       "out of bounds",
		`order.code.all(i, c, true)`:          "wrong type",
		`order.cards.all(k, v, v != 'x')`:     "cannot compare",
		`order.code != 620`:                   "cannot compare string with number",
		`order.code in [620]`:                 "cannot compare",
		`[order.flagged] != [true]`:           "cannot compare number with bool",
		`{'a': [order.code]} == {'a': [620]}`: "cannot compare string with number",
		`[order.code] in [[620]]`:             "cannot compare string with number",
		`order.code > 500`:                    "wrong type",
		`order.none > 500`:                    "wrong type",
		`order.missing > 1`:                   "no field missing",
		`order.amount / 0 > 1`:                "division by zero",
		`order.amount`:                        "not true or false",
		`'6' in order.code`:                   ".contains()",
		`sum([1, order.code])>0`:              "arithmetic on string",
	} {
		x, err := env.Condition(source)
		if err == nil {
			_, err = x.Holds(scope)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestCompileErrorsGiveTheRemedy(t *testing.T) {
	env, _ := fixture()
	for source, want := range map[string]string{
		`ordr.amount > 1`:                  `did you mean "order"`,
		`args.prise > 1`:                   `did you mean "price"`,
		`args["prise"] > 1`:                `did you mean "price"`,
		`has(args.nots)`:                   `did you mean "note"`,
		`args.items.all(i, i.cots > 0)`:    `did you mean "cost"`,
		`args.name.startswith('a')`:        `did you mean "startsWith"`,
		`args.name == 5`:                   "never equal",
		`args.id in ['1']`:                 "never equal",
		`args.name > 5`:                    "there is no '>'",
		`args.price`:                       "not true or false",
		`args.id > 1 and args.id < 5`:      "&&",
		`{{ args.id > 1 }}`:                "without {{ }}",
		`now > timestamp('30/08/2026')`:    "not a date",
		`now.getHours('Europe/Berln') > 9`: "not a time zone",
		`now.getHours('Local') > 9`:        "not a time zone",
		`args.name.matches('(')`:           "matches",
		`args.price > 1e999999999999999`:   "exponent",
	} {
		if _, err := env.Condition(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestLoopsAreBounded(t *testing.T) {
	env, scope := fixture()
	scope.Set("order", exact.MustParse("["+strings.Repeat("1,", 300)+"1]"))
	x, err := env.Condition(`order.all(a, order.all(b, order.all(c, a + b > c)))`)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := x.Holds(scope); err == nil || !strings.Contains(err.Error(), "cost limit") {
		t.Errorf("got %v", err)
	}
}

func TestTrees(t *testing.T) {
	env, scope := fixture()
	scope.Set("order", exact.NewString("{{ 1 }} ${HOME}"))
	tree, err := env.Tree(exact.MustParse(
		`{"z": "{{ args.price }}", "a": ["{{ args.price }} for {{ order }}", 1.50, "{{ {'k': {'j': '}}'}} }}", ""]}`))
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"z":1.10,"a":["1.10 for {{ 1 }} ${HOME}",1.50,{"k":{"j":"}}"}},""]}`
	if got, err := tree.Eval(scope); err != nil || got.String() != want {
		t.Errorf("got %s, %v", got, err)
	}
	if !tree.Uses("args.price") || tree.Uses("args.id") {
		t.Error("Uses is wrong")
	}
}

func TestMoneyIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cents, count := rapid.Int64().Draw(t, "cents"), rapid.Int64().Draw(t, "count")
		price := big.NewRat(cents, 100)
		want := new(big.Rat).Mul(price, new(big.Rat).SetInt64(count))
		x, err := new(Env).Condition(fmt.Sprintf("%s * %d == %s", price.FloatString(2), count, want.FloatString(2)))
		if err != nil || !x.IsAlways(true) {
			t.Fatalf("%v", err)
		}
	})
}

func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{"a {{ args.id + 1 }}", `{{ {'a': "}}"}['a'] }}`, "{{ order.cards.map(k, k)[0] }}", "{{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		env, scope := fixture()
		template, err := env.Template(text)
		if err != nil {
			return
		}
		if value, err := template.Eval(scope); err == nil {
			if _, err := exact.Parse(value.String()); err != nil && !strings.Contains(err.Error(), "nested") {
				t.Errorf("%s is not JSON: %v", value, err)
			}
		}
	})
}

func TestLoopsWithTwoVariablesAreCheckedAndBounded(t *testing.T) {
	env, scope := fixture()
	for source, want := range map[string]string{
		`args.items.all(i, item, item.cots > 0)`: `did you mean "cost"?`,
		`args.items.all(i, item, i == 'a')`:      "never equal",
	} {
		if _, err := env.Compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
	scope.Set("order", exact.MustParse("["+strings.Repeat("1,", 200)+"1]"))
	x, err := env.Compile(`order.all(i, a, order.all(j, b, order.all(k, c, true)))`)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := x.Holds(scope); err == nil || !strings.Contains(err.Error(), "cost limit") {
		t.Errorf("got %v", err)
	}
}
