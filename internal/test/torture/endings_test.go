//go:build linux

package torture

import (
	"math/rand/v2"
	"net/http"
)

// ending is how the shop takes the first requests to refund an order. The zero value is none of its own.
type ending struct {
	name     string
	requests int
	status   int
	body     string
	// pays says that it pays all the same. The order does not show that, so only bridle can keep it from being paid again.
	pays bool
}

// outlasting is how many requests a driver sends before it leaves an idempotent write in doubt.
const outlasting = 3

var (
	done    = ending{name: "done", status: http.StatusOK, body: `{"ok": true}`, pays: true}
	endings = []ending{
		{"202", 1, http.StatusAccepted, `{"queued": true}`, true},
		{"409, paid", 1, http.StatusConflict, `{}`, true},
		{"409, not paid", 1, http.StatusConflict, `{}`, false},
		{"ok: false, paid", 1, http.StatusOK, `{"ok": false}`, true},
		{"ok: false, not paid", 1, http.StatusOK, `{"ok": false}`, false},
		{"422", 1, http.StatusUnprocessableEntity, `{}`, false},
		{"429", 1, http.StatusTooManyRequests, `{}`, false},
		{"500, paid", outlasting, http.StatusInternalServerError, `{}`, true},
		{"500, not paid", outlasting, http.StatusInternalServerError, `{}`, false},
	}
)

// drawEnding gives one order in three an ending of its own.
func drawEnding(random *rand.Rand) ending {
	if i := random.IntN(3 * len(endings)); i < len(endings) {
		return endings[i]
	}
	return ending{}
}

func (o *order) nextEnding() ending {
	if o.ending.requests == 0 {
		return done
	}
	o.ending.requests--
	return o.ending
}

// toolFor sends every other order through the idempotent tool.
func toolFor(order int) string {
	if order%2 == 0 {
		return "keyed_refund"
	}
	return "refund"
}
