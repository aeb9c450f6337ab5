package store

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/bridle/bridle/internal/base/pattern"
)

// IsServer reports whether a store's location is a URL, and not the path of a file.
func IsServer(location string) bool { return strings.Contains(location, "://") }

var passwordParameter = pattern.New(`(?i)(password=)[^&]*`)

// Name is a store's location as it may be shown, with no password.
func Name(location string) string {
	if !IsServer(location) {
		return location
	}
	address, err := url.Parse(location)
	if err != nil || (address.User == nil && strings.Contains(location, "@")) { // as when a password holds / or #
		return "(a URL that cannot be read)"
	}
	address.RawQuery = passwordParameter().ReplaceAllString(address.RawQuery, "${1}xxxxx")
	return address.Redacted()
}

// SameServer reports whether two locations name one PostgreSQL database. It cannot see through an alias of the host.
func SameServer(a, b string) bool {
	if !IsServer(a) || !IsServer(b) {
		return false
	}
	x, errX := pgconn.ParseConfig(a)
	y, errY := pgconn.ParseConfig(b)
	if errX != nil || errY != nil || databaseOf(x) != databaseOf(y) {
		return false
	}
	return slices.ContainsFunc(addressesOf(x), func(address string) bool { return slices.Contains(addressesOf(y), address) })
}

// addressesOf lists each host and port that a URL names.
func addressesOf(config *pgconn.Config) []string {
	addresses := []string{hostAndPort(config.Host, config.Port)}
	for _, other := range config.Fallbacks {
		addresses = append(addresses, hostAndPort(other.Host, other.Port))
	}
	return addresses
}

func hostAndPort(host string, port uint16) string {
	if host == "127.0.0.1" || host == "::1" || strings.HasPrefix(host, "/") {
		host = "localhost"
	}
	return fmt.Sprint(strings.ToLower(host), " ", port)
}

func databaseOf(config *pgconn.Config) string {
	if config.Database == "" {
		return config.User
	}
	return config.Database
}
