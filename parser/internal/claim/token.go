package claim

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/grammar"
)

// The token types. Those after tokStop come from a vocabulary alone.
const (
	tokFiller lexer.TokenType = iota + 1 // never reaches a grammar
	tokWord                              // a word that no vocabulary has
	tokNumber
	tokVersion
	tokBuild // a version that is sure to be of RKE2 or K3s
	tokHash
	tokBranch
	tokAnd
	tokArrow
	tokColon
	tokOpen
	tokFloor // ">="
	tokStop

	tokTo
	tokFrom
	tokFor
	tokOn
	tokArtifact // "chart" or "image"
	tokVerb
	tokValidated
	tokReproduced
	tokDoubt // it denies or postpones the verb after it
	tokAside // it turns to another build than the one validated
	tokAble

	// Those of an outcome. outcomeWords has their words.
	tokPronoun
	tokProblem
	tokFix
	tokValidation
	tokStill
	tokNot
	tokFixed
	tokUnfixed
	tokPartly
	tokResolved
	tokResolves
	tokGone
	tokWorks
	tokPassed
	tokFailed
	tokBroken
	tokIncomplete
	tokHappens
	tokExists
	tokPersists
	tokReproduces
	tokReproducible
	tokSeeing
	tokReopening
	tokMoving
	tokDevelopers
)

var symbols = grammar.Symbols{
	"Word": tokWord, "Number": tokNumber, "Version": tokVersion, "Build": tokBuild,
	"Hash": tokHash, "Branch": tokBranch,
	"And": tokAnd, "Arrow": tokArrow, "Colon": tokColon, "Open": tokOpen, "Stop": tokStop,
	"To": tokTo, "From": tokFrom, "For": tokFor, "On": tokOn, "Artifact": tokArtifact, "Verb": tokVerb,
	"Validated": tokValidated, "Reproduced": tokReproduced, "Doubt": tokDoubt, "Aside": tokAside,
	"Able": tokAble, "Floor": tokFloor, "EOF": lexer.EOF,

	"Pronoun": tokPronoun, "Problem": tokProblem, "Fix": tokFix, "Validation": tokValidation,
	"Still": tokStill, "Not": tokNot, "Fixed": tokFixed, "Unfixed": tokUnfixed,
	"Partly": tokPartly, "Resolved": tokResolved, "Resolves": tokResolves, "Gone": tokGone,
	"Works": tokWorks, "Passed": tokPassed, "Failed": tokFailed, "Broken": tokBroken,
	"Incomplete": tokIncomplete, "Happens": tokHappens, "Exists": tokExists, "Persists": tokPersists,
	"Reproduces": tokReproduces, "Reproducible": tokReproducible, "Seeing": tokSeeing, "Reopening": tokReopening,
	"Moving": tokMoving, "Developers": tokDevelopers,
}
