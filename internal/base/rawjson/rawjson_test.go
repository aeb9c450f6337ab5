package rawjson

import "testing"

func TestObjectKeepsOrderRepeatsAndDigits(t *testing.T) {
	const written = `{"z":9007199254740993,"a":{"k": 1.10},"z":"<"}`
	object, ok := Parse([]byte(" " + written + "\n"))
	if got := string(object.JSON()); !ok || got != written {
		t.Errorf("got %s, %t", got, ok)
	}
}

func TestParseWantsExactlyOneObject(t *testing.T) {
	for _, data := range []string{"", "null", "[]", `"{}"`, "{}{}", "{} x", `{"a":}`} {
		if object, ok := Parse([]byte(data)); ok {
			t.Errorf("%s was read as %v", data, object)
		}
	}
}
