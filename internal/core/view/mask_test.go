package view_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/test/testkit"
)

// The cards have characters that JSON escapes, and the file changes what is sensitive from turn to turn.
func TestAMaskKnowsEverySensitiveValueSoFar(t *testing.T) {
	w := testkit.New(t, shop)
	turn := testkit.Turn("ann", "Pay.")
	turn.Principal.Attributes = exact.MustParse(`{"card": "own\"card"}`)
	w.Backend.Returns("look", `{"card": "found", "note": "early"}`)
	run := w.Play(turn, testkit.Step(testkit.Call("look", "{}"), pay(`{"card": "proposed", "amount": 600}`)))
	const text = `own"card own\"card found proposed edited early late`
	testkit.Equal(t, view.MaskOf(run.Conversation).Text(text), "••• ••• ••• ••• edited early late")
	run = w.Approve(run, `{"card": "edited", "amount": 600}`)
	testkit.Equal(t, view.MaskOf(run.Conversation).Text(text), "••• ••• ••• ••• ••• early late")

	w.Reload(strings.Replace(shop, "[card]", "[note]", 1))
	w.Backend.Returns("look", `{"card": "late"}`)
	run = w.Play(testkit.Next(run, "Again."), testkit.Step(testkit.Call("look", "{}")))
	testkit.Equal(t, view.MaskOf(run.Conversation).Text(text), "••• ••• ••• ••• ••• ••• •••")
	testkit.Equal(t, testing.AllocsPerRun(10, func() { view.MaskOf(run.Conversation).Text("Nothing to hide.") }), 0)
}
