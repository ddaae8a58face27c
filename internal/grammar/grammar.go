// Package grammar is the glue between participle and rvparse's own lexers.
//
// participle's regexp lexers are too slow for large listings, and building a
// grammar costs more than a small run takes. So lexers here are plain
// functions, grammars are built on first use, and results can be memoised.
package grammar

import (
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Symbols names the token types that a grammar's tags refer to.
type Symbols map[string]lexer.TokenType

// A Grammar parses tokens into a T, as T's parser tags describe.
type Grammar[T any] struct {
	parser func() *participle.Parser[T]
}

// New returns the grammar of T. It is safe for concurrent use.
func New[T any](symbols Symbols, options ...participle.Option) Grammar[T] {
	return Grammar[T]{sync.OnceValue(func() *participle.Parser[T] {
		return participle.MustBuild[T](append(options, participle.Lexer(definition(symbols)))...)
	})}
}

// Parse reads all of tokens as a T.
func (g Grammar[T]) Parse(tokens []lexer.Token) (*T, bool) {
	return g.parse(tokens, false)
}

// ParsePrefix reads a T from the start of tokens, and ignores the rest.
func (g Grammar[T]) ParsePrefix(tokens []lexer.Token) (*T, bool) {
	return g.parse(tokens, true)
}

func (g Grammar[T]) parse(tokens []lexer.Token, trailing bool) (*T, bool) {
	peeker, err := lexer.Upgrade(&replay{tokens})
	if err != nil {
		return nil, false
	}
	value, err := g.parser().ParseFromLexer(peeker, participle.AllowTrailing(trailing))
	return value, err == nil
}

// definition gives participle the symbols. The tokens come from Parse.
type definition Symbols

func (d definition) Symbols() map[string]lexer.TokenType { return d }

func (definition) Lex(string, io.Reader) (lexer.Lexer, error) { return &replay{}, nil }

type replay struct{ rest []lexer.Token }

func (r *replay) Next() (lexer.Token, error) {
	if len(r.rest) == 0 {
		return lexer.Token{Type: lexer.EOF}, nil
	}
	token := r.rest[0]
	r.rest = r.rest[1:]
	return token, nil
}
