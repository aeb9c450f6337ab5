package expr

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A rule that names a time zone must work on a machine that has no list of them.

	"github.com/bridle/bridle/internal/base/pattern"
)

var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05",
	"2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly,
}

// ParseTime reads an ISO 8601 date or time. One without a zone is UTC.
func ParseTime(text string) (time.Time, error) {
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return t.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a date or time; write it like 2026-08-30 or 2026-08-30T14:00:00Z", text)
}

var zoneOffset = pattern.New(`^[+-]?[0-9]{1,2}:[0-5][0-9]$`)

// checkZone refuses a time zone that does not exist, or that would give another answer on another machine.
func checkZone(name string) error {
	if _, err := time.LoadLocation(name); (err != nil || name == "Local") && !zoneOffset().MatchString(name) {
		return fmt.Errorf("%q is not a time zone; write it like Europe/Berlin or +08:00", name)
	}
	return nil
}

var leadingDays = pattern.New(`^([0-9]{1,5}(?:\.[0-9]+)?)d`)

// ParseDuration reads a duration such as 90s, 1h30m or 30d. A day is 24 hours.
func ParseDuration(text string) (time.Duration, error) {
	rest := leadingDays().ReplaceAllStringFunc(strings.ReplaceAll(text, " ", ""), func(days string) string {
		count, _ := strconv.ParseFloat(strings.TrimSuffix(days, "d"), 64) // The pattern admits only digits.
		return strconv.FormatFloat(count*24, 'f', 6, 64) + "h"
	})
	d, err := time.ParseDuration(rest)
	if err != nil {
		return 0, fmt.Errorf("%q is not a duration; write it with a unit, like 45s, 10m, 24h or 30d", text)
	}
	return d, nil
}

// FormatDuration writes a duration as people do, without the parts that are zero.
func FormatDuration(d time.Duration) string {
	text := d.String()
	if d >= time.Minute && d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d >= time.Hour && d%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
