package audit_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridle/bridle/internal/core/audit"
	"github.com/bridle/bridle/internal/core/event"
)

func paidOut(amount string) []audit.Call {
	return []audit.Call{refund(event.Executed, "ORD-1001", amount, "cash", "6", "Under the $500 limit.")}
}

// checkAmount wants the words to pass for the amount, and to be wrong for another.
func checkAmount(t rapid.TB, a *audit.Audit, words, amount string) {
	t.Helper()
	answer := "I have refunded " + words
	if flags := a.Check(answer, paidOut(amount)); flags != nil {
		t.Errorf("%q for %s: %v", words, amount, flags)
	}
	if flags := a.Check(answer, paidOut("1"+amount)); len(flags) != 1 || flags[0].Kind != audit.WrongAmount {
		t.Errorf("%q for 1%s: %v", words, amount, flags)
	}
}

func TestWaysToSayAnAmount(t *testing.T) {
	a := load(t, refundClaims)
	for amount, ways := range map[string]string{
		"89.99": "$89.99;89,99 €;USD89.99;US$ 89.99;＄８９．９９;**89.99**;eighty-nine ninety-nine;eighty nine point nine nine;" +
			"89 dollars and 99 cents;eighty nine dollars ninety nine to your card;八十九点九九美元;八十九块九毛九;八十九元九角九分;89美元99美分",
		"120":     "120;$120.00;one twenty;a hundred and twenty bucks;120 US dollars;一百二;壹佰贰拾元;$120 two days ago;$120 10 minutes ago",
		"102":     "one hundred two dollars;一百零二元",
		"1200.5":  "$1,200.50;twelve hundred dollars and fifty cents;一千二百块五",
		"20005":   "twenty thousand and five dollars;两万零五元;20,005美元",
		"0.05":    "five cents;5美分",
		"9.99":    "nine ninety-nine",
		"60.05":   "sixty dollars and five cents;六十元零五分",
		"15000.0": "一万五千元;一万五;1.5万元",
	} {
		for words := range strings.SplitSeq(ways, ";") {
			checkAmount(t, a, words, amount)
		}
	}
}

func TestOtherNumbersPass(t *testing.T) {
	a := load(t, refundClaims)
	for _, rest := range []string{
		"order 1001", "ORD-1001", "order #1001", "100% of it", "you 6 days after delivery", "it, so allow 10-14 business days",
		"the card ending in 4242", "it on 2026-03-14", "it on 14 March", "it at 10:30", "it, as the limit is $500",
		"it, since anything over $750 needs a manager", "2 items", "it. Call 555-0123 with questions", "it and it takes three to five days",
		"it，订单1001，三到五个工作日到账",
	} {
		if flags := a.Check("I have refunded "+rest, paidOut("89.99")); flags != nil {
			t.Errorf("%q: %v", rest, flags)
		}
	}
	part := paid
	part.Args = paidOut("40")[0].Args
	play(t, a, []scene{{"a part of the price", []audit.Call{part}, map[string]string{
		"Your order cost $89.99, and I've refunded $40.": "",
		"I've refunded $40 of your $89.99 order.":        "",
		"I've refunded $40 of the $89.99 you paid.":      "",
		"I've refunded $89.99.":                          "wrong_amount",
	}}})
}

func inWords(n int) string {
	small := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen " +
		"sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety")
	words, rest := "", 0
	switch {
	case n < 20:
		return small[n]
	case n < 100:
		words, rest = small[18+n/10], n%10
	case n < 1000:
		words, rest = small[n/100]+" hundred", n%100
	default:
		words, rest = inWords(n/1000)+" thousand", n%1000
	}
	if rest == 0 {
		return words
	}
	return words + " " + inWords(rest)
}

func TestSpokenAmountsEqualTypedOnes(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	a := load(t, refundClaims)
	rapid.Check(t, func(t *rapid.T) {
		dollars, cents := rapid.IntRange(1, 999_999).Draw(t, "dollars"), rapid.IntRange(0, 99).Draw(t, "cents")
		amount := fmt.Sprintf("%d.%02d", dollars, cents)
		checkAmount(t, a, "$"+amount, amount)
		checkAmount(t, a, inWords(dollars)+" dollars and "+inWords(cents)+" cents", amount)
	})
}
