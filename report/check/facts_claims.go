package check

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// maxClaims bounds the work of holding each claim against all the evidence.
// Those from a list are looked up by name, and do not count.
const maxClaims = 200

// A claim is a record's, with the lines that repeat it.
type claim struct {
	*record.Claim
	repeats []int
}

// build returns the build that c names. A title names the release to come,
// whatever build of it is validated.
func (c claim) build() version.Build {
	build := version.ParseBuild(c.Value)
	if c.Origin == record.OriginTitle {
		return build.Base()
	}
	return build
}

// standsOn reports whether c is made or repeated on a line.
func (c claim) standsOn(line int) bool { return c.Line == line || slices.Contains(c.repeats, line) }

// addRepeat notes that c is made again. A claim from a flag takes the line for its own.
func (c *claim) addRepeat(line int) {
	switch {
	case c.Line == 0:
		c.Claim = new(*c.Claim) // the record is the caller's
		c.Line = line
	case len(c.repeats) < maxRelated:
		c.repeats = append(c.repeats, line)
	}
}

// gatherClaims returns each distinct claim of v once, up to maxClaims. Chatter
// has none: its title's claims are for the validations of its thread to prove.
func gatherClaims(v *record.Validation) (claims []claim, tooMany bool) {
	if v.Chatter {
		return nil, false
	}
	claims = make([]claim, 0, min(len(v.Claims), maxClaims))
	indexes := map[record.Claim]int{}
	counted := 0
	for n := range v.Claims {
		c := &v.Claims[n]
		key := claimKey(v, *c)
		i, seen := indexes[key]
		if seen {
			claims[i].addRepeat(c.Line)
			continue
		}
		if !c.Listed {
			counted++
		}
		if counted > maxClaims {
			return claims, true
		}
		indexes[key] = len(claims)
		claims = append(claims, claim{Claim: c})
	}
	return claims, false
}

// claimKey returns what c has in common with its repeats.
func claimKey(v *record.Validation, c record.Claim) record.Claim {
	key := c
	key.Subject = strings.ToLower(c.Subject)
	// A version says less in a title, and in a commit the subject outranks the body.
	originMatters := c.Kind == record.ClaimVersion || v.Patch
	if !originMatters {
		key.Origin = ""
	}
	if !isHeadline(v, c) {
		key.Line = 0
	}
	return key
}

// isHeadline reports whether c's line is a binary's output as well. Such a
// claim is judged by itself, since a line is no evidence for itself.
func isHeadline(v *record.Validation, c record.Claim) bool {
	onItsLine := func(b record.Binary) bool { return b.Line == c.Line }
	return c.Kind == record.ClaimVersion && slices.ContainsFunc(firstN(v.Binaries, maxClaims), onItsLine)
}

// claimsOf returns the claims of one kind.
func (f *facts) claimsOf(kind record.ClaimKind) []claim {
	var claims []claim
	for _, c := range f.claims {
		if c.Kind == kind {
			claims = append(claims, c)
		}
	}
	return claims
}
