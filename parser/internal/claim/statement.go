package claim

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// A sentence is a run of phrases. Its verbs set the mood in which the builds
// after them are named.
type sentence struct {
	Phrases []phrase `parser:"@@*"`
}

type phrase struct {
	Denied     bool   `parser:"  @((Doubt | To) (Word | To)? (Validated | Reproduced))"`
	Validated  string `parser:"| @Validated"`
	Reproduced bool   `parser:"| @Reproduced"`
	Aside      bool   `parser:"| @(Aside | Doubt)"`
	Move       *move  `parser:"| @@"`
	Build      string `parser:"| @Build (Open Hash)?"`
	Version    string `parser:"| @Version"`
	Commit     string `parser:"| @Hash"`
	Branch     string `parser:"| @Branch"`
	Named      *named `parser:"| @@"`
	Stop       bool   `parser:"| @Stop | ~Stop"`
}

// A move is "from A", "from A to B" or "A => B".
type move struct {
	From string `parser:"( From Colon? @(Build | Version) (Open Hash)? | @(Build | Version) (?= (Arrow | To) (Build | Version)) )"`
	To   string `parser:"( (To | Arrow) Colon? @(Build | Version) )?"`
}

// A named version is some other program's: a component's, or an OS's.
type named struct {
	Words   []string `parser:"@(Word | Of)+"`
	Version string   `parser:"((Colon | To)? @Version)?"`
}

var sentenceGrammar = grammar.New[sentence](symbols, participle.UseLookahead(4))

// A Statement is what one line of a comment says.
type Statement struct {
	Claims []record.Claim
	// Validated is set where it says that something was validated.
	Validated bool
	// Leads is set where the builds that it speaks of are on the lines below.
	Leads bool
	// Reproduced is set where it says that a bug was reproduced, on the builds
	// in Broken if it names any.
	Reproduced bool
	Broken     []string
}

type mood int

const (
	neutral mood = iota
	validating
	reproducing
)

// Read returns what a line of prose says. In code, where a program may have
// printed the same words, only a line that starts with its verb counts.
func Read(s string, code bool) Statement {
	s = s[:min(len(s), longestSentence)]
	lower := ascii.ToLower(s)
	switch {
	case strings.HasPrefix(lower, "/") && !strings.HasPrefix(lower, "//"), strings.HasSuffix(lower, "?"), ascii.ContainsAny(lower, "level=", "msg="):
	case code && ascii.ContainsAny(lower, statementHints...):
		return readCode(s)
	case !code && (ascii.ContainsAny(lower, statementHints...) || ascii.Digit.Any(s) && ascii.ContainsAny(lower, proseBumpHints...)):
		return readProse(s)
	}
	return Statement{}
}

var readCode = grammar.Memo(func(s string) Statement {
	tokens := lex(s, statementWords())
	if !startsWithVerb(tokens) {
		tokens = slices.DeleteFunc(tokens, func(t lexer.Token) bool { return t.Type == validated || t.Type == reproduced })
	}
	return interpret(tokens, neutral, ascii.ToLower(s))
})

var readProse = grammar.Memo(func(s string) Statement {
	st := interpret(lex(s, statementWords()), neutral, ascii.ToLower(s))
	if len(st.Claims) == 0 && ascii.Digit.Any(s) {
		st.Claims = proseBumps(s)
	}
	return st
})

func startsWithVerb(tokens []lexer.Token) bool {
	i := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Type != colon && t.Type != and })
	return i >= 0 && (tokens[i].Type == validated || tokens[i].Type == reproduced)
}

// Continue reads a line below one that Leads. It gives no claims unless the
// line does little but name builds, commits or branches.
func Continue(s string) Statement {
	const mostWords = 5
	tokens, words := lex(s, statementWords()), 0
	for _, t := range tokens {
		if t.Type == word {
			words++
		}
	}
	if words > mostWords {
		return Statement{}
	}
	st := interpret(tokens, validating, ascii.ToLower(s))
	st.Claims = slices.DeleteFunc(st.Claims, func(c record.Claim) bool { return c.Kind == record.ClaimComponent })
	return st
}

