package table

import (
	"math"
	"strings"

	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// A cutter cuts rows into cells. It reuses its memory from row to row.
type cutter struct {
	cells []string
	words []word
	steps []step

	// The AGE cell is read once, both to check a row and to record it.
	ageCell string
	seconds int
	isAge   bool
}

func (c *cutter) age(cell string) (seconds int, ok bool) {
	if cell != c.ageCell {
		c.ageCell = cell
		c.seconds, c.isAge = kube.Age(cell)
	}
	return c.seconds, c.isAge
}

// cut fills c.cells with the cells of row, and returns what the reading cost
// in damage assumed. ok is false if no reading has the cells that it needs.
func (c *cutter) cut(l *layout, row line.Line) (cost int, ok bool) {
	c.cells = append(c.cells[:0], make([]string, len(l.shapes))...)
	if row.ASCII && c.byOffsets(l, row.Text) && c.fits(l) {
		return 0, true
	}
	c.words = splitWords(c.words[:0], row.Text)
	if c.byColumns(l, row.Text) && c.fits(l) || c.byGaps(row.Text) && c.fits(l) {
		return 0, true
	}
	return c.byShapes(l, row.Text)
}

// fits reports whether kubectl could have printed c.cells.
func (c *cutter) fits(l *layout) bool {
	for i, cell := range c.cells {
		s := &l.shapes[i]
		switch {
		case cell == "":
			if s.need == required || s.need == usual && l.starts == nil {
				return false
			}
		case i == l.age && s.fits != nil:
			if _, ok := c.age(cell); !ok {
				return false
			}
		case s.fits != nil && !s.loose:
			if !s.fits(cell) {
				return false
			}
		case !s.spaced && line.HasGap(cell):
			return false
		}
	}
	return true
}

// byOffsets cuts a row that sits under its header, where a byte is a column.
func (c *cutter) byOffsets(l *layout, row string) bool {
	if l.starts == nil || strings.TrimLeft(row[:min(l.starts[0], len(row))], " ") != "" {
		return false
	}
	for i, start := range l.starts {
		if start >= len(row) {
			break
		}
		end := len(row)
		if i+1 < len(l.starts) && l.starts[i+1] < end {
			if end = l.starts[i+1]; !strings.HasSuffix(row[:end], "  ") {
				return false
			}
		} else if i+1 < len(l.starts) && l.starts[i+1] < end+2 {
			return false
		}
		cell := trimPadding(row[start:end])
		if cell != "" && cell[0] == ' ' {
			return false
		}
		c.cells[i] = cell
	}
	return true
}

// trimPadding is strings.TrimRight for the long runs of spaces that pad a column.
func trimPadding(cell string) string {
	const eight = "        "
	for len(cell) >= len(eight) && cell[len(cell)-len(eight):] == eight {
		cell = cell[:len(cell)-len(eight)]
	}
	for cell != "" && cell[len(cell)-1] == ' ' {
		cell = cell[:len(cell)-1]
	}
	return cell
}

// byColumns is byOffsets for a row with tabs or with characters of several bytes.
func (c *cutter) byColumns(l *layout, row string) bool {
	clear(c.cells)
	i, from := -1, 0
	for _, w := range c.words {
		first := false
		for i+1 < len(l.starts) && w.column >= l.starts[i+1] {
			i, from, first = i+1, w.start, true
		}
		if i < 0 || first && (w.column != l.starts[i] || !w.gap) {
			return false
		}
		if c.cells[i] = row[from:w.end]; i+1 < len(l.starts) && w.column+len([]rune(row[w.start:w.end])) >= l.starts[i+1] {
			return false
		}
	}
	return true
}

// byGaps cuts a row that has a gap between every two cells and none inside one.
func (c *cutter) byGaps(row string) bool {
	i, from := -1, 0
	for _, w := range c.words {
		if w.gap {
			i, from = i+1, w.start
		}
		if i == len(c.cells) {
			return false
		}
		c.cells[i] = row[from:w.end]
	}
	return i == len(c.cells)-1
}

// What each kind of damage costs, when a row is read by its shapes.
const (
	costEmpty       = 1 // a cell that kubectl may leave empty
	costDeleted     = 6 // any other missing cell
	costNoGap       = 5 // two cells one space apart, in a row that has gaps
	costSpace       = 7 // a space in a cell that has none of its own
	costInnerGap    = 9 // a gap in a cell of free text
	costOdd         = 4 // a cell that is not of its column's usual shape
	costPlaceholder = 2
	costExtra       = 8 // a word past the last column

	// tieBreaks scales those costs, so that standing under a header only
	// decides between readings that assume the same damage.
	tieBreaks = 2 * mostColumns

	longestCell = 12 // in words; the last cell may be longer
	mostSteps   = 2048
	impossible  = math.MaxInt32
)

// A step is the cheapest way to fill the columns from one on with the words
// from one on.
type step struct{ cost, take int32 }

// byShapes finds the cheapest way to deal a row's words out to the columns.
func (c *cutter) byShapes(l *layout, row string) (cost int, ok bool) {
	words, columns := c.words, len(l.shapes)
	width := len(words) + 1
	if (columns+1)*width > mostSteps {
		return 0, false
	}
	c.steps = append(c.steps[:0], make([]step, (columns+1)*width)...)
	for i := range c.steps {
		c.steps[i].cost = -1
	}
	gaps := line.HasGap(row[words[0].start:])
	var solve func(column, from int) int32
	solve = func(column, from int) int32 {
		if column == columns {
			return int32((len(words) - from) * costExtra * tieBreaks) //nolint:gosec // at most mostWords
		}
		best := &c.steps[column*width+from]
		if best.cost != -1 {
			return best.cost
		}
		*best = step{cost: impossible}
		for take := 0; from+take <= len(words) && (take <= longestCell || column == columns-1); take++ {
			cost := l.cellCost(column, row, words[from:from+take], gaps)
			if cost == impossible {
				continue
			}
			if cost *= tieBreaks; take > 0 && l.starts != nil && words[from].column != l.starts[column] {
				cost++
			}
			if rest := solve(column+1, from+take); rest != impossible && cost+rest < best.cost {
				*best = step{cost + rest, int32(take)}
			}
		}
		return best.cost
	}
	if cost = int(solve(0, 0)); cost == impossible {
		return 0, false
	}
	from := 0
	for column := range columns {
		c.cells[column] = ""
		if take := int(c.steps[column*width+from].take); take > 0 {
			c.cells[column] = row[words[from].start:words[from+take-1].end]
			from += take
		}
	}
	return cost / tieBreaks, true
}

// cellCost prices words as the cell of a column.
func (l *layout) cellCost(column int, row string, words []word, gaps bool) int32 {
	s := &l.shapes[column]
	if len(words) == 0 {
		return [...]int32{usual: costDeleted, optional: costEmpty, required: impossible}[s.need]
	}
	cell, cost := row[words[0].start:words[len(words)-1].end], int32(0)
	if gaps && !words[0].gap {
		cost += costNoGap
	}
	for _, w := range words[1:] {
		switch {
		case w.gap && s.spaced && s.fits == nil, w.gap && column == l.name && len(words) == 2 && isHole(row[w.start:w.end]):
			cost += costInnerGap
		case w.gap, !s.spaced && len(words) > 3:
			return impossible
		case !s.spaced:
			cost += costSpace
		case s.fits == nil && !gaps && column < len(l.shapes)-1:
			cost += costEmpty + 1 // with no gaps to go by, prefer a word a cell
		}
	}
	switch {
	case s.fits == nil || column == l.name || s.fits(cell):
	case s.need != required && isPlaceholder(cell):
		cost += costPlaceholder
	case s.loose:
		cost += costOdd
	default:
		return impossible
	}
	return cost
}

// isHole reports whether word is the rest of a host name whose address was
// blanked out.
func isHole(word string) bool { return word[0] == '.' || strings.HasSuffix(word, ".internal") }
