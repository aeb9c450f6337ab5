package server

import (
	"context"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/server/auth"
)

// credentialsHeader carries `NAME=TOKEN` pairs to the MCP gateway and the voice route, whose bodies have no place for them.
const credentialsHeader = "Bridle-Credentials"

// CallerTokens are a principal's own tokens for the agent's backends.
type CallerTokens struct {
	Credentials credential.Tokens `json:"credentials,omitempty" writeOnly:"true" doc:"The principal's own token for each api or server with auth: caller. They are kept encrypted until the run ends"`
}

func errApproversTokens() error {
	return huma.Error403Forbidden("a run acts with its principal's own tokens, so an approver cannot give any; leave credentials out")
}

// renewForResume takes tokens from a key that may speak for any principal.
func (s *Server) renewForResume(ctx context.Context, c auth.Caller, run string, tokens credential.Tokens) error {
	if len(tokens) > 0 && c.Role == auth.Approver {
		return errApproversTokens()
	}
	return s.runtimeOf(c).Renew(ctx, run, tokens)
}

// renewForReview takes the tokens that come with a user's own answer.
func (s *Server) renewForReview(ctx context.Context, c auth.Caller, approval string, review event.Reviewed, tokens credential.Tokens) error {
	if len(tokens) > 0 && !review.AsUser {
		return errApproversTokens()
	}
	return s.runtimeOf(c).RenewAs(ctx, event.RunOf(approval), event.Principal{ID: review.By, Verified: review.Verified}, tokens)
}

// tokensInHeader reads the tokens for an agent's backends.
func (s *Server) tokensInHeader(agent, header string) (credential.Tokens, error) {
	version, err := s.scheduler.Agents.Current(agent)
	if err != nil {
		return nil, err
	}
	tokens := credential.Tokens{}
	for pair := range strings.FieldsFuncSeq(header, func(r rune) bool { return r == ',' }) {
		name, token, _ := strings.Cut(strings.TrimSpace(pair), "=")
		if _, isRepeated := tokens[name]; isRepeated || strings.Trim(token, "=") == "" { // The name may then be a token, so it is not quoted.
			return nil, huma.Error400BadRequest("the header " + credentialsHeader + " is malformed; write it like `mail=TOKEN, crm=TOKEN`")
		}
		tokens[name] = token
	}
	return tokens.Checked(version.Loop.Agent.CallerNames())
}