func interpret(tokens []lexer.Token, m mood, lower string) (st Statement) {
	parsed, ok := sentenceGrammar.Parse(resolve(tokens, lower))
	if !ok {
		return st
	}
	verb := ""
	for i, p := range parsed.Phrases {
		switch {
		case p.Validated != "" && (i <= 1 || !isNoun(p.Validated)):
			m, verb = validating, strings.ToLower(p.Validated)
		case p.Reproduced:
			m, st.Reproduced = reproducing, true
		case p.Denied, p.Aside && len(st.Claims) > 0, p.Stop && len(st.Claims)+len(st.Broken) > 0:
			m = neutral
		case p.Move != nil && m != reproducing:
			st.addMove(p.Move, m, lower)
		case m == validating:
			st.add(p)
		case m == reproducing && (p.Build != "" || isKubernetes(p.Version)):
			st.Broken = append(st.Broken, p.Build+p.Version)
		}
	}
	st.Validated = verb != "" && (len(st.Claims) > 0 || sureVerbs[verb] && len(st.Broken) == 0)
	if verb != "" && !slices.ContainsFunc(st.Claims, namesBuild) {
		words := strings.FieldsFunc(lower, func(r rune) bool { return r < 'a' || r > 'z' })
		st.Leads = m == validating && leadWords[words[len(words)-1]] && !ascii.Digit.Any(lower[strings.LastIndex(lower, words[len(words)-1]):])
	}
	return st
}

func isNoun(verb string) bool { return strings.HasSuffix(strings.ToLower(verb), "ion") }

func namesBuild(c record.Claim) bool {
	return c.Kind == record.ClaimVersion || c.Kind == record.ClaimCommit
}

// resolve settles the words that their neighbours decide: "master" as a branch
// or a node's role, and hexadecimal digits as a commit or something else.
func resolve(tokens []lexer.Token, lower string) []lexer.Token {
	for i, t := range tokens {
		switch name := strings.ToLower(t.Value); {
		case t.Type == branch && releaseLine(name) == "":
			placed := i == 0 || tokens[i-1].Type != word && tokens[i-1].Type != number || strings.Contains(lower, name+" branch")
			if !placed || ascii.ContainsAny(lower, name+" node", name+" server", name+" cluster") {
				tokens[i].Type = word
			}
		case (t.Type == number || t.Type == word) && version.IsCommit(name) && strings.Contains(lower, "commit"):
			tokens[i].Type = hash
		case t.Type == hash && i > 0 && otherHashes[strings.ToLower(tokens[i-1].Value)]:
			tokens[i].Type = word
		case name == "bug" && !strings.Contains(lower, "fix"): // "Confirmed the bug on …"
			tokens[i].Type = reproduced
		}
	}
	return tokens
}

func (st *Statement) claim(kind record.ClaimKind, value string) {
	c := record.Claim{Kind: kind, Value: value}
	if value != "" && !slices.Contains(st.Claims, c) {
		st.Claims = append(st.Claims, c)
	}
}

func (st *Statement) add(p phrase) {
	switch {
	case p.Build != "" || isKubernetes(p.Version):
		st.claim(record.ClaimVersion, p.Build+p.Version)
	case p.Version != "":
		st.claim(record.ClaimBranch, releaseLine(p.Version))
	case p.Commit != "":
		st.claim(record.ClaimCommit, p.Commit)
	case p.Branch != "" && releaseLine(p.Branch) == "":
		st.claim(record.ClaimBranch, "master")
	case p.Branch != "":
		st.claim(record.ClaimBranch, releaseLine(p.Branch))
	case p.Named != nil && p.Named.Version != "":
		st.addNamed(p.Named)
	}
}

// addNamed claims the version of a known component. Any other name may be an
// OS's or a test tool's, unless the version is a candidate of Kubernetes.
func (st *Statement) addNamed(n *named) {
	const longestName = 4
	for start := max(len(n.Words)-longestName, 0); start < len(n.Words); start++ {
		if c := bumpOf(n.Words[start:], n.Version); component.Parse(c.Subject).Known() {
			st.Claims = append(st.Claims, c)
			return
		}
	}
	if version.ParseBuild(n.Version).RC != "" && isKubernetes(n.Version) {
		st.claim(record.ClaimVersion, n.Version)
	}
}

func (st *Statement) addMove(mv *move, m mood, lower string) {
	sure := version.ParseBuild(mv.From).Distro != ""
	upgrade := strings.Contains(lower, "upgrad") && (sure || m == validating) || sure && mv.To != ""
	switch {
	case upgrade && isKubernetes(mv.From) && !strings.Contains(lower, "downgrad"):
		st.claim(record.ClaimUpgradeFrom, mv.From)
		if isKubernetes(mv.To) {
			st.claim(record.ClaimVersion, mv.To)
		}
	case m == validating && mv.To == "" && !upgrade:
		st.add(phrase{Version: mv.From})
	}
}
