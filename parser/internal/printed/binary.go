package printed

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// A versionLine is what rke2 -v and k3s -v print. With no hash in brackets it
// was typed, and is no evidence.
type versionLine struct {
	Product string `parser:"@Product 'version'?"`
	Version string `parser:"@Build"`
	Commit  string `parser:"'(' (@Hash | Masked)"`
}

const (
	productToken lexer.TokenType = iota + 1
	buildToken
	hashToken
	maskedToken
	wordToken
)

var versionGrammar = grammar.New[versionLine](grammar.Symbols{
	"Product": productToken, "Build": buildToken, "Hash": hashToken, "Masked": maskedToken, "Word": wordToken,
})

const shortestClippedHash = 4

func lexVersionLine(s string) []lexer.Token {
	const longest = 600
	var tokens []lexer.Token
	for word := range strings.FieldsSeq(strings.ReplaceAll(s[:min(len(s), longest)], "(", " ( ")) {
		word = strings.Trim(word, "`*\"',:)")
		program := word[strings.LastIndexAny(word, `/\$=`)+1:]
		program, _, _ = strings.Cut(program, ".")
		hash := word[:ascii.Hex.Span(word)]
		token := lexer.Token{Type: wordToken, Value: word}
		switch {
		case program == version.RKE2 || program == version.K3s || strings.HasPrefix(program, "k3s-arm"):
			token = lexer.Token{Type: productToken, Value: strings.Split(program, "-")[0]}
		case version.Dotted(word) && !version.ParseBuild(word).IsZero():
			token.Type = buildToken
		case len(hash) >= shortestClippedHash && !ascii.Alpha.Starts(word[len(hash):]):
			token = lexer.Token{Type: hashToken, Value: hash}
		case word == "HEAD" || strings.Contains(strings.ToLower(word), "redacted"):
			token.Type = maskedToken
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// Binary reads the first line of rke2 -v or k3s -v, wherever in s it starts.
func Binary(s string) (record.Binary, bool) {
	if !strings.Contains(s, "(") || !ascii.ContainsAny(s, version.RKE2, version.K3s) {
		return record.Binary{}, false
	}
	tokens := lexVersionLine(s)
	for i, token := range tokens {
		if token.Type != productToken || i+3 >= len(tokens) || tokens[i+1].Type != buildToken && tokens[i+2].Type != buildToken {
			continue
		}
		if l, ok := versionGrammar.ParsePrefix(tokens[i:]); ok {
			_, rest, _ := strings.Cut(s, ") ")
			return record.Binary{Product: l.Product, Version: l.Version, Commit: l.Commit, GoVersion: GoVersion(rest)}, true
		}
	}
	return record.Binary{}, false
}

// GoVersion reads the second line of rke2 -v, and returns such as "go1.21.7".
func GoVersion(s string) string {
	rest, ok := strings.CutPrefix(s, "go version ")
	if rest = strings.TrimSpace(rest); !ok || !strings.HasPrefix(rest, "go") {
		return ""
	}
	rest, _, _ = strings.Cut(rest, " ")
	rest, _, _ = strings.Cut(rest, "-X:")
	return strings.TrimRight(rest, ".`")
}
