package protocol

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

var tools = append(wiretest.Ask().Tools,
	model.Tool{Name: "sum", Parameters: []byte(`{"properties":{"numbers":{"type":["array"]}}}`)},
	model.Tool{Name: "shelf", Parameters: []byte(`{"properties":{"number":{"type":"integer"}}}`)},
	model.Tool{Name: "lend", Parameters: []byte(`{"properties":{"title":{"type":"string"},"days":{"type":"integer"}}}`)},
)

const find = "Action: find_book\nAction Input: "

var reactParses = map[string]string{
	find + `{"b":1.10,"a":9007199254740993,"b":2} and so on`:       `calls find_book{"b":1.10,"a":9007199254740993,"b":2}`,
	find + "{\n\"title\": \"x\\nFinal Answer: y\"\n}\n{\"a\":1}":   "calls find_book{\n\"title\": \"x\\nFinal Answer: y\"\n}",
	find + "\n```json\n{\"title\":\"```\"}\n```\nFinal Answer: no": "calls find_book{\"title\":\"```\"}",
	find + "```\nTwo\nThought: lines\n```":                         `calls find_book{"title":"Two\nThought: lines"}`,
	find + "`{\"title\":\"x\"}`":                                   `calls find_book{"title":"x"}`,
	find + `"{\"title\":\"x\"}"`:                                   `calls find_book{"title":"x"}`,
	find + "Emma\r\nIt should be in.":                              `calls find_book{"title":"Emma"}`,
	find + `"Emma"`:                                                `calls find_book{"title":"Emma"}`,
	find + "1984":                                                  `calls find_book{"title":"1984"}`,
	find + "20,000 Leagues":                                        `calls find_book{"title":"20,000 Leagues"}`,
	find + "[1] Preface":                                           `calls find_book{"title":"[1] Preface"}`,
	find + `["Emma"]`:                                              `calls find_book{"title":"Emma"}`,
	find + "{'title': 'Emma'}\nObservation: x":                     `calls find_book{'title': 'Emma'}`,
	"Action: sum\nAction Input: [0.10,\n8]":                        "calls sum{\"numbers\":[0.10,\n8]}",
	"Action: shelf\nAction Input: 4":                               `calls shelf{"number":4}`,
	"Action: lend\nAction Input: [\"Emma\", 7]":                    `calls lend{"title":"Emma","days":7}`,
	"Action: lend\nAction Input: [1,2,3]":                          `calls lend[1,2,3]`,
	"Action: lend\nAction Input: Emma":                             `calls lendEmma`,
	"Action: burn\nAction Input: {}":                               `calls burn{}`,
	"Action: hours()":                                              `calls hours{}`,
	"Action: hours\nAction Input:\nObservation: 9 to 5":            `calls hours{}`,
	"  **Action**: `hours`\n**Action Input**： None":                `calls hours{}`,
	"### action 1: [hours]\n__Action_Input 1:__ {}":                `calls hours{}`,
	"**Action: find_book**\n**Action Input: Emma**":                `calls find_book{"title":"Emma"}`,
	"```\nAction: hours\nAction Input: {}\n```":                    `calls hours{}`,
	"Action: None\nAction: hours\nAction: sum":                     `calls hours{}`,
	"Action: None (not needed)\nFinal Answer: Yes":                 `answer Yes`,
	"Action: No tool\nFinal Answer: Yes":                           `answer Yes`,
	"Action: Final Answer\nAction Input: Yes":                      `answer Yes`,
	"Action: Final Answer: Yes\nAction: hours\nAction Input: {}":   `answer Yes`,
	"Action: Final Answer\nFinal Answer: Yes":                      `answer Yes`,
	"Action: Final Answer":                                         `unparsed`,
	"Action: Final Answer:":                                        `unparsed`,
	"**Final Answer:** **Yes** it is":                              `answer **Yes** it is`,
	"**Final Answer: Yes**":                                        `answer Yes`,
	"So:\n```\nFinal Answer: Yes\n```":                             `answer Yes`,
	"Final Answer: Yes\n" + find + "x":                             `answer Yes`,
	"Final Answer: Plan\nAction: ask at the desk":                  "answer Plan\nAction: ask at the desk",
	"Final Answer: So\n```\n" + find + "x\n```":                    "answer So\n```\n" + find + "x\n```",
	"I would write Action: hours and Final Answer: x":              `unparsed`,
	"Thought: Hm.\nAction: N/A":                                    `unparsed`,
	"Action: find_book\nFinal Answer: It is in":                    `unparsed`,
	`Action: find_book({"title":"x"})`:                             `unparsed`,
	"Final Answer:\n":                                              `unparsed`,
}

func TestParseReAct(t *testing.T) {
	for text, want := range reactParses {
		if got := wiretest.Gist(react{}.Parse(text, tools)); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestTheHistoryKeepsTheThoughtAndDropsWhatWasInvented(t *testing.T) {
	const text = "**Thought:** Search.\n" + find + "Emma\nObservation: lost\nThought: Pity.\nFinal Answer: It is lost."
	reply := react{}.Parse(text, tools)
	if reply.Thought != "Search." {
		t.Errorf("the thought is %q", reply.Thought)
	}
	reply.Raw, reply.Thought = text, "Private reasoning."
	if got, want := (react{}).WriteReply(&reply), "Thought: Search.\n"+find+`{"title":"Emma"}`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzReAct checks that a reply is sound, holds at most one call, and names no tool that the text does not.
func FuzzReAct(f *testing.F) {
	for text := range reactParses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reply := react{}.Parse(text, tools)
		wiretest.Sound(t, reply)
		if len(reply.Calls) > 1 || len(reply.Calls) == 1 && !strings.Contains(text, reply.Calls[0].Tool) {
			t.Errorf("got %+v", reply.Calls)
		}
	})
}
