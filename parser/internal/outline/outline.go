// Package outline tells what Markdown makes of each line of a comment.
package outline

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/collected"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// A Style is what Markdown makes of a line. It is a hint: much evidence is
// unfenced, and many fences are never closed.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Code
	Heading
	Fence
	Hidden // in an HTML comment, as a template's instructions are
	Marked // by rvparse collect, as a check's output
)

// Styles returns the style of each line. It also rewrites lines without the
// fences and tags that are glued to them, and without the mark of a check's output.
func Styles(lines []line.Line) []Style {
	styles := make([]Style, len(lines))
	s := skeletons.Borrow()
	defer skeletons.Return(s)
	s.reset()
	var marked []int
	for i := range lines {
		if styles[i] == Hidden || !mayBeMarkup(lines[i].Body()) {
			continue
		}
		if isMarked(lines, i) {
			marked = append(marked, i)
			continue
		}
		if isMarked(lines, i+1) && strings.HasPrefix(lines[i].Body(), "$ ") { // its command, to the last character
			continue
		}
		hideComment(lines[i:], styles[i:])
		opening, content, closing := cutFences(TrimTags(lines[i].Body()))
		switch {
		case opening != "" && content == "":
			s.addFence(i, opening)
			styles[i] = Fence
		case opening != "" || closing != "":
			s.addFencedLine(i, opening, closing)
		case strings.HasPrefix(content, "#"):
			s.addHeading(i, content)
		case isUnderline(content) && followsLoneLine(lines, i):
			s.addUnderline(i, content)
		}
		content = unwrapRow(content)
		if content != "" && content != lines[i].Body() {
			indentation := lines[i].Text[:lines[i].Indent()]
			lines[i] = lines[i].With(indentation + content)
		}
	}
	s.style(styles)
	for _, i := range marked {
		styles[i] = Marked
		lines[i] = unmark(lines[i])
	}
	return styles
}

func isMarked(lines []line.Line, i int) bool {
	if i == len(lines) {
		return false
	}
	_, ok := collected.CutOutput(lines[i].Body())
	return ok
}

// unmark returns what a check printed on l. No line may be blank, so where that
// is nothing, the mark stays.
func unmark(l line.Line) line.Line {
	output, _ := collected.CutOutput(l.Body())
	text := line.New(output, l.No).Text
	if text != "" {
		return l.With(text)
	}
	return l.With(collected.OutputMark)
}

var markupStarts = ascii.NewClass("`~#=<|-")

func mayBeMarkup(s string) bool {
	return markupStarts.Starts(s) || strings.HasSuffix(s, "`")
}

func isUnderline(s string) bool {
	return len(s) >= 2 && (strings.Trim(s, "=") == "" || strings.Trim(s, "-") == "")
}

// followsLoneLine reports whether line i stands right under a paragraph of one
// line. A rule under a longer one closes some output, and makes no heading.
func followsLoneLine(lines []line.Line, i int) bool {
	if i == 0 || !lines[i].Follows(lines[i-1]) {
		return false
	}
	return i == 1 || !lines[i-1].Follows(lines[i-2])
}

// hideComment marks an HTML comment that starts at the first of lines. One that
// is not closed soon hides nothing.
func hideComment(lines []line.Line, styles []Style) {
	const longest = 30
	if !strings.HasPrefix(lines[0].Body(), "<!--") {
		return
	}
	for n, l := range lines[:min(len(lines), longest)] {
		if strings.HasSuffix(l.Text, "-->") {
			for i := range n + 1 {
				styles[i] = Hidden
			}
		}
		if strings.Contains(l.Text, "-->") {
			return
		}
	}
}
