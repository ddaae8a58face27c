package report

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rvparse/rvparse/report/check"
)

// A document is what a person reads, before it is Markdown, text or HTML. Its
// strings are prose, in which input text stands between backticks.
type document []block

// A block has one of its fields set.
type block struct {
	Heading   *heading
	Paragraph string
	List      []string
	Table     *table
	Fold      *fold
	Fence     *fence
	Chart     *chart // only HTML draws it
}

type heading struct {
	Level int
	Mark  mark
	Text  string
}

type table struct {
	Header []string
	Rows   [][]cell
	// Right is the column that is aligned right, if it is not the first.
	Right int
}

type cell struct {
	Mark mark
	Text string
	URL  string
}

// A fold is closed in Markdown and HTML. The terminal shows it only if Open is set.
type fold struct {
	Summary string
	Blocks  document
	Open    bool
	Mark    mark // only HTML shows it
}

type fence struct {
	Info  string
	Lines []string
}

// A mark is a verdict or a level, as a sign beside a text.
type mark string

const (
	gapMark  mark = "gap"
	noteMark      = mark(check.LevelNote)
)

var marks = map[mark]struct{ emoji, word, color string }{
	mark(check.Pass):         {"✅", "pass", "32"},
	mark(check.Warn):         {"⚠️", "warn", "33"},
	mark(check.Fail):         {"❌", "FAIL", "31"},
	mark(check.Inconclusive): {"❔", "inconclusive", "35"},
	noteMark:                 {"ℹ️", "note", "36"},
	gapMark:                  {"⬜", "GAP", "31"},
}

func (d *document) heading(level int, m mark, text string) {
	*d = append(*d, block{Heading: &heading{level, m, text}})
}

func (d *document) paragraph(text string) {
	if text != "" {
		*d = append(*d, block{Paragraph: text})
	}
}

func (d *document) list(items []string) {
	if len(items) > 0 {
		*d = append(*d, block{List: items})
	}
}

func (d *document) table(t table) {
	if len(t.Rows) > 0 {
		*d = append(*d, block{Table: &t})
	}
}

func (d *document) fold(summary string, open bool, blocks document) {
	if len(blocks) > 0 {
		*d = append(*d, block{Fold: &fold{Summary: summary, Blocks: blocks, Open: open}})
	}
}

// spans yields the pieces of prose, each with whether it is input text.
func spans(prose string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		quoted := false
		for piece := range strings.SplitSeq(printable(prose), "`") {
			if piece != "" && !yield(piece, quoted) {
				return
			}
			quoted = !quoted
		}
	}
}

// printable replaces what could steer a terminal or reorder a line, and makes
// one line of s.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\t', r == '\r':
			return ' '
		case unicode.IsControl(r), r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return utf8.RuneError
		}
		return r
	}, s)
}

// clip cuts s to about most bytes, between characters.
func clip(s string, most int) string {
	if len(s) <= most {
		return s
	}
	for most > 0 && !utf8.RuneStart(s[most]) {
		most--
	}
	return s[:most] + "…"
}

// clipProse clips each piece of input text, and then the whole.
func clipProse(s string, most int) string {
	if len(s) <= most {
		return s
	}
	pieces := strings.Split(s, "`")
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = clip(pieces[i], most/2)
	}
	return clip(strings.Join(pieces, "`"), most)
}
