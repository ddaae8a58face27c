package transcript

import (
	"slices"
	"time"

	"github.com/rvparse/rvparse/internal/spare"
	"github.com/rvparse/rvparse/parser/internal/heading"
	"github.com/rvparse/rvparse/parser/internal/ledger"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/outline"
	"github.com/rvparse/rvparse/parser/internal/phase"
	"github.com/rvparse/rvparse/parser/internal/shell"
	"github.com/rvparse/rvparse/parser/internal/table"
	"github.com/rvparse/rvparse/parser/record"
)

// A reader walks the tree of a comment, and fills a validation.
type reader struct {
	v   *record.Validation
	now time.Time
	*text
	tokens []token // those that the tree's leaves stand for

	topic  heading.Topic // of the section being read
	scope  scope
	target shell.Target // the cluster that the shell was switched to

	tables  *table.Reader
	claims  claimReader
	os      osRelease
	markers []phase.Marker
	// headingAt is the index of the last heading, and foldedReproductions has
	// those of the <summary> lines that start a reproduction.
	headingAt           int
	foldedReproductions []int
	// marked holds the numbers of the lines that are marked as a check's output.
	marked []int
	// snippetLines counts those that went to the snippet grammar.
	snippetLines int
}

// An origin is who wrote the lines of a block, as the grammar tells by its place.
type origin int

const (
	pasted    origin = iota // the author or some program: only the lines can tell
	byProgram               // they are a command's or a harness's output
	typed                   // they are a heredoc
)

var readers spare.Pool[reader]

// release empties r, or the pool would keep the lines of a large text alive.
func (r *reader) release() {
	*r = reader{markers: r.markers[:0]}
	readers.Return(r)
}

// Read adds the records of texts, which are a post and any notes on it, to v.
// Ages count to now. It reports whether the words claim a validation.
func Read(v *record.Validation, now time.Time, texts ...[]line.Line) (validated bool) {
	r := readers.Borrow()
	defer r.release()
	r.v = v
	r.now = now
	r.tables = table.NewReader(v)
	for _, lines := range texts {
		if len(lines) > 0 {
			r.readText(lines)
		}
	}
	r.os.describe(&v.Environment)
	r.claims.excuseOlderFailures(v)
	r.claims.addFreeWords(v)
	phase.Assign(v, r.markers, r.claims.broken, r.marked)
	return r.claims.validated
}

// IsProse reports whether l, alone, is neither evidence, a command nor a heading.
func IsProse(l line.Line) bool {
	tokens := newLexer(newText(&record.Validation{}, []line.Line{l}), nil).batch()
	if len(tokens) != 1 {
		return false
	}
	return tokens[0].kind == proseToken || tokens[0].kind == lineToken
}

func newText(v *record.Validation, lines []line.Line) text {
	return text{lines: lines, styles: outline.Styles(lines), ledger: ledger.New(v, lines)}
}

func (r *reader) readText(lines []line.Line) {
	r.text = new(newText(r.v, lines))
	for i := range lines {
		if r.isMarked(i) {
			r.marked = append(r.marked, lines[i].No)
		}
	}
	r.topic = heading.Other
	r.headingAt = 0
	r.leaveCommand()
	buffer := tokenBuffers.Borrow()
	defer tokenBuffers.Return(buffer)
	for lex := newLexer(*r.text, buffer[:]); !lex.done(); {
		tokens := lex.batch()
		r.reserve(tokens)
		for piece := range pieces(tokens) {
			r.tokens = piece
			r.readComment(parse(piece))
		}
	}
	r.leaveCommand()
	r.ledger.Close()
	r.markFoldEnds()
	r.mark(lines[len(lines)-1].No+1, phase.Marker{Role: phase.End})
}

// reserve makes room for the commands among tokens, which would otherwise be copied as they grow.
func (r *reader) reserve(tokens []token) {
	commands := 0
	for i := range tokens {
		if tokens[i].kind == commandToken {
			commands++
		}
	}
	r.v.Commands = slices.Grow(r.v.Commands, commands)
}

// spanOf returns the lines of l, which are none if it is absent.
func (r *reader) spanOf(l leaf) span {
	if !isPresent(l) {
		return span{}
	}
	return r.tokens[l.Pos.Offset].span
}

func (r *reader) linesOf(s span) []line.Line { return r.lines[s.from:s.to] }

