package claim

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// Title returns the claims of an issue's title.
func Title(s string) []record.Claim { return readTitle(s[:min(len(s), longestSentence)]) }

var readTitle = grammar.Memo(titleClaims)

func titleClaims(s string) []record.Claim {
	var claims []record.Claim
	tags, scope, rest := cutScope(s)
	for _, tag := range tags {
		if line := tagLine(tag); line != "" {
			claims = append(claims, record.Claim{Kind: record.ClaimBranch, Value: line})
			break
		}
	}
	words := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(" \t,`'\"()", r) })
	if symptom, ok := symptomOf(words); ok {
		return append(claims, symptom)
	}
	complains := slices.ContainsFunc(words, func(w string) bool { return complaints[strings.ToLower(w)] })
	if !component.Parse(scope).Known() {
		scope = ""
	}
	for _, b := range bumps(rest, scope) {
		if c, ok := titleClaim(b, complains); ok {
			claims = append(claims, c)
		}
	}
	return claims
}

// titleClaim keeps the bumps that a title promises. "Upgrade to V breaks X" is
// no promise, and "Update the docs" names no component.
func titleClaim(b bump, complains bool) (record.Claim, bool) {
	name := component.Parse(b.Subject)
	plainBump := strings.HasPrefix(b.verb, "bump")
	if !isBumpVerb[b.verb] || b.lead > 0 && !name.Known() || complains && !plainBump {
		return record.Claim{}, false
	}
	ofBuild := b.Subject == "" || name.Is(component.Kubernetes) || name.Key == version.RKE2
	switch {
	case ofBuild && isKubernetes(b.Value):
		return record.Claim{Kind: record.ClaimVersion, Value: b.Value}, true
	case ofBuild || name.Key == version.K3s:
		return record.Claim{}, false
	case b.Value == "":
		return b.Claim, name.Known() || plainBump && !strings.Contains(b.Subject, " ")
	}
	return b.Claim, true
}

// tagLine returns the release line that a title's [tag] names, or "".
func tagLine(tag string) string {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(tag), "backport-", "")) {
		if line := releaseLine(word); line != "" {
			return line
		}
		if word != "release" && word != "backport" && word != "-" && word != "to" {
			break
		}
	}
	return ""
}

// symptomOf reads "CrashLoopBackOff on X" or "X pod stuck in Pending".
func symptomOf(words []string) (record.Claim, bool) {
	for i, w := range words {
		status := symptoms[strings.ToLower(w)]
		if status == "" && i+1 < len(words) {
			status = symptoms[strings.ToLower(w+" "+words[i+1])]
		}
		if status == "" {
			continue
		}
		for _, step := range []int{1, -1} {
			j := i + step
			for j >= 0 && j < len(words) && symptomLinks[strings.ToLower(words[j])] {
				j += step
			}
			if j >= 0 && j < len(words) && j != i+1 && isObject(words[j]) {
				return record.Claim{Kind: record.ClaimSymptom, Subject: words[j], Value: status}, true
			}
		}
	}
	return record.Claim{}, false
}

var objectChars = ascii.NewClass("a-z0-9-")

func isObject(word string) bool {
	name := component.Parse(word)
	return objectChars.All(word) && strings.Contains(word, "-") && ascii.Lower.Starts(word) || name.Known() && !name.Is(component.Kubernetes)
}
