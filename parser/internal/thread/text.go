package thread

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/patch"
	"github.com/rvparse/rvparse/parser/internal/table"
	"github.com/rvparse/rvparse/parser/internal/transcript"
)

// A cursor walks the lines of a text, and knows the offset of each.
type cursor struct {
	text       string
	start, end int // of the current line, with its newline
	no         int
}

func (c *cursor) next() bool {
	if c.start, c.no = c.end, c.no+1; c.start == len(c.text) {
		return false
	}
	c.end = len(c.text)
	if i := strings.IndexByte(c.text[c.start:], '\n'); i >= 0 {
		c.end = c.start + i + 1
	}
	return true
}

func (c *cursor) raw() string { return strings.TrimSuffix(c.text[c.start:c.end], "\n") }

func (c *cursor) line() line.Line { return line.New(c.raw(), c.no) }

// peek returns the next line that is not blank.
func (c cursor) peek() line.Line {
	for c.next() {
		if l := c.line(); l.Text != "" {
			return l
		}
	}
	return line.Line{}
}

func (s *Splitter) splitText(source, text string) {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	c := cursor{text: text}
	first := c.peek()
	key, _, _ := line.Field(first.Words())
	switch {
	case (key == "title" || key == "author") && startsGHHeader(c):
		s.splitGH(source, c)
	case isCommit(text):
		s.emit(Post{Source: source, Line: 1, Text: text, Commit: true})
	default:
		s.splitHandles(source, c)
	}
}

// isCommit reports whether text is a message and then a diff, and not a
// comment that quotes one.
func isCommit(text string) bool {
	if !strings.Contains(text, "@@") || strings.Contains(text, posted.Marker) || showsCluster(text) {
		return false
	}
	previous, count := "", 0
	for l := range line.All(text, 1) {
		s := l.Words()
		if patch.DiffStarts(previous, s) || patch.DiffStarts(s, "") {
			return true
		}
		if count++; count > 2 && strings.HasPrefix(previous, "```") || count <= 3 && strings.Contains(strings.ToLower(s), "validated") && claim.Read(s, false).Validated {
			return false
		}
		previous = s
	}
	return false
}

// splitHandles splits a thread copied from its page: a title, then [handle]
// above each post. Either may be missing.
func (s *Splitter) splitHandles(source string, c cursor) {
	post := Post{Source: source, Thread: source, Line: 1}
	if first := c.peek(); first.Text != "" {
		for c.no < first.No {
			c.next()
		}
		if isTitle(first, c.peek()) {
			post.Title, post.TitleLine, post.Line = first.Words(), first.No, first.No+1
		} else {
			c = cursor{text: c.text}
		}
	}
	start, opening := c.end, post.Title != ""
	fenced, blank := false, true
	for hasHandles := strings.Contains(c.text, "]"); hasHandles && c.next(); {
		l := c.line()
		if strings.HasPrefix(l.Body(), "```") && strings.Count(l.Text, "```") == 1 {
			fenced = !fenced
		}
		if handle := handleOf(l); handle != "" && blank && !fenced && !strings.Contains(c.raw(), posted.Gutter) && !isINIKey(c.peek()) {
			if post.Text = c.text[start:c.start]; strings.TrimSpace(post.Text) != "" && (&cursor{text: post.Text}).peek().Text != "" || post.Author != "" {
				post.Opening, opening = opening, false
				s.emit(post)
			}
			post.Author, post.Line, post.Opening, start = handle, c.no+1, false, c.end
		}
		blank = l.Text == ""
	}
	post.Text = c.text[start:]
	s.emit(post)
}

// isTitle reports whether the first line of a text reads as its issue's title.
func isTitle(first, second line.Line) bool {
	const longest = 256 // GitHub's limit
	s := first.Words()
	if len(s) > longest || handleOf(first) != "" || table.IsHeader(s) || table.LooksLikeRow(s) || !ascii.Upper.Starts(s) && s[0] != '[' && len(claim.Title(s)) == 0 {
		return false
	}
	if s[0] == '[' && len(claim.Title(s)) > 0 {
		return true
	}
	if said := claim.Read(s, false); said.Validated || said.Leads || said.Reproduced || s[0] == '#' || s[0] == '*' || s[0] == '-' {
		return false
	}
	if len(claim.Title(s)) > 0 {
		return true
	}
	return transcript.IsProse(first) && (handleOf(second) != "" ||
		second.Text != "" && !second.Follows(first) && strings.Contains(s, " ") && !ascii.ContainsAny(s, ":", "=", "->", " v1.") && !strings.HasSuffix(s, "."))
}

var (
	handleChars = ascii.NewClass("a-zA-Z0-9-")
	// notHandles are the sections of unit and TOML files, and placeholders.
	notHandles = ascii.NewSet(`unit service install timer main default plugins grpc debug metrics global redacted snip truncated
		omitted x info warn error image screenshot`)
)

func handleOf(l line.Line) string {
	const longest = 39
	name, opened := strings.CutPrefix(l.Body(), "[")
	name, closed := strings.CutSuffix(name, "]")
	login := strings.TrimSuffix(strings.TrimPrefix(name, "@"), "[bot]")
	if !opened || !closed || len(login) > longest || !handleChars.All(login) || !ascii.Lower.Any(login) || notHandles[strings.ToLower(login)] {
		return ""
	}
	return strings.TrimPrefix(name, "@")
}

func isINIKey(l line.Line) bool {
	key, _, ok := strings.Cut(l.Body(), "=")
	return ok && !strings.Contains(strings.TrimSpace(key), " ")
}
