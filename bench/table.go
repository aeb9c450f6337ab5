package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// printTable writes Markdown. The first row is the heading, and a table with no other is left out.
func printTable(out io.Writer, rows [][]string) {
	if len(rows) < 2 {
		return
	}
	for i, row := range rows {
		fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(out, "|%s\n", strings.Repeat("---|", len(row)))
		}
	}
	fmt.Fprintln(out)
}

// figure writes a measurement with about three digits.
func figure(value float64) string {
	switch {
	case value >= 1000:
		return count(int(math.Round(value)))
	case value >= 100 || value == 0:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}

func count(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

func ratio(ours, theirs float64) string {
	if ours < theirs {
		return fmt.Sprintf("1/%.3g", theirs/ours)
	}
	return fmt.Sprintf("%.3g×", ours/theirs)
}

// percentile is by nearest rank, so it is one of the samples.
func percentile(samples []float64, percent int) float64 {
	return slices.Sorted(slices.Values(samples))[(len(samples)*percent+99)/100-1]
}
