package transcript

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/heading"
	"github.com/rvparse/rvparse/parser/record"
)

// A remark is a line of the author's own, by its index in a text.
type remark struct {
	in            *text
	index         int
	isBelowOutput bool
}

func (r remark) lineNo() int { return r.in.lines[r.index].No }

func (r remark) asClaim(kind record.ClaimKind, value string) record.Claim {
	return record.Claim{Line: r.lineNo(), Kind: kind, Value: value, Origin: record.OriginBody}
}

const (
	// mostRemarks is how many are kept, of which half are the first and half the last.
	mostRemarks = 64
	// closingRemarks is how many of the last may be the author's word on the fix. A fault
	// that is told above them is taken for an account of the bug.
	closingRemarks = 6
)

// noteRemark takes each line of the author's own in turn. What stands above a
// claim of having validated is an account of the bug.
func (r *reader) noteRemark(i int, said claim.Statement) {
	c := &r.claims
	switch {
	case r.mayBeOutput(i), r.topic == heading.Bug:
		return
	case c.remarks == nil:
		c.remarks = make([]remark, 0, closingRemarks)
	case said.Validated && claim.MoodOf(r.lines[i].Words()) == claim.Approving:
		c.remarks = c.remarks[:0]
	case len(c.remarks) == mostRemarks:
		c.remarks = slices.Delete(c.remarks, mostRemarks/2, mostRemarks/2+1)
	}
	c.remarks = append(c.remarks, remark{in: r.text, index: i, isBelowOutput: hasOutput(r.v)})
}

// addFreeWords records where the author says in free words that the fix failed. They
// never make a validation of a post, since bystanders use the same words.
func (c *claimReader) addFreeWords(v *record.Validation) {
	if !c.validated && !HasEvidence(v) {
		return
	}
	moods := c.moods(v)
	for i, r := range c.remarks {
		if moods[i] <= claim.Neutral {
			continue
		}
		s := setting{
			above:            slices.Min(moods[:i+1]),
			below:            slices.Min(moods[i:]),
			isClosing:        i >= len(moods)-closingRemarks,
			introducesOutput: !r.isBelowOutput && hasOutput(v),
			isTest:           c.validated || slices.ContainsFunc(v.Binaries, isUnreleased),
		}
		switch {
		case s.isOutcome(moods[i]):
			v.Claims = append(v.Claims, r.asClaim(record.ClaimOutcome, record.OutcomeFailed))
		case s.isDoubt(moods[i]):
			v.Claims = append(v.Claims, r.asClaim(record.ClaimDoubt, ""))
		}
	}
}

// A setting is what stands around a remark that reads badly.
type setting struct {
	above, below     claim.Mood // the best on that side
	isClosing        bool
	introducesOutput bool // it stands above the first output
	isTest           bool // the post tries out a build, and is no report of a bug
}

// isOutcome takes an objection at its word where a test approves of nothing.
func (s setting) isOutcome(mood claim.Mood) bool {
	if mood == claim.Objecting {
		return s.isTest && min(s.above, s.below) != claim.Approving
	}
	return mood == claim.Rejecting && s.below != claim.Approving
}

func (s setting) isDoubt(mood claim.Mood) bool {
	// Between "Validated on …" and the first output, people tell what the bug was.
	tellsOfBug := s.introducesOutput && s.above == claim.Approving
	switch mood {
	case claim.Uneasy:
		return s.isClosing && s.isTest && min(s.above, s.below) >= claim.Neutral
	case claim.Doubtful:
		return s.isClosing && s.below >= claim.Neutral && !tellsOfBug
	case claim.Objecting:
		return s.below != claim.Approving && !tellsOfBug
	}
	return true
}

// moods returns that of each remark. A sentence that is wrapped has its mood on its
// first line, and one that claims an outcome needs none.
func (c *claimReader) moods(v *record.Validation) []claim.Mood {
	moods := make([]claim.Mood, len(c.remarks))
	above := ""
	for i, r := range c.remarks {
		sentence := r.in.sentenceAt(r.index)
		if sentence != above && !claimsOutcomeOn(v.Claims, r.lineNo()) {
			moods[i] = claim.MoodOf(withBuildsNamed(sentence, v))
		}
		above = sentence
	}
	return moods
}

func isUnreleased(b record.Binary) bool {
	build := version.ParseBuild(b.Version)
	return build.RC != "" || build.Hash != ""
}

func hasOutput(v *record.Validation) bool {
	return len(v.Commands)+len(v.Listings)+len(v.Binaries) > 0
}

// withBuildsNamed calls each version that is claimed, and the last binary's, "this
// build". Any other may be an old one.
func withBuildsNamed(s string, v *record.Validation) string {
	if !strings.Contains(s, "1.") { // every version of Kubernetes has that
		return s
	}
	if len(v.Binaries) > 0 {
		s = strings.ReplaceAll(s, v.Binaries[len(v.Binaries)-1].Version, "this build")
	}
	for _, c := range v.Claims[:min(len(v.Claims), mostRemarks)] {
		if c.Kind == record.ClaimVersion {
			s = strings.ReplaceAll(s, c.Value, "this build")
		}
	}
	return s
}

func claimsOutcomeOn(claims []record.Claim, lineNo int) bool {
	return slices.ContainsFunc(claims, func(c record.Claim) bool { return c.Line == lineNo && c.Kind == record.ClaimOutcome })
}
