package loop

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

// ErrWrongConversation marks a turn that its conversation refuses.
var ErrWrongConversation = errors.New("leave the conversation out to begin a new one")

// Turn is a message, and who sends it.
type Turn struct {
	Message string
	// MessageID is the sender's own name for the message, if it has one.
	MessageID string
	// Call, if set, comes from an agent built elsewhere. No model is asked, and the message only gives origins.
	Call *model.Call
	// Proposer is set for a Call of a tool that the caller runs, and is the caller's name.
	Proposer string
	// Keys are kept for the run that the turn starts or answers. If one has a run already, the turn fails with a KeyTakenError.
	Keys []store.RequestKey
	// Tainted says that the agent which makes the Call has read outside text.
	Tainted   bool
	Principal event.Principal
	// Guest is set for a sender with no principal, who may go on only with the conversations that they began.
	Guest string
	// Credentials are the sender's own tokens. They are kept apart from the ledger, until the run ends.
	Credentials credential.Tokens
	// Conversation is "" to begin one.
	Conversation string
	Launch       event.Launch
	// ArrivedAfter is the ledger's last row when the message arrived. It is 0 if that was just now.
	ArrivedAfter int64
	// Shown, unless it is nil, has the requests whose question the sender could see. A yes or a no answers no other.
	Shown []string
}

// Start records a turn and drives its run until it ends or blocks. For a yes or a no, that is the run whose question it answers.
// If ctx ends first, the run is left pending, and is returned with ctx's error.
func (l *Loop) Start(ctx context.Context, s *store.Store, turn Turn) (*fold.Run, error) {
	j, answered, err := l.openTurn(ctx, s, turn)
	if err != nil {
		return nil, err
	}
	if answered != nil {
		return answered, l.Resume(ctx, j, answered, 0)
	}
	run, drive, err := l.beginRun(ctx, j, turn, store.Unsynced)
	if err != nil {
		return nil, err
	}
	return run, drive()
}

// Accept records a turn durably. Its new run is driven by calling drive, which must be done. For a yes or a no, drive is
// nil, and the run that waited is ready to be resumed.
func (l *Loop) Accept(ctx context.Context, s *store.Store, turn Turn) (run *fold.Run, drive func() error, err error) {
	j, answered, err := l.openTurn(ctx, s, turn)
	if err != nil || answered != nil {
		return answered, nil, err
	}
	return l.beginRun(ctx, j, turn, store.Synced)
}

// openTurn also applies a turn that answers a question, and returns the run that waited.
func (l *Loop) openTurn(ctx context.Context, s *store.Store, turn Turn) (j *journal.Journal, answered *fold.Run, err error) {
	if turn.Conversation == "" {
		return journal.Begin(s), nil, nil
	}
	j, err = journal.Open(ctx, s, turn.Conversation)
	if err != nil {
		return nil, nil, err
	}
	answered, err = l.answerQuestion(j, turn)
	return j, answered, err
}

// beginRun records a new run and takes its lease, in one commit.
func (l *Loop) beginRun(ctx context.Context, j *journal.Journal, turn Turn, durability store.Durability) (*fold.Run, func() error, error) {
	id := event.NewRunID()
	d, release := l.newDriver(ctx, j, id)
	refusal := l.check(turn)
	err := j.Record(durability || refusal != nil, func(c *journal.Change) error {
		if err := d.take(c); err != nil {
			return err
		}
		return l.begin(c, j, id, turn, refusal)
	}, d.takeReads, l.beginReads, turn.keyReads)
	if err != nil {
		release()
		return nil, nil, err
	}
	j.Lease, d.run = d.lease, j.Run(id)
	return d.run, func() error {
		defer release()
		if refusal != nil {
			return nil
		}
		return d.drive()
	}, nil
}

func (l *Loop) beginReads(r store.Reader) {
	if l.Setup != nil {
		_, _ = r.HasSetup(context.Background(), l.Setup.Digest)
	}
}

// begin adds a run's opening events, and the one that stops it at once, if any.
func (l *Loop) begin(c *journal.Change, j *journal.Journal, id string, turn Turn, stopped *event.Stopped) error {
	if err := turn.claimKeys(c.Tx, id); err != nil {
		return err
	}
	if err := l.admit(j.Conversation, turn); err != nil {
		return err
	}
	// This comes before any run is stopped, which drops its tokens.
	if err := l.keepCredentials(c, j.Conversation, id, turn); err != nil {
		return err
	}
	started := &event.Started{Agent: l.Agent.Name, Turn: len(j.Runs) + 1, Caller: turn.Principal, Message: turn.Message,
		Model: l.ModelLabel, Sensitive: l.Agent.Sensitive, Wording: l.Agent.Wording, Launch: turn.Launch}
	started.File, started.Guest, started.MessageID = l.Agent.Path, turn.Guest, turn.MessageID
	if len(j.Runs) > 0 {
		started.Guest = j.Runs[0].Guest
	}
	if l.Setup != nil {
		if err := c.RecordSetup(l.Setup); err != nil {
			return err
		}
		started.Setup, started.Policy = l.Setup.Digest, l.Agent.Digest
	}
	if stopped != nil && stopped.Reason.IsBadMessage() {
		started.Message = ""
	}
	if turn.Call != nil {
		started.Direct, started.Model, started.Proposer = true, "", turn.Proposer
	} else {
		withdrawQuestions(c, j.Conversation, turn.Principal)
	}
	c.Add(id, started)
	if turn.Call != nil {
		c.Add(id, &event.Replied{Kind: string(model.Calls), Calls: []event.Proposal{l.proposal(*turn.Call)},
			Tainted: j.Tainted || turn.Tainted || l.Agent.AssumeTainted})
	}
	if stopped != nil {
		c.Add(id, stopped)
	}
	return nil
}

func (l *Loop) admit(c *fold.Conversation, turn Turn) error {
	switch {
	case len(c.Runs) == 0:
		return nil
	case c.Agent != l.Agent.Name:
		return fmt.Errorf("%s is with the agent %s; %w", c.ID, c.Agent, ErrWrongConversation)
	case c.Runs[0].Caller.ID != turn.Principal.ID, turn.Guest != "" && c.Runs[0].Guest != turn.Guest:
		return fmt.Errorf("%s belongs to another principal; name the same one, or %w", c.ID, ErrWrongConversation)
	}
	return nil
}

// check returns the ending of a run whose message is refused, or nil.
func (l *Loop) check(turn Turn) *event.Stopped {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	switch message, limit := turn.Message, l.Agent.Limits.MessageChars; {
	case turn.Call != nil:
	case utf8.RuneCountInString(message) > limit:
		return &event.Stopped{Reason: event.ReasonMessageTooLong, Detail: fmt.Sprintf("The message is longer than %d characters. Shorten it.", limit)}
	case !utf8.ValidString(message) || strings.ContainsRune(message, 0):
		return &event.Stopped{Reason: event.ReasonInvalidMessage, Detail: "The message is not UTF-8 text. Send it as text."}
	case strings.TrimFunc(message, blank) == "":
		return &event.Stopped{Reason: event.ReasonEmptyMessage, Detail: "The message is empty. Say what you need."}
	}
	return nil
}
