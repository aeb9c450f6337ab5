package console_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"pgregory.net/rapid"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestJSONSurvivesThePage(t *testing.T) {
	number := rapid.Map(rapid.StringMatching(`-?(0|[1-9]\d{0,24})(\.\d{1,24})?(e[+-]?\d{1,2})?`), exact.MustParse)
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"__proto__", "constructor", `":`, `\`, `\" : 1`, "n1", "s", "7"}))
	scalar := rapid.OneOf(number, rapid.Map(text, exact.NewString), rapid.Map(rapid.Bool(), exact.NewBool), rapid.Just(exact.NullValue()))
	object := rapid.Custom(func(t *rapid.T) exact.Value {
		value := exact.NewObject()
		for _, name := range rapid.SliceOfN(text, 0, 6).Draw(t, "names") {
			value = value.With(name, exact.NewArray(rapid.SliceOfN(scalar, 0, 4).Draw(t, "items")...))
		}
		return value
	})
	b := open(t, servertest.New(t).Start().URL+"/chat/")
	for seed := range 100 {
		given := object.Example(seed)
		back, err := chromedp.Run(b, chromedp.Evaluate[string](`import('/console/lib/json.js').then(json => json.stringify(json.parse(`+
			quote(given.String())+`)))`, chromedp.EvalAwaitPromise))
		testkit.Check(t, err)
		testkit.Equal(t, exact.MustParse(back).Canonical(), given.Canonical())
	}
}
