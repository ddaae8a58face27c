package claim

import (
	"slices"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/grammar"
)

// An outcomeClause is a clause in which the author may say that the fix failed.
// Articles, auxiliary verbs and adverbs never reach it, so "this does not seem
// to be fully fixed" is Pronoun Not Fixed.
type outcomeClause struct {
	Opening *openingFailure `parser:"@@?"`
	Phrases []outcomePhrase `parser:"@@*"`
}

// An openingFailure has no subject but a pronoun. With another one the same
// words are innocent: "the name is not resolved", "certificate validation failed".
type openingFailure struct {
	Reopening       bool         `parser:"  @(Reopening ('this' | Problem)* (?= On | Build | EOF))"`
	NeedsReopening  bool         `parser:"| @((Pronoun | Problem)* 'needs' Reopening (?= EOF))"`
	HandedBack      *handingBack `parser:"| @@"`
	ReproducesStill bool         `parser:"| @((Pronoun | Problem)* Reproducible (Pronoun | Problem)* Still)"`
	// "Reproducible on V" alone tells of the old build.
	ReproducesFixed  bool `parser:"| @((Pronoun | Problem)* Reproducible (Pronoun | Problem)* 'again'? On (Fix 'applied'? | 'new') (?= EOF | On | Build))"`
	ValidationFailed bool `parser:"| @((Pronoun | Fix)? Validation+ (Failed | Not Passed) (?= On | EOF))"`
	FailedValidation bool `parser:"| @(Pronoun? (Failed | Not Passed) Validation)"`
	NotResolved      bool `parser:"| @(Pronoun? Still? Not Resolved (?= On | EOF))"`
	NotWorking       bool `parser:"| @(Pronoun? Not Works (?= On (Build | Hash)))"`
	Disbelief        bool `parser:"| @(Not ('think' | 'believe') (Pronoun | Problem)+ (Fixed | Resolved))"`
	StillHappens     bool `parser:"| @(Pronoun? Still Happens (?! Works) | Still Persists)"`
	StillPresent     bool `parser:"| @(Pronoun? Still (Problem | Exists (?= On (Build | Hash))))"`
}

// A handingBack returns the issue to the developers, or to their column on the board.
type handingBack struct {
	ToDevelopers bool `parser:"  @(Pronoun? Moving? (Pronoun | Problem)* 'back' On? Developers (?= EOF | On | 'team' | 'queue' | 'column'))"`
	ToColumn     bool `parser:"| @(Moving (Pronoun | Problem | 'status')* 'back' ('working' | On 'progress' | 'next' 'up') (?= EOF))"`
	ToAnyone     bool `parser:"| @(('sending' | 'kicking' | 'bouncing' | 'assigning') (Pronoun | Problem)* 'back' (?= EOF))"`
	Returned     bool `parser:"| @(('returning' | 'reassigning') (Pronoun | Problem)* Developers (?= EOF | On))"`
	Rejected     bool `parser:"| @(('failing' | 'rejecting') 'this'? ('ticket' | 'issue' | Fix) (?= EOF) | 'rejecting' 'this' (?= EOF))"`
}

type outcomePhrase struct {
	Failure  *failure `parser:"  @@"`
	Negation bool     `parser:"| @(Not | Doubt) | ~(Not | Doubt)"`
}

// A failure says that the fix failed wherever in its clause it stands.
type failure struct {
	NotFixed        bool `parser:"  @(Not Fixed | Partly Fixed | Unfixed)"`
	ProblemUnsolved bool `parser:"| @(Problem Still? (Not | Partly) (Resolved | Gone))"`
	ProblemStays    bool `parser:"| @(Problem Still (Happens | Exists | Persists))"`
	ProblemPersists bool `parser:"| @(Problem Persists (?! Word | Fixed | Resolved | Gone))"`
	ProblemReturns  bool `parser:"| @(Problem ('back' | 'again') (?= On Build))"`
	FixUseless      bool `parser:"| @(Fix (On? (Build | Hash))? Still? (Not (Works | Resolves | Fix) | Failed))"`
	FixLacking      bool `parser:"| @(Fix ('appears'? Incomplete | 'no' 'effect' (?! On Word)))"`
	NoFix           bool `parser:"| @((Pronoun | Build | 'change') Still? Not (Resolves | Fix) (Pronoun | Word* Problem))"`
	StillSeeingIt   bool `parser:"| @(Still Seeing ('this' (?= On) | Pronoun (?= EOF | On (Build | Hash))))"`
	StillSeeing     bool `parser:"| @(Still Seeing (Pronoun | Word | (?! '0') Number)* (Problem | Broken))"`
	StillReproduces bool `parser:"| @(Still (Reproduces | Reproducible))"`
	StillNotWorking bool `parser:"| @(Still Not Works)"`
	StillFails      bool `parser:"| @(Still (Failed | Broken) | Persists Broken)"`
	// What happens may be good, and then its manner follows: "every night", "on schedule".
	StillHappens bool `parser:"| @(Still Happens (?= EOF | 'after' | On (Build | Hash | Version)))"`
}

