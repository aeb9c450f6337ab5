package bridle

import (
	"encoding/json"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/view"
)

// fill gives every field below v a value of its own.
func fill(v reflect.Value, count *int64) {
	*count++
	text := strconv.FormatInt(*count, 10)
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[exact.Value]():
		v.Set(reflect.ValueOf(exact.NewString(text)))
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(*count, 0).UTC()))
	case kind == reflect.String:
		v.SetString(text)
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), count)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), count)
	case kind == reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		fill(item, count)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf(text), item)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, count)
		}
	default:
		v.SetInt(*count)
	}
}

func TestAPublicRunIsWhatItsViewsJSONSays(t *testing.T) {
	var full view.Run
	fill(reflect.ValueOf(&full).Elem(), new(int64))
	for _, run := range []view.Run{full, {}, {Calls: []view.Call{{}}, Approvals: []view.Approval{{}}, Sources: []view.Source{}}} {
		data, err := json.Marshal(run)
		if err != nil {
			t.Fatal(err)
		}
		var want Run
		if err := json.Unmarshal(data, &want); err != nil {
			t.Fatal(err)
		}
		if got := publicRun(run); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
}
