package endpoint

import (
	"net/http"
	"strconv"
	"time"

	"github.com/bridle/bridle/internal/base/pattern"
)

// retryAfter reads the pause that a response asks for, in seconds, in milliseconds or as a date.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		// The server's own clock is the one that the date was written by.
		if now, err := http.ParseTime(header.Get("Date")); err == nil {
			return max(date.Sub(now), 0)
		}
		return max(time.Until(date), 0)
	}
	return max(duration(value, time.Second), duration(header.Get("Retry-After-Ms"), time.Millisecond))
}

var retryDelayField = pattern.New(`"retryDelay":\s*"([\d.]+)s"`)

// retryDelay reads the pause from the body, where Gemini puts it.
func retryDelay(body []byte) time.Duration {
	if match := retryDelayField().FindSubmatch(body); match != nil {
		return duration(string(match[1]), time.Second)
	}
	return 0
}

func duration(number string, unit time.Duration) time.Duration {
	const year = 365 * 24 * time.Hour
	if count, err := strconv.ParseFloat(number, 64); err == nil && count > 0 {
		return time.Duration(min(count*float64(unit), float64(year)))
	}
	return 0
}
