package runtime

import (
	"fmt"
	"os"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/test/wiretest"
)

// Nothing is contacted: the test looks at what a request would be signed with.
func TestWhichCredentialAModelGets(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, value := range map[string]string{
		"OPENAI_API_KEY": "openai-key", "AZURE_OPENAI_API_KEY": "azure-key", "AZURE_OPENAI_ENDPOINT": "https://gateway.example",
		"AWS_BEARER_TOKEN_BEDROCK": "aws-key", "AWS_REGION": "us-east-1", "GROQ_API_KEY": "", "OWN": "own-token",
		"GOOGLE_CLOUD_PROJECT": "shop", "GOOGLE_CLOUD_LOCATION": "global", "GOOGLE_APPLICATION_CREDENTIALS": "files/key.json",
	} {
		t.Setenv(name, value)
	}
	if err := os.Mkdir("files", 0o755); err != nil {
		t.Fatal(err)
	}
	for section, want := range map[string]string{
		`openai`: "key=openai-key;",
		`openai, base_url: "https://eu.api.openai.com/v1"`:                        "key=openai-key;",
		`openai, base_url: "https://other.example/v1"`:                            "key=;",
		`openai, base_url: "https://other.example", api_key: "${OPENAI_API_KEY}"`: "key=openai-key;",
		`openai, api_key: ""`: "key=;",
		`groq`:                "GROQ_API_KEY is not set",
		`azure`:               "key=azure-key;",
		`azure, base_url: "https://gateway.example?api-version=2025-01-01"`: "key=azure-key;",
		`azure, base_url: "https://other.example"`:                          "key=;",
		`azure, auth: {bearer: "${OWN}"}`:                                   "key=;Bearer own-token",
		`bedrock`:                                                           "key=aws-key;",
		`vertex`:                                                            "the workspace holds a file of credentials",
		`vertex, base_url: "https://other.example"`:                         "key=;",
		`openai, auth: {bearer: a, google: b}`:                              "auth takes one of",
		`openai, auth: {bearer: a}, api_key: b`:                             "keep one",
		`openai, auth: {oauth2: {token_url: "https://a.example", client_id: a}}`: "either client_secret",
	} {
		file := "version: 1\nname: a\nworkspace: files\ntools: {add: {tier: read, builtin: add}}\nmodel: {name: m, provider: " + section + "}"
		if err := os.WriteFile("agent.yaml", []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		wiretest.Holds(t, section+" -> "+fmt.Sprint(modelCredential(t)), want)
	}
}

func modelCredential(t *testing.T) (string, error) {
	loaded, err := Load("agent.yaml", agent.Options{})
	if err != nil {
		return "", err
	}
	c, err := Connect(loaded, Settings{})
	if err != nil {
		return "", err
	}
	defer c.Close()
	config, err := c.modelConfig(loaded.Model)
	if err != nil {
		return "", err
	}
	var header string
	if config.Auth != nil {
		header, err = config.Auth.Header(t.Context())
	}
	return "key=" + config.APIKey + ";" + header, err
}