var outcomeGrammar = grammar.New[outcomeClause](symbols, participle.UseLookahead(participle.MaxLookahead))

// A failureWording is how a clause says that the fix failed.
type failureWording int

const (
	noFailure failureWording = iota
	// somethingFails is what a negative test also shows: "it still fails".
	somethingFails
	// nothingWorks denies a success, so "as expected" does not excuse it.
	nothingWorks
)

// failureIn reads one clause. A negation in front of a failure undoes it, as in
// "no pods are still failing".
func failureIn(tokens []lexer.Token) failureWording {
	if !slices.ContainsFunc(tokens, isKeyWord) {
		return noFailure // most clauses, which are spared the grammar
	}
	clause, ok := outcomeGrammar.Parse(inLowerCase(tokens))
	if !ok {
		return noFailure
	}
	if clause.Opening != nil {
		return clause.Opening.wording(tokens)
	}
	for _, p := range clause.Phrases {
		if p.Negation {
			return noFailure
		}
		if p.Failure != nil {
			return wordingOf(tokens)
		}
	}
	return noFailure
}

// isKeyWord reports whether t is one of the words of which every failure has one.
func isKeyWord(t lexer.Token) bool {
	switch t.Type {
	case tokStill, tokNot, tokReopening, tokPartly, tokUnfixed, tokFailed, tokPersists, tokProblem, tokFix,
		tokReproducible, tokMoving, tokDevelopers:
		return true
	}
	return false
}

// wording tells a verdict on the issue, which no negative test gives, from a failure.
func (o *openingFailure) wording(tokens []lexer.Token) failureWording {
	if o.Reopening || o.NeedsReopening || o.HandedBack != nil {
		return nothingWorks
	}
	return wordingOf(tokens)
}

func wordingOf(tokens []lexer.Token) failureWording {
	if slices.ContainsFunc(tokens, isNoNegativeTest) {
		return nothingWorks
	}
	return somethingFails
}

// isNoNegativeTest reports whether t denies a success, or reproduces a bug.
func isNoNegativeTest(t lexer.Token) bool {
	return t.Type == tokNot || t.Type == tokReproduces || t.Type == tokReproducible
}

// outcomeWords is the vocabulary of "This is not fixed".
var outcomeWords = newVocabulary(map[lexer.TokenType]string{
	tokPronoun: "it it's its this same",
	tokProblem: `issue issues bug bugs problem problems defect regression symptom symptoms behavior behaviour ticket
		error errors failure failures crash hang stall freeze timeout timeouts leak deadlock race panic segfault
		cve cves vulnerability vulnerabilities crashloop crashloopbackoff imagepullbackoff`,
	tokFix:        "fix patch pr backport bump",
	tokValidation: "validation verification revalidation re-validation retest re-test qa result results outcome verdict verified",

	tokStill: "still continues",
	tokNot:   "not isn't isnt aren't doesn't doesnt don't didn't didnt hasn't haven't wasn't",
	tokDoubt: "no none nothing never nor neither nobody cannot can't cant couldn't unable won't wouldn't zero",

	tokFixed:    "fixed",
	tokUnfixed:  "unfixed",
	tokPartly:   "partially partly",
	tokResolved: "resolved solved addressed",
	tokResolves: "resolve solve address help resolving solving fixing",
	tokGone:     "gone",
	tokWorks:    "work works working effective",
	tokPassed:   "pass passed passing successful",
	tokFailed:   "fail fails failed failing unsuccessful",
	tokBroken: `broken crashes crashing hangs hanging stuck stalls
		panics segfaults crashloops crashlooping leaks leaking`,
	tokIncomplete:   "incomplete ineffective insufficient",
	tokHappens:      "happen happens happening occur occurs occurring",
	tokExists:       "exist exists present there here appears appearing shows seen observed visible valid",
	tokPersists:     "persist persists persisting remains recurs reoccurs",
	tokReproduces:   "reproduce reproduced reproducing repro repro'd replicate",
	tokReproducible: "reproducible reproduceable replicable reproduces repros",
	tokSeeing: `see seeing get getting got hit hitting hits observe observing face facing experience experiencing
		encounter encountering having`,
	tokReopening: "reopening re-opening reopened re-opened reopen re-open",
	tokMoving: `moving moved move sending send kicking bouncing assigning reassigning handing setting putting pushing
		returning rejecting go goes`,
	tokDevelopers: "dev devs developer developers development engineering author assignee",

	tokOn:  "on in with using for against at after",
	tokAnd: "and but because as since so however though although while yet due hence therefore",
	tokFiller: `the a an that i i'm im i've we we're we've am is are be been being was were has have had do does did can
		to seem seems appear look looks like able need going
		fully completely entirely definitely clearly certainly apparently obviously really actually quite also even just only consistently sometimes occasionally
		intermittently unfortunately sadly currently now exact very
		latest version release build commit id rc rke2 k3s test could`,
})
