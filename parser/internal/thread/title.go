package thread

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/shell"
	"github.com/rvparse/rvparse/parser/internal/sign"
	"github.com/rvparse/rvparse/parser/internal/table"
	"github.com/rvparse/rvparse/parser/internal/transcript"
	"github.com/rvparse/rvparse/parser/record"
)

// maxTitle is GitHub's limit, in bytes.
const maxTitle = 256

// isTitle reports whether the first line of a text reads as its issue's title.
func isTitle(first, second line.Line) bool {
	s := first.Words()
	if s == "" || len(s) > maxTitle || handleOf(first) != "" {
		return false
	}
	if s == posted.Begin || table.IsHeader(s) || table.LooksLikeRow(s) {
		return false
	}
	tagged := isTagged(s)
	makesClaim := len(claim.Title(s)) > 0
	switch {
	case tagged && makesClaim:
		return true
	case opensComment(s):
		return false
	case makesClaim:
		return true
	case !tagged && !ascii.Upper.Starts(s):
		return false
	}
	standsAsTitle := handleOf(second) != "" || isLoneHeadline(first, second)
	return standsAsTitle && transcript.IsProse(first)
}

// startsWithTitle reports whether first, the current line of c, is the title of its text.
func startsWithTitle(first line.Line, c cursor) bool {
	if isTitle(first, c.peek()) && !isVerdict(first, c) {
		return true
	}
	return namesValidatedBug(first, c)
}

// verdictStarts are the first words of an author's verdict, where a title would name what is broken.
var verdictStarts = ascii.NewList(`not no still this it it's i i'm we the fix validation verification test tests result
	reopening issue problem bug unfortunately sadly sorry same`)

// namesValidatedBug reports whether first, the current line of c, tells of a bug, as
// an error message may, and stands alone right above "Validated on …".
func namesValidatedBug(first line.Line, c cursor) bool {
	s := first.Words()
	second := c.peek()
	if second.Follows(first) || len(s) > maxTitle || !saysValidated(second.Words()) {
		return false
	}
	word, _, _ := strings.Cut(strings.ToLower(s), " ")
	isSentence := verdictStarts.Has(strings.TrimRight(word, ",:")) || ascii.HasAnySuffix(s, ".", "!")
	if isSentence || opensComment(s) || line.HasGap(s) {
		return false
	}
	_, isCommand := shell.Find(s)
	_, showsFailure := sign.Find(s, shell.NoCommand, false)
	return !isCommand && (showsFailure || claim.Complains(s) || saysFailed(s))
}

// isVerdict reports whether first, the current line of c, is its author's word that
// the fix failed, which a title would not claim. With a tag or with replies it names the bug.
func isVerdict(first line.Line, c cursor) bool {
	s := first.Words()
	if isTagged(s) {
		return false
	}
	rejectsFix := saysFailed(s) || claim.MoodOf(s) == claim.Rejecting
	return rejectsFix && seekHandle(&c) == ""
}

func saysFailed(s string) bool {
	isOutcome := func(said record.Claim) bool { return said.Kind == record.ClaimOutcome }
	return slices.ContainsFunc(claim.Read(s, false).Claims, isOutcome)
}

// isTagged reports whether s starts as "[Release-1.30] …" does.
func isTagged(s string) bool { return strings.HasPrefix(s, "[") }

// opensComment reports whether s is Markdown, or a validator's own statement.
func opensComment(s string) bool {
	if ascii.HasAnyPrefix(s, "#", "*", "-") {
		return true
	}
	statement := claim.Read(s, false)
	return statement.Validated || statement.Leads || statement.Reproduced
}

// isLoneHeadline reports whether first is a paragraph of a few words, which is
// no sentence and introduces no value.
func isLoneHeadline(first, second line.Line) bool {
	s := first.Words()
	standsAlone := second.Text != "" && !second.Follows(first)
	isPhrase := strings.Contains(s, " ") && !strings.HasSuffix(s, ".")
	return standsAlone && isPhrase && !ascii.ContainsAny(s, ":", "=", "->", " v1.")
}
