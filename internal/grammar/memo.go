package grammar

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	memoBuckets = 1 << 12
	// lineBuckets is smaller, since most lines come once.
	lineBuckets = 1 << 11
	// LongestText is the most bytes of a text that a cache keeps.
	LongestText = 600
)

// Memo returns parse with a bounded cache that is safe for concurrent use.
// Listings repeat their cells and comments their templates, so most text meets
// its grammar once. Callers share the results, and must not change them. Text
// too long to be a cell, a name, a reference or a sentence gives the zero T.
func Memo[T any](parse func(string) T) func(string) T {
	return withCache(memoBuckets, func(s string) (value T) {
		if len(s) > LongestText {
			return value
		}
		return parse(s)
	})
}

// Cached is Memo for whole lines: it keeps fewer, and reads one of any length.
func Cached[T any](parse func(string) T) func(string) T { return withCache(lineBuckets, parse) }

type entry[T any] struct {
	text     string
	repeated atomic.Bool // it has been asked for again
	value    T
}

// A bucket holds two of the texts that hash to it. The many that come once cannot
// push out one that has come twice. It needs no lock, which all cores would
// contend for.
type bucket[T any] struct {
	newest, kept atomic.Pointer[entry[T]]
}

func (b *bucket[T]) find(text string) *entry[T] {
	newest := b.newest.Load()
	if newest != nil && newest.text == text {
		if !newest.repeated.Load() { // a store would take the entry out of the other cores' caches
			newest.repeated.Store(true)
		}
		return newest
	}
	kept := b.kept.Load()
	if kept != nil && kept.text == text {
		return kept
	}
	return nil
}

func (b *bucket[T]) add(e *entry[T]) {
	previous := b.newest.Swap(e)
	if previous != nil && previous.repeated.Load() {
		b.kept.Store(previous)
	}
}

var seed = maphash.MakeSeed()

func withCache[T any](size uint64, parse func(string) T) func(string) T {
	buckets := sync.OnceValue(func() []bucket[T] { return make([]bucket[T], size) })
	return func(s string) T {
		if len(s) > LongestText {
			return parse(s)
		}
		b := &buckets()[maphash.String(seed, s)%size]
		e := b.find(s)
		if e == nil {
			s = strings.Clone(s) // or the cache would keep the whole input alive
			e = &entry[T]{text: s, value: parse(s)}
			b.add(e)
		}
		return e.value
	}
}
