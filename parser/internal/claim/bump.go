package claim

import (
	"cmp"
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

// A clause is one of the parts of a bump that "and" or a comma separates:
//
//	Bump etcd to V      Bump to etcd V      Bump etcd for k8s from A to V
//	etcd updated to V   etcd: A -> V        etcd V
type clause struct {
	Lead   []string `parser:"@(Word | Of)*"`
	Verb   string   `parser:"(Colon? @Verb Colon? (To Verb)?)?"`
	Name   []string `parser:"(To? @(Word | Of)+ (To @Of)?)? (For (Word | Of)+ (?= To | From))?"`
	From   bool     `parser:"( @From"`
	Link   bool     `parser:"| @(To | Arrow | Colon)+ )?"`
	First  string   `parser:"(Open? @(Version | Build | Number))?"`
	Second string   `parser:"((To | Arrow | Colon) @(Version | Build | Number))?"`
	Trail  []string `parser:"@(Word | Of)*"`
}

var clauseGrammar = grammar.New[clause](symbols, participle.UseLookahead(8))

// A bump is a claim with the wording that made it.
type bump struct {
	record.Claim
	verb   string // in lower case; that of an earlier clause if its own has none
	linked bool   // a mark such as "->" joins the name and the version
	lead   int    // how many words stood before the verb
	trail  int    // and how many after the version
}

const longestName = 5 // words

// bumps reads every clause of s. scope names what a clause leaves unnamed.
func bumps(s, scope string) []bump {
	s = s[:min(len(s), longestSentence)]
	var out []bump
	verb, previous := "", scope
	for _, tokens := range clauses(lex(expandSlashes(dropAsides(s)), bumpWords())) {
		c, ok := clauseGrammar.ParsePrefix(tokens)
		if !ok {
			continue
		}
		if c.Verb != "" {
			verb = strings.ToLower(c.Verb)
		}
		b := c.bump(verb)
		if strings.EqualFold(b.Subject, "appVersion") {
			b.Subject = previous
		}
		if b.Subject == "" && (scope != "" || b.Of != "") {
			b.Subject = cmp.Or(scope, previous) // "ingress-nginx chart 4.1 and image v1.2"
		}
		previous = b.Subject
		if b.Subject+b.Value != "" && strings.Count(b.Subject, " ") < longestName {
			out = append(out, b)
		}
	}
	return out
}

func (c *clause) bump(verb string) bump {
	value := c.Second
	if value == "" && !c.From {
		value = c.First
	}
	if !version.Dotted(value) && (c.Second == "" || !c.From) && !strings.HasPrefix(value, "v") || strings.HasSuffix(value, ".x") {
		value = "" // a bare number is a version only in "from 3 to 4"
	}
	name := c.Name
	if bumpOf(name, "").Subject == "" && (c.Verb == "" || isBumpVerb[verb] && len(c.Lead) < longestName) {
		name = slices.Concat(c.Lead, name)
	}
	if ascii.Digit.All(value) && !strings.Contains(strings.Join(name, ""), "/") {
		value = "" // and then only for such as actions/checkout
	}
	b := bump{Claim: bumpOf(name, value), verb: verb, linked: c.Link, trail: len(c.Trail)}
	if c.Verb != "" {
		b.lead = len(c.Lead)
	}
	if after := bumpOf(c.Trail, ""); b.Subject == "" && component.Parse(after.Subject).Known() {
		b.Subject, b.trail = after.Subject, 0 // "Bump to v1.2 of etcd"
	} else if after.Subject == "" {
		b.Of, b.trail = cmp.Or(b.Of, after.Of), 0
	}
	return b
}

// bumpOf returns the claim on a name, whose words may say "chart" or "image".
func bumpOf(words []string, value string) record.Claim {
	c := record.Claim{Kind: record.ClaimComponent, Value: value}
	var name []string
	both := false
	for i, w := range words {
		switch of := artifacts[strings.ToLower(w)]; {
		case of != "":
			both, c.Of = both || c.Of != "" && c.Of != of, of
		case strings.EqualFold(w, "helm") && i+1 < len(words) && artifacts[strings.ToLower(words[i+1])] == record.ArtifactChart:
		default:
			name = append(name, w)
		}
	}
	if c.Subject = strings.Join(name, " "); both {
		c.Of = ""
	}
	return c
}

func clauses(tokens []lexer.Token) [][]lexer.Token {
	var out [][]lexer.Token
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && tokens[i].Type != and && (tokens[i].Type != stop || len(tokens[i].Value) > 1) {
			continue
		}
		for start < i && tokens[start].Type == colon { // a bullet
			start++
		}
		if start < i {
			out = append(out, tokens[start:i])
		}
		start = i + 1
	}
	return out
}

