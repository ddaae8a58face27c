// Package transcript reads a comment or a terminal session: commands with
// their output, among headings and prose.
//
// A lexer gives each run of lines a token, the grammar below groups the tokens,
// and a reader hands each group to the package that knows its form.
package transcript

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/grammar"
)

// A transcript is what stands before the first command or heading, and then
// what stands under each.
type transcript struct {
	Preface []block `parser:"@@*"`
	Entries []entry `parser:"@@*"`
}

type entry struct {
	Lead   lexer.Token `parser:"@(Command | Heading)"`
	Blocks []block     `parser:"@@*"`
}

// A block is a token, with the one that belongs to it: a header's rows, or a
// binary's Go version. Noise, such as a warning, may come between.
type block struct {
	Tokens []lexer.Token `parser:"@(Header Noise? Rows? | Binary GoVersion? | ~(Command | Heading))"`
}

const (
	textToken lexer.TokenType = iota + 1
	commandToken
	headingToken
	headerToken
	rowsToken
	binaryToken
	goVersionToken
	yamlToken
	jsonToken
	describeToken
	diffToken
	errorToken
	assertionToken // a test harness's expected value
	resultToken    // its label for the output
	fenceToken
	ruleToken
	noiseToken
)

var transcriptGrammar = grammar.New[transcript](grammar.Symbols{
	"Command": commandToken, "Heading": headingToken, "Header": headerToken, "Rows": rowsToken,
	"Binary": binaryToken, "GoVersion": goVersionToken, "Noise": noiseToken,
})

// An extent is the run of lines that a token stands for.
type extent struct{ from, to int }

func (e extent) token(class lexer.TokenType) lexer.Token {
	return lexer.Token{Type: class, Pos: lexer.Position{Offset: e.from, Column: e.to}}
}

func span(t lexer.Token) extent { return extent{t.Pos.Offset, t.Pos.Column} }
