// Package redact finds the secrets in a text, and masks them and, on request,
// addresses in whatever is about to be written.
package redact

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/record"
)

// Find returns the secrets of text, whose first line has the number first.
func Find(text string, first int) []record.Secret {
	var secrets []record.Secret
	for _, f := range scan(text) {
		value := text[f.start:f.end]
		secrets = append(secrets, record.Secret{Line: first + f.line, Kind: f.kind, Value: value})
		// A join token's last parts are credentials by themselves.
		for f.kind == joinToken && strings.ContainsAny(value, ":.") {
			if value = strings.TrimLeft(value[strings.IndexAny(value, ":."):], ":."); len(value) >= shortestEcho {
				secrets = append(secrets, record.Secret{Line: first + f.line, Kind: f.kind, Value: value})
			}
			if len(value) > longestToken {
				break
			}
		}
	}
	return secrets
}

const longestToken = 256

// A find is a secret's place in a text. Lines count from 0.
type find struct {
	start, end, line int
	kind             string
}

// A scanner finds secrets line by line, in order and without overlap.
type scanner struct {
	text  string
	finds []find

	line, offset int // of the current line
	inKey        bool
	block        int    // the indentation of a key whose nested values are all secret, or -1
	blockKind    string // what they are
	awaited      string // the kind of the secret that the next line starts with
	variable     bool   // the line before was "name: X_TOKEN"
}

func scan(text string) []find {
	s := scanner{text: text, block: -1}
	for s.offset < len(text) {
		if !s.inKey && s.block < 0 && s.awaited == "" {
			skipped := text[s.offset : s.offset+firstSign(text[s.offset:])]
			if s.offset+len(skipped) == len(text) {
				break
			}
			s.offset, s.line = s.offset+strings.LastIndexByte(skipped, '\n')+1, s.line+strings.Count(skipped, "\n")
		}
		l, _, _ := strings.Cut(text[s.offset:], "\n")
		s.scanLine(l)
		s.offset, s.line = s.offset+len(l)+1, s.line+1
	}
	return s.finds
}

// A line with a secret has a sign: one of a few characters anywhere, or the start
// of a flag or a path. Few rows of a listing have any, so they cost one glance.
const (
	anywhere = 1 << iota
	startsWord
)

var signs, allowedAfter = func() (signs, allowedAfter [256]uint8) {
	for c := range 256 {
		if allowedAfter[c] = anywhere; !ascii.Alnum[c] {
			allowedAfter[c] |= startsWord
		}
	}
	for _, c := range ":=._|B" { // B for "Bearer"
		signs[c] = anywhere
	}
	// A token's sign is the first character of its prefix that few names have.
	for _, form := range tokenForms {
		signs[form.prefix[lowerAlnum.Span(form.prefix)%len(form.prefix)]] = anywhere
	}
	signs['-'], signs['/'] = startsWord, startsWord
	return signs, allowedAfter
}()

// firstSign returns the offset of the first sign in s, or len(s).
func firstSign(s string) int {
	allowed := uint8(anywhere | startsWord)
	for i := range len(s) {
		if signs[s[i]]&allowed != 0 {
			return i
		}
		allowed = allowedAfter[s[i]]
	}
	return len(s)
}

// add records l[from:to] of the current line, unless it is a placeholder.
func (s *scanner) add(from, to int, kind string) {
	from, to = s.offset+from, s.offset+to
	if n := len(s.finds); from < to && !isPlaceholder(s.text[from:to]) && (n == 0 || s.finds[n-1].end <= from) {
		s.finds = append(s.finds, find{from, to, s.line, kind})
	}
}

var nameChars = ascii.NewClass("a-zA-Z0-9_-")

