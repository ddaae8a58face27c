package ascii

import (
	"iter"
	"strings"
	"sync"
)

// A Set is a set of words.
type Set map[string]bool

// A List is a fixed set of words, safe for concurrent use. It is indexed on first
// use, since there are over a hundred and a small report needs few of them.
type List struct {
	words string
	once  sync.Once
	index Set
	// lengths has, for each first letter, a bit for each length that a word with it
	// has. That rules out most other words without hashing them.
	lengths [32]uint32
}

// NewList returns the list of the space-separated words.
func NewList(words string) *List { return &List{words: words} }

// Has reports whether word is in l.
func (l *List) Has(word string) bool {
	l.once.Do(l.buildIndex)
	slot, bit := outlineOf(word)
	return l.lengths[slot]&bit != 0 && l.index[word]
}

// outlineOf returns where word stands in List.lengths. Other words may share the place.
func outlineOf(word string) (slot byte, bit uint32) {
	const size = 32
	if word == "" {
		return 0, 0
	}
	return word[0] % size, 1 << (len(word) % size)
}

// All yields the words of l.
func (l *List) All() iter.Seq[string] { return strings.FieldsSeq(l.words) }

func (l *List) buildIndex() {
	l.index = make(Set, strings.Count(l.words, " ")+1)
	for word := range l.All() {
		l.index[word] = true
		slot, bit := outlineOf(word)
		l.lengths[slot] |= bit
	}
}
