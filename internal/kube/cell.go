// Package kube is what both wings know of Kubernetes: its kinds, the grammar
// of kubectl's cells, its statuses, and how it names pods.
package kube

import (
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
)

// Unknown is the count or the number of seconds of a cell that does not say.
const Unknown = -1

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
	year   = 365 * day
)

var unitSeconds = map[string]int{"s": 1, "m": minute, "h": hour, "d": day, "y": year}

type ageSyntax struct {
	Terms   []ageTerm `parser:"  @@+"`
	Unknown bool      `parser:"| '<' @('invalid' | 'unknown') '>'"`
}

type ageTerm struct {
	Count string `parser:"@Int"`
	Unit  string `parser:"@Word"`
}

type restartsSyntax struct {
	Count string `parser:"@Int"`
	Since string `parser:"('(' @(~'ago')+ 'ago' ')')?"`
}

var (
	ageGrammar      = grammar.New[ageSyntax](grammar.RunSymbols)
	restartsGrammar = grammar.New[restartsSyntax](grammar.RunSymbols)
)

type reading struct {
	count, seconds int
	ok             bool
}

// Age reads a cell such as 4m7s. It is Unknown for <invalid> and <unknown>.
func Age(cell string) (seconds int, ok bool) {
	if len(cell) < 2 || len(cell) > len("<invalid>") || !ascii.Digit[cell[0]] && cell[0] != '<' {
		return 0, false
	}
	r := readAge(cell)
	return r.seconds, r.ok
}

var readAge = grammar.Memo(func(cell string) reading {
	syntax, ok := ageGrammar.Parse(grammar.Runs(cell))
	if !ok || strings.ContainsAny(cell, " \t") {
		return reading{}
	}
	if syntax.Unknown {
		return reading{seconds: Unknown, ok: true}
	}
	seconds := 0
	for _, term := range syntax.Terms {
		count, _ := strconv.Atoi(term.Count)
		if unitSeconds[term.Unit] == 0 {
			return reading{}
		}
		seconds += count * unitSeconds[term.Unit]
	}
	return reading{seconds: seconds, ok: true}
})

// Restarts reads a cell such as "2 (89s ago)". since may be Unknown.
func Restarts(cell string) (count, since int, ok bool) {
	if count, ok := Count(cell); ok {
		return count, Unknown, true
	}
	if !ascii.Digit.Starts(cell) || !strings.HasSuffix(cell, ")") {
		return 0, 0, false
	}
	r := readRestarts(cell)
	return r.count, r.seconds, r.ok
}

var readRestarts = grammar.Memo(func(cell string) reading {
	syntax, ok := restartsGrammar.Parse(grammar.Runs(cell))
	if !ok {
		return reading{}
	}
	count, counted := Count(syntax.Count)
	since, dated := Age(syntax.Since)
	return reading{count, since, counted && dated}
})

// Count reads a cell that is one number.
func Count(cell string) (int, bool) {
	if !ascii.Digit.All(cell) {
		return 0, false
	} else if len(cell) == 1 {
		return int(cell[0] - '0'), true
	}
	n, err := strconv.Atoi(cell)
	return n, err == nil
}

// Ratio reads a cell such as 1/3, or a Job's "0/1 of 3".
func Ratio(cell string) (have, want int, ok bool) {
	if len(cell) == len("1/1") && cell[1] == '/' && ascii.Digit[cell[0]] && ascii.Digit[cell[2]] {
		return int(cell[0] - '0'), int(cell[2] - '0'), true
	}
	n := ascii.Digit.Span(cell)
	if n == 0 || n == len(cell) || cell[n] != '/' {
		return 0, 0, false
	}
	rest := cell[n+1:]
	m := ascii.Digit.Span(rest)
	if m < len(rest) {
		if tail := strings.Fields(rest[m:]); len(tail) != 2 || tail[0] != "of" || !ascii.Digit.All(tail[1]) {
			return 0, 0, false
		}
	}
	have, counted := Count(cell[:n])
	want, ok = Count(rest[:m])
	return have, want, ok && counted
}

// ageForms are kubectl's units for an age below each limit.
var ageForms = []struct {
	below       int
	unit, small string
}{
	{2 * minute, "s", ""}, {10 * minute, "m", "s"}, {3 * hour, "m", ""}, {8 * hour, "h", "m"},
	{2 * day, "h", ""}, {8 * day, "d", "h"}, {2 * year, "d", ""}, {8 * year, "y", "d"},
}

// FormatAge prints seconds as kubectl would.
func FormatAge(seconds int) string {
	if seconds < 0 {
		return "<invalid>"
	}
	for _, form := range ageForms {
		if seconds >= form.below {
			continue
		}
		unit := unitSeconds[form.unit]
		text := strconv.Itoa(seconds/unit) + form.unit
		if small := unitSeconds[form.small]; small > 0 && seconds%unit >= small {
			text += strconv.Itoa(seconds%unit/small) + form.small
		}
		return text
	}
	return strconv.Itoa(seconds/year) + "y"
}
