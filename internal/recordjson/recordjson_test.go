package recordjson

import (
	"reflect"
	"testing"

	"github.com/rvparse/rvparse/parser/record"
)

// The quick encoder must follow the struct, whatever fields it gains.
func TestAppendResourceIsEncodingJSON(t *testing.T) {
	t.Parallel()
	full := record.Resource{Columns: record.Columns{Headers: []string{"A", `"B"`}, Cells: []string{"", "é\t\\"}}}
	for field, value := range reflect.ValueOf(&full).Elem().Fields() {
		switch value.Kind() {
		case reflect.String:
			value.SetString(field.Name + "\xff")
		case reflect.Int:
			value.SetInt(int64(field.Offset) + 1) //nolint:gosec // small
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Pointer:
			value.Set(reflect.ValueOf(new(0)))
		default:
		}
	}
	for _, r := range []record.Resource{{}, full} {
		if got, want := string(appendResource([]byte("{"), &r)), string(marshal(r)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
