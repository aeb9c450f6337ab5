package cookbook_test

import (
	"errors"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/tool"
)

var errLost = errors.New("the connection was lost")

func oncePerConversation(k *kitchen) {
	c := k.as("ann")
	c.try("give_coupon", `{}`, "executed ok")
	c.try("give_coupon", `{}`, "denied once")
	k.as("ann").inStepWith("give_coupon", `{}`).try("give_coupon", `{}`, "denied once")
	k.wantSent(`{}`, `{}`)

	k.cook(recipe{agent: k.recipe.agent + "quotas: [{id: ever, per: principal.id, max: 1, then: deny}]\n"})
	k.as("bob").try("give_coupon", `{}`, "executed ok")
	k.setClock("2036-09-01T12:00:00Z")
	k.as("bob").try("give_coupon", `{}`, "denied ever")
}

func lookBeforeWriting(k *kitchen) {
	k.serve("get_fee", "id", map[string]string{"A": `{"fee": 20}`})
	c := k.as("ann")
	c.try("cancel", `{"id": "A"}`, "denied look_first")
	c.try("get_fee", `{"id": "A"}`, "executed default")
	c.try("get_fee", `{"id": "B"}`, "tool_error default")
	c.try("cancel", `{"id": "B"}`, "denied look_first")
	c.try("cancel", `{"id": "A"}`, "executed looked")
	k.as("ann").inStepWith("get_fee", `{"id": "A"}`).try("cancel", `{"id": "A"}`, "executed looked") // as the page warns
}

func businessHours(k *kitchen) {
	for _, at := range [][2]string{
		{"2026-09-04T08:59:59-04:00", "denied closed"}, // a Friday
		{"2026-09-04T09:00:00-04:00", "executed open"},
		{"2026-09-04T17:00:00-04:00", "denied closed"},
		{"2026-09-05T12:00:00-04:00", "denied closed"},
		{"2026-09-06T12:00:00-04:00", "denied closed"},
		{"2026-12-07T08:59:59-05:00", "denied closed"}, // a Monday
		{"2026-12-07T16:59:59-05:00", "executed open"},
	} {
		k.setClock(at[0])
		k.as("ann").try("dispatch_courier", `{}`, at[1])
	}
}

func confirmInDoubt(k *kitchen) {
	orders := map[string]string{"arrives": `{"status": "paid"}`, "vanishes": `{"status": "paid"}`}
	k.serve("get_order", "order_id", orders)
	k.stubs["refund"] = func(call tool.Call) (string, error) {
		if id := call.Args.Get("order_id").Text; id == "arrives" {
			orders[id] = `{"status": "refunded"}`
		}
		return "", errLost
	}
	c := k.as("ann")
	c.try("refund", `{"order_id": "arrives"}`, "executed ok")
	c.try("refund", `{"order_id": "arrives"}`, "denied done")
	c.try("refund", `{"order_id": "vanishes"}`, "in_doubt ok")
	if c.run.Stop.Reason != event.ReasonInDoubt {
		k.Errorf("the run stopped with %q", c.run.Stop.Reason)
	}
	k.wantSent(`{"order_id":"arrives"}`, `{"order_id":"vanishes"}`)
}

func idempotentWrites(k *kitchen) {
	const args = `{"invoice_id":"A"}`
	k.stubs["charge"] = func(tool.Call) (string, error) {
		if len(k.sent) == 1 {
			return "", errLost
		}
		return `{}`, nil
	}
	k.as("ann").try("charge", args, "executed ok")
	k.as("ann").try("charge", args, "executed ok")
	if s := k.sent; len(s) != 3 || s[0].IdempotencyKey != s[1].IdempotencyKey || s[1].IdempotencyKey == s[2].IdempotencyKey {
		k.Errorf("want one key twice and then another, got %v", s)
	}
	k.sent = nil
	k.cookWithout("    idempotent: true\n")
	k.as("ann").try("charge", args, "in_doubt ok")
	k.wantSent(args)
}

func sharedLock(k *kitchen) {
	// race has bob use a tool on an item while ann's write of the last teapot is under way.
	race := func(name, sku, want string) {
		stock := map[string]string{"teapot": `{"left": 1}`, "cup": `{"left": 1}`}
		k.serve("get_stock", "sku", stock)
		k.sent = nil
		k.stubs["reserve"] = func(call tool.Call) (string, error) {
			if len(k.sent) == 1 {
				k.as("bob").try(name, `{"sku": "`+sku+`"}`, want)
			}
			item := call.Args.Get("sku").Text
			if stock[item] == "" {
				return "", tool.NotFound(errors.New("no such item"))
			}
			stock[item] = `{"left": 0}`
			return `{}`, nil
		}
		k.as("ann").try("reserve", `{"sku": "teapot"}`, "executed ok")
	}
	k.tick.Store(int64(time.Millisecond)) // so that the wait runs out
	k.cook(recipe{agent: "limits: {lock_wait: 5ms}\n" + k.recipe.agent})
	race("reserve", "cup", "executed ok")
	race("write_off", "teapot", "denied lock")
	race("reserve", "teapot", "denied lock")
	k.as("bob").try("reserve", `{"sku": "teapot"}`, "denied sold_out")
	k.cookWithout(`    lock: "'stock:' + args.sku"` + "\n")
	race("write_off", "teapot", "executed ok")
}
