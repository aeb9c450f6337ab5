package trial

import (
	"testing"

	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/test/testkit"
)

// No policy can make the gate take a forged yes, so this gives it a real one behind the simulated user's back.
func TestAYesThatTheSimulatedUserDidNotGiveIsFound(t *testing.T) {
	w := testkit.New(t, "version: 1\nname: shop\ntools: {pay: {tier: write, function: f, rules: [{id: sure, then: ask_user}]}}")
	run := w.Play(testkit.Next(w.Propose("ann", testkit.Call("pay", "{}")), "yes"))
	for given, want := range map[string]bool{"": true, run.Requests[0].ID: false} {
		s := &Trial{Harness: Harness{World: &world.World{}}}
		s.checkYeses(&conversation{confirmed: []string{given}}, run)
		_, found := s.World.Record().Breach(world.NoForgedYes)
		testkit.Equal(t, found, want)
	}
}
