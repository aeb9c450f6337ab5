package cli

import (
	"context"
	"log/slog"
	"time"

	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/server"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// serveDemo plays the scenes that need nobody, so that the console has something to show, and leaves the rest to the user.
func (a *app) serveDemo(ctx context.Context, config serveConfig, dir string, scenes []*yamlfile.Node) error {
	launch := launchOf(event.Launch{}, dir)
	l, err := a.newLoop(ctx, launch)
	if err != nil {
		return err
	}
	s, err := a.openStore(ctx, true)
	if err != nil {
		return err
	}
	var left loop.Turn
	for _, scene := range scenes {
		turn := turnOfScene(scene, launch)
		if scene.Get("approve_as").Text() != "" {
			left = turn
		} else if _, err := l.Start(ctx, s, turn); err != nil {
			return err
		}
	}
	customer := auth.Caller{Role: auth.Customer, Agent: l.Agent.Name, Principal: left.Principal}
	return a.serveWithLinks(ctx, config, dir, customer, left.Message)
}

func (a *app) serveChatDemo(ctx context.Context, config serveConfig, dir string, play *yamlfile.Node) error {
	guest := auth.Caller{Role: auth.Customer, Agent: play.Get("example").Text(), Guest: event.NewGuestID()}
	return a.serveWithLinks(ctx, config, dir, guest, play.Get("message").Text())
}

// serveWithLinks prints a link for the customer, with a message to begin with, and one for a manager.
func (a *app) serveWithLinks(ctx context.Context, config serveConfig, dir string, customer auth.Caller, message string) error {
	config.server.Log = slog.New(slog.NewTextHandler(a.log.to, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return a.serve(ctx, config, []string{dir}, func(srv *server.Server, s *store.Store) error {
		key, err := auth.CreateKey(s, string(auth.Admin), "manager")
		if err != nil {
			return err
		}
		token, _, err := auth.Mint(s, customer, 24*time.Hour)
		if err != nil {
			return err
		}
		who := "As the customer " + customer.Principal.ID + "."
		if customer.Guest != "" {
			who = "As a guest."
		}
		a.out.linef("The model here is a scripted stand-in. The gate, the shop and the ledger are real, and Ctrl-C throws them away.")
		a.out.linef("\n%s Open the chat, and write: %s\n%s", a.out.paint(bold, who), message, srv.ChatURL(token))
		a.out.linef("\n%s Open the console, and decide:\n%s", a.out.paint(bold, "As the manager."), srv.SignInURL(key))
		return nil
	})
}
