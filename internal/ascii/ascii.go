// Package ascii has the character classes and word sets that the readers
// share.
package ascii

import "strings"

// A Class is a set of bytes.
type Class [256]bool

// The common classes.
var (
	Digit = NewClass("0-9")
	Lower = NewClass("a-z")
	Upper = NewClass("A-Z")
	Alpha = NewClass("a-zA-Z")
	Alnum = NewClass("a-zA-Z0-9")
	Hex   = NewClass("0-9a-f")
)

// NewClass returns the class of spec's characters and ranges. A "-" that
// stands first or last is itself.
func NewClass(spec string) *Class {
	var c Class
	for i := 0; i < len(spec); i++ {
		from, to := spec[i], spec[i]
		if i+2 < len(spec) && spec[i+1] == '-' {
			to = spec[i+2]
			i += 2
		}
		for b := int(from); b <= int(to); b++ {
			c[b] = true
		}
	}
	return &c
}

// Span returns the length of the longest prefix of s within c.
func (c *Class) Span(s string) int {
	for i := range len(s) {
		if !c[s[i]] {
			return i
		}
	}
	return len(s)
}

// All reports whether s is not empty and wholly within c.
func (c *Class) All(s string) bool { return s != "" && c.Span(s) == len(s) }

// Starts reports whether the first byte of s is in c.
func (c *Class) Starts(s string) bool { return s != "" && c[s[0]] }

// Any reports whether some byte of s is in c.
func (c *Class) Any(s string) bool {
	for i := range len(s) {
		if c[s[i]] {
			return true
		}
	}
	return false
}

// A Set is a set of words.
type Set map[string]bool

// NewSet returns the set of the space-separated words.
func NewSet(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// ContainsAny reports whether s contains one of parts.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// HasAnyPrefix reports whether s starts with one of prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// HasAnySuffix reports whether s ends with one of suffixes.
func HasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

// ToLower lowers the ASCII letters of s, and leaves every byte in its place.
func ToLower(s string) string {
	if !Upper.Any(s) {
		return s
	}
	lower := []byte(s)
	for i, c := range lower {
		if Upper[c] {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}
