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
	gap        bool // a tab or several spaces stand before it
}

const tabWidth = 8

// These bound the work on one line. No table that kubectl prints is near them.
const (
	mostWords   = 512
	mostColumns = 128
)

// firstWords returns the words near the start of s, where a row's telling cells are.
func firstWords(s string) []string {
	const reach = 400
	s = strings.TrimSpace(s)
	return strings.Fields(s[:min(len(s), reach)])
}

// splitWords appends the words of s to dst. The last of mostWords takes all
// the rest.
func splitWords(dst []word, s string) []word {
	column, blanks := 0, 2
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		switch {
		case r == '\t':
			column, blanks = column+tabWidth-column%tabWidth-1, blanks+2
		case r == ' ' || r >= utf8.RuneSelf && unicode.IsSpace(r):
			blanks++
		case blanks > 0 && len(dst) < mostWords:
			dst, blanks = append(dst, word{start: i, end: i + size, column: column, gap: blanks > 1}), 0
		default:
			dst[len(dst)-1].end, blanks = i+size, 0
		}
		i += size
		column++
	}
	return dst
}