func (s *scanner) scanLine(l string) {
	if s.scanKey(l) || s.scanBlock(l) || s.scanAwaited(l) {
		return
	}
	if printsSecret(l) {
		s.awaited = printedSecret
	}
	for i := 0; i < len(l); {
		n := nameChars.Span(l[i:])
		if n == 0 {
			i++
			continue
		}
		i = max(s.scanWord(l, i, i+n), i+n)
	}
	key, value, _ := strings.Cut(strings.TrimLeft(l, ` -"`), ":")
	s.variable = strings.Trim(key, `"`) == "name" && isSecretName(strings.Trim(value, ` ",`)) && !ascii.Lower.Any(value)
}

// scanWord looks for a secret at or behind the word l[from:to], and returns
// where it ends, or 0.
func (s *scanner) scanWord(l string, from, to int) int {
	word := l[from:to]
	for _, form := range tokenForms {
		if rest, ok := strings.CutPrefix(l[from:], form.prefix); ok && form.chars.Span(rest) >= form.shortest {
			end := from + len(form.prefix) + form.chars.Span(rest)
			s.add(from, end, form.kind)
			return end
		}
	}
	rest := l[to:]
	switch {
	case len(word) == 6 && lowerAlnum.All(word) && strings.HasPrefix(rest, ".") && isTokenSecret(rest[1:]):
		s.add(from, to+len(".")+bootstrapSecret, joinToken)
		return to + bootstrapSecret
	case strings.HasPrefix(rest, "://"):
		return s.scanURL(l, to+len("://"))
	case word == "Bearer" && strings.HasPrefix(rest, " ") && ascii.Digit.Any(rest[:min(len(rest), 40)]),
		word == "-t" && strings.HasPrefix(rest, " ") && ascii.ContainsAny(l[max(from-200, 0):from], " agent", " server"):
		return s.scanValue(l, to+1, "token", false)
	case word == "-u" && strings.HasPrefix(rest, " ") && strings.Contains(l[max(from-200, 0):from], "curl"),
		word == "--from-literal" && strings.Contains(l[max(from-400, 0):from], "secret"):
		if pair, _, _ := strings.Cut(rest[min(1, len(rest)):], " "); strings.ContainsAny(pair, ":=") {
			return s.scanValue(l, to+2+strings.IndexAny(pair, ":="), "password", false)
		}
	case strings.HasPrefix(rest, `","value":`) && isSecretName(word):
		return s.scanValue(l, to+len(`","value":`), word, false)
	case isSecretName(word), word == "value" && s.variable, word == "auth" && strings.HasPrefix(rest, `":`):
		return s.scanNamed(l, from, to)
	}
	return 0
}

const bootstrapSecret = 16 // characters after the dot of a kubeadm token

func isTokenSecret(s string) bool {
	return lowerAlnum.Span(s) == bootstrapSecret && !nameChars.Starts(s[bootstrapSecret:])
}

// scanURL finds the password of user:password@host, which starts at from.
func (s *scanner) scanURL(l string, from int) int {
	const longest = 512
	authority := l[from:min(len(l), from+longest)]
	if end := strings.IndexAny(authority, " \t\"'`"); end >= 0 {
		authority = authority[:end]
	}
	colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	const longestUser = 19 // a longer one, with no password, is a token
	if at > longestUser && nameChars.All(authority[:at]) {
		s.add(from, from+at, "token in a URL")
		return from + at
	}
	if colon < 0 || at < colon || strings.Contains(authority[:colon], "/") || strings.HasPrefix(authority[at:], "@sha256") {
		return 0
	}
	if port, _, pathed := strings.Cut(authority[colon+1:at], "/"); pathed && ascii.Digit.All(port) {
		return 0
	}
	s.add(from+colon+1, from+at, "password in a URL")
	return from + at
}

