// Package component is the only place that matches the names of components.
package component

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
)

// A Name is a component's name with case, separators, word order and affixes
// set aside.
type Name struct {
	// Key is the same for equal names, and empty for no name.
	Key   string
	words []string // sorted
	path  []string // the words of a module's or an image's whole path
	known *known
}

// Parse reads a name as a person, a key, an image or a Go module spells it.
func Parse(s string) Name { return parse(s) }

var parse = grammar.Memo(func(s string) Name {
	n := plain(s)
	// A module may need its owner to be known, as containernetworking/plugins does.
	owner := strings.TrimPrefix(path.Base(path.Dir(s))+"-", ".-")
	if k := cmp.Or(index()[n.Key], index()[plain(owner+path.Base(s)).Key]); k != nil {
		n.known, n.Key = k, plain(k.name).Key
	}
	return n
})

// camelAffixes sets off the affixes of a Go constant such as DefaultEtcdImage.
var camelAffixes = strings.NewReplacer("Default", "-default-", "Version", "-version", "Image", "-image")

func plain(s string) Name {
	s = strings.ToLower(camelAffixes.Replace(s))
	segments := strings.Split(s, "/")
	if last := segments[len(segments)-1]; len(segments) > 1 && strings.HasPrefix(last, "v") && ascii.Digit.All(last[1:]) {
		segments = segments[:len(segments)-1]
	}
	words := split(segments[len(segments)-1])
	return Name{Key: strings.Join(words, ""), words: words, path: split(s)}
}

// split returns the distinct words of s that are no affix. A name made of
// affixes alone, such as "rke2", keeps its first.
func split(s string) []string {
	all := strings.FieldsFunc(s, func(r rune) bool { return r < 0x80 && !ascii.Alnum[r] })
	words := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return affixes[word] })
	if len(words) == 0 && len(all) > 0 {
		return all[:1]
	}
	slices.Sort(words)
	return slices.Compact(words)
}

var index = sync.OnceValue(func() map[string]*known {
	byKey := map[string]*known{}
	for i := range catalogue {
		k := &catalogue[i]
		for _, name := range append([]string{k.name}, k.aliases...) {
			byKey[plain(name).Key] = k
			byKey[strings.ReplaceAll(name, "-", "")] = k
		}
	}
	return byKey
})

// Known reports whether n is a component that RKE2 or K3s ships.
func (n Name) Known() bool { return n.known != nil }

// Is reports whether n is the known component of that canonical name.
func (n Name) Is(canonical string) bool { return n.known != nil && n.known.name == canonical }

// NumberedApart reports whether n's chart has other versions than its app.
func (n Name) NumberedApart() bool { return n.known != nil && n.known.apart }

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
	case claimed.Key == seen.Key:
		if fork(claimed, seen) {
			return Related
		}
		return Equal
	case claimed.known != nil && among(seen, claimed.known.unlike):
		return Unlike
	case claimed.known != nil && among(seen, claimed.known.parts):
		return Related
	case claimed.Is(Kubernetes) || claimed.Is(Go):
		return Unlike // these words start keys and module paths of every sort
	case holds(seen.path, claimed.words, equal):
		return Related
	case holds(seen.path, claimed.words, nearly), seen.known != nil && slices.ContainsFunc(seen.known.aliases, func(alias string) bool {
		words := split(alias)
		return len(words) == len(claimed.words) && holds(words, claimed.words, nearly)
	}):
		return Misspelt
	}
	return Unlike
}

// fork reports whether two paths end alike but differ before that, as
// golang.org/x/net and example.com/net do.
func fork(claimed, seen Name) bool {
	paths := len(claimed.path) > len(claimed.words) && len(seen.path) > len(seen.words)
	return paths && claimed.known == nil && !holds(seen.path, claimed.path, equal)
}

func among(n Name, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return Parse(name).Key == n.Key })
}

// holds reports whether each wanted word is among words, or all of them are
// when run together, as "external dns" is in "externaldns".
func holds(words, wanted []string, same func(a, b string) bool) bool {
	has := func(want string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return same(want, word) })
	}
	if len(wanted) == 2 && (has(wanted[0]+wanted[1]) || has(wanted[1]+wanted[0])) {
		return true
	}
	if len(wanted) == 1 && len(words) == 2 && (same(wanted[0], words[0]+words[1]) || same(wanted[0], words[1]+words[0])) {
		return true
	}
	return !slices.ContainsFunc(wanted, func(want string) bool { return !has(want) })
}

func equal(a, b string) bool { return a == b }

// nearly allows one edit or one swap in a word of five letters or more.
func nearly(a, b string) bool {
	if a == b || len(a) < 5 {
		return a == b
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return swapped || len(a) <= 1 && len(b) <= 1
}

// Overlap reports whether claimed, a name that is not in the catalogue, shares
// a word with any of the names.
func Overlap(claimed Name, names ...Name) bool {
	for _, name := range names {
		for _, word := range name.path {
			if claimed.known == nil && slices.Contains(claimed.words, word) {
				return true
			}
		}
	}
	return false
}
