package grammar

import (
	"strings"
	"sync"
)

const (
	memoEntries = 1 << 14
	// longestKey is past any real cell, name or image reference.
	longestKey = 512
)

// Memo returns parse with a bounded cache that is safe for concurrent use.
// A listing repeats few distinct cells, so each meets its grammar once.
// Text too long to be a cell, a name or a reference gives the zero T.
func Memo[T any](parse func(string) T) func(string) T {
	var mu sync.RWMutex
	cache := map[string]T{}
	return func(s string) (value T) {
		if len(s) > longestKey {
			return value
		}
		mu.RLock()
		value, ok := cache[s]
		mu.RUnlock()
		if ok {
			return value
		}
		s = strings.Clone(s) // or the cache would keep the whole input alive
		value = parse(s)
		mu.Lock()
		defer mu.Unlock()
		if len(cache) == memoEntries {
			clear(cache)
		}
		cache[s] = value
		return value
	}
}
