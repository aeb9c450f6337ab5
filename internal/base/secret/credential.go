package secret

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	credentialWord = pattern.New(`auth|key|token|secret|passw|passphrase|cookie|credential|bearer|(^|_)(pass|pat|jwt)(_|$)|_pwd(_|$)`)
	// ordinaryWord matches the names that hold a credential's word by chance.
	ordinaryWord = pattern.New(`authors?(_|$)|authorit|key(word|board|cloak)|(mon|tur|hoc|don)key|secretar|tokeniz|` +
		`(sort|partition|idempotency)_?key|(page|max)_?token`)
	wordBreak = pattern.New(`([a-z])([A-Z])|[^A-Za-z]+`)

	urlPassword = pattern.New(`://[^/:@\s]*:([^@/\s{}]+)@`)
	parameter   = pattern.New(`([\w.-]+)=([^&\s{}$]+)`)
	bearerToken = pattern.New(`(?i)\bbearer +([^\s{}$"']+)`)

	// These match a setting in which an underscore stands for each reference, and a NUL for the one in question.
	inLogin     = pattern.New(`://[^/:@\s]*:[^/@\s]*\x00[^/@\s]*@|(?i:https?)://[^/:@\s]*\x00[^/:@\s]*:?@`)
	afterScheme = pattern.New(`(?i)\b(bearer|basic) +\S*\x00`)
	afterName   = pattern.New(`([\w.-]+)["']?(?:=|: *|>)["']?[^\s&=:<>"'/]*\x00`)
)

// IsCredentialName reports whether a variable, header or parameter is named like a key, token, secret, password, cookie or
// authorization.
func IsCredentialName(name string) bool {
	words := strings.ToLower(wordBreak().ReplaceAllString(name, "${1}_${2}"))
	return credentialWord().MatchString(ordinaryWord().ReplaceAllString(words, "_"))
}

// Embedded finds the credentials inside text: a URL's password, a bearer token, and the value in a `token=…` of a query or
// a command line.
func Embedded(text string) []string {
	var found []string
	for _, match := range slices.Concat(urlPassword().FindAllStringSubmatch(text, -1), bearerToken().FindAllStringSubmatch(text, -1)) {
		found = append(found, match[1])
	}
	return append(found, credentialParameters(text)...)
}

func credentialParameters(text string) []string {
	var found []string
	for _, match := range parameter().FindAllStringSubmatch(text, -1) {
		if IsCredentialName(match[1]) {
			found = append(found, match[2])
		} else {
			found = append(found, credentialParameters(match[2])...) // as in --url=https://shop.example?token=…
		}
	}
	return found
}

// CredentialVariables lists the variables that stand in a credential's place in the setting of that name.
func CredentialVariables(name, text string) []string {
	var variables []string
	for _, at := range reference().FindAllStringSubmatchIndex(text, -1) {
		around := reference().ReplaceAllString(text[:at[0]], "_") + "\x00" + reference().ReplaceAllString(text[at[1]:], "_")
		named := afterName().FindStringSubmatch(around)
		if IsCredentialName(name) || inLogin().MatchString(around) || afterScheme().MatchString(around) || (named != nil && IsCredentialName(named[1])) {
			variables = append(variables, text[at[2]:at[3]])
		}
	}
	return variables
}

// credentialsIn lists the pieces of a variable's value that are credentials, whatever the variable is called.
func credentialsIn(value string) []string {
	found := Embedded(value)
	for _, escaped := range found {
		if text, err := url.QueryUnescape(escaped); err == nil {
			found = append(found, text)
		}
	}
	if scheme, token, _ := strings.Cut(value, " "); strings.EqualFold(scheme, "basic") && isLogin(token) {
		found = append(found, token)
	}
	address, err := url.Parse(value)
	if err != nil || address.User == nil {
		return found
	}
	password, _ := address.User.Password()
	if password == "" && strings.HasPrefix(address.Scheme, "http") {
		found = append(found, address.User.Username()) // A key that is given as the user.
	}
	return append(found, password, BasicToken(address.User))
}

func isLogin(token string) bool {
	login, err := base64.StdEncoding.DecodeString(token)
	return err == nil && slices.Contains(login, ':')
}

// BasicToken is a URL's login as an Authorization header carries it.
func BasicToken(login *url.Userinfo) string {
	password, _ := login.Password()
	return base64.StdEncoding.EncodeToString([]byte(login.Username() + ":" + password))
}
