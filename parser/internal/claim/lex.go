// Package claim reads what people say: titles, "Validated on …" sentences and
// commit messages.
//
// One lexer classes each word by a vocabulary, and drops the filler. Two
// grammars read the tokens: one for validations, one for bumps.
package claim

import (
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/version"
)

const (
	filler lexer.TokenType = iota + 1
	word
	number
	dotted // a version
	build  // a version that is sure to be of RKE2 or K3s
	hash
	branch
	and
	arrow
	colon
	open
	stop
	to
	from
	forWord
	on
	of // chart or image
	verb
	validated
	reproduced
	doubt
	aside
)

var symbols = grammar.Symbols{
	"Word": word, "Number": number, "Version": dotted, "Build": build, "Hash": hash, "Branch": branch,
	"And": and, "Arrow": arrow, "Colon": colon, "Open": open, "Stop": stop,
	"To": to, "From": from, "For": forWord, "On": on, "Of": of, "Verb": verb,
	"Validated": validated, "Reproduced": reproduced, "Doubt": doubt, "Aside": aside,
}

// A vocabulary gives the token type of each lower-case word that has one.
type vocabulary map[string]lexer.TokenType

// newVocabulary builds it on first use, which a bare listing never comes to.
func newVocabulary(classes map[lexer.TokenType]string) func() vocabulary {
	return sync.OnceValue(func() vocabulary {
		v := vocabulary{}
		for class, words := range classes {
			for w := range strings.FieldsSeq(words) {
				v[w] = class
			}
		}
		return v
	})
}

// longestSentence bounds the work on one line.
const longestSentence = grammar.LongestText

var marks = strings.NewReplacer(
	"=>", " → ", "-->", " → ", "->", " → ", "→", " → ", "➡", " → ", "==", " : ", "=", " : ",
	",", " , ", ";", " ; ", "(", " ( ", ")", " ", "[", " ", "]", " ", "|", " | ",
	"*", "", "`", " ", `"`, " ", "“", " ", "”", " ", "•", " ", "\u00a0", " ",
)

var punctuation = map[string]lexer.TokenType{
	"→": arrow, ",": and, "&": and, "+": and, "/": and, "|": colon, ":": colon, "-": colon, "–": colon, "—": colon, "(": open, ";": stop,
}

func lex(s string, words vocabulary) []lexer.Token {
	var tokens []lexer.Token
	emit := func(class lexer.TokenType, value string) {
		if class != filler {
			tokens = append(tokens, lexer.Token{Type: class, Value: value})
		}
	}
	for field := range strings.FieldsSeq(marks.Replace(dropMarkup(s[:min(len(s), longestSentence)]))) {
		if class, ok := punctuation[field]; ok {
			emit(class, field)
			continue
		}
		text := strings.TrimLeft(strings.TrimRight(field, ".:!?_'-"), "_'#$-@")
		if name, v := splitPin(text); name != "" {
			emit(classify(name, words), name)
			emit(colon, ":")
			text = v
		}
		if ascii.Alnum.Any(text) && !strings.Contains(text, "://") && (field[0] != '#' || !ascii.Digit.All(text)) {
			emit(classify(text, words), text)
		}
		switch field[len(field)-1] {
		case ':':
			emit(colon, ":")
		case '.', '!', '?':
			emit(stop, ".")
		}
	}
	return tokens
}

func classify(text string, words vocabulary) lexer.TokenType {
	lower := strings.ToLower(text)
	switch class, known := words[lower]; {
	case known:
		return class
	case version.Dotted(lower):
		if b := version.ParseBuild(lower); b.Major == 1 && (b.Distro != "" || b.Misspelt != "") && strings.Contains(lower, "+") {
			return build
		}
		return dotted
	case version.IsCommit(lower) && ascii.Digit.Any(lower) && (ascii.Alpha.Any(lower) || len(lower) > len("20060102")):
		return hash
	case ascii.Digit.All(strings.TrimPrefix(lower, "v")):
		return number
	case releaseLine(lower) != "":
		return branch
	}
	return word
}

// splitPin cuts name:1.2, name@v1.2 and go1.2, which are a name and a version
// in one word.
func splitPin(text string) (name, v string) {
	if i := strings.LastIndexAny(text, ":@"); i > 0 && !strings.Contains(text, "://") && (version.Dotted(text[i+1:]) || version.IsCommit(text[i+1:])) {
		return text[:i], text[i+1:]
	}
	if rest, ok := strings.CutPrefix(strings.ToLower(text), "go"); ok && version.Dotted(rest) {
		return text[:2], text[2:]
	}
	return "", text
}

// dropMarkup drops the addresses of Markdown links, and HTML tags.
func dropMarkup(s string) string {
	for _, pair := range [...]struct{ open, close, keep string }{{"](", ")", "]"}, {"<", ">", " "}} {
		var out strings.Builder
		for {
			before, rest, opened := strings.Cut(s, pair.open)
			inside, after, closed := strings.Cut(rest, pair.close)
			if !opened || !closed || strings.HasPrefix(inside, " ") {
				break
			}
			out.WriteString(before + pair.keep)
			s = after
		}
		s = out.String() + s
	}
	return s
}

// oldestMinor is that of the first Kubernetes that K3s shipped. A 1.x below it
// is some other program's version.
const oldestMinor = 13

// releaseLine returns the "1.28" of release-1.28, v1.28, 1.28 or v1.28.x.
func releaseLine(s string) string {
	s = strings.TrimPrefix(strings.ToLower(s), "origin/")
	named := ascii.HasAnyPrefix(s, "release-", "release/")
	if named {
		s = s[len("release-"):]
	}
	s = strings.TrimSuffix(strings.TrimPrefix(s, "v"), ".x")
	if minor, ok := strings.CutPrefix(s, "1."); ok && ascii.Digit.All(minor) && (named || version.ParseBuild(s+".0").Minor >= oldestMinor) {
		return s
	}
	return ""
}

// isKubernetes reports whether s, with no name to go by, is a version of Kubernetes.
func isKubernetes(s string) bool {
	b := version.ParseBuild(s)
	return b.Major == 1 && b.Minor >= oldestMinor
}
