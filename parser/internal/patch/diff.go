package patch

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// The sides that a line of a hunk can be on.
const (
	unchanged = ' '
	removed   = '-'
	added     = '+'
)

// A hunk is a run of a diff's lines, without their marks.
type hunk struct {
	file    string
	heading string // git's guess at the enclosing key or function
	lines   []hunkLine
}

type hunkLine struct {
	no     int
	side   byte
	indent int
	text   string
}

// A pin is a version on one line.
type pin struct {
	record.Change
	block int // the run of changed lines that it is in
}

func readDiff(v *record.Validation, lines []line.Line) {
	var h hunk
	var f fileDiff
	margin, inHunk := 0, false
	for i, l := range lines {
		s, next := l.Words(), lines[min(i+1, len(lines)-1)].Words()
		switch {
		case (i == 0 || l.Indent() <= margin) && DiffStarts(s, next):
			f.add(h)
			f.flush(v)
			_, file, _ := strings.Cut(s, " b/")
			h, margin, inHunk = hunk{file: file}, l.Indent(), false
		case !inHunk && strings.HasPrefix(s, "+++ "):
			file, _, _ := strings.Cut(s[len("+++ "):], " ")
			h.file = strings.TrimPrefix(file, "b/")
		case strings.HasPrefix(s, "@@"):
			f.add(h)
			_, heading, _ := strings.Cut(s[2:], "@@")
			h, inHunk = hunk{file: h.file, heading: strings.TrimSpace(heading)}, !strings.HasPrefix(s, "@@@")
		case s == "--" && ascii.Digit.Starts(next) && l.Indent() <= margin: // git's own version ends a mail
			inHunk = false
		case inHunk:
			side, text := byte(unchanged), l.Text[min(margin, l.Indent()):]
			if text[0] == removed || text[0] == added {
				side, text = text[0], " "+text[1:]
			}
			body := l.With(text)
			h.lines = append(h.lines, hunkLine{l.No, side, body.Indent(), strings.TrimSpace(body.Words())})
		}
	}
	f.add(h)
	f.flush(v)
}

// A fileDiff gathers the pins of one file's hunks.
type fileDiff struct {
	removed, added []pin
	unchanged      []record.Change
	blocks         int
}

func (f *fileDiff) add(h hunk) {
	for i, l := range h.lines {
		if i == 0 || l.side == unchanged || l.side == removed && h.lines[i-1].side == added {
			f.blocks++
		}
		for _, c := range h.pins(i) {
			switch c.Line, c.File = l.no, h.file; l.side {
			case removed:
				f.removed = append(f.removed, pin{c, f.blocks})
			case added:
				f.added = append(f.added, pin{c, f.blocks})
			default:
				f.unchanged = append(f.unchanged, c)
			}
		}
	}
}

type pairKey struct {
	name, key, version string
	block              int
}

// pairings are the ways in which a removed version is found for an added one,
// surest first. The first finds lines that only moved. A zero key pairs nothing.
var pairings = []func(p pin) pairKey{
	func(p pin) pairKey { return pairKey{p.Name, p.Key, p.To, 0} },
	func(p pin) pairKey { return pairKey{p.Name, p.Key, "", p.block} },
	func(p pin) pairKey { return pairKey{name: p.Name, key: p.Key} },
	func(p pin) pairKey { return pairKey{key: p.Key} },
	func(p pin) pairKey { return pairKey{name: p.Name} },
}

// flush pairs the file's pins by name, since blocks are of unequal length.
func (f *fileDiff) flush(v *record.Validation) {
	taken := make([]bool, len(f.removed))
	for _, keyOf := range pairings {
		waiting := map[pairKey][]int{}
		for i, p := range f.removed {
			if key := keyOf(p); !taken[i] && key != (pairKey{}) {
				waiting[key] = append(waiting[key], i)
			}
		}
		for i := range f.added {
			p := &f.added[i]
			if queue := waiting[keyOf(*p)]; p.From == "" && len(queue) > 0 {
				p.From, taken[queue[0]], waiting[keyOf(*p)] = f.removed[queue[0]].To, true, queue[1:]
			}
		}
	}
	for _, p := range f.added {
		if p.From == p.To {
			p.From = ""
			f.unchanged = append(f.unchanged, p.Change)
		} else {
			v.Changes = append(v.Changes, p.Change)
		}
	}
	slices.SortStableFunc(f.unchanged, func(a, b record.Change) int { return a.Line - b.Line })
	v.Pins = append(v.Pins, f.unchanged...)
	*f = fileDiff{}
}
