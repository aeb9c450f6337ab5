package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

// process is a program under measurement.
type process struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output *bufio.Reader
	log    bytes.Buffer
}

// start passes on none of our own environment, so that no key, proxy or tracing setting reaches the program.
func start(folder string, command []string, env ...string) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...)}
	p.cmd.Env = append([]string{"LANGSMITH_TRACING=false", "OPENAI_AGENTS_DISABLE_TRACING=1"}, env...)
	p.cmd.Dir, p.cmd.Stderr = folder, &p.log
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	input, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.input, p.output = input, bufio.NewReader(output)
	return p, p.cmd.Start()
}

// ask sends a command and returns the reply.
func (p *process) ask(verb protocol.Verb, id, token string) (string, error) {
	_, unsent := fmt.Fprintln(p.input, verb, id, token)
	reply, unread := p.output.ReadString('\n')
	if err := errors.Join(unsent, unread); err != nil {
		return "", errors.Join(err, p.wait())
	}
	return strings.TrimSpace(reply), nil
}

// wait closes the input, and lets the program end by itself.
func (p *process) wait() error {
	p.input.Close()
	if err := p.cmd.Wait(); err != nil {
		return fmt.Errorf("%s: %w\n%s", p.cmd.Path, err, &p.log)
	}
	return nil
}

// kill does nothing to a process that has ended.
func (p *process) kill() {
	if p.cmd.Process.Kill() == nil {
		_ = p.cmd.Wait() // It says only that the process was killed.
	}
}

// cpu is the user and system time of all threads so far: what rusage will say once the process has ended.
func (p *process) cpu() (time.Duration, error) {
	var now unix.Timespec
	err := unix.ClockGettime(int32(^p.cmd.Process.Pid<<3|2), &now) // as clock_getcpuclockid(3) names the clock
	return time.Duration(now.Nano()), err
}

// memory reads VmHWM, the peak resident size, or VmRSS, the present one, in MiB.
// The peak in rusage will not do, since a child inherits it from its parent.
func (p *process) memory(field string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), field+":")
	var kib float64
	_, err = fmt.Sscan(rest, &kib)
	return kib / 1024, err
}
