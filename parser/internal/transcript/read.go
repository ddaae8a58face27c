package transcript

import (
	"strings"
	"time"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/object"
	"github.com/rvparse/rvparse/parser/internal/phase"
	"github.com/rvparse/rvparse/parser/internal/printed"
	"github.com/rvparse/rvparse/parser/internal/shell"
	"github.com/rvparse/rvparse/parser/internal/table"
	"github.com/rvparse/rvparse/parser/record"
)

// batch is how many tokens the grammar gets at once. It bounds memory, and
// keeps below participle's limit on repeats.
const batch = 1 << 14

// A reader walks a transcript and fills a validation.
type reader struct {
	v      *record.Validation
	now    time.Time
	lines  []line.Line
	styles []style
	tables *table.Reader

	command     shell.Command
	commandLine int  // 0 under no command
	printing    bool // the lines are some program's output
	section     section
	lead        lead
	setting     line.Line // the line of the last setting, while its value may go on
	os          osRelease

	markers   []phase.Marker
	broken    []string
	validated bool
}

// Read adds the records of texts, which are a post and any notes on it, to v.
// Ages count to now. It reports whether the words claim a validation.
func Read(v *record.Validation, now time.Time, texts ...[]line.Line) (validated bool) {
	r := reader{v: v, now: now, tables: table.NewReader(v)}
	for _, lines := range texts {
		if len(lines) == 0 {
			continue
		}
		r.lines, r.styles, r.section = lines, outline(lines), otherSection
		r.under(shell.Command{}, 0)
		lex := lineLexer{lines: lines, styles: r.styles}
		tokens := make([]lexer.Token, 0, min(len(lines), batch))
		for lex.next < len(lines) {
			if parsed, ok := transcriptGrammar.Parse(lex.fill(tokens, batch)); ok { // any run of tokens is a transcript
				r.transcript(parsed)
			}
		}
		r.markers = append(r.markers, phase.Marker{Line: lines[len(lines)-1].No + 1, Role: phase.Reset})
	}
	r.os.into(&v.Environment)
	phase.Assign(v, r.markers, r.broken)
	return r.validated
}

// IsProse reports whether l, alone, is neither evidence, a command nor a heading.
func IsProse(l line.Line) bool {
	lines := []line.Line{l}
	class, _ := (&lineLexer{lines: lines, styles: outline(lines)}).classify()
	return class == textToken
}

func (r *reader) transcript(t *transcript) {
	for _, b := range t.Preface {
		r.block(b.Tokens)
	}
	for _, e := range t.Entries {
		if at := span(e.Lead); e.Lead.Type == commandToken {
			r.readCommand(at)
		} else {
			r.readHeading(at.from)
		}
		for _, b := range e.Blocks {
			r.block(b.Tokens)
		}
	}
}

func (r *reader) block(tokens []lexer.Token) {
	first, last := tokens[0], tokens[len(tokens)-1]
	at := span(first)
	lines := r.lines[at.from:at.to]
	switch first.Type {
	case headerToken:
		var rows extent
		if last.Type == rowsToken {
			rows = span(last)
		}
		r.readTable(lines, extent{at.from, max(at.to, rows.to)}, r.lines[rows.from:rows.to])
	case rowsToken:
		r.readTable(nil, at, lines)
	case binaryToken:
		r.readBinary(at.from, printed.GoVersion(r.lines[span(last).from].Words()))
	case yamlToken:
		r.readDocument(object.YAML(lines, r.now))
	case jsonToken:
		r.readDocument(object.JSON(lines, r.now))
	case describeToken:
		r.readDescription(lines)
	case errorToken:
		r.readError(lines[0])
	case diffToken:
		r.unread(lines[0].No, lines[len(lines)-1].No)
	case textToken:
		r.tables.Close()
		for i := at.from; i < at.to; i++ {
			if r.styles[i] == 0 && i > 1 && r.styles[i-1] == isFence && r.styles[i-2] == inCode && r.commandLine < r.lines[i-2].No {
				r.printing = false // the fence of its output has closed
			}
			r.readText(r.lines[i], r.styles[i])
		}
	case resultToken:
		r.printing = true
	case fenceToken:
		r.tables.Close()
		r.setting = line.Line{}
		return
	}
	if end := span(last).to - 1; r.commandLine > 0 && (r.printing || r.styles[end]&inCode != 0) {
		r.v.Commands[len(r.v.Commands)-1].EndLine = r.lines[end].No
	}
}

func (r *reader) under(command shell.Command, lineNo int) {
	r.command, r.commandLine, r.printing, r.setting = command, lineNo, lineNo > 0, line.Line{}
	r.tables.Under(command, lineNo)
}

func (r *reader) readCommand(at extent) {
	l := r.lines[at.from]
	c := shell.Parse(strings.TrimSpace(l.Text))
	if c.Text == "" { // a prompt at which nothing was typed
		r.under(shell.Command{}, 0)
		return
	}
	r.under(c, l.No)
	r.v.Commands = append(r.v.Commands, record.Command{
		Line: l.No, EndLine: r.lines[at.to-1].No, Text: c.Text, Filtered: c.Filtered, Kinds: c.Kinds,
	})
	if c.VersionOf == "" {
		r.lead = noLead
	}
	if c.Installs {
		r.markers = append(r.markers, phase.Marker{Line: l.No, Role: phase.Restart})
	}
	if _, comment, ok := strings.Cut(c.Text, " #"); ok {
		if h, ok := readHeading("#"+comment, inCode); ok && h.remark {
			r.markers = append(r.markers, phase.Marker{Line: l.No, Role: h.role, Tentative: h.tentative})
		}
	}
}

func (r *reader) readHeading(i int) {
	l := r.lines[i]
	h, _ := readHeading(l.Words(), r.styles[i])
	r.under(shell.Command{}, 0)
	if r.lead = noLead; !h.remark {
		r.section = h.section
	} else if r.section == stepsSection && r.styles[i]&inCode == 0 {
		r.addStep(l.Words())
	}
	if !isVariable(l.Text) {
		r.markers = append(r.markers, phase.Marker{Line: l.No, Role: h.role, Tentative: h.tentative})
	}
	r.readClaims(l, 0)
	if h.value != "" {
		r.readEnvironment(h.value)
	}
}

func (r *reader) readError(l line.Line) {
	if r.commandLine == 0 || r.command.Program != shell.Kubectl && r.v.Commands[len(r.v.Commands)-1].EndLine > r.commandLine {
		r.under(shell.Command{}, l.No)
		r.v.Commands = append(r.v.Commands, record.Command{Line: l.No, EndLine: l.No})
	}
	if c := &r.v.Commands[len(r.v.Commands)-1]; c.Error == "" || c.Text == "" {
		c.Error, c.ErrorLine = l.Words(), l.No
	}
}

// unread lists lines as not understood, in one run with those just before.
func (r *reader) unread(from, to int) {
	const gap = 2 // a blank line does not end a run
	if n := len(r.v.Unread); n > 0 {
		if last := &r.v.Unread[n-1]; last.Kind == "" && last.EndLine+gap >= from && last.Command == r.command.Text {
			last.EndLine = to
			return
		}
	}
	r.v.Unread = append(r.v.Unread, record.Unread{Line: from, EndLine: to, Command: r.command.Text})
}
