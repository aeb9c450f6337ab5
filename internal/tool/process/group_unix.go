//go:build unix

package process

import (
	"os"
	"syscall"
)

// ownGroup keeps the terminal's Ctrl-C from cutting a write short.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// AskGroupToStop lets a running program and its children tidy up. KillGroup must follow if they do not.
func AskGroupToStop(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGTERM) }

// KillGroup ends a running program and its children.
func KillGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }

// KillOrphans ends the children, if any, of a program that has exited.
func KillOrphans(leader *os.Process) { _ = KillGroup(leader) }
