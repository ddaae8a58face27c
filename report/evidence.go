package report

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/words"
)

// An exhibit is a line of evidence.
type exhibit struct {
	no   int
	text string
	gap  bool             // a blank line stood before it
	row  *record.Resource // set only while abridging
}

// excerptOf returns p's evidence within budget bytes, each line behind its number.
func excerptOf(p page, budget int) excerpt {
	width := len(strconv.Itoa(p.v.Line + strings.Count(p.v.Text, "\n")))
	if len(p.v.Text) <= budget {
		if whole := frame(p, numbered(slices.Collect(exhibitsOf(p.v)), width), ""); whole.size <= budget {
			return whole
		}
	}
	a := newAbridger(p, budget, width+len(posted.Gutter)+len(" \n"))
	kept, healthy, others := a.abridge()
	return frame(p, numbered(kept, width), abridgedNote(healthy, others, a.condensed))
}

// exhibitsOf yields the lines of v that are not blank.
func exhibitsOf(v *record.Validation) iter.Seq[exhibit] {
	return func(yield func(exhibit) bool) {
		gap, started := false, false
		for no, text := v.Line, v.Text; text != ""; no++ {
			var l string
			if l, text, _ = strings.Cut(text, "\n"); l != "" && !yield(exhibit{no: no, text: l, gap: gap && started}) {
				return
			}
			gap, started = l == "", started || l != ""
		}
	}
}

func numbered(exhibits []exhibit, width int) []string {
	var lines []string
	for _, e := range exhibits {
		if e.gap {
			lines = append(lines, "")
		}
		lines = append(lines, fmt.Sprintf("%*d%s %s", width, e.no, posted.Gutter, printableLine(e.text)))
	}
	return lines
}

// printableLine keeps tabs, which separate helm's columns.
func printableLine(s string) string {
	cells := strings.Split(s, "\t")
	for i := range cells {
		cells[i] = printable(cells[i])
	}
	return strings.Join(cells, "\t")
}

func abridgedNote(healthy, others int, condensed bool) string {
	note := "Abridged to fit: " + words.Count(healthy, "healthy row") + " and " + words.Count(others, "other line") + " are left out."
	if condensed {
		note += " YAML, JSON and describe output is shown as kubectl's rows."
	}
	return note
}
