package cli

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/bridle/bridle/internal/test/testkit"
)

// servicesOf sets up what the flags of `serve` ask for, with these lines as its --env-file.
func servicesOf(t *testing.T, flagText, variables string) (serveConfig, error) {
	for _, name := range []string{"BRIDLE_WEBHOOK_SECRET", "BRIDLE_SLACK_WEBHOOK_URL", "DEEPGRAM_API_KEY", "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"} {
		t.Setenv(name, "")
	}
	config, flags := defaultServeConfig(), pflag.NewFlagSet("serve", pflag.ContinueOnError)
	config.server.Log, config.launch.EnvFile = slog.New(slog.DiscardHandler), filepath.Join(t.TempDir(), "env")
	testkit.Check(t, os.WriteFile(config.launch.EnvFile, []byte(variables), 0o600))
	config.services.addFlags(flags)
	testkit.Check(t, flags.Parse(strings.Fields(flagText)))
	err := checkServiceFlags(flags, flags.Args())
	if err == nil {
		err = config.connectServices()
	}
	return config, err
}

func TestServicesAreOnOnlyByTheirFlagsAndTakeSecretsFromTheEnvFile(t *testing.T) {
	variables := "DEEPGRAM_API_KEY=k\nBRIDLE_SLACK_WEBHOOK_URL=https://slack.example/x\nBRIDLE_WEBHOOK_SECRET=whsec_" + strings.Repeat("A", 32)
	for flags, want := range map[string]string{"": "false false 0",
		"--voice deepgram --slack-webhook --webhook https://h.example --oidc-issuer https://id.example --oidc-client-id b --oidc-admin ops": "true true 2",
	} {
		config, err := servicesOf(t, flags, variables)
		testkit.Check(t, err)
		testkit.Equal(t, fmt.Sprint(config.server.OIDC != nil, config.server.Voice != nil, len(config.server.Webhooks)), want)
	}
}

func TestAVoiceThatCannotSpeakSaysSoAtStartUp(t *testing.T) {
	config, err := servicesOf(t, "--voice openai", "OPENAI_API_KEY=k")
	testkit.Check(t, err)
	var log strings.Builder
	config.server.Log = slog.New(slog.NewTextHandler(&log, nil))
	testkit.Check(t, config.connectServices())
	testkit.Contains(t, log.String(), "level=WARN", "answers are in text alone")
}

func TestAServiceThatIsHalfSetUpStopsTheServer(t *testing.T) {
	for flags, want := range map[string]string{
		"--oidc-admin ops": "without --oidc-issuer", "--voice-url https://v.example": "without --voice", "--slack-events run.ended": "without --slack-webhook",
		"--voice deepgram": "DEEPGRAM_API_KEY", "--webhook https://h.example": "BRIDLE_WEBHOOK_SECRET", "--slack-webhook": "BRIDLE_SLACK_WEBHOOK_URL",
		"--webhook https://a.example --webhook https://b.example": "once", "--slack-webhook https://slack.example/T0KEN": "takes no URL",
	} {
		_, err := servicesOf(t, flags, "")
		testkit.Contains(t, fmt.Sprint(err), want)
		testkit.Equal(t, strings.Contains(fmt.Sprint(err), "T0KEN"), false)
	}
}
