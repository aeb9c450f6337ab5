package process

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// ownGroup keeps the console's Ctrl-C from cutting a write short.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// AskGroupToStop uses force, because Windows has no signal with which to ask.
func AskGroupToStop(leader *os.Process) { _ = KillGroup(leader) }

// KillGroup asks taskkill, because Windows has no call that ends a process group.
func KillGroup(leader *os.Process) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if exec.CommandContext(ctx, "taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run() == nil {
		return nil
	}
	return leader.Kill()
}

// KillOrphans can do nothing: taskkill finds children by their parent, whose id may by now be another's.
func KillOrphans(*os.Process) {}
