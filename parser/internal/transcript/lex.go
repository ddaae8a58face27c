package transcript

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/object"
	"github.com/rvparse/rvparse/parser/internal/printed"
	"github.com/rvparse/rvparse/parser/internal/shell"
	"github.com/rvparse/rvparse/parser/internal/table"
)

// A lineLexer turns lines into tokens. A token stands for a run of lines, so a
// table of any length costs the grammar two tokens. It may rewrite a line to
// the part that matters, such as a command without its prompt.
type lineLexer struct {
	lines  []line.Line
	styles []style
	next   int

	last       lexer.TokenType
	command    shell.Command // the one read last
	awaited    bool          // a "Command:" label has announced the next line
	rowStart   string        // the first cell and the gap of the last plain row
	headerNext bool          // the command prints headers in any case
}

// A lineForm returns how many lines, from l.next on, are of its token type.
type lineForm struct {
	class  lexer.TokenType
	length func(l *lineLexer, s string) int
}

// lineForms is tried in order on each line that does not continue a table.
var lineForms = []lineForm{
	{fenceToken, func(l *lineLexer, _ string) int { return one(l.styles[l.next]&isFence != 0) }},
	{noiseToken, func(l *lineLexer, s string) int {
		return one(l.styles[l.next]&isHidden != 0 || trimTags(s) == "" || printed.IsNoise(s))
	}},
	{errorToken, func(l *lineLexer, s string) int {
		return one(printed.IsError(s, l.command.Program == shell.Kubectl && l.command.Verb != "logs" && l.command.Verb != "exec"))
	}},
	{assertionToken, (*lineLexer).assertion},
	{binaryToken, func(_ *lineLexer, s string) int { _, ok := printed.Binary(s); return one(ok) }},
	{goVersionToken, func(_ *lineLexer, s string) int { return one(printed.GoVersion(s) != "") }},
	{commandToken, (*lineLexer).commandLine},
	{headerToken, (*lineLexer).header},
	{yamlToken, func(l *lineLexer, _ string) int { return object.YAMLLength(l.lines[l.next:]) }},
	{jsonToken, func(l *lineLexer, _ string) int { return object.JSONLength(l.lines[l.next:]) }},
	{describeToken, func(l *lineLexer, _ string) int { return object.DescribeLength(l.lines[l.next:], endsDescription) }},
	{diffToken, (*lineLexer).diff},
	{rowsToken, (*lineLexer).row},
	{ruleToken, func(_ *lineLexer, s string) int { return one(strings.Trim(s, "-=_*`{}|:+# ") == "") }},
	{headingToken, func(l *lineLexer, s string) int { _, ok := readHeading(s, l.styles[l.next]); return one(ok) }},
}

func one(ok bool) int {
	if ok {
		return 1
	}
	return 0
}

// runs are the token types whose neighbours merge.
var runs = map[lexer.TokenType]bool{rowsToken: true, textToken: true, noiseToken: true, fenceToken: true, ruleToken: true}

// fill appends tokens to dst until it is full or the lines end.
func (l *lineLexer) fill(dst []lexer.Token, limit int) []lexer.Token {
	for l.next < len(l.lines) && len(dst) < limit {
		class, n := l.classify()
		from := l.next
		l.next += n
		for class == rowsToken && l.next < len(l.lines) && l.plainRow() {
			l.next++
		}
		if last := len(dst) - 1; last >= 0 && dst[last].Type == class && runs[class] {
			from = span(dst[last]).from
			dst = dst[:last]
		}
		dst = append(dst, extent{from, l.next}.token(class))
		if class != noiseToken {
			l.last = class
		}
	}
	return dst
}

var nameChars = ascii.NewClass("a-z0-9./-")

// plainRow is the short way for the usual line of a table: a name, then a gap.
func (l *lineLexer) plainRow() bool {
	s := l.lines[l.next].Body()
	if l.rowStart == "" || !strings.HasPrefix(s, l.rowStart) {
		n := nameChars.Span(s)
		if !ascii.Alnum[s[0]] || n == 0 || !strings.HasPrefix(s[n:], "  ") || shell.MayStart(s[:n]) {
			return false
		}
		l.rowStart = s[:n+len("  ")]
	}
	return l.styles[l.next] <= inCode
}

func (l *lineLexer) classify() (lexer.TokenType, int) {
	current := &l.lines[l.next]
	if strings.Contains(current.Text, "/commit") {
		*current = current.With(unlink(current.Text))
	}
	s := current.Words()
	if label, rest := cutLabel(s); commandLabels[label] && (label != "command" || rest != "" || current.Indent() < 4 || l.last != textToken) ||
		resultLabels[label] {
		if l.awaited = commandLabels[label] && (rest != "" || ascii.Upper.Starts(s) || l.command.Program != shell.Kubectl); rest == "" {
			return map[bool]lexer.TokenType{true: noiseToken, false: resultToken}[commandLabels[label]], 1
		}
		*current, s = current.With(rest), rest
	}
	for _, form := range lineForms {
		if n := form.length(l, s); n > 0 {
			l.awaited = l.awaited && (form.class == fenceToken || form.class == ruleToken || form.class == noiseToken)
			return form.class, n
		}
	}
	return textToken, 1
}

