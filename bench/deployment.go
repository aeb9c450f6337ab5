package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/bench/contestants/protocol"
	"github.com/bridle/bridle/internal/test/relay"
)

// deployment is the bridle binary and a new store.
type deployment struct {
	*arena
	program       []string
	folder, store string
}

// database says where a store is kept: in SQLite if it has no server.
type database struct {
	server string
	// delay is what a relay adds to each round trip. Without one, there is no relay.
	delay time.Duration
}

// deploy calls use with a store on SQLite, or in a database that it makes on the server and then drops.
func (a *arena) deploy(program []string, in database, use func(deployment) error) (err error) {
	postgres := in.server
	d := deployment{a, program, a.newFolder(), "ledger.db"}
	if err := os.Mkdir(d.folder, 0o755); err != nil {
		return err
	}
	defer os.RemoveAll(d.folder)
	if postgres == "" {
		return use(d)
	}
	location, err := url.Parse(postgres)
	if err != nil {
		return errors.New("write -postgres like postgres://USER:PASSWORD@HOST/DATABASE")
	}
	name := "bench_" + strings.ToLower(rand.Text())
	if err := administer(postgres, "CREATE DATABASE "+name); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, administer(postgres, "DROP DATABASE "+name+" WITH (FORCE)")) }()
	location.Path = "/" + name
	d.store = location.String()
	if in.delay == 0 {
		return use(d)
	}
	network, err := relay.Start(d.store, in.delay)
	if err != nil {
		return err
	}
	defer network.Close()
	d.store = network.URL
	return use(d)
}

// roundTrip is the median time of an empty query, in milliseconds.
func (d deployment) roundTrip() (float64, error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, d.store)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	times := make([]float64, 101)
	for i := range times {
		began := time.Now()
		if err := conn.Ping(ctx); err != nil {
			return 0, err
		}
		times[i] = milliseconds(time.Since(began))
	}
	return percentile(times, 50), nil
}

func administer(postgres, statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, postgres)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func (d deployment) start(args ...string) (*process, error) {
	return start(d.folder, slices.Concat(d.program, args), "BRIDLE_STORE="+d.store)
}

// command runs one to its end, and returns its peak memory as last seen.
func (d deployment) command(out io.Writer, args ...string) (peak float64, err error) {
	p, err := d.start(args...)
	if err != nil {
		return 0, err
	}
	copied := make(chan error)
	go func() {
		_, err := io.Copy(out, p.output)
		copied <- err
	}()
	for tick := time.Tick(5 * time.Millisecond); ; {
		select {
		case err := <-copied:
			return peak, errors.Join(err, p.wait())
		case <-tick:
			if seen, err := p.memory("VmHWM"); err == nil {
				peak = seen
			}
		}
	}
}

// server is a running `bridle serve`.
type server struct {
	*process
	url, key string
	client   *http.Client
}

func (d deployment) startServer(tool protocol.Tool, kind toolKind, clients int) (*server, error) {
	var key bytes.Buffer
	if _, err := d.command(&key, "keys", "create", "--role", "admin", "--name", rand.Text()); err != nil {
		return nil, err
	}
	agent, err := d.agentFile(tool, kind)
	if err != nil {
		return nil, err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := free.Addr().String()
	free.Close()
	// A client can have its answer just before its run's place is free again.
	p, err := d.start("serve", agent, "--listen", address, "--max-runs", fmt.Sprint(2*clients))
	if err != nil {
		return nil, err
	}
	s := &server{p, "http://" + address, strings.TrimSpace(key.String()),
		&http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}, Timeout: 5 * time.Minute}}
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if _, err = request[json.RawMessage](s, http.MethodGet, "/v1/agents", ""); err == nil {
			return s, nil
		}
	}
	p.kill()
	return nil, fmt.Errorf("the server did not start: %w\n%s", err, &p.log)
}

// send fails unless the server takes the request.
func (s *server) send(method, path, body string) (*http.Response, error) {
	r, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Authorization", "Bearer "+s.key)
	r.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(r)
	if err != nil || response.StatusCode == http.StatusOK || response.StatusCode == http.StatusAccepted {
		return response, err
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body) // The status says enough without it.
	return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, data)
}

func request[Reply any](s *server, method, path, body string) (reply Reply, err error) {
	response, err := s.send(method, path, body)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return reply, err
	}
	return reply, json.Unmarshal(data, &reply)
}
