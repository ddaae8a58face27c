package thread

import (
	"strings"

	"github.com/rvparse/rvparse/parser/internal/line"
)

// startsGHHeader reports whether the lines after c are those that gh issue
// view puts above an issue or a comment.
func startsGHHeader(c cursor) bool {
	first := c.peek()
	for c.no < first.No {
		c.next()
	}
	key, _, _ := line.Field(first.Words())
	next, _, _ := line.Field(c.peek().Words())
	return key == "title" && next == "state" || key == "author" && next == "association"
}

// splitGH splits the output of gh issue view, with or without --comments. Only
// a header starts a post, since grep prints "--" as gh does.
func (s *Splitter) splitGH(source string, c cursor) {
	post, start := Post{Source: source, Thread: source}, -1
	flush := func(end int) {
		if start >= 0 {
			post.Text = c.text[start:end]
			s.emit(post)
		}
	}
	for before := c; c.next(); before = c {
		if raw := c.raw(); !strings.Contains(raw, "title:") && !strings.Contains(raw, "author:") || !startsGHHeader(before) {
			continue
		}
		flush(c.start)
		post.Opening, post.Hidden, post.Author = false, false, ""
		for l := c.line(); l.Body() != "--"; l = c.line() {
			switch key, value, _ := line.Field(l.Words()); key {
			case "title":
				post.Title, post.TitleLine, post.Opening = value, l.No, true
			case "author":
				post.Author, _, _ = strings.Cut(value, " ")
			case "status":
				post.Hidden = value != "none"
			}
			if !c.next() {
				break
			}
		}
		post.Line, start = c.no+1, c.end
	}
	flush(len(c.text))
}
