package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

func profileCommand(flags *flag.FlagSet) action {
	file := flags.String("o", "cpu.pprof", "the file for the profile")
	steps := flags.Int("steps", longRun, "the steps in a run, up to 100")
	writes := flags.Bool("writes", false, "take write steps")
	window := flags.Duration("window", 5*time.Second, "how long to go on")
	return func(a *arena, out io.Writer) error {
		if *steps < 1 || batchSteps%*steps != 0 {
			return fmt.Errorf("-steps must divide %d", batchSteps)
		}
		field, err := a.choose(peers, library.name)
		if err != nil {
			return err
		}
		tool := protocol.Lookup
		if *writes {
			tool = protocol.Save
		}
		path, err := filepath.Abs(*file)
		if err != nil {
			return err
		}
		p, err := a.enter(field[0], a.newFolder(), tool, "BENCH_PROFILE="+path)
		if err != nil {
			return err
		}
		defer p.kill()
		cpu, wall, err := trial{arena: a, warmUp: batchSteps, window: *window}.marginal(p, tool, *steps)
		if err := errors.Join(err, p.wait()); err != nil {
			return err
		}
		fmt.Fprintf(out, "A step took %s ms of CPU in %s ms. See `go tool pprof -top %s`.\n", figure(cpu), figure(wall), *file)
		return nil
	}
}
