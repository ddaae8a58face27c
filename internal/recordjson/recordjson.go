// Package recordjson is the stored form of records, as one JSON document or as
// JSON Lines. Both are written and read a record at a time.
package recordjson

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"reflect"
	"strings"

	"github.com/rvparse/rvparse/parser/record"
)

// Schema names the format and its version.
const Schema = "rvparse.records/v1"

// validationType is the type of the line that starts a validation in JSON Lines.
const validationType = "validation"

// A List is one of a validation's arrays of records.
type List struct {
	Type  string // of one record, in JSON Lines
	Name  string // of the array, in JSON
	Items reflect.Value
}

// Lists yields the arrays of v, as its struct tags name them.
func Lists(v *record.Validation) iter.Seq[List] {
	return func(yield func(List) bool) {
		for field, items := range reflect.ValueOf(v).Elem().Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if kind := field.Tag.Get("record"); kind != "" && !yield(List{kind, name, items}) {
				return
			}
		}
	}
}

// Decode yields the validations of a document, of JSON Lines, or of several of
// either. It ends at the first error.
func Decode(r *bufio.Reader) iter.Seq2[record.Validation, error] {
	return func(yield func(record.Validation, error) bool) {
		d := decoder{yield: yield}
		if err := d.decode(json.NewDecoder(r)); err != nil && !d.stopped {
			yield(record.Validation{}, err)
		}
	}
}

type decoder struct {
	yield   func(record.Validation, error) bool
	stopped bool
	open    *record.Validation // the one that lines are added to
}

func (d *decoder) decode(dec *json.Decoder) error {
	for !d.stopped {
		var raw json.RawMessage
		if err := dec.Decode(&raw); err == io.EOF {
			return d.flush()
		} else if err != nil {
			return err
		}
		var head struct{ Schema, Type string }
		if err := json.Unmarshal(raw, &head); err != nil {
			return err
		}
		if head.Schema != "" && head.Schema != Schema {
			return fmt.Errorf("this is %s, and only %s can be read: save it with rvparse parse", head.Schema, Schema)
		}
		if err := d.add(head.Type, raw); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) add(kind string, raw []byte) error {
	if kind == "" || kind == validationType {
		if err := d.flush(); err != nil {
			return err
		}
	}
	switch {
	case kind == validationType:
		d.open = new(record.Validation)
		return json.Unmarshal(raw, d.open)
	case kind == "":
		var document struct{ Validations []record.Validation }
		err := json.Unmarshal(raw, &document)
		for i := 0; err == nil && i < len(document.Validations); i++ {
			d.open = &document.Validations[i]
			err = d.flush()
		}
		return err
	case d.open == nil:
		return fmt.Errorf("a %q record stands before any validation", kind)
	}
	for list := range Lists(d.open) {
		if list.Type == kind {
			list.Items.Set(reflect.Append(list.Items, reflect.Zero(list.Items.Type().Elem())))
			return json.Unmarshal(raw, list.Items.Index(list.Items.Len()-1).Addr().Interface())
		}
	}
	return nil // a type that a later version added
}

func (d *decoder) flush() error {
	v := d.open
	if d.open = nil; v == nil || d.stopped {
		return nil
	}
	for _, r := range v.Resources {
		if r.Listing < 1 || r.Listing > len(v.Listings) {
			return fmt.Errorf("the resource of line %d is in no listing: save the records again, whole", r.Line)
		}
	}
	d.stopped = !d.yield(*v, nil)
	return nil
}
