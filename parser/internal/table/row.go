package table

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/shell"
	"github.com/rvparse/rvparse/parser/record"
)

// readRow reads the first of rows, with the lines that it wrapped onto, and
// returns how many lines that took: none if it is not a row.
func (r *Reader) readRow(rows []line.Line) int {
	row, open := rows[0], r.layout
	cost, ok, inTable := impossible, false, false
	if open != nil {
		inTable = row.No == r.listing().EndLine+1
		cost, ok = r.cut(open, row)
		if ok && cost == 0 && inTable && row.Body()[0] != '.' {
			r.add(open, row, row.No, cost)
			return 1
		}
	}
	if line.IsEllipsis(row.Body()) {
		return 0
	}
	rowLike := LooksLikeRow(row.Words())
	endsRestarts := strings.Contains(row.Text, " ago)") && !strings.Contains(row.Text, "(")
	if inTable && (!rowLike || endsRestarts) && r.joinLast(row) {
		return 1
	}
	if !ok && open != nil && len(rows) > 1 && r.joinNext(row, rows[1]) {
		return 2
	}
	// A printed header is believed where its shapes vouch for the row.
	believed := ok && inTable && open.printed && (!rowLike || slices.Contains(shapely, open.kind.Name))
	if !believed {
		if l := r.guess(rows); l != nil {
			c, _ := r.cut(l, row)
			other := open != nil && l.kind.Name != open.kind.Name
			// A damaged pod or node must not slip away as some other kind.
			escapes := other && inTable && signatures[open.kind.Name] != nil && signatures[l.kind.Name] == nil && prefixOf(firstWords(row.Text)) == ""
			if c != impossible && !escapes && (!ok || c < cost || other && !inTable) {
				r.addGuessed(l, row, c)
				return 1
			}
		}
	}
	if !ok || !inTable && !rowLike {
		return 0
	}
	r.cut(open, row)
	r.add(open, row, row.No, cost)
	return 1
}

// cut is the cutter's, and refuses a row whose prefix names another kind.
func (r *Reader) cut(l *layout, row line.Line) (cost int, ok bool) {
	cost, ok = r.cutter.cut(l, row)
	if ok && l.name >= 0 {
		kind, _ := cutKind(r.cutter.cells[l.name])
		ok = kind.Name == "" || kind.Name == l.kind.Name
	}
	// A pod that has lost its READY is read only if its status alone tells.
	if ok && l.kind.Name == kube.Pod && l.ready >= 0 && l.status >= 0 && r.cutter.cells[l.ready] == "" {
		status := r.cutter.cells[l.status]
		ok = kube.PodStatus(status) && status != kube.Running
	}
	if !ok {
		return impossible, false
	}
	return cost, true
}

func (r *Reader) addGuessed(l *layout, row line.Line, cost int) {
	if r.layout == nil || r.layout.kind.Name != l.kind.Name {
		r.open(l, row.No, row.No)
	} else if !r.layout.printed {
		r.layout = l
	}
	r.add(l, row, row.No, cost)
}

// shortestWrap is the narrowest terminal that a row is believed to wrap in.
const shortestWrap = 40

// join reads a row that wrapped onto rest, between cells or inside one.
func (r *Reader) join(row, rest line.Line) (joined line.Line, cost int) {
	const longest = 2000
	cost = impossible
	if len(row.Text) < shortestWrap || len(row.Text)+len(rest.Text) > longest {
		return joined, cost
	}
	for _, space := range []string{"   ", "", " "} {
		candidate := row.With(row.Text + space + rest.Body())
		c, ok := r.cut(r.layout, candidate)
		last := r.cutter.cells[len(r.cutter.cells)-1]
		swallowed := line.HasGap(last) || space == " " && !r.layout.shapes[len(r.layout.shapes)-1].spaced && strings.Contains(last, " ")
		if ok && c < cost && !swallowed {
			joined, cost = candidate, c
		}
	}
	return joined, cost
}

// joinLast takes rest as the end of the row read last, if that reads as well.
func (r *Reader) joinLast(rest line.Line) bool {
	if r.last.Text == "" {
		return false
	}
	joined, cost := r.join(r.last, rest)
	if cost > r.cost {
		return false
	}
	r.into.Resources = r.into.Resources[:len(r.into.Resources)-1]
	r.cut(r.layout, joined)
	r.add(r.layout, joined, rest.No, cost)
	return true
}

