package claim

import (
	"strings"

	"github.com/rvparse/rvparse/internal/grammar"
)

// A Mood is how a line that claims no outcome reads on the whole. No grammar has
// every way to say that a fix failed, so this goes by cues.
type Mood int

// The moods, from good to bad.
const (
	// Approving is a verdict for the fix: "Validated", "Closing".
	Approving Mood = iota - 2
	// Satisfied says that something works, or that a fault is gone.
	Satisfied
	Neutral
	// Uneasy tells of what may be a fault of the fix: "The member is still not removed."
	Uneasy
	// Doubtful tells of the bug, or of a fault of the tested build: "It hangs as before."
	Doubtful
	// Objecting speaks against the fix, or seems to: "This needs more work."
	Objecting
	// Rejecting leaves no doubt of it: "I can't sign off on this."
	Rejecting
)

// MoodOf returns the mood of a line of prose.
func MoodOf(s string) Mood { return readMood(clip(s)) }

var readMood = grammar.Memo(func(s string) Mood {
	if strings.HasPrefix(s, "|") { // a table's cells are no sentences
		return Neutral
	}
	if isUntickedBox(s) {
		_, s, _ = strings.Cut(s, "(") // only a note on it is the author's
	}
	r := readRemark(s)
	mood := Neutral
	for _, c := range r.clauses {
		next := r.moodOf(c)
		if next == Neutral && r.hintsAtSurvival(c) {
			next = Uneasy
		}
		mood = mood.then(next, c)
	}
	if r.hasWorriedQuestion && mood == Neutral {
		return Uneasy
	}
	return mood
})

// then returns the mood once c, whose own is next, has been read as well.
func (m Mood) then(next Mood, c remarkClause) Mood {
	isGood, wasGood := next < Neutral, m < Neutral
	switch {
	case next == Neutral:
		return m
	case isGood && wasGood:
		return min(m, next)
	case next == Satisfied && m >= Objecting && !recoveries.in(c.words):
		return Doubtful // "It needs more work, though the install is fine."
	case isGood:
		return next
	case wasGood && next <= Doubtful && c.turn == 0 && !relapses.in(c.words):
		return m // "The fix works, and a bad image still fails."
	}
	return max(m, next)
}

// moodOf returns the mood of c, which the rest of r may excuse or tie to the fix.
func (r remark) moodOf(c remarkClause) Mood {
	told := c.news()
	switch {
	case told <= goodNews && c.affirms(approvals) && !c.isConditional():
		return Approving
	case told == noNews && expectations.in(c.concession):
		return Uneasy
	case told == noNews, told != rejection && c.isSupposed():
		return Neutral
	case told == goodNews:
		return Satisfied
	case c.isConditional(), r.isOfOtherMatter(c, told):
		return Neutral
	case told == rejection:
		return Rejecting
	case told == misgiving && !provocations.in(r.upTo(c)) && !sparings.in(r.words):
		return r.objection()
	case intentions.in(r.words[c.turn:]), novelties.in(r.words[c.start:]), provocations.in(r.upTo(c)):
		return Neutral
	case told == recurrence:
		return Rejecting
	case r.isOfFix(c), c.turnsFromGood() && exceptions.in(c.words):
		return Doubtful
	case r.isTied(c, told), c.turnsFromGood():
		return Uneasy
	}
	return Neutral // a fault that nothing ties to the fix may be a test's
}

// hintsAtSurvival reports whether c says in a roundabout way that the tested build has the bug.
func (r remark) hintsAtSurvival(c remarkClause) bool {
	isBugThereToo := c.followsBut() && bugsBehindSo.in(c.words)
	if !isBugThereToo && !c.affirms(survivals) {
		return false
	}
	isMeant := intentions.in(r.words[c.turn:])
	return !isMeant && !c.isConditional() && !r.isOfOtherMatter(c, c.news())
}

// objection returns the mood of a misgiving, which is beyond doubt once r names what it is about.
func (r remark) objection() Mood {
	if subjects.in(r.words) {
		return Rejecting
	}
	return Objecting
}

// leadLength is how many words can open a statement with its build: "On the old release, …".
const leadLength = 6

// isOfOtherMatter reports whether c tells of another bug, or of an old build.
func (r remark) isOfOtherMatter(c remarkClause, told news) bool {
	switch {
	case otherBugs.in(r.words):
		return true
	case likenings.in(c.statement):
		return false
	case told == denial: // "The old build hangs; the new one does not."
		return oldBuilds.in(r.words)
	}
	isOfOldBuildFromStart := oldBuilds.in(c.statement[:min(leadLength, len(c.statement))])
	leavesOldBuild := testedBuilds.in(c.words) || afterwards.in(c.words)
	return oldBuilds.in(c.words) || isOfOldBuildFromStart && !leavesOldBuild
}

// isOfFix reports whether c names a fault, with more than a "still" or a "not", and r says
// that it is the bug or that the tested build has it.
func (r remark) isOfFix(c remarkClause) bool {
	isPlaced := relapses.in(c.words) || subjects.in(r.words) || testedBuilds.in(r.words)
	return isPlaced && namedFaults.in(c.words)
}

// isTied reports whether r hints that c's fault is the fix's. A mere denial is too weak for a
// word such as "same" to do that from a later clause.
func (r remark) isTied(c remarkClause, told news) bool {
	if told == denial {
		return ties.in(r.upTo(c)) || subjects.in(r.words)
	}
	return ties.in(r.words) || afterwards.in(r.upTo(c))
}

// turnsFromGood reports whether good news or a hope stands in front of c's "but".
func (c remarkClause) turnsFromGood() bool {
	return goodWords.in(c.concession) || expectations.in(c.concession) || novelties.in(c.concession)
}

func (c remarkClause) followsBut() bool { return c.turn > 0 && c.start == c.turn }

func (c remarkClause) isConditional() bool {
	if c.concludes {
		return openConditions.in(c.words)
	}
	return openConditions.in(c.statement)
}

func (c remarkClause) isSupposed() bool { return instructions.in(c.words) }
