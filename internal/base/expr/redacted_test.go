package expr

import (
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
)

func TestAnExpressionFailsIfItReadsARedactedValue(t *testing.T) {
	secrets := secret.NewEnv(nil)
	secrets.Hide("100200", "${SHOP_KEY}")
	env, scope := new(Env).With("order", exact.Value{}), NewScope(time.Time{})
	scope.Set("order", secret.RedactValue(exact.MustParse(`{"id": 7, "amount": 2100200, "payee": "acct_100200", "old": "${SHOP_KEY}",
		"tags": ["a", "100200"], "byKey": {"100200": 1}, "lines": [{"sku": "a"}, {"sku": "100200"}]}`), secrets.RedactCredentials))
	eval := func(source string) (exact.Value, error) {
		x, err := env.Compile(source)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		return x.Eval(scope)
	}
	for _, source := range []string{
		`order`, `order.amount`, `order.amount > 5`, `order.payee == 'x'`, `order.payee != null`, `'to ' + order.payee`, `size(order.payee)`,
		`order.?payee.orValue('')`, `order.?payee.orValue('').contains('1')`, `'x' in [?order.?payee, 'y']`,
		`'x' in order.tags`, `order.tags.join()`, `order.?tags[?1].orValue('')`,
		`'x' in order.byKey`, `has(order.byKey.x)`, `order.byKey.?x.orValue(0)`,
		`order.lines.exists(l, l.sku == 'x')`, `order.lines.map(l, l.sku)`, `{'sku': 'x'} in order.lines`, `order.lines == [{'sku': 'a'}, {'sku': 'x'}]`,
		`sets.contains(order.lines, [{'sku': 'x'}])`, `sets.intersects([{'sku': 'x'}], order.lines)`, `size(order.lines.distinct())`,
	} {
		if got, err := eval(source); err == nil || !strings.Contains(err.Error(), "was redacted") {
			t.Errorf("%s gave %s, %v", source, got, err)
		}
	}
	// The last is how earlier versions redacted, and their decisions replay as they were made.
	const sound = `[order.id, has(order.payee), size(order.lines), order.lines[0].sku, order.old]`
	if got, err := eval(sound); err != nil || got.String() != `[7,true,2,"a","${SHOP_KEY}"]` {
		t.Errorf("%s gave %s, %v", sound, got, err)
	}
}
