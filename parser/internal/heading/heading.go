// Package heading reads the lines that divide a comment: headings, remarks such
// as "# before upgrade", and the sentences that lead in to output.
package heading

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/outline"
	"github.com/rvparse/rvparse/parser/internal/phase"
)

// A Heading is a line that starts a section or marks a phase.
type Heading struct {
	Marker phase.Marker // with no line yet
	Topic  Topic
	Remark bool   // it marks a phase, but the section goes on
	Value  string // what follows it on its line, as in "OS: Ubuntu"
}

const (
	longestHeading = 160 // bytes
	mostWords      = 10
)

// A candidate is a line that may be a heading.
type candidate struct {
	words    []string // of its label, in lower case, with no numbers or versions
	value    string   // what follows the label's colon
	form     form     // the first that its words have
	known    bool     // they have one
	hasColon bool
	numbered bool // it starts as a step does
	marked   bool // its markup makes it a heading
	inCode   bool

	usual        bool // all of its words are those of the usual headings
	onlyOfPhases bool // all of them speak of phases

	hintsAtNewBuild, recallsBug bool
}

// Read reads s as a heading. Markup makes any line one; a plain line is one
// only by its words.
func Read(s string, style outline.Style) (Heading, bool) {
	inCode := style == outline.Code
	marked := style == outline.Heading || !inCode && hasMarkup(s)
	isOutput := !marked && isPlainLowerCase(s, inCode)
	if len(s) > longestHeading || isOutput {
		return Heading{}, marked
	}
	c := newCandidate(s)
	c.marked = marked
	c.inCode = inCode
	if len(c.words) > mostWords || !c.known {
		return Heading{}, marked
	}
	if !marked && !c.form.remark && !c.readsAsHeading() {
		return Heading{}, false
	}
	return Heading{Marker: c.marker(), Topic: c.form.topic, Remark: c.isPlainRemark(), Value: c.value}, true
}

// LeadIn returns the marker of a sentence that introduces output, such as
// "Output from reproducing it on v1.28.5".
func LeadIn(s string) (phase.Marker, bool) {
	if len(s) > longestHeading {
		return phase.Marker{}, false
	}
	c := newCandidate(s)
	f := c.form
	switch {
	case f.role == phase.Reproduction && !f.vague && !c.deniesReproduction():
		return phase.Marker{Role: phase.Reproduction, Tentative: true}, true
	case f.role == phase.Validation:
		return phase.Marker{Role: phase.LeadIn}, true
	}
	return phase.Marker{}, false
}

// HintsAtNewBuild reports whether s, a heading or a lead-in, is such as "Now on the RC:".
func HintsAtNewBuild(s string) bool {
	if len(s) > longestHeading {
		return false
	}
	return newCandidate(s).hintsAtNewBuild
}

// RecallsBug reports whether s, up to any colon, is such as "The error we used to get".
func RecallsBug(s string) bool {
	label, _, _ := strings.Cut(s, ":")
	return len(label) <= longestHeading && newCandidate(label).recallsBug
}

// isPlainLowerCase reports whether s is output or YAML, by its first letter.
// People do type "before upgrade" so, even inside a fence.
func isPlainLowerCase(s string, inCode bool) bool {
	if !ascii.Lower.Starts(s) || ascii.HasAnyPrefix(s, "before ", "after ") {
		return false
	}
	const shortestHeading = len("steps")
	return inCode || len(s) < shortestHeading
}

// newCandidate is cached, since headings come from a few templates.
var newCandidate = grammar.Cached(func(s string) candidate {
	label, value, hasColon := strings.Cut(line.ReplaceSpans(s, "<", ">", ""), ":")
	words := strings.FieldsFunc(ascii.ToLower(label), isSeparator)
	c := candidate{value: strings.Trim(value, " *_#=/-"), hasColon: hasColon}
	c.numbered = len(words) > 0 && ascii.Digit.All(words[0])
	c.words = slices.DeleteFunc(words, isNumber)
	c.form, c.known = formOf(c.words)
	c.usual = all(c.words, isUsualWord)
	c.onlyOfPhases = all(c.words, phaseWords.Has)
	startsPhase := c.form.role == phase.Reproduction || c.form.role == phase.Before
	spaced := " " + strings.Join(c.words, " ") + " "
	c.hintsAtNewBuild = !startsPhase && newBuildPhrases.In(spaced)
	c.recallsBug = pastPhrases.In(spaced) && !presentPhrases.In(spaced)
	return c
})

func isSeparator(r rune) bool { return r >= utf8.RuneSelf || !ascii.Alnum[r] }

func isNumber(word string) bool { return ascii.Digit.Starts(strings.TrimPrefix(word, "v")) }

// readsAsHeading reports whether a line with no markup is a heading of its form.
func (c *candidate) readsAsHeading() bool {
	switch {
	case c.numbered:
		return false
	case c.value != "" && (c.form.topic == Other || c.form.topic == Bug):
		return false
	case c.usual:
		return true
	}
	return c.hasColon && c.value == "" && !c.inCode
}

func (c *candidate) isPlainRemark() bool { return c.form.remark && !c.marked }

// marker returns what c, as a heading, does to the phases.
func (c *candidate) marker() phase.Marker {
	f := c.form
	m := phase.Marker{Role: f.role, Tentative: !c.usual, Guessed: f.vague && !c.onlyOfPhases}
	unusualPlainLine := m.Tentative && !c.marked
	switch {
	case f.topic == Steps && c.has(validationWords...) && !c.has(reproductionWords...):
		m.Role = phase.Results // "Validation steps" starts nothing, but a reproduction is over
	case f.role == phase.Before && !c.has(upgradeWords...):
		m.Tentative = true // "Before the restore" needs an "After"
	case f.role == phase.Reproduction && c.deniesReproduction():
		m.Role = phase.Heading
	case f.role == phase.Expected && c.has("actual"):
		m.Role = phase.Results
	case f.role == phase.Expected && unusualPlainLine && f.vague:
		m.Role = phase.Heading
	case f.role == phase.Expected && c.value != "":
		m.Guessed = true // the line itself says what was expected
	case f.role == phase.Validation && unusualPlainLine && !c.isPlainRemark():
		m.Role = phase.Results
	}
	return m
}

func isUsualWord(word string) bool { return phaseWords.Has(word) || topicWords.Has(word) }

func all(words []string, test func(string) bool) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !test(word) })
}

// deniesReproduction reports whether c, which speaks of reproducing, also says
// "validate" or "could not".
func (c *candidate) deniesReproduction() bool {
	return c.has(validationWords...) || slices.ContainsFunc(c.words, denials.Has)
}

// has reports whether one of c's words starts with one of prefixes.
func (c *candidate) has(prefixes ...string) bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return ascii.HasAnyPrefix(word, prefixes...) })
}
