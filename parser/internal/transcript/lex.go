package transcript

import (
	"strings"

	"github.com/rvparse/rvparse/internal/spare"
	"github.com/rvparse/rvparse/parser/internal/ledger"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/object"
	"github.com/rvparse/rvparse/parser/internal/outline"
	"github.com/rvparse/rvparse/parser/internal/printed"
	"github.com/rvparse/rvparse/parser/internal/shell"
)

// A text is lines, with what Markdown makes of each and what became of each.
type text struct {
	lines  []line.Line
	styles []outline.Style
	ledger *ledger.Ledger
}

func (t text) inCode(i int) bool { return t.styles[i] == outline.Code || t.isMarked(i) }

// followsOn reports whether line i stands right under another.
func (t text) followsOn(i int) bool { return i > 0 && t.lines[i].Follows(t.lines[i-1]) }

// A lineLexer turns lines into tokens. A token stands for a run of lines, so a
// table of any length costs the grammar two. The lexer may rewrite a line to the
// part that matters, such as what follows a harness's label.
type lineLexer struct {
	text
	next   int // the index of the line to lex
	tokens []token
	token  token // the one being made
	last   kind  // of the token before it, notices aside

	command        *shell.Command // the one lexed last: a header or a row is known by it
	commandAwaited bool           // a label has announced that the next line is one
	headersAwaited bool           // the command prints custom columns
	heredocEnd     int            // the index of the line that ends the open heredoc, or 0
	exits          []int          // the indexes of the "# exit N" lines to come
	checkLines     []int          // of those, of the "# check:" lines, and of the omissions
	checkEnd       int            // the one that ends the open check, or 0
	searched       int            // the index at which the last search for that one stopped
	blockIndent    int            // lines indented further go on with a "key: |"; -1 if none is open
	rowStart       string         // the first cell and the gap of the last plain row
}

// usualTokens is enough for most comments.
const usualTokens = 128

var tokenBuffers spare.Pool[[usualTokens]token]

// newLexer returns a lexer of t, which puts its first tokens in buffer.
func newLexer(t text, buffer []token) *lineLexer {
	l := &lineLexer{text: t, tokens: buffer[:0], command: shell.NoCommand, blockIndent: -1}
	l.exits, l.checkLines = t.findCheckLines()
	return l
}

// limit returns the index of the first line after l.next that no token may run
// over: a check's name or exit status, or the end of a heredoc.
func (l *lineLexer) limit() int {
	if l.inHeredoc() {
		return l.heredocEnd
	}
	for len(l.checkLines) > 0 && l.checkLines[0] <= l.next {
		l.checkLines = l.checkLines[1:]
	}
	if len(l.checkLines) == 0 {
		return len(l.lines)
	}
	return min(l.checkLines[0], len(l.lines))
}

// A lineForm tells the lines of one kind. length returns how many there are
// from l.next on, given the words of the first.
type lineForm struct {
	kind   kind
	length func(l *lineLexer, s string) int
}

// lineForms is tried in order on each line that does not go on with a table.
var lineForms = []lineForm{
	{fenceToken, oneLine((*lineLexer).isFence)},
	{markupToken, oneLine((*lineLexer).isHiddenOrTag)},
	{heredocEndToken, oneLine((*lineLexer).endsHeredoc)},
	{exitToken, oneLine((*lineLexer).isExit)},
	{checkNameToken, oneLine((*lineLexer).namesCheck)},
	{omissionToken, lineThat(isOmission)},
	{continuationToken, oneLine((*lineLexer).continuesBlock)},
	{errorToken, oneLine((*lineLexer).isKubectlError)},
	{noticeToken, lineThat(printed.IsNoise)},
	{assertionToken, (*lineLexer).assertionLength},
	{binaryToken, lineThat(isBinary)},
	{outputToken, lineThat(isLog)},
	{goVersionToken, lineThat(isGoVersion)},
	{testSummaryToken, lineThat(isTestSummary)},
	{outputToken, lineThat(printed.IsUntestedPackage)},
	{commandToken, (*lineLexer).commandLength},
	{headerToken, (*lineLexer).headerLength},
	{releasesToken, measuredBy(releasesLength)},
	{yamlToken, measuredBy(yamlLength)},
	{jsonToken, measuredBy(object.JSONLength)},
	{descriptionToken, measuredBy(descriptionLength)},
	{diffToken, (*lineLexer).diffLength},
	{rowsToken, oneLine((*lineLexer).isRow)},
	{separatorToken, oneLine((*lineLexer).separatesEntries)},
	{markupToken, lineThat(isRule)},
	{headingToken, oneLine((*lineLexer).isHeading)},
	{entryToken, oneLine((*lineLexer).isEntry)},
	{commentToken, oneLine((*lineLexer).isComment)},
	{continuationToken, oneLine((*lineLexer).continuesValue)},
	{outputToken, oneLine((*lineLexer).isInCode)},
	{proseToken, oneLine((*lineLexer).isProse)},
}

