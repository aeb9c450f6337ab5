//go:build unix

package main

import (
	"os"
	"testing"
)

func TestForgetAsksOnATerminal(t *testing.T) {
	t.Parallel()
	d := atOrders(t)
	for _, principal := range []string{"ann", "bob"} {
		d.run(0, "run", ".", "Hello", "--as", principal)
	}
	const asked = "Erase them? [y/N] "
	for _, typed := range []string{"\r", "n\r", ctrlD} {
		user := d.onTerminal("ledger", "forget", "ann", "--json")
		user.await("Conversations: 1.")
		user.at(asked, typed)
		user.ends(1)
	}
	d.holds(d.run(0, "runs", "--json"), `"ann"`, `"bob"`)
	user := d.onTerminal("ledger", "forget", "ann")
	user.at(asked, "y\r")
	user.ends(0)
	d.onTerminal("ledger", "forget", "bob", "--yes").ends(0)
	d.holds(d.run(0, "runs", "--json"), "[]")
}

func TestAServedAgentCanBePausedBeforeItsFirstRun(t *testing.T) {
	t.Parallel()
	d := atOrders(t)
	server := d.start("serve", ".", "--listen", "127.0.0.1:0")
	server.await("no keys yet")
	d.holds(d.run(0, "pause", "orders", "cancel_order"), "Paused: orders cancel_order")
	d.must(server.Process.Signal(os.Interrupt))
	server.ends(0)
}
