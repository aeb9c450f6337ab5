package modeltext

import (
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/model"
)

func TestNamesAreAcceptableAndReversible(t *testing.T) {
	long := strings.Repeat("x", 70)
	var tools []model.Tool
	for _, name := range []string{"crm.find", "crm_find", "crm/find", alias("crm.find"), long + "a", long + "b", "查询", "3d", "a-b"} {
		tools = append(tools, model.Tool{Name: name})
	}
	names := NewToolNames(tools)
	acceptable := regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,63}$`)
	for _, tool := range tools {
		wire := names.Wire(tool.Name)
		if !acceptable.MatchString(wire) || names.Own(wire) != tool.Name || acceptable.MatchString(tool.Name) && wire != tool.Name {
			t.Errorf("%s goes out as %s and comes back as %s", tool.Name, wire, names.Own(wire))
		}
	}
	if wire := names.Wire("not offered"); !acceptable.MatchString(wire) || names.Own("made.up") != "made.up" {
		t.Errorf("unknown names: %s, %s", wire, names.Own("made.up"))
	}
}

func TestShortID(t *testing.T) {
	a, b := ShortID("call_0123456789_a"), ShortID("call_0123456789_b")
	if a == b || !regexp.MustCompile(`^[A-Za-z0-9]{9}$`).MatchString(a) || ShortID(a) != a {
		t.Errorf("got %s and %s", a, b)
	}
}
