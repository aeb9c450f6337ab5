package documents_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/model"
)

func TestEmbed(t *testing.T) {
	const key = "sk-0123456789"
	for name, c := range map[string]struct {
		status     int
		body, want string
	}{
		"out of order":   {200, `{"data": [{"index": 1, "embedding": [3, 4]}, {"index": 0, "embedding": [1, 2]}]}`, "[[1 2] [3 4]]"},
		"with no index":  {200, `{"data": [{"embedding": [1]}, {"embedding": [2]}]}`, "[[1] [2]]"},
		"one short":      {200, `{"data": [{"embedding": [1]}, {"index": 7, "embedding": [1]}]}`, "one vector for each text"},
		"of two lengths": {200, `{"data": [{"embedding": [1]}, {"embedding": [1, 2]}]}`, "one vector for each text"},
		"a wrong key":    {401, `{"error": {"message": "no such key ` + key + `"}}`, "documents.embeddings.api_key"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if got := r.URL.Path + " " + r.Header.Get("Authorization") + " " + string(body); got != "/v1/embeddings Bearer "+key+` {"model":"m","input":["a","b"]}` {
				t.Errorf("the request was %s", got)
			}
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		}))
		client, err := documents.NewEmbeddingsClient(model.Config{BaseURL: server.URL + "/v1", Name: "m", APIKey: key})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(client.Embed(t.Context(), []string{"a", "b"})); !strings.Contains(got, c.want) || strings.Contains(got, key) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
		server.Close()
	}
}
