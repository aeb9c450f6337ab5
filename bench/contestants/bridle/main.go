// This contestant is bridle's library, with a Go function as its tool. BENCH_AGENT names the agent file, and
// BENCH_PROFILE, if it is set, a file for a CPU profile.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/pprof"

	"github.com/bridle/bridle"
	"github.com/bridle/bridle/bench/contestants/protocol"
)

func main() {
	ctx, setup := context.Background(), protocol.ReadSetup()
	store, err := bridle.Open(ctx, filepath.Join(setup.Folder, "ledger.db"))
	protocol.Check(err)
	defer store.Close()
	agent, err := bridle.Load(store, os.Getenv("BENCH_AGENT"), bridle.Options{
		Functions: map[string]bridle.Function{"tool": bridle.Func(setup.Call)},
	})
	protocol.Check(err)
	defer agent.Close()

	if path := os.Getenv("BENCH_PROFILE"); path != "" {
		file, err := os.Create(path)
		protocol.Check(err)
		defer file.Close()
		protocol.Check(pprof.StartCPUProfile(file))
		defer pprof.StopCPUProfile()
	}
	protocol.Serve(func(command protocol.Command) (string, error) {
		run, err := obey(ctx, agent, command)
		switch {
		case len(run.Approvals) > 0:
			return "waiting " + run.Approvals[0].ID, err
		case run.State != "done":
			return run.State + ": " + run.Reason, err
		}
		return run.Answer, err
	})
}

func obey(ctx context.Context, agent *bridle.Agent, command protocol.Command) (bridle.Run, error) {
	switch command.Verb {
	case protocol.Approve:
		return agent.Approve(ctx, command.Token, bridle.Person{By: "approver"}, nil)
	case protocol.Resume:
		runs, err := agent.Unfinished(ctx)
		if err != nil {
			return bridle.Run{}, err
		}
		if len(runs) != 1 {
			return bridle.Run{}, fmt.Errorf("%d runs are unfinished", len(runs))
		}
		return agent.Resume(ctx, runs[0].ID)
	default:
		return agent.Run(ctx, bridle.Turn{Message: protocol.Message, Principal: "customer"})
	}
}
