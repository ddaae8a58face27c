package claim

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/version"
)

// A vocabulary gives the token type of each lower-case word that has one.
type vocabulary map[string]lexer.TokenType

// newVocabulary builds it on first use, which a bare listing never comes to.
func newVocabulary(wordsByType map[lexer.TokenType]string) func() vocabulary {
	return sync.OnceValue(func() vocabulary {
		v := vocabulary{}
		for tokenType, words := range wordsByType {
			for word := range strings.FieldsSeq(words) {
				v[word] = tokenType
			}
		}
		return v
	})
}

// inLowerCase returns tokens as a grammar spells its words.
func inLowerCase(tokens []lexer.Token) []lexer.Token {
	lower := slices.Clone(tokens)
	for i := range lower {
		lower[i].Value = ascii.ToLower(lower[i].Value)
	}
	return lower
}

// spaceMarks sets punctuation off from the words, and drops emphasis and quotes.
var spaceMarks = strings.NewReplacer(
	">=", " ≥ ", "≥", " ≥ ", " at least ", " ≥ ",
	"=>", " → ", "-->", " → ", "->", " → ", "→", " → ", "➡", " → ", "==", " : ", "=", " : ",
	",", " , ", ";", " ; ", "(", " ( ", ")", " ", "[", " ", "]", " ", "|", " | ",
	"*", "", "`", " ", `"`, " ", "“", " ", "”", " ", "•", " ", "\u00a0", " ",
)

var punctuation = map[string]lexer.TokenType{
	"→": tokArrow, "≥": tokFloor, "(": tokOpen, ";": tokStop,
	",": tokAnd, "&": tokAnd, "+": tokAnd, "/": tokAnd,
	"|": tokColon, ":": tokColon, "-": tokColon, "–": tokColon, "—": tokColon,
}

// lex returns the tokens of s, without the filler.
func (v vocabulary) lex(s string) []lexer.Token {
	var tokens []lexer.Token
	for field := range strings.FieldsSeq(spaceMarks.Replace(dropMarkup(clip(s)))) {
		tokens = v.appendField(tokens, field)
	}
	return tokens
}

// appendField appends the tokens of a run of characters between spaces.
func (v vocabulary) appendField(tokens []lexer.Token, field string) []lexer.Token {
	tokenType, ok := punctuation[field]
	if ok {
		return append(tokens, lexer.Token{Type: tokenType, Value: field})
	}
	colon := lexer.Token{Type: tokColon, Value: ":"}
	text := strings.TrimLeft(strings.TrimRight(field, ".:!?_'-"), "_'#$-@")
	name, pinned, ok := cutPin(text)
	if ok {
		tokens = append(v.appendWord(tokens, name), colon)
		text = pinned
	}
	isIssueNumber := field[0] == '#' && ascii.Digit.All(text)
	if ascii.Alnum.Any(text) && !isURL(text) && !isIssueNumber {
		tokens = v.appendWord(tokens, text)
	}
	switch field[len(field)-1] {
	case ':':
		return append(tokens, colon)
	case '.', '!', '?':
		return append(tokens, lexer.Token{Type: tokStop, Value: "."})
	}
	return tokens
}

func (v vocabulary) appendWord(tokens []lexer.Token, word string) []lexer.Token {
	tokenType := v.typeOf(strings.ToLower(word))
	if tokenType == tokFiller {
		return tokens
	}
	return append(tokens, lexer.Token{Type: tokenType, Value: word})
}

func (v vocabulary) typeOf(word string) lexer.TokenType {
	tokenType, ok := v[word]
	if ok {
		return tokenType
	}
	switch {
	case version.Dotted(word) && isDistroBuild(word):
		return tokBuild
	case version.Dotted(word):
		return tokVersion
	case looksLikeHash(word):
		return tokHash
	case ascii.Digit.All(strings.TrimPrefix(word, "v")):
		return tokNumber
	case releaseLine(word) != "":
		return tokBranch
	}
	return tokWord
}

// looksLikeHash tells a hash from a word such as "defaced" and from a date.
func looksLikeHash(word string) bool {
	mayBeDate := ascii.Digit.All(word) && len(word) <= len("20060102")
	return version.IsCommit(word) && ascii.Digit.Any(word) && !mayBeDate
}

func isURL(text string) bool { return strings.Contains(text, "://") }

// cutPin cuts name:1.2, name@v1.2 and go1.2, which are a name and a version in
// one word.
func cutPin(text string) (name, pinned string, ok bool) {
	i := strings.LastIndexAny(text, ":@")
	if i > 0 && !isURL(text) {
		after := text[i+1:]
		if version.Dotted(after) || version.IsCommit(after) {
			return text[:i], after, true
		}
	}
	rest, found := strings.CutPrefix(ascii.ToLower(text), "go")
	if found && version.Dotted(rest) {
		return text[:len("go")], text[len("go"):], true
	}
	return "", "", false
}

// dropMarkup drops the addresses of Markdown links, and HTML tags.
func dropMarkup(s string) string {
	s = replaceMarkup(s, "](", ")", "]")
	return replaceMarkup(s, "<", ">", " ")
}

// replaceMarkup puts with in place of each run from opener to closer. It stops
// at an opener that a space follows, as in "a < b".
func replaceMarkup(s, opener, closer, with string) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(s, opener)
		inside, after, closed := strings.Cut(rest, closer)
		if !opened || !closed || strings.HasPrefix(inside, " ") {
			return out.String() + s
		}
		out.WriteString(before + with)
		s = after
	}
}
