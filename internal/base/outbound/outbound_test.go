package outbound

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestAFailureSaysWhyAndNotWhere(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Query().Get("then") {
		case "stall":
			<-r.Context().Done()
		case "drop":
			panic(http.ErrAbortHandler)
		}
		_, _ = io.WriteString(w, "four")
	}))
	defer server.Close()
	for then, want := range map[string]string{"stall": "no answer within", "drop": "EOF", "answer": "larger than 3 bytes"} {
		request := Request{URL: server.URL + "/T0KEN?then=" + then, Timeout: time.Minute, MaxAnswer: 3}
		if then == "stall" {
			request.Timeout = 20 * time.Millisecond
		}
		_, err := Post(t.Context(), request)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "T0KEN") {
			t.Errorf("%s: got %q, want %q and no address", then, got, want)
		}
	}
}

func TestRetryAfterIsBounded(t *testing.T) {
	for text, want := range map[string]time.Duration{"7": 7 * time.Second, "4000000000": time.Hour, "-1": 0, "": 0, "soon": 0,
		"Fri, 31 Dec 2100 23:59:59 GMT": time.Hour, "Fri, 31 Dec 1999 23:59:59 GMT": 0} {
		if got := retryAfter(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
