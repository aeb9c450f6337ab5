//go:build linux

package torture

import (
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/test/testkit"
)

// PostgreSQL's modes of shutdown. An immediate one is a crash, from which it recovers by its log.
const (
	fast      = syscall.SIGINT
	immediate = syscall.SIGQUIT
)

// cluster is a PostgreSQL of the test's own. Its socket is a file, since a port could be taken while it is down.
type cluster struct {
	bin, dir string
	owner    *syscall.Credential
	// restarting is held by the fault that has the cluster.
	restarting sync.Mutex
	process    *exec.Cmd
}

func startCluster(t *testing.T) *cluster {
	c := &cluster{bin: findPostgres(t)}
	var err error
	c.dir, err = os.MkdirTemp("/tmp", "bridle-torture-") // A socket's path must be short, and root's TMPDIR may be closed to others.
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, os.RemoveAll(c.dir)) })
	if os.Geteuid() == 0 { // PostgreSQL will not run as root.
		nobody, err := user.Lookup("nobody")
		testkit.Check(t, err)
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		c.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		testkit.Check(t, os.Chown(c.dir, uid, gid))
	}
	initdb := c.command("initdb", "-D", "data", "--username", "bridle", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v: %s", err, output)
	}
	t.Cleanup(func() { c.stop(immediate) })
	testkit.Check(t, c.start())
	return c
}

func findPostgres(t *testing.T) string {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		t.Skip("PostgreSQL's initdb is neither on PATH nor in /usr/lib/postgresql/*/bin; install PostgreSQL to run this")
	}
	initdb, err := filepath.EvalSymlinks(found[len(found)-1])
	testkit.Check(t, err)
	return filepath.Dir(initdb)
}

func (c *cluster) url() string { return "postgres:///postgres?user=bridle&host=" + c.dir }

func (c *cluster) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(c.bin, program), args...)
	cmd.Dir, cmd.Env = c.dir, []string{"LC_ALL=C"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: c.owner, Pdeathsig: immediate}
	return cmd
}

// start turns synchronous_commit off, so that a crash loses commits unless bridle turns it on again.
// The machine keeps its power, so fsync would add nothing.
func (c *cluster) start() error {
	log, err := os.Create(filepath.Join(c.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	c.process = c.command("postgres", "-D", "data", "-k", c.dir, "-h", "", "-c", "fsync=off", "-c", "synchronous_commit=off")
	c.process.Stderr = log
	if err := c.process.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		said, err := os.ReadFile(log.Name())
		if err != nil || strings.Contains(string(said), "ready to accept") {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("PostgreSQL did not start: %s", said)
		}
	}
}

func (c *cluster) stop(mode syscall.Signal) {
	if c.process.Process != nil && c.process.Process.Signal(mode) == nil {
		_ = c.process.Wait() // How it ended is of no interest.
	}
}
