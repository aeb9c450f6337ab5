package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/server/auth/signin"
	"github.com/bridle/bridle/internal/server/telemetry"
	"github.com/bridle/bridle/internal/server/voice"
	"github.com/bridle/bridle/internal/server/webhook"
)

const oidcSecretVariable = "BRIDLE_OIDC_CLIENT_SECRET"

// services are the other systems that a server talks to. Their secrets are never flags, which any user of a machine can list.
type services struct {
	oidc        signin.Config
	voice       voice.Config
	webhooks    []string
	slack       bool
	slackEvents []string
}

func (s *services) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.oidc.Issuer, "oidc-issuer", "", "sign people in at this OpenID Connect `URL`, with $"+oidcSecretVariable)
	flags.StringVar(&s.oidc.ClientID, "oidc-client-id", "", "the `ID` under which bridle is registered there")
	flags.StringVar(&s.oidc.Claim, "oidc-claim", "groups", "the `CLAIM` that lists a person's groups")
	flags.StringArrayVar(&s.oidc.Admins, "oidc-admin", nil, "a `GROUP` whose members are admins")
	flags.StringArrayVar(&s.oidc.Approvers, "oidc-approver", nil, "a `GROUP` whose members are approvers")
	flags.StringSliceVar(&s.oidc.Scopes, "oidc-scope", nil, "a `SCOPE` to ask for beside openid, email and profile")
	flags.StringArrayVar(&s.webhooks, "webhook", nil, "post approvals, doubts and endings to this `URL`, signed with $"+webhook.SecretVariable)
	flags.BoolVar(&s.slack, "slack-webhook", false, "post them to Slack, at $"+webhook.SlackVariable)
	flags.StringSliceVar(&s.slackEvents, "slack-events", webhook.Types, "the `EVENTS` that go to Slack")
	flags.StringVar(&s.voice.Provider, "voice", "", "hear and speak through this `PROVIDER`: deepgram or openai")
	flags.StringVar(&s.voice.URL, "voice-url", "", "the base `URL` of a compatible server (default the provider's)")
	flags.StringVar(&s.voice.Transcriber, "voice-transcriber", "", "the `MODEL` that hears (default the provider's)")
	flags.StringVar(&s.voice.Speaker, "voice-speaker", "", "the `MODEL` that speaks (default the provider's)")
	flags.StringVar(&s.voice.Name, "voice-name", "", "the `VOICE` of an openai speaker (default alloy)")
	flags.StringVar(&s.voice.Language, "voice-language", "", "the `CODE` of the language that is heard, like de")
}

// checkServiceFlags refuses a flag that would do nothing, and a Slack URL that would be taken for an agent and quoted.
func checkServiceFlags(flags *pflag.FlagSet, files []string) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		for prefix, needed := range map[string]string{"oidc-": "oidc-issuer", "voice-": "voice", "slack-": "slack-webhook"} {
			if strings.HasPrefix(flag.Name, prefix) && !flags.Changed(needed) {
				err = fmt.Errorf("--%s does nothing without --%s; give that too", flag.Name, needed)
			}
		}
	})
	if flags.Changed("slack-webhook") && slices.ContainsFunc(files, func(file string) bool { return strings.Contains(file, "://") }) {
		return errors.New("--slack-webhook takes no URL, because that is a secret; put it in " + webhook.SlackVariable)
	}
	return err
}

// connectServices completes the options of the server and its scheduler. It contacts nothing.
func (c *serveConfig) connectServices() error {
	lookup, err := secret.Environment(c.launch.EnvFile)
	if err != nil {
		return err
	}
	getenv := func(name string) string {
		value, _ := lookup(name)
		return value
	}
	if oidc := c.services.oidc; oidc.Issuer != "" {
		oidc.ClientSecret = strings.TrimSpace(getenv(oidcSecretVariable))
		if c.server.OIDC, err = signin.New(oidc); err != nil {
			return err
		}
	}
	if c.services.voice.Provider != "" {
		if c.server.Voice, err = voice.New(c.services.voice, getenv); err != nil {
			return err
		}
		if notice := c.server.Voice.Notice(); notice != "" {
			c.server.Log.Warn(notice)
		}
	}
	if c.server.Webhooks, err = c.services.targets(getenv); err != nil {
		return err
	}
	c.server.Telemetry, err = telemetry.New(getenv, c.server.Version, c.server.Log)
	c.scheduling.Observe = c.server.Telemetry.Observe
	return err
}

func (s *services) targets(getenv func(string) string) ([]*webhook.Target, error) {
	if len(s.webhooks) > 1 {
		return nil, errors.New("give --webhook once: receivers that shared a secret could forge messages to each other")
	}
	var targets []*webhook.Target
	for _, url := range s.webhooks {
		target, err := webhook.Signed(url, getenv(webhook.SecretVariable))
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
	}
	if !s.slack {
		return targets, nil
	}
	target, err := webhook.Slack(getenv(webhook.SlackVariable), s.slackEvents)
	return append(targets, target), err
}
