package main

import (
	"errors"
	"os"
	"time"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

const (
	longRun, shortRun = 100, 10
	// batchSteps are asked of a contestant at a time.
	batchSteps = 100
)

// metric is a row of the table.
type metric string

const (
	longCPU    metric = "CPU a step, 100-step run (ms)"
	shortCPU   metric = "CPU a step, 10-step runs (ms)"
	writeCPU   metric = "CPU a write step, 10-step runs (ms)"
	writeWall  metric = "Wall time a write step (ms)"
	wholeCPU   metric = "Whole process, one step: CPU (ms)"
	wholeWall  metric = "Whole process, one step: wall time (ms)"
	firstWall  metric = "The same, creating the store (ms)"
	stored     metric = "Stored, 100 steps (KB)"
	peakMemory metric = "Peak memory, 100 steps (MiB)"
)

var metrics = []metric{longCPU, shortCPU, writeCPU, writeWall, wholeCPU, wholeWall, firstWall, stored, peakMemory}

// trial measures one contestant once.
type trial struct {
	*arena
	contestant contestant
	// warmUp is the steps before their cost is taken. Node needs about a thousand to finish compiling.
	warmUp int
	// window is the least time over which the cost of a step is averaged.
	window time.Duration
	record func(metric, float64)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (t trial) wholeProcess() error {
	folder := t.newFolder()
	_, first, err := t.oneStep(folder)
	if err != nil {
		return err
	}
	cpu, wall, err := t.oneStep(folder)
	t.record(firstWall, milliseconds(first))
	t.record(wholeCPU, milliseconds(cpu))
	t.record(wholeWall, milliseconds(wall))
	return err
}

func (t trial) oneStep(folder string) (cpu, wall time.Duration, err error) {
	j, began := t.serve(&job{tool: protocol.Lookup, steps: 1}), time.Now()
	p, err := t.enter(t.contestant, folder, protocol.Lookup)
	if err != nil {
		return 0, 0, err
	}
	defer p.kill()
	if t.contestant.name == binary.name {
		err = errors.Join(p.wait(), j.prove(1))
	} else if err = t.work(p, protocol.Lookup, 1, 1); err == nil {
		err = p.wait()
	}
	if err != nil {
		return 0, 0, err
	}
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime(), time.Since(began), nil
}

func (t trial) footprint() error {
	folder := t.newFolder()
	p, err := t.enter(t.contestant, folder, protocol.Lookup)
	if err != nil {
		return err
	}
	defer p.kill()
	if err := t.work(p, protocol.Lookup, longRun, 1); err != nil {
		return err
	}
	peak, err := p.memory("VmHWM")
	if err := errors.Join(err, p.wait()); err != nil {
		return err
	}
	size, err := folderSize(folder)
	t.record(peakMemory, peak)
	t.record(stored, float64(size)/1000)
	return err
}

func folderSize(folder string) (size int64, err error) {
	files, err := os.ReadDir(folder)
	for _, file := range files {
		info, err := file.Info()
		if err != nil {
			return 0, err
		}
		size += info.Size()
	}
	return size, err
}

func (t trial) reads() error {
	p, err := t.enter(t.contestant, t.newFolder(), protocol.Lookup)
	if err != nil {
		return err
	}
	defer p.kill()
	long, _, err := t.marginal(p, protocol.Lookup, longRun)
	if err != nil {
		return err
	}
	short, _, err := t.marginal(p, protocol.Lookup, shortRun)
	t.record(longCPU, long)
	t.record(shortCPU, short)
	return err
}

func (t trial) writes() error {
	p, err := t.enter(t.contestant, t.newFolder(), protocol.Save)
	if err != nil {
		return err
	}
	defer p.kill()
	cpu, wall, err := t.marginal(p, protocol.Save, shortRun)
	t.record(writeCPU, cpu)
	t.record(writeWall, wall)
	return err
}

// marginal returns the milliseconds that a step costs a process which has warmed up on runs of the same length.
func (t trial) marginal(p *process, tool protocol.Tool, steps int) (cpu, wall float64, err error) {
	batch := batchSteps / steps
	for taken := 0; taken < t.warmUp; taken += batchSteps {
		if err := t.work(p, tool, steps, batch); err != nil {
			return 0, 0, err
		}
	}
	before, err := p.cpu()
	began, taken := time.Now(), 0.0
	for ; err == nil && (taken == 0 || time.Since(began) < t.window); taken += batchSteps {
		err = t.work(p, tool, steps, batch)
	}
	if err != nil {
		return 0, 0, err
	}
	after, err := p.cpu()
	return milliseconds(after-before) / taken, milliseconds(time.Since(began)) / taken, err
}