func (r *reader) mark(lineNo int, m phase.Marker) {
	m.Line = lineNo
	r.markers = append(r.markers, m)
}

func (r *reader) readComment(c *comment) {
	r.readItems(c.Preface)
	for _, s := range c.Sections {
		r.readHeading(r.tokens[s.Heading.Pos.Offset])
		r.readItems(s.Items)
	}
}

func (r *reader) readItems(items []item) {
	for _, it := range items {
		switch {
		case it.Run != nil:
			r.readRun(it.Run)
		case it.Part != nil:
			r.readPart(it.Part, pasted)
		case isPresent(it.Omission):
			r.readOmission(r.spanOf(it.Omission).from)
		default:
			r.readExit(r.spanOf(it.Exit).from)
		}
	}
}

func (r *reader) readRun(run *run) {
	if !r.enterCommand(r.tokens[run.Command.Pos.Offset], r.spanOf(run.Name)) {
		r.readBlocks(run.Output, pasted)
	} else {
		r.readHeredoc(run.Heredoc)
		r.readOutput(run.Output)
	}
	// An exit status shows that all above it was printed, sentences too.
	rest := pasted
	if isPresent(run.Exit) {
		rest = byProgram
	}
	for i := range run.Rest {
		r.readPart(&run.Rest[i], rest)
	}
	if isPresent(run.Exit) {
		r.readExit(r.spanOf(run.Exit).from)
	}
}

func (r *reader) readHeredoc(h *heredoc) {
	if h == nil {
		return
	}
	for i := range h.Input {
		r.readPart(&h.Input[i], typed)
	}
	end := r.spanOf(h.End)
	r.ledger.Enter(end.from, end.to, ledger.Input)
}

func (r *reader) readPart(p *part, from origin) {
	switch {
	case p.Block != nil:
		r.readBlock(p.Block, from)
	case p.Result != nil:
		r.readResult(p.Result)
	case isPresent(p.Assertion):
		r.readAssertion(r.spanOf(p.Assertion))
	case isPresent(p.LeadIn):
		r.readLines(r.spanOf(p.LeadIn), from)
		r.readLeadIn(r.spanOf(p.LeadIn).to-1, from)
	default:
		r.readLines(r.spanOf(p.Prose), from)
	}
}

func (r *reader) readBlocks(blocks []block, from origin) {
	for i := range blocks {
		r.readBlock(&blocks[i], from)
	}
}

func (r *reader) readBlock(b *block, from origin) {
	at := r.spanOfBlock(b)
	switch {
	case isPresent(b.Fence):
		r.tables.Close()
		return
	case isPresent(b.Text):
		r.readLines(at, from)
	case b.Table != nil:
		r.readTable(b.Table, at, from)
	case b.Version != nil:
		r.readVersion(b.Version)
	case b.Snippet != nil:
		r.readSnippet(at, from)
	case isPresent(b.YAML), isPresent(b.JSON), isPresent(b.Description):
		r.readDocument(b, at, from)
	case isPresent(b.Releases):
		r.readReleases(at)
	case isPresent(b.Summary):
		r.readSummary(at.from)
	case isPresent(b.Error):
		r.readError(at.from)
	case isPresent(b.Notice):
		r.readNotices(at)
	case isPresent(b.Diff):
		r.leaveUnread(at, record.UnreadDiff)
	}
	if from != pasted || r.inCode(at.to-1) {
		r.extendCommand(at.to - 1)
	}
}

// spanOfBlock returns the lines from b's first leaf to its last.
func (r *reader) spanOfBlock(b *block) span {
	switch {
	case b.Table != nil:
		return r.cover(&b.Table.Header, &b.Table.Rows)
	case b.Version != nil:
		return r.cover(&b.Version.Binary, &b.Version.Go)
	case b.Snippet != nil:
		lines := b.Snippet.Lines
		return r.cover(&lines[0], &lines[len(lines)-1])
	}
	return r.cover(&b.Fence, &b.Text, &b.YAML, &b.JSON, &b.Description, &b.Releases, &b.Summary, &b.Error, &b.Notice, &b.Diff)
}

// cover returns the span of those leaves that are present, which are in order.
func (r *reader) cover(leaves ...*leaf) span {
	var all span
	for _, l := range leaves {
		if !isPresent(*l) {
			continue
		}
		lines := r.spanOf(*l)
		if all.isEmpty() {
			all.from = lines.from
		}
		all.to = lines.to
	}
	return all
}
