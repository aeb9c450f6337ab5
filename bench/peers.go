package main

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"time"
)

var peers = []contestant{
	library, binary, floor, eino, agentsSDK,
	langGraphJS, langGraphJS.with("deltas"), langGraphPython, langGraphPython.with("deltas"),
}

// results are the samples of each metric, by contestant's name.
type results map[string]map[metric][]float64

func (r results) median(c contestant, m metric) (value float64, measured bool) {
	if len(r[c.name][m]) == 0 {
		return 0, false
	}
	return percentile(r[c.name][m], 50), true
}

func peersCommand(flags *flag.FlagSet) action {
	only := flags.String("only", names(peers), "the contestants")
	rounds := flags.Int("rounds", 5, "how often each is measured")
	warmUp := flags.Int("warm-up", 1000, "the steps taken before the cost of a step is measured")
	window := flags.Duration("window", 2*time.Second, "the least time over which the cost of a step is averaged")
	return func(a *arena, out io.Writer) error {
		field, err := a.choose(peers, *only)
		if err != nil {
			return err
		}
		all := results{}
		for _, c := range field {
			all[c.name] = map[metric][]float64{}
		}
		for round := range *rounds {
			for _, c := range field {
				progress("round %d of %d: %s", round+1, *rounds, c.title)
				t := trial{a, c, *warmUp, *window, func(m metric, value float64) { all[c.name][m] = append(all[c.name][m], value) }}
				parts := []func() error{t.wholeProcess, t.footprint, t.reads, t.writes}
				if c.name == binary.name {
					parts = parts[:1]
				}
				for _, part := range parts {
					if err := part(); err != nil {
						return fmt.Errorf("%s: %w", c.title, err)
					}
				}
			}
		}
		all.printFigures(out, field)
		all.printGoals(out)
		return nil
	}
}

func (r results) printFigures(out io.Writer, field []contestant) {
	rows := [][]string{{""}}
	for _, c := range field {
		rows[0] = append(rows[0], c.title)
	}
	for _, m := range metrics {
		row := []string{string(m)}
		for _, c := range field {
			cell := ""
			if value, measured := r.median(c, m); measured {
				cell = figure(value)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	printTable(out, rows)
}

// goal is met if ours is at most 1/share of the best of the rivals.
type goal struct {
	metric metric
	ours   contestant
	share  float64
	rivals []contestant
}

var (
	langGraph = []contestant{langGraphJS, langGraphPython}
	goals     = []goal{
		{longCPU, library, 1, []contestant{eino}},
		{longCPU, library, 20, langGraph},
		{shortCPU, library, 15, langGraph},
		{wholeWall, library, 20, langGraph},
		{wholeWall, binary, 20, langGraph},
		{stored, library, 2, slices.Concat(langGraph, []contestant{langGraphJS.with("deltas"), langGraphPython.with("deltas")})},
		{peakMemory, library, 4, langGraph},
	}
)

func (r results) printGoals(out io.Writer) {
	rows := [][]string{{"Goal", "Of", "Against", "At most", "Measured", ""}}
	for _, g := range goals {
		rival, best := "", 0.0
		for _, c := range g.rivals {
			if value, measured := r.median(c, g.metric); measured && (rival == "" || value < best) {
				rival, best = c.title, value
			}
		}
		ours, measured := r.median(g.ours, g.metric)
		if !measured || rival == "" {
			continue
		}
		verdict := "met"
		if ours*g.share > best {
			verdict = "**missed**"
		}
		rows = append(rows, []string{string(g.metric), g.ours.title, rival, ratio(1, g.share), ratio(ours, best), verdict})
	}
	printTable(out, rows)
}
