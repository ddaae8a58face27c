package claim

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/lazy"
	"github.com/rvparse/rvparse/internal/version"
)

// isExcused reports whether the words around f show that it is no verdict on
// the fix.
func (f foundFailure) isExcused() bool {
	if isInstruction(f.sentence) || f.isSupposed() || f.isPast() {
		return true
	}
	if otherMatters.in(f.toLineEnd) || f.saysThatValueVaries() {
		return true
	}
	mayBeMeant := acceptedFailures.in(f.toLineEnd) || badInputs.in(phraseText(f.sentence))
	return f.wording == somethingFails && mayBeMeant
}

// saysThatValueVaries reports whether "fixed" means constant, as in "the port is not fixed".
func (f foundFailure) saysThatValueVaries() bool {
	if slices.ContainsFunc(f.clause, func(t lexer.Token) bool { return t.Type == tokProblem || t.Type == tokStill }) {
		return false
	}
	i := slices.IndexFunc(f.clause, func(t lexer.Token) bool { return t.Type == tokFixed })
	if i < 2 || f.clause[i-1].Type != tokNot {
		return false
	}
	subject := ascii.ToLower(f.clause[i-2].Value)
	return variables.Has(subject) || variables.Has(strings.TrimSuffix(subject, "s"))
}

// isSupposed reports whether f is a condition, a possibility or someone else's word.
// Only a condition reaches past a "but".
func (f foundFailure) isSupposed() bool {
	if conditions.in(f.beforeFailure(f.upToClauseEnd)) || requests.in(f.stated) {
		return true
	}
	// "I looked for a case where it still fails, and could not."
	if ascii.HasAnySuffix(phraseText(f.sentence), " and could not ", " but could not ", " and couldn't ", " but couldn't ") {
		return true
	}
	before := f.beforeFailure(f.stated)
	isPossibility := strings.Contains(strings.ReplaceAll(before, " could not ", " "), " could ")
	return suppositions.in(before) || isPossibility && !observations.in(f.stated)
}

// isPast reports whether f tells of the time before the fix.
func (f foundFailure) isPast() bool {
	sentence := phraseText(f.sentence)
	before := f.beforeFailure(f.upToClauseEnd)
	if f.turnsToPresent() {
		sentence = strings.TrimPrefix(sentence, strings.TrimSuffix(f.conceded, " "))
		before = f.beforeFailure(f.stated)
	}
	sentence = comparison().ReplaceAllString(sentence, "$problem ")
	if earlierTimes.in(sentence) || namesOldBuild(strings.Fields(sentence)) || reproductions.in(before) {
		return true
	}
	// "It was still failing in rc1, and is fixed in rc2."
	saysStill := strings.Contains(f.upToClauseEnd, " still ")
	afterClause := strings.TrimPrefix(f.toLineEnd, strings.TrimSuffix(f.upToClauseEnd, " "))
	isOver := presentSuccesses.in(afterClause) || saysStill && presentTime.in(afterClause)
	return isOver && pastTense.in(f.upToClauseEnd)
}

// turnsToPresent reports whether f is set against an earlier time, as in "it
// worked before the upgrade, but it is not fixed".
func (f foundFailure) turnsToPresent() bool {
	if presentBuilds.in(f.stated) {
		return true
	}
	wasPast := pastTense.in(f.conceded) || pastEvents.in(f.conceded)
	return wasPast && !pastTense.in(f.stated) && !pastEvents.in(f.stated)
}

// comparison matches an earlier time that the present is likened to or came from.
var comparison = lazy.Regexp(`\b(like|as|than|(?P<problem>errors?|issue|bug|problem|failure|crash|upgraded|upgrading) from)` +
	`( (it|did|was|in|on|with|the))* (before|prior|previous|previously|originally|initially|old|older|earlier|last) `)

// namesOldBuild reports whether words hold such as "the previous stable release".
func namesOldBuild(words []string) bool {
	const reach = 2 // words from the adjective to its noun
	for i, word := range words {
		if !oldAdjectives.Has(word) {
			continue
		}
		following := words[i+1 : min(i+1+reach, len(words))]
		if slices.ContainsFunc(following, buildNouns.Has) {
			return true
		}
	}
	return false
}

// beforeFailure returns text, which ends with the clause, up to the word on which
// the failure turns. A condition after that word narrows the failure and does not
// doubt it, as in "it still fails if the node is restarted".
func (f foundFailure) beforeFailure(text string) string {
	for _, t := range f.clause {
		if !slices.Contains(pivots, t.Type) {
			continue
		}
		i := strings.LastIndex(text, phraseText(t.Value))
		if i >= 0 {
			return text[:i+1]
		}
	}
	return text
}

var pivots = []lexer.TokenType{tokStill, tokNot, tokPersists}

// isInstruction reports whether sentence is a step such as "Verify that …".
func isInstruction(sentence string) bool {
	words := openingWords(sentence)
	return len(words) > 0 && imperatives.Has(words[0])
}

// isOfOtherBuild reports whether f's clause names a build, and the line says
// better of a later one or of a commit: "still fails on A, and is fixed in B".
func (f foundFailure) isOfOtherBuild(line string) bool {
	i := slices.IndexFunc(f.clause, isVersion)
	if i < 0 || !successes.in(phraseText(line)) {
		return false
	}
	failed := version.ParseBuild(f.clause[i].Value)
	return slices.ContainsFunc(outcomeWords().lex(line), func(t lexer.Token) bool {
		if slices.Contains(f.clause, t) {
			return false
		}
		isLater := isKubernetes(t.Value) && version.Precedes(failed, version.ParseBuild(t.Value))
		return isLater || t.Type == tokHash
	})
}

func isVersion(t lexer.Token) bool { return t.Type == tokBuild || t.Type == tokVersion }
