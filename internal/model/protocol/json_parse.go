package protocol

import (
	"encoding/json"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

var endings = map[string]model.Kind{"answer": model.Answer, "clarify": model.Clarify, "reject": model.Reject}

// Parse takes exactly one action, or one list of calls. A fence around it is not prose.
func (jsonAction) Parse(text string, _ []model.Tool) model.Reply {
	data := []byte(modeltext.Unfence(text))
	if object, ok := rawjson.Parse(data); ok {
		return parseAction(object)
	}
	var list []json.RawMessage
	if json.Unmarshal(data, &list) != nil || len(list) == 0 {
		return unparsed("Your reply was not one JSON object, so none of it was used.")
	}
	reply := model.Reply{Kind: model.Calls}
	for _, item := range list {
		object, _ := rawjson.Parse(item)
		call, ok := parseCall(object)
		if !ok {
			return unparsed("A list may hold tool calls and nothing else, so nothing ran.")
		}
		reply.Calls = append(reply.Calls, call)
	}
	return reply
}

func parseAction(object rawjson.Object) model.Reply {
	if call, ok := parseCall(object); ok {
		return model.Reply{Kind: model.Calls, Calls: []model.Call{call}}
	}
	if len(object) != 1 || endings[object[0].Key] == "" {
		return unparsed("Your object did not have the keys of exactly one action, so none of it was used.")
	}
	text, _ := rawjson.String(object[0].Value)
	if text = strings.TrimSpace(text); text == "" {
		return unparsed(`"` + object[0].Key + `" must be a string that is not empty.`)
	}
	return model.Reply{Kind: endings[object[0].Key], Text: text}
}

// parseCall checks the form alone. Whether the tool exists and takes those arguments is for the gate.
func parseCall(object rawjson.Object) (model.Call, bool) {
	name, _ := rawjson.String(object.Get("tool"))
	arguments := object.Get("args")
	wellFormed := name != "" && (len(object) == 1 || len(object) == 2 && arguments != nil)
	return model.Call{Tool: name, Arguments: modeltext.Arguments(string(arguments))}, wellFormed
}
