package builtin

import (
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
)

const secondsPerDay = 24 * 60 * 60

func calcDays(args exact.Value) (exact.Value, error) {
	start, err := dayNumber(args, "start_date")
	if err != nil {
		return exact.Value{}, err
	}
	end, err := dayNumber(args, "end_date")
	if err != nil {
		return exact.Value{}, err
	}
	if end < start {
		return exact.Value{}, errors.New("end_date is before start_date")
	}
	return exact.NewInt(end - start + 1), nil
}

// dayNumber avoids time.Duration, which ends at 292 years.
func dayNumber(args exact.Value, name string) (int64, error) {
	date, err := time.Parse(time.DateOnly, args.Get(name).Text)
	if err != nil {
		return 0, fmt.Errorf("%s is not a date in the calendar; write it like 2026-08-30", name)
	}
	return date.Unix() / secondsPerDay, nil
}
