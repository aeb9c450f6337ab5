package webhook

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
)

// maxTextLength still fits a block's 3,000 characters if every one of them is escaped.
const maxTextLength = 550

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

type slackMessage struct {
	// Text is for notifications, and for receivers that know no blocks. It is markup, so it holds no model's words.
	Text        string       `json:"text"`
	Blocks      []slackBlock `json:"blocks"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	Verbatim bool   `json:"verbatim,omitempty"`
	Emoji    *bool  `json:"emoji,omitempty"`
}

func forSlack(m message) slackMessage {
	d := m.Data
	headline, action := fmt.Sprintf("%s: a run ended as %s (%s).", d.Agent, d.State, d.Reason), "Open the run"
	switch m.Type {
	case approvalOpened:
		headline, action = fmt.Sprintf("%s: %s is waiting for approval (%s).", d.Agent, d.Tool, strings.Join(d.Rules, ", ")), "Review the request"
	case callInDoubt:
		headline = fmt.Sprintf("%s: it is unknown whether %s happened. A person must check.", d.Agent, d.Tool)
	case handedOff:
		headline, action = d.Agent+": a conversation is waiting for a person.", "Open the conversation"
		d.Says, d.hasOwnSays = d.Summary, d.Summary != ""
	case staffReplied:
		headline, action = fmt.Sprintf("%s: %s replied to a user.", d.Agent, d.By), "Open the conversation"
	}
	text := fmt.Sprintf("%s <%s|%s>", safeText(headline), escape(d.URL), action)
	blocks := []slackBlock{{"section", slackText{Type: "mrkdwn", Text: text, Verbatim: true}}}
	what := d.Says
	if !d.hasOwnSays {
		what = d.Args.String()
	}
	if d.hasOwnSays || len(d.Args.Fields) > 0 { // In plain text Slack makes no link of a bare address, and no mention of a bare @here.
		blocks = append(blocks, slackBlock{"section", slackText{Type: "plain_text", Text: safeText(what), Emoji: new(false)}})
	}
	return slackMessage{Text: text, Blocks: blocks}
}

// safeText counts characters after the hidden ones have been spelt out.
func safeText(text string) string { return escape(texts.Excerpt(texts.SafeLine(text), maxTextLength)) }

// slackCode is the whole body of an error of Slack's, such as no_service. Other text is not logged: it may repeat the URL or the message.
var slackCode = pattern.New(`^[a-z_]{1,60}$`)

// slackFailure goes by the status and not by a list of codes, to which Slack adds. A 4xx with no code is a proxy's, and may pass.
func slackFailure(answer outbound.Answer, secretURL string) error {
	code := strings.TrimSpace(string(answer.Body))
	if !slackCode().MatchString(code) || strings.Contains(secretURL, code) {
		return statusFailure(answer)
	}
	if answer.Status/100 != 4 || answer.Status == http.StatusRequestTimeout || answer.Status == http.StatusTooManyRequests {
		return fmt.Errorf("%w %s", statusFailure(answer), code)
	}
	return fmt.Errorf("%w %s, %w; check the webhook in %s and its channel", statusFailure(answer), code, errPermanent, SlackVariable)
}
