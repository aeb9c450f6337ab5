// Package relay stands between bridle and PostgreSQL, as a network would: it delays each round trip, and counts them.
package relay

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// Relay listens on loopback.
type Relay struct {
	// URL leads to the database through the relay.
	URL string

	listener         net.Listener
	network, address string
	delay            time.Duration
	writerTrips      atomic.Int64
}

// Start relays to the database at a URL, and holds back all that is sent to it for that long. It must be closed.
func Start(database string, delay time.Duration) (*Relay, error) {
	config, err := pgconn.ParseConfig(database)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	through := url.URL{Scheme: "postgres", User: url.UserPassword(config.User, config.Password), Host: listener.Addr().String(),
		Path: config.Database, RawQuery: "sslmode=disable"}
	r := &Relay{URL: through.String(), listener: listener, delay: delay}
	r.network, r.address = pgconn.NetworkAddress(config.Host, config.Port)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.serve(client)
		}
	}()
	return r, nil
}

// Close takes no more connections. The others end with their clients.
func (r *Relay) Close() error { return r.listener.Close() }

// WriterTrips counts the round trips of the connections that have taken the store's write lock.
func (r *Relay) WriterTrips() int64 { return r.writerTrips.Load() }

type chunk struct {
	data []byte
	due  time.Time
}

const chunksInFlight = 256

func (r *Relay) serve(client net.Conn) {
	defer client.Close()
	server, err := net.Dial(r.network, r.address)
	if err != nil {
		return
	}
	var answered atomic.Bool
	inFlight := make(chan chunk, chunksInFlight)
	go r.receive(client, inFlight, &answered)
	go func() {
		defer server.Close()
		for c := range inFlight {
			time.Sleep(time.Until(c.due))
			_, _ = server.Write(c.data) // The other direction notices a failure, and ends both.
		}
	}()
	_, _ = io.Copy(answerWriter{client, &answered}, server)
}

func (r *Relay) receive(client net.Conn, inFlight chan<- chunk, answered *atomic.Bool) {
	defer close(inFlight)
	buffer, isWriter := make([]byte, 64<<10), false
	for {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		isWriter = isWriter || bytes.Contains(buffer[:n], []byte("pg_advisory_xact_lock(108243400158309)"))
		if answered.Swap(false) && isWriter {
			r.writerTrips.Add(1)
		}
		inFlight <- chunk{bytes.Clone(buffer[:n]), time.Now().Add(r.delay)}
	}
}

type answerWriter struct {
	client   net.Conn
	answered *atomic.Bool
}

func (w answerWriter) Write(data []byte) (int, error) {
	w.answered.Store(true)
	return w.client.Write(data)
}
