package line

import (
	"strings"
	"unicode"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/posted"
)

const (
	nbsp     = "\u00a0"
	tabWidth = 8
)

var (
	colourParameters = ascii.NewClass("0-9;?")
	stampChars       = ascii.NewClass("0-9:.,TZ+/-")
)

var invisibles = strings.NewReplacer("\ufeff", "", "\u200b", "", "\r", "", "\x00", "", "\u202f", nbsp, "\u2007", nbsp)

// normalise drops colour codes and invisible characters, and turns no-break
// spaces into spaces where they pad. One inside a cell stays.
func normalise(s string) string {
	s = dropColours(dropColours(s, "\x1b["), "^[[") // gh spells ESC as ^[
	if !ascii.ContainsAny(s, nbsp, "\ufeff", "\u200b", "\r", "\x00", "\u202f", "\u2007") {
		return s
	}
	if s = invisibles.Replace(s); !strings.Contains(s, nbsp) {
		return s
	}
	runes := []rune(s)
	blank := func(i int) bool { return i < 0 || i == len(runes) || unicode.IsSpace(runes[i]) }
	for i, r := range runes {
		if r == '\u00a0' && (blank(i-1) || blank(i+1) || strings.ContainsRune(">]|", runes[i-1]) || runes[i+1] == '|') {
			runes[i] = ' '
		}
	}
	return string(runes)
}

func dropColours(s, escape string) string {
	if !strings.Contains(s, escape) {
		return s
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, escape)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		s = after[colourParameters.Span(after):]
		if ascii.Alpha.Starts(s) {
			s = s[1:]
		}
	}
}

func expandIndent(s string) string {
	body := strings.TrimLeft(s, " \t")
	width := 0
	for _, c := range s[:len(s)-len(body)] {
		if width++; c == '\t' {
			width += (tabWidth - width%tabWidth) % tabWidth
		}
	}
	return strings.Repeat(" ", width) + body
}

// junk lists what may stand in front of a line. Each function returns the
// length of its prefix of s, or 0.
var junk = []func(s string) int{quoteMark, strayDot, timestamp, gutter}

func trimJunk(s string) string {
	for trimmed := true; trimmed; {
		trimmed = false
		body := strings.TrimLeft(s, " \t")
		if body == "" || ascii.Alpha[body[0]] {
			break
		}
		for _, prefix := range junk {
			if n := prefix(body); n > 0 {
				s, trimmed = trimSpace(body[n:]), true
				break
			}
		}
	}
	return s
}

// trimSpace drops the one space that follows a prefix.
func trimSpace(s string) string {
	return strings.TrimPrefix(strings.TrimPrefix(s, nbsp), " ")
}

func quoteMark(s string) int {
	if s[0] == '>' {
		return 1
	}
	return 0
}

func strayDot(s string) int {
	if s == "." || strings.HasPrefix(s, ". ") {
		return 1
	}
	return 0
}

// gutter is the line number in front of a report's evidence.
func gutter(s string) int {
	if n := ascii.Digit.Span(s); n > 0 && strings.HasPrefix(s[n:], posted.Gutter) {
		return n + len(posted.Gutter)
	}
	return 0
}

// timestamp is a clock time, with or without a date and brackets.
func timestamp(s string) int {
	rest, bracketed := strings.CutPrefix(s, "[")
	if !ascii.Digit.Starts(rest) {
		return 0
	}
	n := stampChars.Span(rest)
	if n == len("2006-01-02") && strings.HasPrefix(rest[n:], " ") {
		n += 1 + stampChars.Span(rest[n+1:])
	}
	stamp, after := rest[:n], rest[n:]
	colon := strings.IndexByte(stamp, ':')
	if colon < 2 || colon+len(":04:05") > n || stamp[colon+3] != ':' || !ascii.Digit.All(stamp[colon-2:colon]) {
		return 0
	}
	if bracketed {
		if after, bracketed = strings.CutPrefix(after, "]"); !bracketed {
			return 0
		}
	}
	if after != "" && !bracketed && !ascii.HasAnyPrefix(after, " ", "\t", nbsp) {
		return 0
	}
	return len(s) - len(after)
}
