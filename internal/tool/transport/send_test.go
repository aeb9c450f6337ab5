package transport

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
)

func TestARefusedWriteWhoseReceiptHasGrownOldIsNotSentAgain(t *testing.T) {
	var minted, sent atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"access_token": "token-%d"}`, minted.Add(1))
			return
		}
		sent.Add(1)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	auth, _ := credential.New(credential.Spec{OAuth2: &credential.OAuth2{TokenURL: server.URL + "/token", ClientID: "a", ClientSecret: "b"}})
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL, nil)
	var mayHaveActed atomic.Bool
	late := Sender{Write: true, Auth: auth, SendBy: time.Now().Add(-time.Second), MayHaveActed: mayHaveActed.Store}
	_, err := late.Send(request) //nolint:bodyclose // There is none.
	if !errors.Is(err, ErrNoToken) || sent.Load() != 1 || mayHaveActed.Load() {
		t.Errorf("got %v after %d requests, and may have acted: %v", err, sent.Load(), mayHaveActed.Load())
	}
}
