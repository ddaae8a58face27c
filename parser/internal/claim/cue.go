package claim

import (
	"slices"
	"strings"
	"sync"
)

// A cue is a wording. Each of its parts lists alternatives, and the parts follow
// each other: {"back", "to", "you, dev"} is in "back to you".
type cue []phrases

// Parts of a cue that are no words.
const (
	gap         phrases = "…" // up to longestGap words
	clauseStart phrases = "^"
	clauseEnd   phrases = "$"
)

const longestGap = 4

// A cueSet finds any of some cues in the words of a clause.
type cueSet struct {
	// byFirstWord is built on first use, which a bare listing never comes to.
	byFirstWord func() map[string][]indexedCue
}

// An indexedCue has one alternative of its first part, and all of the other parts.
type indexedCue struct {
	first []string
	rest  []cuePart
}

// A cuePart is the words of each alternative. It is nil for a gap.
type cuePart [][]string

func newCueSet(cues ...cue) cueSet {
	return cueSet{byFirstWord: sync.OnceValue(func() map[string][]indexedCue {
		index := map[string][]indexedCue{}
		for _, c := range cues {
			var rest []cuePart
			for _, p := range c[1:] {
				rest = append(rest, p.asPart())
			}
			for _, first := range c[0].asPart() {
				index[first[0]] = append(index[first[0]], indexedCue{first: first, rest: rest})
			}
		}
		return index
	})}
}

func (p phrases) asPart() cuePart {
	if p == gap {
		return nil
	}
	var part cuePart
	for phrase := range strings.SplitSeq(string(p), ",") {
		part = append(part, strings.Fields(phrase))
	}
	return part
}

// in reports whether words hold one of the cues.
func (s cueSet) in(words []string) bool { return s.index(words) >= 0 }

// index returns where in words the first of the cues starts, or -1.
func (s cueSet) index(words []string) int {
	for i := range words {
		if s.starts(words[i:]) {
			return i
		}
	}
	return -1
}

// starts reports whether words, which are not empty, start with one of the cues.
func (s cueSet) starts(words []string) bool {
	for _, c := range s.byFirstWord()[words[0]] {
		if startsWith(words, c.first) && partsStart(words[len(c.first):], c.rest) {
			return true
		}
	}
	return false
}

func partsStart(words []string, parts []cuePart) bool {
	if len(parts) == 0 {
		return true
	}
	if parts[0] == nil {
		for skipped := range min(longestGap, len(words)) + 1 {
			if partsStart(words[skipped:], parts[1:]) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(parts[0], func(phrase []string) bool {
		return startsWith(words, phrase) && partsStart(words[len(phrase):], parts[1:])
	})
}

func startsWith(words, phrase []string) bool {
	return len(words) >= len(phrase) && slices.Equal(words[:len(phrase)], phrase)
}
