package component

import (
	"slices"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
)

// A Likeness is how well a name that was seen answers to a claimed one.
type Likeness int

// Only Equal names can contradict a claim; all but Unlike can confirm it.
const (
	Unlike   Likeness = iota
	Misspelt          // one edit or swap away
	Related           // it holds all the claim's words, or is one of its images
	Equal
)

// Match says how well seen answers to claimed.
func Match(claimed, seen Name) Likeness {
	switch {
	case claimed.Key == "" || seen.Key == "":
		return Unlike
	case claimed.Key == seen.Key && otherOwner(claimed, seen):
		return Related
	case claimed.Key == seen.Key:
		return Equal
	case claimed.Known() && seen.among(claimed.entry.unlike):
		return Unlike
	case claimed.Known() && seen.among(claimed.entry.parts):
		return Related
	case claimed.Is(Kubernetes) || claimed.Is(Go):
		return Unlike // these words start keys and module paths of every sort
	case containsWords(seen.pathWords, claimed.words, equal):
		return Related
	case containsWords(seen.pathWords, claimed.words, nearlyEqual), misspellsAlias(claimed, seen):
		return Misspelt
	}
	return Unlike
}

// otherOwner reports whether two paths that end alike differ before that, as
// golang.org/x/net and example.com/net do.
func otherOwner(claimed, seen Name) bool {
	if claimed.Known() || !claimed.isPath() || !seen.isPath() {
		return false
	}
	return !containsWords(seen.pathWords, claimed.pathWords, equal)
}

func (n Name) isPath() bool { return len(n.pathWords) > len(n.words) }

func (n Name) among(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return Parse(name).Key == n.Key })
}

var wordsOfAlias = grammar.Memo(significantWords)

// misspellsAlias reports whether claimed is nearly another name of seen.
func misspellsAlias(claimed, seen Name) bool {
	if !seen.Known() {
		return false
	}
	return slices.ContainsFunc(seen.entry.aliases, func(alias string) bool {
		words := wordsOfAlias(alias)
		return len(words) == len(claimed.words) && containsWords(words, claimed.words, nearlyEqual)
	})
}

// containsWords reports whether each wanted word is among words. Two words on
// either side may be run together on the other, as in "externaldns".
func containsWords(words, wanted []string, same func(want, word string) bool) bool {
	has := func(want string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return same(want, word) })
	}
	if slices.ContainsFunc(joinPair(wanted), has) {
		return true
	}
	if len(wanted) == 1 {
		isWanted := func(joined string) bool { return same(wanted[0], joined) }
		if slices.ContainsFunc(joinPair(words), isWanted) {
			return true
		}
	}
	for _, want := range wanted {
		if !has(want) {
			return false
		}
	}
	return true
}

// joinPair returns two words run together in both orders, and nothing for any
// other number of words.
func joinPair(words []string) []string {
	if len(words) != 2 {
		return nil
	}
	return []string{words[0] + words[1], words[1] + words[0]}
}

func equal(want, word string) bool { return want == word }

// shortestMisspelt is in letters. In a shorter word, one typo makes another word.
const shortestMisspelt = 5

func nearlyEqual(want, word string) bool {
	if len(want) < shortestMisspelt {
		return want == word
	}
	return ascii.WithinOneTypo(want, word)
}

// Overlap reports whether claimed, a name that is not in the catalogue, shares
// a word with any of the names.
func Overlap(claimed Name, names ...Name) bool {
	if claimed.Known() {
		return false
	}
	for _, name := range names {
		for _, word := range name.pathWords {
			if slices.Contains(claimed.words, word) {
				return true
			}
		}
	}
	return false
}
