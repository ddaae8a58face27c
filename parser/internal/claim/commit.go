package claim

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/parser/record"
)

// Subject returns the claims of a commit's subject line.
func Subject(s string) []record.Claim {
	_, scope, rest := cutScope(s[:min(len(s), longestSentence)])
	var claims []record.Claim
	for _, b := range bumps(rest, scope) {
		known := component.Parse(b.Subject).Known()
		switch {
		case isStepVerb[b.verb], isOtherVerb[b.verb]:
		case b.Value == "":
			if isBumpVerb[b.verb] && known {
				claims = append(claims, b.Claim)
			}
		case b.verb != "" && (b.lead == 0 || isBumpVerb[b.verb] || known), b.verb == "" && b.trail == 0 && (known || b.linked && scope != ""):
			claims = append(claims, b.Claim)
		}
	}
	return claims
}

// Body returns the claims of one line of a commit's message: a sentence that
// starts with a bump, an item of a list of versions, or a row of a bot's table.
func Body(s string) []record.Claim {
	s = strings.TrimLeft(s[:min(len(s), longestSentence)], "-*•| ")
	all := bumps(s, "")
	if _, scope, rest := cutScope(s); rest != s && !slices.ContainsFunc(all, isItem) {
		all = bumps(rest, scope)
	}
	var claims []record.Claim
	for _, b := range all {
		if b.Value != "" && b.Subject != "" && isBumpVerb[b.verb] && b.lead <= 2 || isItem(b) {
			claims = append(claims, b.Claim)
		}
	}
	return claims
}

// isItem reports whether b is "name -> V", "name: V" or the like, and no more.
func isItem(b bump) bool {
	return b.verb == "" && b.Value != "" && b.Subject != "" && b.trail == 0 &&
		(b.linked && !strings.Contains(b.Subject, " ") || component.Parse(b.Subject).Known())
}
