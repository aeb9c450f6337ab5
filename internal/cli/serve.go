package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/server"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
)

// serveConfig is how a server is set up.
type serveConfig struct {
	launch          event.Launch
	listen          string
	tlsCert, tlsKey string
	scheduling      scheduler.Options
	server          server.Options
	services        services
}

func defaultServeConfig() serveConfig {
	return serveConfig{listen: "127.0.0.1:8420", scheduling: scheduler.Options{MaxRuns: 256},
		server: server.Options{Version: outbound.Version(), MaxBodyBytes: 1 << 20, CustomerRate: 30, GuestRate: 300, Drain: 25 * time.Second}}
}

func (a *app) serveCommand() *cobra.Command {
	config := defaultServeConfig()
	cmd := &cobra.Command{
		Use:   "serve AGENT...",
		Short: "Run agents as a service, with an HTTP API and a console",
		Long: "Run agents as a service, with an HTTP API, a console and a chat page. Every accepted run ends or blocks, even if\n" +
			"the server is killed. A changed agent file is reloaded. SIGTERM drains. Logs are JSON lines on standard error.",
		Example: `  bridle keys create --role admin --name dana
  bridle serve shop
  bridle serve shop orders --listen :8443 --tls-cert cert.pem --tls-key key.pem --public-url https://agents.example.com:8443`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkServiceFlags(cmd.Flags(), args); err != nil {
				return usageError(err)
			}
			config.server.Log = slog.New(slog.NewJSONHandler(a.log.to, nil))
			return a.serve(cmd.Context(), config, args, func(*server.Server, *store.Store) error { return nil })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&config.listen, "listen", config.listen, "the `ADDR` to listen on")
	flags.StringVar(&config.server.PublicURL, "public-url", "", "the `URL` at which people reach the server, for links (default from --listen)")
	flags.StringVar(&config.tlsCert, "tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	flags.StringVar(&config.tlsKey, "tls-key", "", "the PEM `FILE` of the certificate's key")
	flags.StringSliceVar(&config.server.Origins, "allow-origin", nil, "let pages at this `ORIGIN` call the API, and show the chat in a frame")
	flags.Var((*count)(&config.scheduling.MaxRuns), "max-runs", "the most runs to drive at once")
	flags.Int64Var(&config.server.MaxBodyBytes, "max-body", config.server.MaxBodyBytes, "the largest request, in `BYTES`")
	flags.Var((*count)(&config.server.CustomerRate), "customer-rate", "the most messages a minute from one customer or guest")
	flags.Var((*count)(&config.server.GuestRate), "guest-rate", "the most messages a minute from all of an agent's guests together")
	flags.Var((*count)(&config.server.PrincipalRate), "principal-rate", "the most runs a minute that keys may start for one principal (default no limit)")
	flags.DurationVar(&config.server.Drain, "drain", config.server.Drain, "how long runs have to finish after SIGTERM")
	config.services.addFlags(flags)
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	modelFlags(cmd, &config.launch)
	policyFlags(cmd, &config.launch)
	return cmd
}

// serve runs a server until ctx ends. It calls ready once the address is known.
func (a *app) serve(ctx context.Context, config serveConfig, files []string, ready func(*server.Server, *store.Store) error) error {
	if err := config.check(); err != nil {
		return usageError(err)
	}
	if err := config.connectServices(); err != nil {
		return usageError(err)
	}
	launches := make([]event.Launch, len(files))
	for i, file := range files {
		launches[i] = launchOf(config.launch, file)
	}
	agents, err := scheduler.LoadAgents(ctx, launches, a.storePath, config.server.Log)
	if err != nil {
		return usageError(err)
	}
	a.closers = append(a.closers, agents.Close)
	listener, address, err := config.open(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	s, err := a.openStore(ctx, true)
	if err != nil {
		return err
	}
	// A store that cannot be written is found out now, and not by the first customer.
	if err := s.Update(store.Synced, func(tx *store.Tx) error { return recordPolicies(tx, agents) }); err != nil {
		return err
	}
	log := config.server.Log
	config.scheduling.Log, config.server.PublicURL = log, cmp.Or(config.server.PublicURL, address)
	srv := server.New(scheduler.New(s, agents, config.scheduling), config.server)
	log.Info("listening", "address", address, "console", srv.PublicURL+"/console/", "agents", agents.Names())
	if keys, err := s.Keys(ctx); err == nil && len(keys) == 0 {
		log.Warn("there are no keys yet; make one with `bridle keys create --role admin --name NAME`")
	}
	if err := ready(srv, s); err != nil {
		return err
	}
	return srv.Serve(ctx, listener)
}

// recordPolicies makes the agents known to the store before their first run, so that `bridle pause` can tell their names from misspelt ones.
func recordPolicies(tx *store.Tx, agents *scheduler.Agents) error {
	for _, name := range agents.Names() {
		version, err := agents.Current(name)
		if err != nil {
			return err
		}
		loaded := version.Loop.Agent
		if err := tx.RecordPolicy(&event.Policy{Digest: loaded.Digest, Agent: name, Text: loaded.Text}); err != nil {
			return err
		}
	}
	return nil
}

func (c *serveConfig) check() (err error) {
	if c.server.MaxBodyBytes < 1 {
		return fmt.Errorf("--max-body cannot be %d; give a number of bytes, 1 or more", c.server.MaxBodyBytes)
	}
	if c.server.PublicURL != "" {
		if c.server.PublicURL, err = origin("--public-url", c.server.PublicURL); err != nil {
			return err
		}
	}
	for i := 0; err == nil && i < len(c.server.Origins); i++ {
		c.server.Origins[i], err = origin("--allow-origin", c.server.Origins[i])
	}
	return err
}

// origin spells an address as a browser does.
func origin(flag, text string) (string, error) {
	address, err := url.Parse(strings.ToLower(text))
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") ||
		strings.Contains(text, "*") || address.Scheme+"://"+address.Host != strings.TrimSuffix(address.String(), "/") {
		return "", fmt.Errorf("%s takes a scheme and a host with no path, like https://shop.example.com", flag)
	}
	return address.Scheme + "://" + strings.TrimSuffix(address.Host, map[string]string{"http": ":80", "https": ":443"}[address.Scheme]), nil
}

// open listens, and returns the listener's URL.
func (c *serveConfig) open(ctx context.Context) (net.Listener, string, error) {
	var secure *tls.Config
	if c.tlsCert != "" {
		certificate, err := tls.LoadX509KeyPair(c.tlsCert, c.tlsKey)
		if err != nil {
			return nil, "", usageError(fmt.Errorf("--tls-cert and --tls-key: %w", err))
		}
		secure = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"}}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.listen)
	if err != nil {
		return nil, "", fmt.Errorf("%w; name another address with --listen, like 127.0.0.1:8421", err)
	}
	if secure != nil {
		return tls.NewListener(listener, secure), "https://" + listener.Addr().String(), nil
	}
	if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() && !strings.HasPrefix(c.server.PublicURL, "https://") {
		c.server.Log.Warn("keys will cross the network in the clear; pass --tls-cert, or put a proxy with TLS in front and pass --public-url")
	}
	return listener, "http://" + listener.Addr().String(), nil
}
