package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/examples"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) demoCommand() *cobra.Command {
	config, serve, chat := defaultServeConfig(), false, false
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "See bridle work, with no key",
		Long:    "See bridle work, with no key. The model is scripted; the gate, the shop and the ledger are real, and are thrown away.",
		Example: "  bridle demo\n  bridle demo --serve\n  bridle demo --chat",
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("listen") && !serve && !chat {
				return usageError(errors.New("--listen is the address of the demo's server; pass --serve too"))
			}
			play, dir, err := a.prepareDemo(chat)
			switch {
			case err != nil:
				return err
			case chat:
				return a.serveChatDemo(cmd.Context(), config, dir, play)
			case serve:
				return a.serveDemo(cmd.Context(), config, dir, play.Get("scenes").Items())
			}
			return a.demo(cmd.Context(), play, dir)
		},
	}
	cmd.Flags().BoolVar(&serve, "serve", false, "open the console and the customer's chat, and print a link to each")
	cmd.Flags().BoolVar(&chat, "chat", false, "serve a chat for a guest, with streaming and a hand-off to you as staff")
	cmd.Flags().StringVar(&config.listen, "listen", config.listen, "the `ADDR` on which --serve or --chat listens")
	return cmd
}

// prepareDemo copies the example to a folder that is thrown away, with its store, when the command ends.
func (a *app) prepareDemo(chat bool) (play *yamlfile.Node, dir string, err error) {
	text, _ := examples.Files.ReadFile("demo.yaml") // The compiler has seen that it is there.
	if play, err = yamlfile.Parse("demo.yaml", string(text)); err != nil {
		return nil, "", err
	}
	if chat {
		play = play.Get("chat")
	}
	if dir, err = os.MkdirTemp("", "bridle-demo-"); err != nil {
		return nil, "", err
	}
	a.closers, a.storePath = append(a.closers, func() error { return os.RemoveAll(dir) }), filepath.Join(dir, defaultStore)
	return play, dir, copyExample(play.Get("example").Text(), dir)
}

func (a *app) demo(ctx context.Context, play *yamlfile.Node, dir string) error {
	launch := launchOf(event.Launch{}, dir)
	l, err := a.newLoop(ctx, launch)
	if err != nil {
		return err
	}
	p := &progress{printer: a.out}
	l.Observe = func(run *fold.Run, body event.Body) {
		if _, decided := body.(*event.Decided); decided {
			p.observe(run, body)
		}
	}
	s, err := a.openStore(ctx, true)
	if err != nil {
		return err
	}
	a.out.linef("The model here is a scripted stand-in that does whatever it is told. The gate, the shop and the ledger are real.")
	for _, scene := range play.Get("scenes").Items() {
		if err := a.playScene(ctx, l, s, launch, scene); err != nil {
			return err
		}
	}
	if err := a.playTampering(ctx, s, play.Get("tamper")); err != nil {
		return err
	}
	a.out.linef("\nMake it yours: bridle init shop")
	return nil
}

func turnOfScene(scene *yamlfile.Node, launch event.Launch) loop.Turn {
	return loop.Turn{Message: scene.Get("message").Text(), Principal: event.Principal{ID: scene.Get("as").Text(), Verified: true}, Launch: launch}
}

func (a *app) playScene(ctx context.Context, l *loop.Loop, s *store.Store, launch event.Launch, scene *yamlfile.Node) error {
	turn := turnOfScene(scene, launch)
	a.out.linef("\n%s\n   %s: %s", a.out.paint(bold, scene.Get("title").Text()), turn.Principal.ID, turn.Message)
	run, err := l.Start(ctx, s, turn)
	if err != nil {
		return err
	}
	j := &journal.Journal{Store: s, Conversation: run.Conversation}
	for _, request := range run.OpenRequests() {
		by := scene.Get("approve_as").Text()
		a.out.linef("   $ bridle approve %s --by %s", request.ID, by)
		if err := gate.Review(j, request, event.Reviewed{Answer: event.Approve, Person: event.Person{By: by}}); err != nil {
			return err
		}
	}
	if err := l.Resume(ctx, j, run, 0); err != nil {
		return err
	}
	a.out.quote("   agent: ", run.Answer())
	return exitOf(run.State())
}

func (a *app) playTampering(ctx context.Context, s *store.Store, tamper *yamlfile.Node) error {
	var export bytes.Buffer
	if err := s.Snapshot(ctx, func(source ledger.Source) error { return ledger.Export(&export, source) }); err != nil {
		return err
	}
	verify := func(text string) (ledger.Report, error) {
		source, err := ledger.ReadExport(func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil })
		if err != nil {
			return ledger.Report{}, err
		}
		return ledger.Verify(source, ledger.Pins{})
	}
	report, err := verify(export.String())
	if err != nil {
		return err
	}
	verdict, _, _ := strings.Cut(report.String(), "\n")
	a.out.linef("\n%s\n   $ bridle ledger verify\n   %s", a.out.paint(bold, "Every step left a receipt that verifies offline"), a.out.paint(green, verdict))

	from, to := tamper.Get("from").Text(), tamper.Get("to").Text()
	_, err = verify(strings.Replace(export.String(), from, to, 1))
	broken, caught := errors.AsType[*ledger.Broken](err)
	if !caught {
		return errors.Join(fmt.Errorf("changing %s in the ledger was not caught", from), err)
	}
	a.out.linef("   With one byte changed, %s to %s:\n   %s", from, to, a.out.paint(red, broken.Error()))
	return nil
}
