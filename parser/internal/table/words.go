package table

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A word is a run of text between spaces.
type word struct {
	start, end int  // in bytes
	column     int  // in code points, as kubectl pads; a tab goes to its stop
	afterGap   bool // it starts the line, or a gap stands before it
}

const (
	// gap is the least padding that is taken to part two cells.
	gap      = "  "
	tabWidth = 8
)

// These bound the work on one line. No table that kubectl prints is near them.
const (
	mostWords   = 512
	mostColumns = 128
)

// firstWords returns the words near the start of s, where the cells that mark a row are.
func firstWords(s string) []string {
	const mostBytes = 400
	s = strings.TrimSpace(s)
	return strings.Fields(s[:min(len(s), mostBytes)])
}

// firstN returns the first n elements of s, or all if it has fewer.
func firstN[T any](s []T, n int) []T { return s[:min(len(s), n)] }

// splitWords appends the words of s to dst. The last of mostWords takes all
// the rest.
func splitWords(dst []word, s string) []word {
	column := 0
	blanks := len(gap)
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		width := 1
		switch {
		case r == '\t':
			width = tabWidth - column%tabWidth
			blanks += len(gap)
		case isBlank(r):
			blanks++
		case blanks > 0 && len(dst) < mostWords:
			dst = append(dst, word{start: i, end: i + size, column: column, afterGap: blanks >= len(gap)})
			blanks = 0
		default:
			dst[len(dst)-1].end = i + size
			blanks = 0
		}
		i += size
		column += width
	}
	return dst
}

// isBlank reports whether r is a space of any script. Control characters are not.
func isBlank(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' '
	}
	return unicode.IsSpace(r)
}
