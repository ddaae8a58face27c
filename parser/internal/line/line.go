// Package line cuts a text into lines, and takes off what terminals, CI logs,
// editors and quoting put on them.
package line

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rvparse/rvparse/internal/ascii"
)

// A Line is a clean line that is not blank.
type Line struct {
	Text   string // with its indentation, and no space at its end
	No     int
	indent int32
	traits
}

// traits are apart because the compiler keeps a struct of up to four fields in registers.
type traits struct {
	// ASCII is set where every byte is a printable character one column wide.
	ASCII bool
	// Quoted is set where a ">" stood in front of it.
	Quoted bool
}

var blanks = ascii.NewClass(" \t")

// cleanChars are the printable ones of ASCII, but for the first of spelledEscape.
var cleanChars = ascii.NewClass(" -]_-\x7f")

// New cleans raw as line number no. Its Text is empty if it is blank.
func New(raw string, no int) Line {
	text := strings.TrimSuffix(raw, "\r")
	plain := cleanChars.Span(text) == len(text)
	if !plain {
		text = normalise(text)
		plain = printable(text)
	}
	bare := trimPrefixes(text)
	quoted := strings.Contains(text[:len(text)-len(bare)], ">")
	text = blanks.TrimRight(bare)
	if !plain {
		text = expandIndent(text)
	}
	return Line{Text: text, No: no, indent: indentOf(text), traits: traits{ASCII: plain, Quoted: quoted}}
}

// With returns l with other text, which is already clean.
func (l Line) With(text string) Line {
	return Line{Text: text, No: l.No, indent: indentOf(text), traits: traits{ASCII: printable(text), Quoted: l.Quoted}}
}

// Indent returns the number of spaces that l starts with.
func (l Line) Indent() int { return int(l.indent) }

// Body returns l without its indentation.
func (l Line) Body() string { return l.Text[l.indent:] }

// Words returns Body with every tab and no-break space as a plain space.
func (l Line) Words() string {
	if l.ASCII {
		return l.Body()
	}
	return strings.ReplaceAll(strings.ReplaceAll(l.Body(), nbsp, " "), "\t", " ")
}

// Follows reports whether no blank line stands between previous and l.
func (l Line) Follows(previous Line) bool { return l.No == previous.No+1 }

// All yields the lines of text that are not blank. first numbers its first.
func All(text string, first int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for no, raw := range numbered(text, first) {
			l := New(raw, no)
			if l.Text != "" && !yield(l) {
				return
			}
		}
	}
}

// Split returns the lines of All, and the text that they make, in which each
// line keeps its place. A text that was clean already is not copied.
//
// A quotation keeps its mark there. A text that is quoted whole is no quotation
// within itself, and loses them all.
func Split(text string, first int) (lines []Line, clean string) { return SplitInto(nil, text, first) }

// SplitInto is Split, with the lines in the memory of buffer if they fit.
func SplitInto(buffer []Line, text string, first int) (lines []Line, clean string) {
	breaks := strings.Count(text, "\n")
	lines = slices.Grow(buffer[:0], min(breaks, len(text)-breaks)+1) // a text of blank lines reserves nothing
	changed := false
	for no, raw := range numbered(text, first) {
		l := New(raw, no)
		changed = changed || l.Text != raw
		if l.Text != "" {
			lines = append(lines, l)
		}
	}
	if !changed {
		return lines, strings.TrimRight(text, "\n")
	}
	if !slices.ContainsFunc(lines, func(l Line) bool { return !l.Quoted }) {
		for i := range lines {
			lines[i].Quoted = false
		}
	}
	return lines, join(lines, first, len(text))
}

// numbered yields each line of text, without its line feed, after its number.
func numbered(text string, first int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		no := first
		for raw := range strings.Lines(text) {
			if !yield(no, strings.TrimSuffix(raw, "\n")) {
				return
			}
			no++
		}
	}
}

// join returns a text of about size bytes that starts at line first, and has each of lines at its number.
func join(lines []Line, first, size int) string {
	var out strings.Builder
	out.Grow(size)
	at := first
	for _, l := range lines {
		for range l.No - at {
			out.WriteByte('\n')
		}
		if l.Quoted {
			out.WriteString("> ")
		}
		out.WriteString(l.Text)
		at = l.No
	}
	return out.String()
}

func indentOf(s string) int32 {
	return int32(len(s) - len(strings.TrimLeft(s, " "))) //nolint:gosec // a text is at most 256 MiB
}

// printable reports whether s is ASCII with no control characters.
func printable(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
