// Package table reads kubectl's tables into resources, also where the header
// is missing, or where redaction, wrapping or an editor has moved the cells.
//
// A row is cut at its header's offsets if it still sits under them, else at
// its gaps, else by matching its words to the shapes of the columns. A gap is
// a tab or a run of several spaces.
package table

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/shell"
	"github.com/rvparse/rvparse/parser/record"
)

// A Reader reads the tables of one text into the Listings and Resources of a
// validation. It carries a header across blank lines and fences.
type Reader struct {
	into *record.Validation

	command     *shell.Command
	commandLine int
	listedKinds []string // the kinds that the command has printed

	layout   *layout   // of the open listing, or nil
	lastRow  line.Line // the row read last, with the lines that it wrapped onto
	lastCost int       // of reading lastRow

	// underOtherHeader is set while the rows are those of a table that lists no resources.
	underOtherHeader bool

	versionRows []int   // what RowsWithVersions returns next
	cutter      *cutter // set during Read
	cells       slab[string]
	numbers     slab[int]
}

// NewReader returns a Reader that appends to v.
func NewReader(v *record.Validation) *Reader { return &Reader{into: v, command: shell.NoCommand} }

// Under says which command, on which line, printed the tables that follow.
func (r *Reader) Under(command *shell.Command, lineNo int) {
	r.command = command
	r.commandLine = lineNo
	r.listedKinds = nil
	r.Close()
}

// Close ends the open table, so that later rows do not take its header.
func (r *Reader) Close() { r.layout = nil }

// Read reads rows under a header, which may be wrapped or missing. Each line
// becomes part of a listing or an Unread record, or else is passed to other.
func (r *Reader) Read(header, rows []line.Line, other func(line.Line)) {
	r.cutter = cutters.Borrow()
	defer cutters.Return(r.cutter)

	r.underOtherHeader = len(header) > 0 && !r.readHeader(header, rows)
	if r.underOtherHeader {
		for _, l := range header {
			other(l)
		}
		rows = r.readHelmRows(header, rows, other)
	}
	if r.layout != nil || startsWithRow(rows) {
		r.reserve(likelyRows(rows))
	}
	for len(rows) > 0 {
		used := r.readRow(rows)
		if used == 0 && !r.addUnread(rows[0]) {
			other(rows[0])
		}
		rows = rows[max(used, 1):]
	}
}

// ShowsVersion reports whether the column under header can show an image or a version.
func ShowsVersion(header string) bool {
	header = strings.ToUpper(header)
	return ascii.ContainsAny(header, "IMAGE", "RUNTIME", "CHART") && header != "OS-IMAGE"
}

// RowsWithVersions returns the indexes of the resources, read since it was last called,
// that have such a column or custom columns.
func (r *Reader) RowsWithVersions() []int {
	rows := slices.Compact(r.versionRows) // a wrapped row is read twice
	r.versionRows = nil
	return rows
}

// listing returns the listing that was opened last.
func (r *Reader) listing() *record.Listing { return &r.into.Listings[len(r.into.Listings)-1] }

// continuesListing reports whether row stands right below the open listing.
func (r *Reader) continuesListing(row line.Line) bool {
	return r.layout != nil && row.No == r.listing().EndLine+1
}

// pendingKinds returns the kinds that the command asked for and has not printed.
func (r *Reader) pendingKinds() []string {
	if !r.command.Tabular() {
		return nil
	}
	listed := func(kind string) bool { return slices.Contains(r.listedKinds, kind) }
	return slices.DeleteFunc(slices.Clone(r.command.Kinds), listed)
}

// openListing starts a listing of l's rows.
func (r *Reader) openListing(l *layout, from, to int) {
	listing := record.Listing{
		Line:     from,
		EndLine:  to,
		Kind:     l.kind.Name,
		Filtered: !l.fromHeader, // rows with neither header nor command may be a grep's
		Watch:    l.headers[0] == eventHeader,
	}
	if slices.Contains(r.pendingKinds(), l.kind.Name) {
		listing.Command = r.commandLine
		listing.Scope = r.command.Scope
		listing.Filtered = r.command.Filtered
		listing.Watch = listing.Watch || r.command.Watch
		r.listedKinds = append(r.listedKinds, l.kind.Name)
	}
	if l.namespace != noColumn {
		listing.Scope = shell.AllNamespaces
	}
	r.into.Listings = append(r.into.Listings, listing)
	r.layout = l
	r.lastRow = line.Line{}
}
