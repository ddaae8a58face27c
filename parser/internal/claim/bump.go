package claim

import (
	"cmp"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/lazy"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// A bump is a claim with the wording that made it.
type bump struct {
	record.Claim
	verb        string // in lower case; that of an earlier clause if its own has none
	linked      bool   // a mark such as "->" joins the name and the version
	wordsBefore int    // how many words stood before the verb
	wordsAfter  int    // and how many after the version
	// target is the component and version in "Bump the images to go V".
	target record.Claim
}

const longestName = 5 // words

// readBumps reads every clause of s. scope names what a clause leaves unnamed.
func readBumps(s, scope string) []bump {
	var bumps []bump
	verb := ""
	previousSubject := scope
	for _, c := range parseClauses(s) {
		verb = cmp.Or(strings.ToLower(c.Verb), verb)
		b := newBump(c, verb)
		b.Subject = b.impliedSubject(scope, previousSubject)
		previousSubject = b.Subject
		saysSomething := b.Subject != "" || b.Value != ""
		if saysSomething && strings.Count(b.Subject, " ") < longestName {
			bumps = append(bumps, b)
		}
	}
	return bumps
}

func newBump(c *clause, verb string) bump {
	name := c.nameWords(verb)
	b := bump{Claim: componentClaim(name, c.newVersion(name)), verb: verb, linked: c.Link}
	b.Floor = c.Floor && b.Value != ""
	if c.Verb != "" {
		b.wordsBefore = len(c.Before)
	}
	after := componentClaim(c.After, "")
	if c.Link && c.First == "" && version.Dotted(c.Last) {
		b.target = componentClaim(c.After, c.Last)
	}
	switch {
	case after.Subject == "": // "Bump etcd to the v1.2 image"
		b.Of = cmp.Or(b.Of, after.Of)
	case b.Subject == "" && component.Parse(after.Subject).Known(): // "Bump to v1.2 of etcd"
		b.Subject = after.Subject
	default:
		b.wordsAfter = len(c.After)
	}
	return b
}

// impliedSubject returns what b is about, where it leaves that to the scope or
// to the clause before, as "ingress-nginx chart 4.1 and image v1.2" does.
func (b bump) impliedSubject(scope, previous string) string {
	switch {
	case strings.EqualFold(b.Subject, "appVersion"):
		return cmp.Or(previous, scope)
	case b.Subject != "":
		return b.Subject
	case b.Of != "":
		return cmp.Or(scope, previous)
	}
	return scope
}

// componentClaim returns the claim on a name, whose words may say "chart" or
// "image". A name that says both is held against either.
func componentClaim(words []string, value string) record.Claim {
	var name []string
	var of record.Artifact
	saysBoth := false
	for i, word := range words {
		artifact := artifactOf(word)
		if artifact != "" {
			if of != "" && of != artifact {
				saysBoth = true
			}
			of = artifact
			continue
		}
		if !isHelmChart(words[i:]) {
			name = append(name, word)
		}
	}
	if saysBoth {
		of = ""
	}
	return record.Claim{Kind: record.ClaimComponent, Subject: strings.Join(name, " "), Value: value, Of: of}
}

func artifactOf(word string) record.Artifact { return artifacts[strings.ToLower(word)] }

// isHelmChart reports whether words start with "helm chart", where helm is no name.
func isHelmChart(words []string) bool {
	return len(words) > 1 && strings.EqualFold(words[0], "helm") && artifactOf(words[1]) == record.ArtifactChart
}

// proseBumps reads "Bump etcd to V" or "Confirm the etcd image is V" in a
// comment. The line must start with its verb, or say only that "etcd is bumped to V".
func proseBumps(s string) []record.Claim {
	s = withVerbFirst(strings.TrimLeft(s, "0123456789.)-*•# "))
	bumps := readBumps(cutPrefixes(strings.TrimPrefix(s, "Backport fix for ")).rest, "")
	if len(bumps) == 0 || !bumps[0].hasProseVerb() || bumps[0].wordsBefore > 0 {
		return nil
	}
	var claims []record.Claim
	for _, b := range bumps {
		if b.hasProseVerb() && b.Value != "" && b.namesComponent() {
			claims = append(claims, b.Claim)
		}
	}
	return claims
}

// The parts of "The runc version was bumped from A to B".
const (
	bumpedName = `(?:[Tt]he )?(.+?)(?: version)?`
	wasBumped  = `(?:is |was |got |has been )?(?:now )?bumped`
	// A bare "updated" may be the validator's own step.
	isUpdated      = `(?:is|has been) (?:now )?updated`
	bumpedVersions = `((?:from \S+ )?to \S+)(?: as expected)?\W*`
)

// passiveBump captures the name, and the versions.
var passiveBump = lazy.Regexp("^" + bumpedName + " (?:" + wasBumped + "|" + isUpdated + ") " + bumpedVersions + "$")

// withVerbFirst returns "Bump etcd to V" for "etcd is bumped to V", and any other line as it is.
func withVerbFirst(s string) string {
	if !ascii.ContainsAny(s, " bumped ", " updated ") { // spares most lines the pattern
		return s
	}
	match := passiveBump().FindStringSubmatch(s)
	if match == nil {
		return s
	}
	name, versions := match[1], match[2]
	subject := componentClaim(strings.Fields(name), "").Subject
	if !component.Parse(subject).Known() {
		return s
	}
	return "Bump " + name + " " + versions
}

// hasProseVerb reports whether b's verb makes a claim in a comment. "Upgrade"
// and "downgrade" do not: there they are steps that the validator took.
func (b bump) hasProseVerb() bool {
	if strings.Contains(b.verb, "grade") {
		return false
	}
	return isStepVerb.Has(b.verb) || isBumpVerb.Has(b.verb)
}

// namesComponent reports whether b is on a known component, or says that its
// subject is a chart or an image.
func (b bump) namesComponent() bool {
	name := component.Parse(b.Subject)
	if name.Known() {
		return !name.Is(component.Kubernetes)
	}
	return b.Subject != "" && b.Of != ""
}
