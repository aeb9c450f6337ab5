package main

import (
	"flag"
	"fmt"
	"io"
	"time"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

// layout is a store, and the servers and clients on it.
type layout struct {
	store            string
	delay            time.Duration
	servers, clients int
}

func (l layout) database(postgres string) database {
	if l.store == "SQLite" {
		return database{}
	}
	return database{postgres, l.delay}
}

var layouts = []layout{
	{"SQLite", 0, 1, 128},
	{"PostgreSQL", 0, 1, 128},
	{"PostgreSQL", time.Millisecond, 1, 128},
	{"PostgreSQL", 5 * time.Millisecond, 1, 128},
	{"PostgreSQL", 5 * time.Millisecond, 3, 128},
	// So few clients leave the processors idle half the time, and the round trips are the limit.
	{"PostgreSQL", 5 * time.Millisecond, 1, 16},
	{"PostgreSQL", 5 * time.Millisecond, 3, 16},
	{"PostgreSQL", 5 * time.Millisecond, 3, 48},
	{"SQLite", 0, 1, 1},
	{"PostgreSQL", time.Millisecond, 1, 1},
}

func distanceCommand(flags *flag.FlagSet) action {
	postgres := flags.String("postgres", "", "the `URL` of a server in which to make and drop databases")
	each := flags.Int("runs", 20, "the runs of each client")
	rows := flags.Int("rows", len(layouts), "how many of the table's rows to measure")
	return func(a *arena, out io.Writer) error {
		if *postgres == "" || *each < 1 || *rows < 1 || *rows > len(layouts) {
			return fmt.Errorf("give -postgres, -runs of 1 or more, and -rows from 1 to %d", len(layouts))
		}
		field, err := a.choose(peers, binary.name)
		if err != nil {
			return err
		}
		table := [][]string{{"Store", "Round trip (ms)", "Servers", "Clients", "Runs a second", "p50 (ms)", "Servers' CPU a run (ms)"}}
		for _, l := range layouts[:*rows] {
			progress("%d on %s, %s away", l.servers, l.store, l.delay)
			if err := a.deploy(field[0].command, l.database(*postgres), func(d deployment) error {
				row, err := distanceRow(d, l, *each*max(l.clients, 10))
				table = append(table, row)
				return err
			}); err != nil {
				return err
			}
		}
		printTable(out, table)
		return nil
	}
}

func distanceRow(d deployment, l layout, runs int) ([]string, error) {
	trip := ""
	if l.store != "SQLite" {
		took, err := d.roundTrip()
		if err != nil {
			return nil, err
		}
		trip = figure(took)
	}
	got, err := measureRuns(d, protocol.Refund, l.servers, l.clients, runs)
	if err != nil {
		return nil, err
	}
	return []string{l.store, trip, count(l.servers), count(l.clients), figure(got.perSecond), figure(percentile(got.latencies, 50)), figure(got.cpu)}, nil
}