// unlink turns each link to a commit back into the hash that GitHub made it from.
func unlink(s string) string {
	words := strings.Split(s, " ")
	for i, word := range words {
		start := strings.Index(word, "http")
		_, rest, ok := strings.Cut(word, "/commit")
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "s"), "/")
		n := ascii.Hex.Span(rest)
		if start < 0 || !ok || n < 7 || strings.HasSuffix(word[:start], "](") && ascii.Hex.Any(word[max(start-3, 0):start]) {
			continue
		}
		hash := rest[:n]
		if ascii.HasAnySuffix(word[:start], "k3s-", "dev.", "dev+") {
			hash = hash[:min(n, 8)]
		}
		words[i] = strings.Replace(word[:start], "](", "] (", 1) + hash + rest[n:]
	}
	return strings.Join(words, " ")
}

// assertion takes a harness's expected value, up to the next rule or label.
func (l *lineLexer) assertion(s string) int {
	label, rest := cutLabel(s)
	if !assertionLabels[label] && (label != "expected" || rest == "") {
		return 0
	}
	n := 1
	for ; l.next+n < len(l.lines); n++ {
		next, first := l.lines[l.next+n], n == 1 && rest == ""
		label, _ := cutLabel(next.Words())
		_, command := shell.Find(next.Words())
		if command || resultLabels[label] || commandLabels[label] || assertionLabels[label] || l.styles[l.next+n]&^inCode != 0 ||
			!first && (!next.Follows(l.lines[l.next+n-1]) || isTabular(next.Words()) || strings.HasPrefix(next.Body(), "--")) {
			break
		}
	}
	return n
}

func (l *lineLexer) commandLine(s string) int {
	text, ok := shell.Find(s)
	if !ok && l.awaited && ascii.Alpha.Any(s) && !isTabular(s) {
		text, ok = s, true
	}
	if !ok || isTypedVersion(text) || l.styles[l.next]&isHeading != 0 && strings.HasPrefix(s, "##") {
		return 0
	}
	const mostLines = 50
	n := 1
	for ; strings.HasSuffix(text, `\`) && l.next+n < len(l.lines) && n < mostLines; n++ {
		text = strings.TrimSuffix(text, `\`) + l.lines[l.next+n].Words()
	}
	l.lines[l.next] = l.lines[l.next].With(text + " ")
	l.command = shell.Parse(text)
	l.headerNext = l.command.Headers != nil
	return n
}

// isTypedVersion reports whether text, behind a prompt, is the answer of
// rke2 -v and not a command.
func isTypedVersion(text string) bool {
	words := strings.Fields(text[:min(len(text), 100)])
	if len(words) > 1 && (words[0] == "rke2" || words[0] == "k3s") {
		words = words[1:]
	}
	if len(words) > 1 && words[0] == "version" {
		words = words[1:]
	}
	return len(words) > 0 && version.Dotted(words[0])
}

func (l *lineLexer) header(s string) int {
	custom := l.headerNext && strings.HasPrefix(s, l.command.Headers[0])
	if !custom && !table.IsHeader(s) && (s != "NAME" || !l.command.Tabular()) {
		return 0
	}
	l.headerNext = false
	n := 1
	for ; l.next+n < len(l.lines) && l.lines[l.next+n].Follows(l.lines[l.next+n-1]); n++ {
		rest := l.lines[l.next+n].Body()
		if ascii.Lower.Any(rest) || ascii.Digit.Any(rest) || !ascii.Upper.Any(rest) || strings.Contains(rest+" ", "NAME ") {
			break
		}
	}
	return n
}

func isTabular(s string) bool { return table.IsHeader(s) || table.LooksLikeRow(s) }

func (l *lineLexer) row(s string) int {
	current := l.lines[l.next]
	inTable := (l.last == headerToken || l.last == rowsToken) && l.next > 0
	_, _, field := line.Field(s)
	gaps := line.HasGap(current.Body()) && !field && ascii.Alnum.Any(s) && !ascii.HasAnyPrefix(s, "#", "//", "- ", "* ", "|")
	return one(table.LooksLikeRow(strings.ReplaceAll(current.Body(), "\u00a0", " ")) && !strings.HasPrefix(s, "|") ||
		gaps && (inTable && current.Follows(l.lines[l.next-1]) || (inTable || l.command.Tabular()) && !ascii.Upper.Starts(s)) ||
		inTable && current.Follows(l.lines[l.next-1]) && table.MayBeRow(s) && !ascii.HasAnyPrefix(s, "#", "//", "<summ", "*", "!["))
}

// diff takes a diff that is quoted in a comment. What it shows is proposed,
// not printed by a cluster.
func (l *lineLexer) diff(s string) int {
	if !ascii.HasAnyPrefix(s, "diff --git ", "@@ -") {
		return 0
	}
	n := 1
	for ; l.next+n < len(l.lines); n++ {
		next := l.lines[l.next+n]
		if _, command := shell.Find(next.Text); l.styles[l.next+n]&isFence != 0 || isTabular(next.Words()) || command && next.Text[0] == '$' ||
			!next.Follows(l.lines[l.next+n-1]) && !ascii.HasAnyPrefix(next.Text, "+", "-", " ", "@", "diff ") {
			break
		}
	}
	return n
}

func endsDescription(l line.Line) bool {
	s := l.Words()
	_, command := shell.Find(s)
	_, binary := printed.Binary(s)
	h, titled := readHeading(s, 0)
	return command || binary || table.IsHeader(s) || titled && h.value == "" && !h.tentative
}