// dropAsides drops what stands in parentheses and names no version.
func dropAsides(s string) string {
	before, rest, opened := strings.Cut(s, " (")
	inside, after, closed := strings.Cut(rest, ")")
	switch {
	case !opened || !closed:
		return s
	case ascii.Digit.Any(inside):
		before += " (" + inside + ")"
	}
	return before + dropAsides(after)
}

// expandSlashes rewrites "containerd/runc to v1.7.1/v1.1.7", or
// "containerd/runc" alone, as two clauses.
func expandSlashes(s string) string {
	words := strings.Fields(s)
	for i, w := range words {
		versions := strings.Split(w, "/")
		if len(versions) == 2 && component.Parse(versions[1]).Known() && (version.Dotted(w) ||
			component.Parse(versions[0]).Known() && versions[0] != versions[1] && !slices.ContainsFunc(words[i:], version.Dotted)) {
			words[i] = strings.Join(versions, " and ")
			return strings.Join(words, " ")
		}
		if len(versions) < 2 || !version.Dotted(versions[0]) || !version.Dotted(versions[1]) {
			continue
		}
		for j := i - 1; j >= 0; j-- {
			if names := strings.Split(words[j], "/"); len(names) == len(versions) {
				for k := range names {
					names[k] += " to " + versions[k]
				}
				return strings.Join(slices.Concat(words[:j], []string{strings.Join(names, " and ")}, words[i+1:]), " ")
			}
		}
	}
	return s
}

// cutScope takes the prefixes off a subject line: [tag], "type(scope):" and
// "name:". It returns the tags, and the last prefix that can name a component.
func cutScope(s string) (tags []string, scope, rest string) {
	const mostPrefixes = 6
	for range mostPrefixes {
		s = strings.TrimLeft(s, " -–:")
		prefix, after, found := strings.Cut(s, ": ")
		if inner, bracketed := strings.CutPrefix(s, "["); bracketed {
			if prefix, after, found = strings.Cut(inner, "]"); found && !strings.HasPrefix(after, "(") {
				tags = append(tags, prefix)
			} else {
				break
			}
		} else if !found || strings.Contains(prefix, " ") || isBumpVerb[strings.ToLower(prefix)] && !strings.Contains(strings.ToLower(after), "upgrade") {
			break
		} else if _, inner, scoped := strings.Cut(prefix, "("); scoped {
			prefix = strings.TrimRight(inner, ")!")
		}
		s = after
		first, _, _ := strings.Cut(strings.ToLower(prefix), " ")
		if !notScopes[first] && tagLine(prefix) == "" && !version.Dotted(prefix) {
			scope = prefix
		}
	}
	return tags, scope, strings.TrimSpace(s)
}

// proseBumps reads "Bump etcd to V" or "Confirm the etcd image is V" in a
// comment. Only a known component counts there.
func proseBumps(s string) []record.Claim {
	s = strings.TrimLeft(s, "0123456789.)-*•# ")
	_, _, s = cutScope(strings.TrimPrefix(s, "Backport fix for "))
	var claims []record.Claim
	for i, b := range bumps(s, "") {
		name := component.Parse(b.Subject)
		told := isStepVerb[b.verb] || isBumpVerb[b.verb] && !strings.Contains(b.verb, "grade")
		if i == 0 && (!told || b.lead > 0) {
			return nil
		}
		if told && b.Value != "" && (name.Known() || b.Of != "" && b.Subject != "") && !name.Is(component.Kubernetes) {
			claims = append(claims, b.Claim)
		}
	}
	return claims
}
