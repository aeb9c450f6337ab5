package provider

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func TestEachCloudIsAskedByTheMakersAPI(t *testing.T) {
	const (
		mantle = "https://bedrock-mantle.eu-west-1.api.aws"
		vertex = "https://aiplatform.eu.rep.googleapis.com/v1/projects/shop/locations/eu"
	)
	variables := map[string]string{"AWS_DEFAULT_REGION": "eu-west-1", "GOOGLE_CLOUD_PROJECT": "shop", "GOOGLE_CLOUD_LOCATION": "eu"}
	for label, want := range map[string][]string{
		"bedrock/anthropic.claude-x": {mantle + "/anthropic/v1/messages ", `"model":"anthropic.claude-x"`},
		"bedrock/openai.gpt-6":       {mantle + "/openai/v1/responses "},
		"bedrock/openai.gpt-oss-20b": {mantle + "/v1/chat/completions "},
		"vertex/claude-x@1":          {vertex + "/publishers/anthropic/models/claude-x@1:streamRawPredict ", `"anthropic_version":`, `!"model":`},
		"vertex/gemini-x":            {vertex + "/endpoints/openapi/chat/completions ", `"model":"google/gemini-x"`},
		"vertex/meta/llama":          {vertex + "/endpoints/openapi/chat/completions ", `"model":"meta/llama"`},
		"vertex/gpt-6":               {vertex + "/publishers/openai/v1/responses "},
	} {
		config := model.Config{APIKey: "key"}
		config.Provider, config.Name, _ = strings.Cut(label, "/")
		vendor, _ := preset.Find(config.Provider)
		config.BaseURL, _ = vendor.Address(func(name string) string { return variables[name] })
		var sent string
		config.Transport = transport(func(r *http.Request) (*http.Response, error) {
			body, err := io.ReadAll(r.Body)
			sent = fmt.Sprintln(r.URL, r.Header.Get("Authorization"), vendor.Owns(r.URL), string(body))
			return &http.Response{StatusCode: http.StatusUnauthorized, Body: http.NoBody}, err
		})
		_, _ = build(t, config).Reply(t.Context(), wiretest.Ask())
		wiretest.Holds(t, sent, append(want, " Bearer key true ")...)
	}
}

func TestAVendorOwnsItsOwnHostsAlone(t *testing.T) {
	for text, want := range map[string]bool{
		"openai https://eu.api.openai.com/v1":                      true,
		"glm https://open.bigmodel.cn/api/paas/v4":                 true,
		"azure https://Shop.openai.azure.com":                      true,
		"bedrock https://bedrock-runtime.us-east-1.amazonaws.com":  true,
		"openai http://api.openai.com/v1":                          false,
		"openai https://api.openai.com.example/v1":                 false,
		"openai https://api.openai.com@example.com/api.openai.com": false,
		"openai https://api.groq.com/openai/v1":                    false,
		"bedrock https://bedrock-runtime.s3.amazonaws.com":         false,
		"vertex https://aiplatform.storage.googleapis.com":         false,
	} {
		name, base, _ := strings.Cut(text, " ")
		vendor, _ := preset.Find(name)
		if address, _ := url.Parse(base); vendor.Owns(address) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
	for _, name := range preset.Names() {
		vendor, _ := preset.Find(name)
		if address, _ := url.Parse(vendor.BaseURL); vendor.KeyVariable != "" && vendor.BaseURL != "" && !vendor.Owns(address) {
			t.Errorf("%s does not own its address", name)
		}
	}
}

func TestARefusedTokenIsRenewedOnceAndNeverShown(t *testing.T) {
	token := func(text string) wiretest.Response {
		return wiretest.Response{Header: map[string]string{"Content-Type": "application/json"}, Body: `{"access_token":"` + text + `","expires_in":3600}`}
	}
	refused := wiretest.Response{Status: http.StatusUnauthorized, Body: `{"error":{"message":"Neither token-two nor token-three will do."}}`}
	login := wiretest.Serve(t, token("token-one"), token("token-two"), token("token-three"))
	server := wiretest.Serve(t, refused, says("Yes."), refused, refused)
	source, err := credential.New(credential.Spec{OAuth2: &credential.OAuth2{TokenURL: login.URL, ClientID: "agent", ClientSecret: "secret"}})
	if err != nil {
		t.Fatal(err)
	}
	stack := build(t, model.Config{Provider: "azure", Name: "m", BaseURL: server.URL, Auth: source})
	wiretest.Reply(t, stack, wiretest.Ask())
	_, err = stack.Reply(t.Context(), wiretest.Ask())
	wiretest.Holds(t, fmt.Sprint(err), "401", "model.auth", "!token-t")
	var sent []string
	for _, request := range server.Requests() {
		sent = append(sent, request.Header.Get("Authorization")+request.Header.Get("Api-Key"))
	}
	wiretest.Holds(t, strings.Join(sent, ","), "Bearer token-one,Bearer token-two,Bearer token-two,Bearer token-three")
}

func TestARefusedToolSchemaIsSentPlain(t *testing.T) {
	for provider, answer := range map[string]wiretest.Response{"gemini": says("Yes."), "anthropic": {Body: `{"type":"message","content":[{"type":"text","text":"Yes."}]}`}} {
		server := wiretest.Serve(t, wiretest.Response{Status: 400, Body: `{"error":{"message":"Unknown name at tools[0].function_declarations[0]"}}`}, answer, answer)
		stack, request := build(t, model.Config{Provider: provider, Name: "m", BaseURL: server.URL}), wiretest.Ask()
		request.Tools[0].Parameters, request.Memo = []byte(`{"type":"object","properties":{"n":{"const":1}}}`), new(model.Memo)
		wiretest.Reply(t, stack, request)
		wiretest.Reply(t, stack, request)
		wiretest.Holds(t, server.Requests()[2].Body, `!"const":`, `\"const\":1`)
	}
}
