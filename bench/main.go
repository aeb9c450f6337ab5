// Bench measures bridle beside other agent frameworks, on Linux. Run it in this folder; docs/performance.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const usage = `usage: go run . COMMAND [-help]
  peers    CPU, memory and storage beside the peers
  crashes  what each pays when it is killed, or resumed twice
  scale    the server under load, a long inbox and a long ledger
  distance runs a second with PostgreSQL across a network, and with more servers
  ceiling  the most rows a second that one chain takes
  profile  a CPU profile of bridle's steps`

// An action prints Markdown. A command declares its flags and returns one.
type action func(*arena, io.Writer) error

var commands = map[string]func(*flag.FlagSet) action{
	"peers": peersCommand, "profile": profileCommand, "crashes": crashesCommand, "scale": scaleCommand,
	"distance": distanceCommand, "ceiling": ceilingCommand,
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New(usage)
	}
	caches, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	cache := flags.String("cache", filepath.Join(caches, "bridle-bench"), "the folder for the contestants and their stores")
	act := commands[args[0]](flags)
	if flags.Parse(args[1:]) != nil || flags.NArg() > 0 {
		return errors.New(usage)
	}
	a, err := newArena(*cache)
	if err != nil {
		return err
	}
	defer a.close()
	return act(a, out)
}

func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
