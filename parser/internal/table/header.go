package table

import (
	"strings"
	"sync"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// knownHeaders holds every built-in header, to tell where one ends when a
// header line has lost its gaps.
var knownHeaders = sync.OnceValue(func() ascii.Set {
	known := ascii.Set{"NAMESPACE": true, "EVENT": true, "LABELS": true, "REVISION": true, "CHART": true}
	for _, tables := range knownTables() {
		for _, t := range tables {
			for _, header := range t.wide {
				known[header] = true
			}
		}
	}
	return known
})

// IsHeader reports whether s, which has no indentation, heads a table.
func IsHeader(s string) bool {
	s = trimTypeAhead(s)
	if !ascii.Upper.Starts(s) && !strings.Contains(s, gap+nameHeader) {
		return false
	}
	first, rest, _ := strings.Cut(strings.ReplaceAll(s, "\t", gap), " ")
	if strings.HasSuffix(first, ":") || rest == "" {
		return false
	}
	if ascii.Lower.Any(s) { // custom columns keep the case that was typed
		return hasNameColumn(s)
	}
	second, _, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	looksLikeHeader := line.HasGap(s) && (first == nameHeader || isCapitalWords(s, first, second))
	return looksLikeHeader || startsWithKnownHeaders(first, second)
}

// hasNameColumn reports whether NAME stands in s as a cell of its own.
func hasNameColumn(s string) bool {
	return line.HasGap(s) && strings.Contains(gap+s+gap, gap+nameHeader+gap)
}

// startsWithKnownHeaders reports whether a line's first words are two built-in
// headers, or one that holds a space.
func startsWithKnownHeaders(first, second string) bool {
	known := knownHeaders()
	twoHeaders := known[first] && known[second]
	return twoHeaders || known[first+" "+second]
}

// isCapitalWords reports whether s starts with two words in capitals, and has
// none of the numbers that a row would.
func isCapitalWords(s, first, second string) bool {
	return ascii.Upper.All(first) && ascii.Upper.Starts(second) && !ascii.Digit.Any(s)
}

// trimTypeAhead drops keys that were typed while kubectl ran, and so were
// echoed in front of its header.
func trimTypeAhead(s string) string {
	const longestTypeAhead = 40
	i := strings.Index(s[:min(len(s), longestTypeAhead)], nameHeader)
	if i <= 0 {
		return s
	}
	typed := s[:i]
	partOfHeader := ascii.Upper.Any(strings.TrimPrefix(typed, "^C")) || strings.HasSuffix(typed, "_")
	if partOfHeader || line.HasGap(typed) {
		return s
	}
	return s[i:]
}

// splitHeader returns the headers on a line, or on a line and its wrapped
// rest, and the offset of each. Both are shared, and must not be changed.
func splitHeader(lines []line.Line) (headers []string, starts []int) {
	h := cutHeader(unwrapHeader(lines))
	return h.headers, h.starts
}

type headerLine struct {
	headers []string
	starts  []int
}

var cutHeader = grammar.Cached(func(s string) headerLine {
	var headers []string
	var starts []int
	hasGaps := line.HasGap(strings.TrimLeft(s, " "))
	for _, w := range splitWords(nil, s) {
		text := s[w.start:w.end]
		last := len(headers) - 1
		if last >= 0 && !w.afterGap && continuesHeader(headers[last], text, hasGaps) {
			headers[last] += " " + text
			continue
		}
		headers = append(headers, text)
		starts = append(starts, w.column)
	}
	return headerLine{headers: headers, starts: starts}
})

// unwrapHeader returns a header as the one line that kubectl printed.
func unwrapHeader(lines []line.Line) string {
	const mostLines = 4
	first := lines[0]
	s := first.Text[:first.Indent()] + strings.ReplaceAll(trimTypeAhead(first.Body()), "\u00a0", " ")
	for _, rest := range lines[1:min(len(lines), mostLines)] {
		s += spaceLostInWrap(s, rest) + rest.Body()
	}
	return s
}

// spaceLostInWrap returns what stood between the start of a header line and its
// wrapped rest: a space inside a header, a gap between two, or nothing inside a word.
func spaceLostInWrap(start string, rest line.Line) string {
	known := knownHeaders()
	before := start[strings.LastIndexAny(start, " \t")+1:]
	after, _, _ := strings.Cut(rest.Body(), " ")
	switch {
	case known[before+" "+after]:
		return " "
	case known[before], rest.Indent() > 0:
		return gap
	}
	return ""
}

// continuesHeader reports whether next, one space behind header, is a part of it.
func continuesHeader(header, next string, lineHasGaps bool) bool {
	known := knownHeaders()
	isSign := !ascii.Alpha.Any(next) // as in "LOAD %"
	if known[header+" "+next] || isSign {
		return true
	}
	bothKnown := known[header] && known[next]
	return lineHasGaps && !bothKnown
}
