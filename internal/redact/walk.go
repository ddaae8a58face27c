package redact

import (
	"reflect"
	"strings"

	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/parser/record"
)

// Value returns a copy of value with every plain string in it masked. Named
// string types, such as levels and phases, are rvparse's own words and stay,
// as do fields tagged `redact:"-"`. Fields tagged `redact:"prose"` keep their
// backticks. Pointers and maps are not followed, and a slice with nothing to
// mask is shared with value.
func Value[T any](m *Masker, value T) T {
	InPlace(m, &value)
	return value
}

// InPlace replaces what value points at with its Value, and spares a large struct the copy.
func InPlace[T any](m *Masker, value *T) {
	if m != nil {
		m.walk(reflect.ValueOf(value).Elem(), nil)
	}
}

var stringType = reflect.TypeFor[string]()

// walk masks v in place, and reports whether it may have changed it. local are
// the local secrets on the lines of the record that v is part of.
func (m *Masker) walk(v reflect.Value, local []record.Secret) (changed bool) {
	switch {
	case v.Type() == stringType:
		return setString(v, m.mask(v.String(), local))
	case v.Kind() == reflect.Slice && v.Len() > 0 && mayHoldText(v.Type().Elem()):
		return m.walkSlice(v, local)
	case v.Kind() == reflect.Struct:
		return m.walkStruct(v, local)
	}
	return false
}

func setString(v reflect.Value, s string) (changed bool) {
	changed = v.String() != s
	v.SetString(s)
	return changed
}

// walkSlice masks a copy of v. It keeps that only if it differs, or a large
// audit would be in memory twice.
func (m *Masker) walkSlice(v reflect.Value, local []record.Secret) (changed bool) {
	clone := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	reflect.Copy(clone, v)
	for i := range clone.Len() {
		if m.walk(clone.Index(i), local) {
			changed = true
		}
	}
	if changed {
		v.Set(clone)
	}
	return changed
}

func (m *Masker) walkStruct(v reflect.Value, local []record.Secret) (changed bool) {
	switch r := v.Addr().Interface().(type) {
	case *record.Validation:
		// The text comes first, since only it shows what is an address and what a version.
		text := m.String(r.Text)
		r.Text = ""
		m.walkFields(v, nil)
		r.Text = text
		return true
	case *record.Resource:
		return m.walkFields(v, nil) // its name and status decide the verdict
	case *record.Secret:
		if !m.keepSecrets {
			r.Value = ""
			changed = true
		}
	case *record.Setting:
		if !m.keepSecrets && certaintyOf(r.Key).admits(r.Value) {
			r.Value = Mask
			changed = true
		}
	}
	first, last, ok := m.linesOf(v)
	if ok {
		local = m.localBetween(first, last)
	}
	return m.walkFields(v, local) || changed
}

// linesOf returns the lines of a struct that has the fields Line and, perhaps,
// EndLine. It spares the search where m has no use for them.
func (m *Masker) linesOf(v reflect.Value) (first, last int, ok bool) {
	if len(m.local) == 0 {
		return 0, 0, false
	}
	first = intField(v, "Line")
	return first, max(first, intField(v, "EndLine")), first > 0
}

func intField(v reflect.Value, name string) int {
	field := v.FieldByName(name)
	if field.Kind() != reflect.Int {
		return 0
	}
	return int(field.Int())
}

func (m *Masker) walkFields(v reflect.Value, local []record.Secret) (changed bool) {
	for _, f := range maskedFields(v.Type()) {
		if m.walkField(v.Field(f.index), f.prose, local) {
			changed = true
		}
	}
	return changed
}

func (m *Masker) walkField(field reflect.Value, prose bool, local []record.Secret) (changed bool) {
	if prose {
		return setString(field, m.maskProse(field.String(), local))
	}
	return m.walk(field, local)
}

// maskProse masks each quotation in s alone, so that no secret runs over the
// backtick that ends one. Local secrets stay in rvparse's own words around them.
func (m *Masker) maskProse(s string, local []record.Secret) string {
	mayHaveKnown := len(local) > 0 || m.addresses != nil || m.hasRepeat(s)
	if !mayHaveKnown && isCleanProse(s) {
		return s
	}
	parts := strings.Split(s, "`")
	for i, part := range parts {
		isQuotation := i%2 == 1
		if isQuotation {
			parts[i] = m.mask(part, local)
		} else {
			parts[i] = m.String(part)
		}
	}
	return strings.Join(parts, "`")
}

// isCleanProse reports whether no part of s holds a secret. It is cached, since
// an audit says the same of many validations.
var isCleanProse = grammar.Cached(func(s string) bool {
	for part := range strings.SplitSeq(s, "`") {
		if len(scan(part)) > 0 {
			return false
		}
	}
	return true
})
