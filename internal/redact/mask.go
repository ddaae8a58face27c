package redact

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
)

// Mask stands for a secret.
const Mask = "[redacted]"

// shortestEcho is the length from which a secret is masked wherever else it
// appears. A shorter one would be found in too many innocent words.
const shortestEcho = 8

// A Masker masks the strings of one output. A nil Masker masks nothing.
type Masker struct {
	echoes    *strings.Replacer // nil if no secret is long enough
	addresses *Addresses
	known     bool
}

// New returns a Masker for texts that hold secrets. addresses may be nil.
func New(secrets []record.Secret, addresses *Addresses) *Masker {
	m := &Masker{addresses: addresses, known: len(secrets) > 0}
	var values []string
	for _, s := range secrets {
		// Masking a status elsewhere would change the verdict of what is written.
		if len(s.Value) >= shortestEcho && !isStatus(s.Value) {
			values = append(values, s.Value)
		}
	}
	if len(values) == 0 {
		return m
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	pairs := []string{Mask, Mask}
	for _, value := range slices.Compact(values) {
		pairs = append(pairs, value, Mask)
	}
	m.echoes = strings.NewReplacer(pairs...)
	return m
}

func isStatus(word string) bool {
	return ascii.Alpha.All(word) && (kube.PodStatus(word) || kube.NodeStatus(word)) || word == kube.Complete || word == "deployed"
}

// Idle reports whether the parser found nothing for m to mask, so that bulky
// records need not be searched again.
func (m *Masker) Idle() bool { return m == nil || !m.known && m.addresses == nil }

// String returns s with its secrets masked. Lines keep their numbers.
func (m *Masker) String(s string) string {
	if m == nil || s == "" {
		return s
	}
	if finds := scan(s); len(finds) > 0 {
		var out strings.Builder
		from := 0
		for _, f := range finds {
			out.WriteString(s[from:f.start])
			out.WriteString(Mask)
			from = f.end
		}
		s = out.String() + s[from:]
	}
	if m.echoes != nil {
		s = m.echoes.Replace(s)
	}
	if m.addresses != nil {
		s = m.addresses.replace(s)
	}
	return s
}

// prose masks each span of s alone, so that no secret runs over the backtick
// that ends a quotation.
func (m *Masker) prose(s string) string {
	spans := strings.Split(s, "`")
	for i, span := range spans {
		spans[i] = m.String(span)
	}
	return strings.Join(spans, "`")
}

// Value returns a copy of value with every plain string in it masked. Named
// string types, such as levels and phases, are rvparse's own words and stay,
// as do fields tagged `redact:"-"`. Fields tagged `redact:"prose"` keep their backticks.
func Value[T any](m *Masker, value T) T {
	if m != nil {
		m.walk(reflect.ValueOf(&value).Elem())
	}
	return value
}

var stringType = reflect.TypeFor[string]()

// walk masks v in place, copying each slice before it changes it.
func (m *Masker) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == stringType {
			v.SetString(m.String(v.String()))
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			m.walk(v.Index(i))
		}
	case reflect.Struct:
		switch r := v.Addr().Interface().(type) {
		case *record.Secret:
			r.Value = ""
		case *record.Setting:
			if r.Value != "" && isSecretName(r.Key) && !isPlaceholder(r.Value) {
				r.Value = Mask
			}
		}
		for i := range v.NumField() {
			switch field := v.Field(i); {
			case !field.CanSet():
			case field.Kind() != reflect.String:
				m.walk(field)
			case v.Type().Field(i).Tag.Get("redact") == "prose":
				field.SetString(m.prose(field.String()))
			case v.Type().Field(i).Tag.Get("redact") == "":
				m.walk(field)
			}
		}
	default:
	}
}
