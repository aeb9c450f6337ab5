package main

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// sizes are those of the scale tests.
type sizes struct{ clients, runs, approvals, rows int }

var scaleTests = []struct {
	name    string
	heading []string
	measure func(deployment, sizes) ([][]string, error)
}{
	{"load", []string{"One step, which is", "At once", "Runs a second", "p50 (ms)", "p99 (ms)", "Server's CPU a run (ms)"}, measureLoad},
	{"growth", []string{"Server's CPU for", "Few (ms)", "Many (ms)", "Ratio"}, measureGrowth},
	{"inbox", []string{"Waiting", "Server's memory (MiB)", "Idle CPU (%)", "API's page (ms)", "Console's inbox (ms)"}, measureInbox},
	{"ledger", []string{"Rows", "Export", "Verify the store", "Verify the export", "Replay the store", "Replay the export"}, measureLedger},
}

func scaleCommand(flags *flag.FlagSet) action {
	only := flags.String("only", "load,growth,inbox,ledger", "the tests")
	stores := flags.String("stores", "SQLite,PostgreSQL", "the stores; PostgreSQL is left out unless -postgres is given")
	postgres := flags.String("postgres", "", "the `URL` of a server in which to make and drop databases")
	var size sizes
	flags.IntVar(&size.clients, "clients", 256, "the runs under way at once")
	flags.IntVar(&size.runs, "runs", 5000, "the runs of each kind under load")
	flags.IntVar(&size.approvals, "approvals", 100_000, "the approvals left waiting")
	flags.IntVar(&size.rows, "rows", 1_000_000, "the rows of the ledger")
	return func(a *arena, out io.Writer) error {
		if min(size.clients, size.runs, size.rows) < 1 || size.approvals <= fewApprovals {
			return fmt.Errorf("sizes must be positive, and -approvals over %d", fewApprovals)
		}
		field, err := a.choose(peers, binary.name)
		if err != nil {
			return err
		}
		databases := map[string]database{"SQLite": {}}
		if *postgres != "" {
			databases["PostgreSQL"] = database{server: *postgres}
		}
		for _, test := range scaleTests {
			table := [][]string{slices.Concat([]string{"Store"}, test.heading)}
			for store := range strings.SplitSeq(*stores, ",") {
				location, given := databases[store]
				if !given || !slices.Contains(strings.Split(*only, ","), test.name) {
					continue
				}
				progress("%s on %s", test.name, store)
				if err := a.deploy(field[0].command, location, func(d deployment) error {
					rows, err := test.measure(d, size)
					for _, row := range rows {
						table = append(table, slices.Concat([]string{store}, row))
					}
					return err
				}); err != nil {
					return err
				}
			}
			printTable(out, table)
		}
		return nil
	}
}
