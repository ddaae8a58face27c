package outline

import (
	"sort"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/spare"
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
	next   int // the first line that is not in the skeleton yet
}

// A part is a line of the skeleton, and the lines that it stands for.
type part struct{ offset, from, to int }

var skeletons spare.Pool[skeleton]

// reset empties s, and keeps its memory.
func (s *skeleton) reset() { *s = skeleton{source: s.source[:0], parts: s.parts[:0]} }

// add appends text, which stands for the lines up to index to.
func (s *skeleton) add(text string, to int) {
	s.parts = append(s.parts, part{offset: len(s.source), from: s.next, to: to})
	s.source = append(s.source, text...)
	s.source = append(s.source, '\n')
	s.next = to
}

// addMarkup appends text, which stands for no line.
func (s *skeleton) addMarkup(text string) { s.add(text, s.next) }

// addOrdinary appends one line for all those up to index to.
func (s *skeleton) addOrdinary(to int) {
	if s.next < to {
		s.add("x", to)
	}
}

func (s *skeleton) addFence(i int, fence string) {
	s.addOrdinary(i)
	s.addMarkup(fence)
	s.next = i + 1
}

func (s *skeleton) addFencedLine(i int, opening, closing string) {
	s.addOrdinary(i)
	s.addMarkup(opening)
	s.addOrdinary(i + 1)
	s.addMarkup(closing)
}

func (s *skeleton) addHeading(i int, heading string) {
	s.addOrdinary(i)
	s.add(heading[:min(len(heading), len("###### x"))], i+1)
}

func (s *skeleton) addUnderline(i int, underline string) {
	if s.next >= i { // the line above is markup itself
		return
	}
	s.addOrdinary(i - 1)
	s.addMarkup("")
	s.addOrdinary(i)
	s.addMarkup(underline[:2])
}

// style sets the styles of the headings and the code. A line that has a style
// keeps it.
func (s *skeleton) style(styles []Style) {
	if len(s.parts) == 0 {
		return
	}
	s.addOrdinary(len(styles))
	for _, styled := range styledLines(string(s.source)) {
		after := sort.Search(len(s.parts), func(i int) bool { return s.parts[i].offset > styled.offset })
		p := s.parts[after-1]
		for i := p.from; i < p.to; i++ {
			if styles[i] == Plain {
				styles[i] = styled.style
			}
		}
	}
}

// A styledLine is a line of a skeleton that is a heading or code.
type styledLine struct {
	offset int
	style  Style
}

// styledLines is cached, since the comments of one template have few skeletons.
var styledLines = grammar.Cached(func(source string) []styledLine {
	var styled []styledLine
	add := func(segments []text.Segment, style Style) {
		for _, segment := range segments {
			styled = append(styled, styledLine{offset: segment.Start, style: style})
		}
	}
	for node := range blockParser().Parse([]byte(source)).Children() {
		switch n := node.(type) {
		case *ast.Heading:
			add(n.Source(), Heading)
		case *ast.CodeBlock:
			add(n.Value.Segments(), Code)
		}
	}
	return styled
})
