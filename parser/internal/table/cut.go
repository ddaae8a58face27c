package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rvparse/rvparse/internal/spare"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// A cutter cuts rows into cells. It reuses its memory from row to row.
type cutter struct {
	cells   []string
	matcher matcher

	// words are those of splitRow, which is tried against many layouts.
	words    []word
	splitRow string

	// accepted are the cells that acceptedBy took last.
	accepted   []string
	acceptedBy *layout
}

var cutters spare.Pool[cutter]

// cut fills c.cells with the cells of row, and returns what the reading cost
// in damage assumed: impossible if no reading has the cells that it needs.
func (c *cutter) cut(l *layout, row line.Line) int {
	if c.cutIntact(l, row) {
		return 0
	}
	return c.matcher.match(l, row.Text, c.words, c.cells)
}

// cutIntact is cut for a row with no damage. Where it fails, c.words has the row's.
func (c *cutter) cutIntact(l *layout, row line.Line) bool {
	c.cells = zeroed(c.cells, len(l.shapes))
	if row.ASCII && c.byOffsets(l, row.Text) && c.fits(l) {
		return true
	}
	if row.Text != c.splitRow {
		c.words = splitWords(c.words[:0], row.Text)
		c.splitRow = row.Text
	}
	if c.byColumns(l, row.Text) && c.fits(l) {
		return true
	}
	return c.byGaps(row.Text) && c.fits(l)
}

// zeroed returns n zero elements, in the memory of s if that is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// fits reports whether kubectl could have printed c.cells. Most of them are as in
// the row above, and are not checked again.
func (c *cutter) fits(l *layout) bool {
	aligned := l.starts != nil
	for i, cell := range c.cells {
		isKnown := c.acceptedBy == l && c.accepted[i] == cell
		if !isKnown && !l.shapes[i].accepts(cell, aligned) {
			return false
		}
	}
	c.accepted = append(c.accepted[:0], c.cells...)
	c.acceptedBy = l
	return true
}

// byOffsets cuts a row that sits under its header, where a byte is a column.
// It does what byColumns does, without splitting the row into words: a sixth of a large report.
func (c *cutter) byOffsets(l *layout, row string) bool {
	if l.starts == nil {
		return false
	}
	margin := row[:min(l.starts[0], len(row))]
	if strings.TrimLeft(margin, " ") != "" {
		return false
	}
	for i, start := range l.starts {
		if start >= len(row) {
			break
		}
		end, ok := l.cellEnd(i, row)
		if !ok {
			return false
		}
		cell := strings.TrimRight(row[start:end], " ")
		if strings.HasPrefix(cell, " ") {
			return false
		}
		c.cells[i] = cell
	}
	return true
}

// cellEnd returns where a column ends in row, and whether a gap is left before the next column.
func (l *layout) cellEnd(column int, row string) (end int, ok bool) {
	if column == len(l.starts)-1 {
		return len(row), true
	}
	next := l.starts[column+1]
	if next < len(row) {
		return next, strings.HasSuffix(row[:next], gap)
	}
	return len(row), len(row)+len(gap) <= next
}

// byColumns cuts a row that sits under its header, with tabs or with characters of several bytes.
func (c *cutter) byColumns(l *layout, row string) bool {
	clear(c.cells)
	column, cellStart := noColumn, 0
	for _, w := range c.words {
		under := l.columnAt(w.column)
		if under != column {
			if w.column != l.starts[under] || !w.afterGap {
				return false
			}
			column = under
			cellStart = w.start
		}
		wordEnd := w.column + utf8.RuneCountInString(row[w.start:w.end])
		if column == noColumn || l.columnAt(wordEnd) != column {
			return false
		}
		c.cells[column] = row[cellStart:w.end]
	}
	return true
}

// columnAt returns the column that offset lies in, or noColumn.
func (l *layout) columnAt(offset int) int {
	i, atStart := slices.BinarySearch(l.starts, offset)
	if atStart {
		return i
	}
	return i - 1
}

// byGaps cuts a row that has a gap between every two cells and none inside one.
func (c *cutter) byGaps(row string) bool {
	column, cellStart := noColumn, 0
	for _, w := range c.words {
		if w.afterGap {
			column++
			cellStart = w.start
		}
		if column == len(c.cells) {
			return false
		}
		c.cells[column] = row[cellStart:w.end]
	}
	return column == len(c.cells)-1
}
