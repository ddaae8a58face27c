package report

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/recordjson"
	"github.com/rvparse/rvparse/parser/record"
)

// writeRecordLines writes a line for each record, in the order of the text.
// It is no table: a listing may have more rows than a table writer can bear.
func writeRecordLines(w io.Writer, validations []record.Validation) {
	type entry struct {
		line int
		text string
	}
	for i, v := range validations {
		if i > 0 {
			put(w, "\n")
		}
		var entries []entry
		for list := range recordjson.Lists(&v) {
			for j := range list.Items.Len() {
				item := list.Items.Index(j)
				entries = append(entries, entry{int(item.FieldByName("Line").Int()), fmt.Sprintf("%-9s %s", list.Type, fieldsOf(item))})
			}
			list.Items.SetZero()
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return a.line - b.line })
		v.Text, v.Thread = "", ""
		put(w, "validation ", fieldsOf(reflect.ValueOf(v)), "\n")
		for _, e := range entries {
			put(w, fmt.Sprintf("%5s  %s\n", lineLabel(e.line), e.text))
		}
	}
}

// fieldsOf lists the fields of a record that say something, as name=value.
func fieldsOf(item reflect.Value) string {
	var fields []string
	for field, value := range item.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if value.IsZero() || name == "line" || name == "listing" || name == "columns" || value.Interface() == any(record.PhaseValidation) {
			continue
		}
		text := fmt.Sprint(reflect.Indirect(value))
		if _, printsItself := value.Interface().(fmt.Stringer); value.Kind() == reflect.Struct && !printsItself {
			fields = append(fields, fieldsOf(value))
			continue
		}
		if strings.ContainsAny(text, ` "`) {
			text = `"` + strings.ReplaceAll(text, `"`, `\"`) + `"`
		}
		fields = append(fields, name+"="+printable(text))
	}
	return strings.Join(fields, " ")
}
