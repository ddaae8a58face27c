// Package line cuts a text into lines, and takes off what terminals, CI logs,
// editors and quoting put on them.
package line

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/rvparse/rvparse/internal/ascii"
)

// A Line is a clean line that is not blank.
type Line struct {
	Text   string // with its indentation, and no space at its end
	No     int
	indent int32
	// ASCII is set where every byte is a printable character one column wide.
	ASCII bool
}

// New cleans raw as line number no. Its Text is empty if it is blank.
func New(raw string, no int) Line {
	raw = strings.TrimSuffix(raw, "\r")
	plain := printable(raw)
	if !plain || strings.IndexByte(raw, '^') >= 0 {
		raw = normalise(raw)
		plain = printable(raw)
	}
	text := strings.TrimRight(trimJunk(raw), " \t")
	if !plain {
		text = expandIndent(text)
	}
	return Line{Text: text, No: no, indent: int32(spaces(text)), ASCII: plain} //nolint:gosec // a text is at most 256 MiB
}

// With returns l with other text, which is already clean.
func (l Line) With(text string) Line {
	return Line{Text: text, No: l.No, indent: int32(spaces(text)), ASCII: printable(text)} //nolint:gosec // as in New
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
		for no := first; text != ""; no++ {
			var raw string
			raw, text, _ = strings.Cut(text, "\n")
			if l := New(raw, no); l.Text != "" && !yield(l) {
				return
			}
		}
	}
}

// Split returns the lines of All, and the text that they make, in which each
// line keeps its place. A text that was clean already is not copied.
func Split(text string, first int) (lines []Line, clean string) {
	count := strings.Count(text, "\n")
	lines = make([]Line, 0, min(count, len(text)-count)+1) // a text of blank lines reserves nothing
	changed := false
	for no, rest := first, text; rest != ""; no++ {
		var raw string
		raw, rest, _ = strings.Cut(rest, "\n")
		l := New(raw, no)
		if changed = changed || l.Text != raw; l.Text != "" {
			lines = append(lines, l)
		}
	}
	if !changed {
		return lines, strings.TrimRight(text, "\n")
	}
	var out strings.Builder
	out.Grow(len(text))
	for _, l := range lines {
		for ; first < l.No; first++ {
			out.WriteByte('\n')
		}
		out.WriteString(l.Text)
	}
	return lines, out.String()
}

// HasGap reports whether s holds a tab or two spaces in a row.
func HasGap(s string) bool { return strings.Contains(s, "  ") || strings.IndexByte(s, '\t') >= 0 }

// Field cuts "key: value" or "key:", where the key is one word.
func Field(s string) (key, value string, ok bool) {
	key, value, _ = strings.Cut(s, " ")
	key, ok = strings.CutSuffix(key, ":")
	return strings.Trim(key, `"`), strings.TrimSpace(value), ok && key != ""
}

// ReplaceSpans puts with in place of each run of s from opener to closer.
func ReplaceSpans(s, opener, closer, with string) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(s, opener)
		_, after, closed := strings.Cut(rest, closer)
		if !opened || !closed {
			return out.String() + s
		}
		out.WriteString(before + with)
		s = after
	}
}

func spaces(s string) int {
	n := 0
	for n < len(s) && s[n] == ' ' {
		n++
	}
	return n
}

// printable tests eight bytes at a time, since every byte of input meets it.
func printable(s string) bool {
	const ones = 0x0101010101010101
	for ; len(s) >= 8; s = s[8:] {
		w := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		if (w|(w-' '*ones))&(utf8.RuneSelf*ones) != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i] < ' ' || s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

var cutWords = ascii.NewSet("snip truncated omitted trimmed")

// IsEllipsis reports whether s stands for lines that were left out.
func IsEllipsis(s string) bool {
	if ascii.Alnum.Starts(s) {
		return false
	}
	rest := strings.Trim(s, ".…[]()<> ")
	return rest == "" && ascii.ContainsAny(s, "..", "…", ". .") || cutWords[strings.ToLower(rest)] ||
		ascii.HasAnyPrefix(s, "...", "…") && !ascii.ContainsAny(s, "/", "  ")
}
