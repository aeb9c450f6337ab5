//go:build linux

package torture

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

// ask runs one statement on a connection of its own, and returns the first value that it gives.
func ask(t *testing.T, url, statement string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	testkit.Check(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), statement).ReadAll()
	testkit.Check(t, err)
	if len(results[0].Rows) == 0 {
		return ""
	}
	return string(results[0].Rows[0][0])
}

func eventually(t *testing.T, what string, isSo func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !isSo(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// startStandby starts a copy of the cluster, which follows it.
func (c *cluster) startStandby(t *testing.T) *cluster {
	standby := &cluster{bin: c.bin, dir: filepath.Join(c.dir, "standby"), owner: c.owner}
	backup := c.command("pg_basebackup", "-d", c.url(), "-D", "standby/data", "--write-recovery-conf", "--checkpoint", "fast", "--no-sync")
	if output, err := backup.CombinedOutput(); err != nil {
		t.Fatalf("pg_basebackup: %v: %s", err, output)
	}
	t.Cleanup(func() { standby.stop(immediate) })
	testkit.Check(t, standby.start())
	return standby
}

func (c *cluster) awaitStandby(t *testing.T, standby *cluster) {
	end := ask(t, c.url(), "SELECT pg_current_wal_flush_lsn()")
	eventually(t, "the standby has caught up", func() bool { return ask(t, standby.url(), "SELECT pg_last_wal_replay_lsn() >= '"+end+"'") == "t" })
}

// refundOn has a server take a run to its end, which needs its readers, its writer and River.
func refundOn(t *testing.T, w *servertest.World, customer int) {
	t.Helper()
	w.Until("GET /healthz", `"ok"`)
	body := fmt.Sprintf(`{"message": "Please refund ORD-1%03d", "principal": "C%03d"}`, customer, customer)
	run := w.Ask("POST /v1/agents/refunds/runs", w.App, body)
	if run.Status >= 300 {
		t.Fatalf("a healthy server answered %d: %s", run.Status, run.Text)
	}
	w.Until("GET /v1/runs/"+run.Field("run"), `"state":"done"`)
}

func TestAServerFollowsThePrimary(t *testing.T) {
	// Each case has a standby, and a link that leads to the primary, as a name in DNS would.
	type setup struct {
		primary, standby *cluster
		w                *servertest.World
		leadTo           func(*cluster)
	}
	for name, failOver := range map[string]func(*testing.T, setup){
		"when the name leads to a standby for a while": func(t *testing.T, s setup) {
			s.leadTo(s.standby)
			ask(t, s.primary.url(), "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()")
			s.w.Until("GET /healthz", `"status":503`)
			s.w.Must(503, "GET /v1/runs", s.w.App, "") // A standby may still take a key that has been revoked.
			s.leadTo(s.primary)
		},
		"when the standby is promoted late": func(t *testing.T, s setup) {
			s.leadTo(s.standby)
			s.primary.stop(fast)
			s.w.Until("GET /healthz", `"status":503`)
			ask(t, s.standby.url(), "SELECT pg_promote()")
		},
		"when the old primary is made read-only and keeps its connections": func(t *testing.T, s setup) {
			ask(t, s.primary.url(), "ALTER SYSTEM SET default_transaction_read_only = on")
			ask(t, s.primary.url(), "SELECT pg_reload_conf()")
			s.w.Until("GET /healthz", `"status":503`)
			s.primary.awaitStandby(t, s.standby)
			ask(t, s.standby.url(), "SELECT pg_promote()")
			s.leadTo(s.standby)
			eventually(t, "no connection to the old primary is in use", func() bool {
				return ask(t, s.primary.url(), `SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'
					AND pid <> pg_backend_pid() AND state_change > now() - interval '2 s' AND query NOT IN ('-- ping', ';')`) == "0"
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir()) // for the signing key
			s := setup{primary: startCluster(t)}
			link := filepath.Join(s.primary.dir, "name")
			s.leadTo = func(c *cluster) {
				testkit.Check(t, os.Symlink(c.dir, link+".new"))
				testkit.Check(t, os.Rename(link+".new", link))
			}
			s.leadTo(s.primary)
			s.standby = s.primary.startStandby(t)
			s.w = servertest.NewOn(t, (&cluster{dir: link}).url()).Start()
			refundOn(t, s.w, 1)
			s.primary.awaitStandby(t, s.standby)
			failOver(t, s)
			refundOn(t, s.w, 2)
		})
	}
}

func TestAStandbyCanBeReadAndIsPassedOverForWriting(t *testing.T) {
	t.Chdir(t.TempDir())
	primary := startCluster(t)
	standby := primary.startStandby(t)
	refundOn(t, servertest.NewOn(t, standby.url()+","+primary.dir).Start(), 1)
	primary.awaitStandby(t, standby)
	testkit.Check(t, store.ReadLedger(t.Context(), standby.url(), func(source ledger.Source) error {
		report, err := ledger.Verify(source, ledger.Pins{})
		testkit.Equal(t, report.Rows > 0, true)
		return err
	}))
}

// startPgBouncer returns the URL of a pool in front of the cluster.
func (c *cluster) startPgBouncer(t *testing.T, settings string) string {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil {
		t.Skip("pgbouncer is neither on PATH nor in /usr/sbin; install it to run this")
	}
	config := fmt.Sprintf("[databases]\npostgres = host=%s user=bridle\n[pgbouncer]\nunix_socket_dir = %[1]s\nauth_type = any\n%s\n", c.dir, settings)
	testkit.Check(t, os.WriteFile(filepath.Join(c.dir, "pgbouncer.ini"), []byte(config), 0o644))
	pooler := exec.Command(program, "pgbouncer.ini")
	pooler.Dir, pooler.SysProcAttr = c.dir, &syscall.SysProcAttr{Credential: c.owner, Pdeathsig: syscall.SIGKILL}
	testkit.Check(t, pooler.Start())
	t.Cleanup(func() {
		_ = pooler.Process.Kill()
		_ = pooler.Wait() // How it ended is of no interest.
	})
	url := c.url() + "&port=6432"
	eventually(t, "PgBouncer answers", func() bool {
		conn, err := pgx.Connect(t.Context(), url)
		return err == nil && conn.Close(t.Context()) == nil
	})
	return url
}

func TestAServerWorksThroughAPoolOfSessions(t *testing.T) {
	t.Chdir(t.TempDir())
	refundOn(t, servertest.NewOn(t, startCluster(t).startPgBouncer(t, "pool_mode = session")).Start(), 1)
}

func TestAPoolOfTransactionsIsRefusedAndLeftClean(t *testing.T) {
	database := startCluster(t)
	for _, settings := range []string{"pool_mode = transaction", "pool_mode = statement", "pool_mode = transaction\nserver_round_robin = 1"} {
		t.Run(settings, func(t *testing.T) {
			t.Chdir(t.TempDir())
			url := database.startPgBouncer(t, settings)
			if strings.Contains(settings, "round_robin") { // Give the pool two connections to alternate between.
				holder, err := pgx.Connect(t.Context(), url)
				testkit.Check(t, err)
				testkit.Check(t, holder.PgConn().Exec(t.Context(), "BEGIN").Close())
				ask(t, url, "SELECT 1")
				testkit.Check(t, holder.PgConn().Exec(t.Context(), "COMMIT").Close())
				testkit.Check(t, holder.Close(t.Context()))
			}
			_, err := store.Open(t.Context(), url, store.Options{Create: true})
			testkit.Contains(t, fmt.Sprint(err), "pool_mode = session")
			for range 2 {
				testkit.Equal(t, ask(t, url, `SELECT (SELECT count(*) FROM pg_settings WHERE source = 'session' AND name <> 'application_name')
					+ (SELECT count(*) FROM pg_prepared_statements) + (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')
					+ (SELECT count(*) FROM pg_namespace WHERE nspname = 'bridle')`), "0")
			}
		})
	}
}
