package claim

import (
	"regexp"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/lazy"
)

// An idiom is words that the grammar of outcomes knows in a plainer form.
type idiom struct {
	needles string // in lower case, with "|" between; they spare most lines the pattern
	pattern func() *regexp.Regexp
	plain   string
}

func newIdiom(needles, pattern, plain string) idiom {
	return idiom{needles: needles, pattern: lazy.Regexp("(?i)" + pattern), plain: plain}
}

// otherValidations are a program's, or an earlier try of the author's.
const otherValidations = "certificate|cert|tls|x509|signature|token|schema|config|flag|input|chart|webhook|" +
	"first|initial|previous|earlier|last"

// idioms are applied in order.
var idioms = []idiom{
	newIdiom("yet", `(\bnot|n't)(\W+|\W+been )yet\b`, "$1$2"),
	newIdiom("will have", `\bwill have to\b`, "has to"),
	newIdiom("follow", `\bfollow-?up (pr|fix) is (needed|required)\b`, "rework is needed"),
	newIdiom("dev", `\bdev(elopment)? (build|version|release|commit)\b`, "nightly"),
	newIdiom(":x:", `:x:`, "❌"),
	newIdiom("❌", `(result\W*)❌\W*(failed|fail)\b`, "$1$2"),
	newIdiom("reported", `\bwhat (was|is) reported\b`, "the case"),
	newIdiom("reported", `\bthe (originally )?reported\b`, "the same"),
	newIdiom("qa status", `\bqa status\b`, "qa result"),
	newIdiom("bad news", `\bbad news\b`, "news"),
	newIdiom("this one", `\bthis one\b`, "this"),
	newIdiom(" fixed", `(\bnot|n't) (an? |using a )fixed\b`, "$1 constant"),
	newIdiom("opened", `\b(needs to|need to|has to|should|must) be re-?opened\b`, "needs reopening"),

	newIdiom(" rep", `\b(able to|can) (reproduce|replicate|repro)\b`, "reproducible"),
	newIdiom("reproduc", `\b(reproducible|reproduced)( it| the (issue|bug|problem))? (on|in|with) this `+
		`(build|commit|rc|version|release|one),? (too|as well)\b`, "still reproducible"),
	newIdiom("reproducible", `\bis reproducible (on|in|with) this (build|commit|rc)\.$`, "is still reproducible."),

	newIdiom("same ", `^same (issue|error|problem|failure) (on|in|with) this\b`, "still seeing the same $1 on this"),
	newIdiom("same ", `^(unfortunately|sadly),? the same (issue|error|problem|failure)( shows up| appears| occurs)?([.,!:]|$)`,
		"still seeing the same $2$4"),
	newIdiom("same way", `\bfails (in )?the same way as (before|previously)\b`, "still fails"),

	newIdiom("not working", `^(it is |it's |this is )?not working as expected([.,!:;]|$| on | with )`, "the fix is not working$2"),
	newIdiom("failed", `^((the )?tests? |status:\W*❌\W*)failed[.!]*$`, "validation failed"),
	newIdiom("❌", `\b(fail|failed)\W* ❌ `, "$1, "),
	newIdiom("marking", `\bmarking (this |it |the (issue|ticket|validation) )?(as )?(a )?fail(ed|ure)?( qa| validation)?\b`,
		"validation failed"),
	newIdiom("validation", `\b(`+otherValidations+`) validation\b`, "$1 check"),
	newIdiom("validation failed", `^(the|my) [\w-]+ validation failed[.!]*$`, "validation failed"),
	newIdiom(" v| confirm", `^(I )?(cannot|can't|could not|couldn't|unable to) (validate|verify|confirm)( the fix| this| it)?`+
		`([:,]| because) [^,]*\b(fails|failed|never|crashes|hangs|occurs)\b[^,]*$`, "validation failed"),

	// This says that a failure was meant, and does not doubt that there was one.
	newIdiom("expected,", `\bas (@?[\w-]+ )?expected,`, "as designed,"),
	// A label puts its line in the past.
	newIdiom("last ", `^\W*last (week|month|year|release|time):`, "previously"),
	// What was expected is no condition of what happened.
	newIdiom("expected ", `^(I )?expected [^.,;]*,? but `, ""),
	// These point at the evidence, and are neither a condition nor hearsay.
	newIdiom("unless i", `\bunless I(\W?m| am) (missing|mistaken|doing)( \w+){0,3},`, ""),
	newIdiom("if you", `\bif you (look|scroll|read)( \w+){0,5},`, ""),
	newIdiom("as ", `\bas (\w+ )?(reported|mentioned|said)( above| below)?,`, ""),
}

func (i idiom) mayBeIn(lower string) bool {
	for needle := range strings.SplitSeq(i.needles, "|") {
		if strings.Contains(lower, needle) {
			return true
		}
	}
	return false
}

// applyIdioms returns s with each of idioms in its plain form.
func applyIdioms(idioms []idiom, s string) string {
	lower := ascii.ToLower(s)
	for _, i := range idioms {
		if i.mayBeIn(lower) {
			s = i.pattern().ReplaceAllString(s, i.plain)
			lower = ascii.ToLower(s)
		}
	}
	return s
}