// scanNamed finds the value of the key, flag or variable l[from:to].
func (s *scanner) scanNamed(l string, from, to int) int {
	name := strings.TrimLeft(l[from:to], "-")
	rest := strings.TrimLeft(l[to:], "\"'`*")
	rest = strings.TrimPrefix(rest, `\"`)
	spaced := strings.TrimLeft(rest, " \t\u00a0")
	switch {
	case l[from] == '-' && strings.Trim(spaced, `\, `) == "", spaced == ":":
		s.awaited = name
	case l[from] == '-' && strings.HasPrefix(rest, ","), strings.HasPrefix(spaced, "|") && strings.HasSuffix(strings.TrimRight(l[:from], " `*"), "|"):
		return s.scanValue(l, len(l)-len(spaced)+1, name, false) // in a list of arguments, or a table
	case strings.HasPrefix(spaced, "=") && !strings.HasPrefix(spaced, "=="):
		if len(spaced) == len(rest) && ascii.HasAnyPrefix(spaced, "= ") {
			return 0
		}
		return s.scanValue(l, len(l)-len(spaced)+1, name, false)
	case strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, "://"):
		ownLine := strings.Trim(l[:from], ` -"'`+"\t") == ""
		if value := strings.TrimSpace(rest[1:]); ownLine && value != "" && strings.Trim(value, "|>-+") == "" {
			s.block, s.blockKind = indentOf(l), name
			return len(l)
		}
		return s.scanValue(l, len(l)-len(rest)+1, name, ownLine)
	case l[from] == '-' && len(spaced) < len(rest) && !strings.HasPrefix(spaced, "-"):
		if next, _, _ := strings.Cut(spaced, " "); !afterFlag[next] {
			return s.scanValue(l, len(l)-len(spaced), name, false)
		}
	}
	return 0
}

// scanValue takes a quoted value, or one up to the next space. A YAML key's
// value runs to the end of its line.
func (s *scanner) scanValue(l string, from int, kind string, toEnd bool) int {
	value := strings.TrimLeft(l[from:], " \t\u00a0")
	value = strings.TrimPrefix(value, "** ") // after a label in bold
	from = len(l) - len(value)
	var end int
	switch quote := strings.TrimPrefix(value, `\`); {
	case ascii.HasAnyPrefix(quote, `"`, "'", "`"):
		opener := value[:len(value)-len(quote)+1]
		from, value = from+len(opener), value[len(opener):]
		end = strings.Index(value, opener)
	case ascii.HasAnyPrefix(value, "<", "[", "{", "$", "(") && isPlaceholder(value):
		return 0
	case toEnd:
		end = strings.Index(value, " #")
	default:
		end = strings.IndexAny(value, " \t\u00a0\"'`,;")
	}
	if end >= 0 {
		value = value[:end]
	}
	value, _, _ = strings.Cut(value, `\n`) // a config file in one string
	if value = strings.TrimRight(value, " \t\r`\\"); strings.HasPrefix(value, "K10") {
		kind = joinToken
	}
	s.add(from, from+len(value), kind)
	return from + len(value)
}

var variableChars = ascii.NewClass("A-Z0-9_")

// secretEndings are the last letters of secretNames, a quick test for most words.
var secretEndings = func() (endings ascii.Class) {
	for _, name := range secretNames {
		last := name[len(name)-1:]
		endings[last[0]], endings[strings.ToUpper(last)[0]] = true, true
	}
	return endings
}()

var separators = strings.NewReplacer("-", "", "_", "")

func isSecretName(word string) bool {
	const shortest, longest = len("token"), 80
	if len(word) < shortest || len(word) > longest || !secretEndings.All(word[len(word)-1:]) {
		return false
	}
	name := separators.Replace(strings.ToLower(word))
	return ascii.HasAnySuffix(name, secretNames...) && !innocentNames[name]
}

func isPlaceholder(value string) bool {
	lower := strings.ToLower(value[:min(len(value), 64)])
	variable := ascii.HasAnyPrefix(value, "${", "$(") || value[0] == '$' && variableChars.All(strings.TrimRight(value[1:], `"'`))
	return variable || placeholders[lower] || strings.Trim(lower, "x*.…#_-") == "" || strings.HasSuffix(lower, " bytes") ||
		ascii.HasAnyPrefix(lower, "<", Mask, "[hidden", "[]", "{{", "{}", "your_", "your-") || lower == "{"
}
