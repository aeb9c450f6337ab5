package cookbook_test

import (
	"bufio"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/test/testkit"
)

// startAirline runs the example's backend on a free port, and returns its address.
func startAirline(t *testing.T) string {
	if exec.CommandContext(t.Context(), "python3", "-c", "from datetime import UTC").Run() != nil {
		t.Skip("the backend needs python3, 3.11 or later")
	}
	backend := exec.CommandContext(t.Context(), "python3", airlineDir+"backend.py", "0")
	out, err := backend.StdoutPipe()
	testkit.Check(t, err)
	testkit.Check(t, backend.Start())
	t.Cleanup(func() { _ = backend.Wait() }) // The test's context has killed it.
	line, err := bufio.NewReader(out).ReadString('\n')
	testkit.Check(t, err)
	return strings.TrimSpace(strings.TrimPrefix(line, "The airline is at "))
}

// sayYes answers the open question with a message.
func (c *chat) sayYes(want string) {
	c.k.Helper()
	turn := c.turn
	turn.Message = "yes"
	run, err := c.loop().Start(c.k.Context(), c.k.store, turn)
	testkit.Check(c.k.T, err)
	c.run = run
	c.check(want)
}

func TestAirlineWithItsBackend(t *testing.T) {
	t.Setenv("AIRLINE_URL", startAirline(t))
	k := newKitchen(t)
	k.setClock(time.Now().Format(time.RFC3339))
	k.connect(airlineDir, agent.Options{}, runtime.Settings{})
	confirmed := []string{"book", "change_flights", "add_bags", "change_passengers", "cancel"}
	c := k.as("").says("I am ines_1.")
	for _, step := range []struct{ tool, args, want, told string }{
		{"get_user_details", `{"user_id": "tomas_2"}`, "denied id_from_customer", ""},
		{"get_user_details", `{"user_id": "ines_1"}`, "executed identify", "silver"},
		{"get_reservation_details", `{"reservation_id": "RES006"}`, "denied own_reservation", ""},
		{"list_all_airports", `{}`, "executed default", "Boise"},
		{"search_direct_flight", `{"origin": "BOI", "destination": "MEM", "date": "2099-03-01"}`, "executed default", "WR10"},
		{"search_onestop_flight", `{"origin": "BOI", "destination": "RIC", "date": "2099-03-01"}`, "executed default", "WR20"},
		{"book_reservation", `{"user_id": "ines_1", "origin": "BOI", "destination": "MEM", "flight_type": "one_way", "cabin": "economy",
			"flights": [{"flight_number": "WR10", "date": "2099-03-01"}], "total_baggages": 0, "nonfree_baggages": 0, "insurance": "no",
			"passengers": [{"first_name": "Ines", "last_name": "Varga", "dob": "1984-02-11"}],
			"payment_methods": [{"payment_id": "credit_card_11", "amount": 180}]}`, "executed book", "RES007"},
		{"update_reservation_flights", `{"reservation_id": "RES007", "cabin": "business", "payment_id": "gift_card_12",
			"flights": [{"flight_number": "WR10", "date": "2099-03-01"}]}`, "tool_error change_flights", "holds too little"},
		{"update_reservation_flights", `{"reservation_id": "RES007", "cabin": "business", "payment_id": "credit_card_11",
			"flights": [{"flight_number": "WR10", "date": "2099-03-02"}]}`, "executed change_flights", `"amount":270`},
		{"update_reservation_baggages", `{"reservation_id": "RES007", "total_baggages": 4, "nonfree_baggages": 1,
			"payment_id": "gift_card_12"}`, "executed add_bags", `"amount":50`},
		{"update_reservation_passengers", `{"reservation_id": "RES007",
			"passengers": [{"first_name": "Pal", "last_name": "Varga", "dob": "2015-09-30"}]}`, "executed change_passengers", "Pal"},
		{"cancel_reservation", `{"reservation_id": "RES007"}`, "executed cancel", `"amount":-270`},
		{"cancel_reservation", `{"reservation_id": "RES007"}`, "denied already_cancelled", ""},
		{"cancel_reservation", `{"reservation_id": "RES005"}`, "denied cancel_flown", ""},
		{"transfer_to_human_agents", `{"summary": "RES005"}`, "executed transfer", "transferred"},
		{"send_certificate", `{"user_id": "ines_1", "amount": 200}`, "waiting certificate_requested", ""},
	} {
		if _, rule, _ := strings.Cut(step.want, " "); slices.Contains(confirmed, rule) {
			c.try(step.tool, step.args, "waiting "+rule)
			c.sayYes(step.want)
		} else {
			c.try(step.tool, step.args, step.want)
		}
		if !strings.Contains(c.plan.told, step.told) {
			t.Errorf("after %s the model was told %s, want %s in it", step.tool, c.plan.told, step.told)
		}
	}
	c.approve("executed certificate_requested")
}