// joinNext reads a line that is no row together with the next. A next line that
// is a whole row stays one, or a clipped row would vanish into it.
func (r *Reader) joinNext(row, rest line.Line) bool {
	if cost, _ := r.cut(r.layout, rest); cost == 0 || !rest.Follows(row) {
		return false
	}
	joined, cost := r.join(row, rest)
	if cost >= costSpace {
		return false
	}
	r.cut(r.layout, joined)
	r.add(r.layout, joined, rest.No, cost)
	return true
}

// skip records a line that was meant as a row of pods or nodes, or that stands
// for rows left out. It reports whether row was either.
func (r *Reader) skip(row line.Line) bool {
	unread := record.Unread{Line: row.No, EndLine: row.No, Command: r.command.Text, Ellipsis: line.IsEllipsis(row.Body())}
	words := firstWords(row.Text)
	inTable := r.layout != nil && row.No == r.listing().EndLine+1
	switch {
	case inTable:
		unread.Kind = r.layout.kind.Name
		r.listing().EndLine, r.listing().Filtered, r.last = row.No, true, line.Line{}
	case !line.HasGap(row.Body()) || !named(words[:min(len(words), 2)]):
	case r.layout != nil:
		unread.Kind = r.layout.kind.Name
	case r.command.Tabular() && len(r.command.Kinds) > 0 && !r.command.Filtered:
		unread.Kind = r.command.Kinds[0]
	case slices.ContainsFunc(words, isRatio) && slices.ContainsFunc(words, kube.PodStatus):
		unread.Kind = kube.Pod
	}
	if signatures[unread.Kind] == nil {
		return false
	}
	r.into.Unread = append(r.into.Unread, unread)
	return true
}

// add records the cutter's cells as a resource.
func (r *Reader) add(l *layout, row line.Line, endLine, cost int) {
	cells, listing := r.cutter.cells, r.listing()
	r.last, r.cost, listing.EndLine = row, cost, endLine
	r.reserve(1)
	r.into.Resources = append(r.into.Resources, record.Resource{Line: row.No, Phase: record.PhaseValidation, Listing: len(r.into.Listings), Kind: l.kind.Name})
	res := &r.into.Resources[len(r.into.Resources)-1]
	// A cell that repeats the one above it shares its bytes, so that judging
	// the rows does not have to walk the whole text again.
	r.above = append(r.above, make([]string, max(len(cells)-len(r.above), 0))...)
	for i, cell := range cells {
		if cell != r.above[i] {
			r.above[i] = cell
		}
		cells[i] = r.above[i]
	}
	if l.tells || r.command.Headers != nil {
		r.telling = append(r.telling, len(r.into.Resources)-1)
	}
	if endLine > row.No {
		res.EndLine = endLine
	}
	if l.namespace >= 0 {
		res.Namespace = cells[l.namespace]
	} else if listing.Scope != shell.AllNamespaces && !l.kind.Cluster {
		res.Namespace = listing.Scope
	}
	if l.name >= 0 {
		_, res.Name = cutKind(strings.TrimSuffix(cells[l.name], " (default)"))
	}
	res.Columns = record.Columns{Headers: l.others, Cells: r.take(l, cells)}
	cell := func(i int) string {
		if i < 0 {
			return ""
		}
		return cells[i]
	}
	res.Ready, res.Status = cell(l.ready), cell(l.status)
	if count, since, ok := kube.Restarts(cell(l.restarts)); ok {
		res.Restarts, res.RestartSeconds = r.number(count), r.number(since)
	}
	if seconds, ok := r.cutter.age(cell(l.age)); ok {
		res.AgeSeconds = r.number(seconds)
	}
	if l.kind.Name == kube.Node {
		res.Version = cell(l.version)
	}
}

// slab returns the size of the next block of memory for cells or numbers.
// Blocks grow with the listing, so small ones stay small and large ones fast.
func (r *Reader) slab(least int) int { return least * min(8+len(r.into.Resources), 4096) }

// take copies the cells that are not the name or the namespace.
func (r *Reader) take(l *layout, cells []string) []string {
	if cap(r.cells)-len(r.cells) < len(l.others) {
		r.cells = make([]string, 0, r.slab(len(l.others)))
	}
	from := len(r.cells)
	for i, cell := range cells {
		if i != l.name && i != l.namespace {
			r.cells = append(r.cells, cell)
		}
	}
	return r.cells[from:len(r.cells):len(r.cells)]
}

func (r *Reader) number(n int) *int {
	if n == kube.Unknown {
		return nil
	}
	if len(r.counts) == cap(r.counts) {
		r.counts = make([]int, 0, r.slab(2))
	}
	r.counts = append(r.counts, n)
	return &r.counts[len(r.counts)-1]
}
