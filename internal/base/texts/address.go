package texts

import (
	"math/big"
	"net/netip"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	// addressSign matches a scheme, a network path, a mailbox, a dotted name or number, a host with a port, and an escape.
	addressSign = pattern.New(`//|\\\\|:[/\\]|\S@\S|[\pL\pN\pM\pS_-]\.[\pL\pN\pS]|\blocalhost\b|` +
		`(^|[^\pL\pN])(\pL[\pL\pN-]*:\d{2,5}\b|(https?|ftp|wss?|mailto|data|file|tel|sms|dns|ldap|gopher):\S)|%[0-9a-f]{2}|&#|\\[ux][0-9a-f]{2}`)
	notInIP = pattern.New(`[^0-9a-fx:]+`)
	// ignoredInURL are what a URL's parser drops or takes for a dot.
	ignoredInURL = strings.NewReplacer("\t", "", "\n", "", "\r", "", "。", ".")
)

// MayHoldAddress reports whether some program could find a network address in text. It errs on the side of yes.
func MayHoldAddress(text string) bool {
	visible := strings.Map(func(r rune) rune {
		if r >= ' ' && isHidden(r) {
			return -1
		}
		return r
	}, text)
	plain := strings.ToLower(ignoredInURL.Replace(norm.NFKC.String(visible)))
	if addressSign().MatchString(plain) || isNumericIP(strings.TrimSpace(plain)) {
		return true
	}
	for _, word := range notInIP().Split(plain, -1) {
		if _, err := netip.ParseAddr(word); err == nil {
			return true
		}
	}
	return false
}

// isNumericIP reports whether text begins with one number that a resolver takes for an IPv4 address, such as 2130706433.
func isNumericIP(text string) bool {
	host := text[:strings.IndexAny(text+"/", "/:?#")]
	number, ok := new(big.Int).SetString(host, 0)
	return ok && number.BitLen() > 24 && number.BitLen() <= 32
}
