package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	connectTimeout = 5 * time.Second
	// maxSilence is when a connection is given up whose other end has vanished, as a primary can in a failover.
	maxSilence = 15 * time.Second
	// recheckEvery is how long a connection is used before its server is asked again whether it is the primary.
	recheckEvery = time.Second
)

// sessionSettings are no parameters of the connection, where PgBouncer refuses them.
//
// The keep-alives free the write lock of a machine that vanishes half way through sending a commit, when its session does not
// count as idle. A prepared statement keeps its plan, so one that was planned while its table was small would read the whole
// table as it grew. Where there is no index, the setting against that makes a plan look costly enough to be compiled.
const sessionSettings = `SET search_path = bridle;
	SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 10;
	SET enable_seqscan = off; SET jit = off`

var errTransactionPooling = errors.New("its address leads to a pooler that shares connections between clients, such as PgBouncer " +
	"in transaction mode; connect to PostgreSQL directly, or through a pool with pool_mode = session")

func (s *Store) openPostgres(ctx context.Context) error {
	config, err := postgresConfig(s.location)
	if err != nil {
		return err
	}
	if err := refuseTransactionPooling(ctx, config); err != nil {
		return err
	}
	d := &postgresDialect{location: s.location}
	validate := config.ValidateConnect // which the URL's target_session_attrs may have set
	config.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		if d.needsPrimary.Load() {
			return pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn)
		}
		if validate != nil {
			return validate(ctx, conn)
		}
		return nil
	}
	s.dialect, s.witness = d, &d.witness
	s.db = stdlib.OpenDB(*config,
		stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
			_, err := conn.Exec(ctx, sessionSettings)
			return err
		}),
		stdlib.OptionResetSession(func(ctx context.Context, conn *pgx.Conn) error {
			if d.needsPrimary.Load() && !isStillPrimary(ctx, conn.PgConn()) {
				return driver.ErrBadConn
			}
			return nil
		}))
	return nil
}

func postgresConfig(location string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(location)
	if err != nil || !strings.HasPrefix(location, "postgres") { // The driver's words could quote the password.
		return nil, errors.New("write it like postgres://USER:PASSWORD@HOST/DATABASE, with special characters percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	dialer := net.Dialer{Timeout: config.ConnectTimeout, Control: limitUnacknowledged,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: maxSilence / 3, Interval: maxSilence / 3, Count: 2}}
	config.DialFunc = dialer.DialContext
	return config, nil
}

// jobsConfig is for River's connections, which go only to the primary.
func jobsConfig(location string) (*pgxpool.Config, error) {
	pool, err := pgxpool.ParseConfig("")
	if err != nil {
		return nil, err
	}
	pool.ConnConfig, err = postgresConfig(location)
	if err != nil {
		return nil, err
	}
	pool.ConnConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	pool.PrepareConn = func(ctx context.Context, conn *pgx.Conn) (bool, error) {
		return isStillPrimary(ctx, conn.PgConn()), nil
	}
	return pool, nil
}

// isStillPrimary finds a server that was made read-only and kept its connections.
func isStillPrimary(ctx context.Context, conn *pgconn.PgConn) bool {
	const key = "primary at"
	if checkedAt, ok := conn.CustomData()[key].(time.Time); ok && time.Since(checkedAt) < recheckEvery {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn) != nil {
		return false
	}
	conn.CustomData()[key] = time.Now()
	return true
}

// refuseTransactionPooling comes before anything that would stay on a session: a setting, a prepared statement or a lock.
// With a session of its own, each of two clients keeps one server process, which the other never gets.
func refuseTransactionPooling(ctx context.Context, config *pgx.ConnConfig) error {
	first, err := pgconn.ConnectConfig(ctx, &config.Config)
	if err != nil {
		return err
	}
	defer first.Close(ctx)
	ctx, cancel := context.WithTimeout(ctx, beginTimeout)
	defer cancel()
	process, err := serverProcess(ctx, first)
	if err != nil {
		return err
	}
	if strings.HasPrefix(process, fmt.Sprint(first.PID(), " ")) { // A pooler greets a client with a number of its own making.
		return nil
	}
	second, err := pgconn.ConnectConfig(ctx, &config.Config)
	if err != nil {
		return err
	}
	defer second.Close(ctx)
	clientOf := map[string]*pgconn.PgConn{process: first}
	// The order is uneven, so that a pool which hands out its connections in turn cannot keep in step with it.
	for _, client := range []*pgconn.PgConn{second, second, first, second, first, first, second, first} {
		process, err := serverProcess(ctx, client)
		if err != nil {
			return err
		}
		if clientOf[process] == nil {
			clientOf[process] = client
		}
		if clientOf[process] != client || len(clientOf) > 2 {
			return errTransactionPooling
		}
	}
	return nil
}

// serverProcess names the process that answers a query, and its server.
func serverProcess(ctx context.Context, conn *pgconn.PgConn) (string, error) {
	results, err := conn.Exec(ctx, "SELECT concat(pg_backend_pid(), ' ', inet_server_addr())").ReadAll()
	if err != nil {
		return "", err
	}
	if len(results) != 1 || len(results[0].Rows) != 1 {
		return "", errors.New("the server does not answer as PostgreSQL does")
	}
	return string(results[0].Rows[0][0]), nil
}
