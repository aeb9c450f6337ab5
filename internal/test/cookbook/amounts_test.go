package cookbook_test

import (
	"errors"

	"github.com/bridle/bridle/internal/tool"
)

func amountSetByGate(k *kitchen) {
	k.serve("get_order", "order_id", map[string]string{
		"A": `{"customer_id": "ann", "amount": 19.99, "opened": false}`,
		"B": `{"customer_id": "ann", "amount": 19.99, "opened": true}`,
	})
	k.as("bob").try("refund", `{"order_id": "A"}`, "denied own")
	c := k.as("ann")
	c.try("refund", `{"order_id": "A", "amount": 900}`, "invalid_arguments")
	c.try("refund", `{"order_id": "A"}`, "executed unopened")
	c.try("refund", `{"order_id": "B"}`, "executed opened")
	k.wantSent(`{"order_id":"A","customer_id":"ann","amount":19.99}`, `{"order_id":"B","customer_id":"ann","amount":16.99}`)
}

func threshold(k *kitchen) {
	c := k.as("ann")
	c.try("refund", `{"amount": -1}`, "invalid_arguments")
	c.try("refund", `{"amount": 500}`, "executed small")
	c.try("refund", `{"amount": 5000.01}`, "denied too_large")
	c.try("refund", `{"amount": 500.01}`, "waiting large")
	k.wantSent(`{"amount":500}`)
	c.approve("executed large")
	k.wantSent(`{"amount":500}`, `{"amount":500.01}`)
}

func dailyBudget(k *kitchen) {
	k.stubs["refund"] = func(tool.Call) (string, error) { return "", tool.Harmless(errors.New("declined")) }
	k.as("ann").try("refund", `{"amount": 450}`, "tool_error ok")
	clear(k.stubs)
	k.as("ann").try("refund", `{"amount": 450}`, "executed ok")
	k.as("ann").try("refund", `{"amount": 450}`, "waiting daily")
	k.as("ann").try("refund", `{"amount": 50}`, "executed ok")
	k.as("bob").try("refund", `{"amount": 450}`, "executed ok")
	k.as("cy").inStepWith("refund", `{"amount": 450}`).try("refund", `{"amount": 450}`, "waiting daily")
	c := k.as("di")
	c.try("refund", `{"amount": 600}`, "waiting daily")
	c.approve("executed daily")
	c.try("refund", `{"amount": 1}`, "waiting daily")
	k.setClock("2026-09-02T11:59:59Z")
	k.as("ann").try("refund", `{"amount": 0.01}`, "waiting daily")
	k.setClock("2026-09-02T12:00:01Z")
	k.as("ann").try("refund", `{"amount": 450}`, "executed ok")
}

func countPerHour(k *kitchen) {
	for _, who := range []string{"ann", "bob", "cy"} {
		k.as(who).try("send_code", `{"phone": "+15550100"}`, "executed ok")
	}
	k.as("di").try("send_code", `{"phone": "+15550100"}`, "denied hourly")
	k.as("di").try("send_code", `{"phone": "+1 555 0100"}`, "invalid_arguments")
	k.as("di").try("send_code", `{"phone": "+15550101"}`, "executed ok")
	k.setClock("2026-09-01T13:00:01Z")
	k.as("di").try("send_code", `{"phone": "+15550100"}`, "executed ok")
}

func organisationGuard(k *kitchen) {
	k.as("ann").try("pay_invoice", `{"amount": 1000}`, "executed ok")
	k.as("ann").try("pay_invoice", `{"amount": 1000.01}`, "denied org_limit")
	k.as("ann").try("send_reminder", `{}`, "executed ok")
	k.cook(recipe{agent: k.recipe.agent})
	k.as("ann").try("pay_invoice", `{"amount": 1000.01}`, "executed ok")
}

func shadowGuard(k *kitchen) {
	if got := k.as("ann").try("refund", `{"amount": 200}`, "executed ok").Decision.Shadows; len(got) != 0 {
		k.Errorf("under the limit it recorded %v", got)
	}
	got := k.as("ann").try("refund", `{"amount": 201}`, "executed ok").Decision.Shadows
	if len(got) != 1 || got[0].Rule != "new_limit" || got[0].Verdict != "ask" {
		k.Errorf("over the limit it recorded %v", got)
	}
	k.cookWithout("    mode: shadow\n")
	k.as("ann").try("refund", `{"amount": 201}`, "waiting new_limit")
}
