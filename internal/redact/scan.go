package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/collected"
	"github.com/rvparse/rvparse/internal/spare"
)

// A match is a secret in its place.
type match struct {
	span
	kind string
}

// A scanner gives each word of a text to the rules. A rule may read ahead and
// add matches on later lines, and matches may overlap.
//
// Time must stay linear in the text. So a rule either looks a bounded way around
// its word, or notes in the scanner how far it has read.
type scanner struct {
	text    string
	matches []match
	endings *endingIndex

	line span // the current one
	// keyStart is where a key would start that has the line to itself.
	keyStart int

	// These are the ends of what has been read as a nested block, as a command
	// that prints a secret, and as the output of one.
	blockEnd, commandEnd, outputEnd int
	// commandBytes counts what has been split into arguments.
	commandBytes int
	// subject caches, for one line, whether it is about a Secret.
	subject lineSubject
}

var scanners spare.Pool[scanner]

// scan returns the secrets of text, in order and without overlap.
func scan(text string) []match {
	s := scanners.Borrow()
	defer scanners.Return(s)
	*s = scanner{text: text, endings: tablesByEnding()}
	if !strings.Contains(text, collected.OutputMark) { // spares a large listing two passes over its lines
		s.scanLines(0)
		return s.merged()
	}
	blanked := blankMarks(text)
	for next := 0; next < len(text); {
		// No block or key that a check prints may run on over its exit status.
		s.text = blanked[:markedOutputEnd(text, next)]
		next = s.scanLines(next)
	}
	return s.merged()
}

// scanLines scans from offset next to the end of s.text, and returns the offset after that.
func (s *scanner) scanLines(next int) int {
	for next < len(s.text) {
		s.line = s.lineAt(next)
		s.scanLine()
		next = s.line.end() + 1
		next += plainRows(s.line.text, s.from(next).text)
	}
	return len(s.text) + 1
}

// from returns the text from offset on.
func (s *scanner) from(offset int) span { return span{0, s.text}.from(offset) }

// lineAt returns the text from offset to the end of its line.
func (s *scanner) lineAt(offset int) span { return s.from(offset).before("\n") }

// below returns the text under line.
func (s *scanner) below(line span) span { return s.from(line.end() + 1) }

// lookBehind is how much of its line a rule sees in front of a word.
const lookBehind = 256

// leftOf returns the end of the current line's text in front of part.
func (s *scanner) leftOf(part span) span {
	return s.line.first(part.start - s.line.start).last(lookBehind)
}

// follows reports whether part stands right behind prefix.
func (s *scanner) follows(prefix string, part span) bool {
	return strings.HasSuffix(s.text[:part.start], prefix)
}

// leadInChars are those of indentation, lists, quotations, diffs and grep's line numbers.
var leadInChars = ascii.NewClass("0-9 \t\"'`*#>+:.-")

func (s *scanner) scanLine() {
	line := withoutLineNumber(s.line)
	s.keyStart = line.leading(leadInChars).end()
	for i := 0; i < len(line.text); {
		switch c := line.text[i]; {
		case wordChars[c]:
			word := line.from(i).leading(wordChars)
			i = s.scanWord(word) - line.start
		case c == '%':
			s.scanEncodedURL(line.from(i))
			i++
		case c == '@':
			s.scanDSN(line.from(i))
			i++
		case c == '\\' && line.from(i+1).hasPrefix("n", "t"): // an escape is no part of the next word
			i += len(`\n`)
		default:
			i++
		}
	}
}

// scanWord applies the rules that start at a word, and returns the offset to go on from.
func (s *scanner) scanWord(word span) int {
	rest := s.line.after(word)
	token, ok := tokenAt(s.line.from(word.start - s.line.start))
	if ok {
		s.matches = append(s.matches, token)
		s.scanWrappedPassword(token)
		return token.end()
	}
	if strings.HasSuffix(word.text, pemBegin) {
		return s.scanPrivateKey(rest)
	}
	if strings.HasPrefix(rest.text, "://") || strings.HasPrefix(rest.text, `:\/\/`) { // JSON may escape slashes
		return s.scanURL(word, rest.from(1).trimLeft(`\/`))
	}
	end := word.end()
	tables := s.endings.tablesOf(word.text)
	if tables&inPrograms != 0 {
		s.scanCommand(word, rest)
	}
	if tables&inKeywords != 0 {
		end = max(end, s.scanKeyword(word, rest))
	}
	if tables&inNames != 0 {
		end = max(end, s.scanNamed(word, rest))
	}
	return end
}

// add records value, unless it is a placeholder. It returns the end of value, or
// 0 where value is no secret and has yet to be scanned.
func (s *scanner) add(value span, kind string) int {
	if isPlaceholder(value.text) {
		return 0
	}
	token, ok := tokenAt(value)
	if ok && token.kind == kindJoinToken {
		kind = kindJoinToken
	}
	s.matches = append(s.matches, match{value, kind})
	return value.end()
}

// merged joins the matches that overlap. The one that starts first gives the kind.
func (s *scanner) merged() []match {
	slices.SortStableFunc(s.matches, func(a, b match) int { return cmp.Compare(a.start, b.start) })
	var merged []match
	for _, m := range s.matches {
		if len(merged) == 0 || merged[len(merged)-1].end() <= m.start {
			merged = append(merged, m)
			continue
		}
		last := &merged[len(merged)-1]
		last.text = s.text[last.start:max(last.end(), m.end())]
	}
	return merged
}
