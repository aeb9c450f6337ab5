package server

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/time/rate"
)

// rateLimiter limits each principal to so many runs a minute.
type rateLimiter struct {
	// who names those whom the limit is for.
	who       string
	perMinute int
	mu        sync.Mutex
	limiters  map[string]*rate.Limiter
	swept     time.Time
}

func newRateLimiter(who string, perMinute int) *rateLimiter {
	return &rateLimiter{who: who, perMinute: perMinute, limiters: map[string]*rate.Limiter{}}
}

// take returns a 429 for a principal who must wait.
func (r *rateLimiter) take(principal string, now time.Time) error {
	if r.perMinute == 0 {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.swept) > time.Minute { // A full bucket is the same as none.
		maps.DeleteFunc(r.limiters, func(_ string, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(r.perMinute) })
		r.swept = now
	}
	limiter := r.limiters[principal]
	if limiter == nil {
		limiter = rate.NewLimiter(rate.Limit(r.perMinute)/60, r.perMinute)
		r.limiters[principal] = limiter
	}
	if limiter.AllowN(now, 1) {
		return nil
	}
	seconds := int(math.Ceil((1 - limiter.TokensAt(now)) / float64(limiter.Limit())))
	return huma.ErrorWithHeaders(huma.Error429TooManyRequests(fmt.Sprintf("%s may send %d messages a minute; try again in %d s",
		r.who, r.perMinute, seconds)), http.Header{"Retry-After": {strconv.Itoa(seconds)}})
}
