package transport

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
)

func TestAWriteWhoseReceiptHasGrownOldIsNotSent(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it was sent") }))
	defer server.Close()
	auth, _ := credential.New(credential.Spec{Bearer: "a-token"})
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL, nil)
	late := Sender{Write: true, Auth: auth, SendBy: time.Now().Add(-time.Second), MayHaveActed: func(bool) { t.Error("it connected") }}
	if _, err := late.Send(request); !errors.Is(err, ErrNoToken) { //nolint:bodyclose // There is none.
		t.Errorf("got %v", err)
	}
}
