package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

// measureLedger works at a tenth of the size too, which shows whether memory grows with it.
func measureLedger(d deployment, size sizes) (table [][]string, err error) {
	const sample = 20
	rows, err := d.addRuns(sample, size.clients)
	if err != nil {
		return nil, err
	}
	perRun := rows / sample
	for _, target := range []int{size.rows / 10, size.rows} {
		if rows < target {
			if rows, err = d.addRuns((target-rows)/perRun+1, size.clients); err != nil {
				return nil, err
			}
		}
		cells, err := d.audit()
		if err != nil {
			return nil, err
		}
		table = append(table, append([]string{count(rows)}, cells...))
		progress("%v", table[len(table)-1])
	}
	return table, nil
}

// addRuns returns how many rows the ledger then has.
func (d deployment) addRuns(runs, clients int) (int, error) {
	s, err := d.startServer(protocol.Lookup, requestToMock, clients)
	if err != nil {
		return 0, err
	}
	d.serve(&job{tool: protocol.Lookup, steps: shortRun})
	_, err = fleet{s}.load(runs, clients, "answered")
	if s.kill(); err != nil {
		return 0, err
	}
	var out bytes.Buffer
	if _, err := d.command(&out, "ledger", "verify", "--json"); err != nil {
		return 0, err
	}
	var report struct{ Rows int }
	err = json.Unmarshal(out.Bytes(), &report)
	return report.Rows, err
}

// audit relies on the commands' exit codes, which are 0 only if the chain holds and every decision follows.
func (d deployment) audit() (cells []string, err error) {
	export, err := os.Create(filepath.Join(d.folder, "export.json"))
	if err != nil {
		return nil, err
	}
	defer export.Close()
	for _, step := range []struct {
		out  io.Writer
		args []string
	}{
		{export, []string{"ledger", "export"}},
		{io.Discard, []string{"ledger", "verify"}},
		{io.Discard, []string{"ledger", "verify", export.Name()}},
		{io.Discard, []string{"replay"}},
		{io.Discard, []string{"replay", export.Name()}},
	} {
		began := time.Now()
		peak, err := d.command(step.out, step.args...)
		if err != nil {
			return nil, err
		}
		cells = append(cells, fmt.Sprintf("%s s, %s MiB", figure(time.Since(began).Seconds()), figure(peak)))
	}
	return cells, nil
}
