package transcript

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// A style is what Markdown makes of a line. It is a hint: much evidence is
// unfenced, and many fences are never closed.
type style uint8

const (
	inCode style = 1 << iota
	isHeading
	isFence
	isHidden // in an HTML comment, as a template's instructions are
)

// blockParser knows headings and fences only. Lists, quotes and inline markup
// say nothing here, and deep nests of them take quadratic time.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewATXHeadingParser(), 200),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 300),
		util.Prioritized(parser.NewParagraphParser(), 400),
	))
})

// A skeleton is a text with each run of ordinary lines shrunk to one, so that
// goldmark's work follows the structure and not the size.
type skeleton struct {
	source []byte
	parts  []part
}

// A part is a line of the skeleton, and the lines that it stands for.
type part struct{ offset, from, to int }

func (s *skeleton) add(text string, from, to int) {
	if from < to || text != ordinary {
		s.parts = append(s.parts, part{len(s.source), from, to})
		s.source = append(append(s.source, text...), '\n')
	}
}

func (s *skeleton) at(offset int) part {
	return s.parts[sort.Search(len(s.parts), func(i int) bool { return s.parts[i].offset > offset })-1]
}

const ordinary = "x"

var markupStarts = ascii.NewClass("`~#=<|-")

// outline returns the style of each line. It also takes fences and tags off
// the lines that they are glued to.
func outline(lines []line.Line) []style {
	styles := make([]style, len(lines))
	var s skeleton
	from := 0 // the first line that is not yet in the skeleton
	flush := func(to int) { s.add(ordinary, from, to); from = max(from, to) }
	for i := range lines {
		if body := lines[i].Body(); !markupStarts[body[0]] && body[len(body)-1] != '`' || styles[i] != 0 {
			continue
		}
		hide(lines[i:], styles[i:])
		opens, content, closes := cutFences(trimTags(lines[i].Body()))
		switch {
		case opens != "" && content == "":
			flush(i)
			s.add(opens, i, i)
			styles[i], from = isFence, i+1
		case opens != "" || closes != "":
			flush(i)
			s.add(opens, i, i)
			flush(i + 1)
			s.add(closes, i, i)
		case strings.HasPrefix(content, "#"):
			flush(i)
			s.add(content[:min(len(content), len("###### x"))], i, i+1)
			from = i + 1
		case isUnderline(content) && from < i && lines[i].Follows(lines[i-1]) && (i == 1 || !lines[i-1].Follows(lines[i-2])): //nolint:gosec // from < i, so i is at least 1
			flush(i - 1)
			s.add("", i, i)
			flush(i)
			s.add(content[:2], i, i)
		}
		if content = unwrapRow(content); content != "" && content != lines[i].Body() {
			lines[i] = lines[i].With(lines[i].Text[:lines[i].Indent()] + content)
		}
	}
	if len(s.parts) > 0 {
		flush(len(lines))
		s.apply(styles)
	}
	return styles
}

func (s *skeleton) apply(styles []style) {
	for node := range blockParser().Parse(s.source).Children() {
		var mark style
		var segments []text.Segment
		switch n := node.(type) {
		case *ast.Heading:
			mark, segments = isHeading, n.Source()
		case *ast.CodeBlock:
			mark, segments = inCode, n.Value.Segments()
		}
		for _, segment := range segments {
			p := s.at(segment.Start)
			for j := p.from; j < p.to; j++ {
				styles[j] |= mark
			}
		}
	}
}

func isUnderline(s string) bool {
	return len(s) >= 2 && (strings.Trim(s, "=") == "" || strings.Trim(s, "-") == "")
}

var infoChars = ascii.NewClass("a-zA-Z0-9_+-")

// cutFences cuts a line into a fence that it starts with, its content, and a
// fence that it ends with. A language's name after a fence is no content.
func cutFences(s string) (opens, content, closes string) {
	if ascii.HasAnyPrefix(s, "```", "~~~") {
		content = strings.TrimLeft(s, s[:1])
		opens = s[:len(s)-len(content)]
		if content = strings.TrimSpace(content); infoChars.All(content) && len(content) < len("shell-session-log") {
			return opens, "", ""
		}
		s = content
	}
	content = strings.TrimRight(s, "`")
	if closes = s[len(content):]; len(closes) < len("```") || opens == "" && strings.Contains(content, "```") {
		return opens, s, ""
	}
	return opens, strings.TrimSpace(content), closes
}

var wrapperTags = []string{"<details>", "<details open>", "</details>", "<pre>", "</pre>", "<code>", "</code>", "<p>", "</p>", "<br>"}

// trimTags drops the tags in front of a line that only fold or wrap it.
func trimTags(s string) string {
	for trimmed := true; trimmed; {
		trimmed = false
		for _, tag := range wrapperTags {
			if rest, ok := strings.CutPrefix(s, tag); ok {
				s, trimmed = strings.TrimLeft(rest, " "), true
			}
		}
	}
	return s
}

// unwrapRow frees a row that was put in single backticks or a Markdown table.
func unwrapRow(s string) string {
	inner := strings.TrimSpace(strings.Trim(s, "`"))
	if strings.HasPrefix(s, "|") {
		inner = strings.TrimSpace(strings.NewReplacer("|", "  ", "`", "", `\<`, "<").Replace(s))
	}
	if inner != s && !strings.Contains(inner, "`") && isTabular(inner) {
		return inner
	}
	return s
}

// hide marks an HTML comment that starts at the first of lines. One that is
// not closed soon hides nothing.
func hide(lines []line.Line, styles []style) {
	const longest = 30
	if !strings.HasPrefix(lines[0].Body(), "<!--") {
		return
	}
	for n, l := range lines[:min(len(lines), longest)] {
		if strings.HasSuffix(l.Text, "-->") {
			for i := range n + 1 {
				styles[i] = isHidden
			}
		}
		if strings.Contains(l.Text, "-->") {
			return
		}
	}
}