func oneLine(is func(*lineLexer, string) bool) func(*lineLexer, string) int {
	return func(l *lineLexer, s string) int {
		if is(l, s) {
			return 1
		}
		return 0
	}
}

func lineThat(is func(string) bool) func(*lineLexer, string) int {
	return oneLine(func(_ *lineLexer, s string) bool { return is(s) })
}

func measuredBy(length func([]line.Line) int) func(*lineLexer, string) int {
	return func(l *lineLexer, _ string) int { return length(l.lines[l.next:l.limit()]) }
}

// The tokens of a text go to the grammar in batches, which bounds memory. A
// batch ends before a heading or a command if it can.
const (
	usualBatch   = 1 << 12
	largestBatch = 1 << 16
)

func (l *lineLexer) done() bool { return l.next == len(l.lines) && len(l.tokens) == 0 }

// batch returns the next tokens.
func (l *lineLexer) batch() []token {
	for l.next < len(l.lines) && len(l.tokens) < largestBatch {
		start := len(l.tokens)
		follows := l.last
		l.lexToken()
		if start >= usualBatch && start < len(l.tokens) && startsItem(l.tokens[start].kind, follows) {
			full := l.tokens[:start:start]
			l.tokens = l.tokens[start:]
			return full
		}
	}
	rest := l.tokens
	l.tokens = nil
	return rest
}

func startsItem(k, follows kind) bool {
	isUnnamedCommand := k == commandToken && follows != checkNameToken
	return k == headingToken || k == checkNameToken || isUnnamedCommand
}

// lexToken lexes the lines from l.next on that are of one kind.
func (l *lineLexer) lexToken() {
	if l.startsMarked() {
		l.lexMarked()
		return
	}
	current := &l.lines[l.next]
	if strings.Contains(current.Text, "/commit") {
		*current = current.With(unlinkCommits(current.Text))
	}
	if !l.lexLabel() {
		l.lexBy(lineForms)
	}
}

// lexBy lexes the lines from l.next on as the first of forms that fits.
func (l *lineLexer) lexBy(forms []lineForm) {
	l.token = token{}
	k, length := l.classify(forms, l.lines[l.next].Words())
	for k == rowsToken && l.isPlainRow(l.next+length) {
		length++
	}
	l.emit(k, length)
	if k == commandToken {
		l.openCommand()
	}
}

func (l *lineLexer) classify(forms []lineForm, s string) (k kind, length int) {
	for _, form := range forms {
		n := form.length(l, s)
		if n > 0 {
			return form.kind, n
		}
	}
	return lineToken, 1
}

// emit makes a token of the next lines.
func (l *lineLexer) emit(k kind, length int) {
	t := l.token
	t.kind = k
	t.span = span{l.next, l.next + length}
	l.token = token{}
	l.next = t.to
	l.note(k)

	if k == markupToken || k == fenceToken {
		l.ledger.Enter(t.from, t.to, ledger.Markup)
	}
	if k == markupToken {
		return
	}
	if merges(k) && len(l.tokens) > 0 {
		previous := &l.tokens[len(l.tokens)-1]
		if previous.kind == k && previous.to == t.from {
			previous.to = t.to
			return
		}
	}
	l.tokens = append(l.tokens, t)
}

// note keeps what the lines after a token of kind k depend on.
func (l *lineLexer) note(k kind) {
	if k != noticeToken {
		l.last = k
	}
	if k != fenceToken && k != markupToken && k != noticeToken {
		l.commandAwaited = k == checkNameToken
	}
	if k != entryToken && k != continuationToken {
		l.blockIndent = -1
	}
}
