// Package spare lends out scratch memory, which an audit would otherwise
// allocate anew for each of its posts.
package spare

import "sync"

// A Pool holds values that are not in use. It is safe for concurrent use.
type Pool[T any] struct{ pool sync.Pool }

// Borrow returns a zero T, or one as its last borrower left it.
func (p *Pool[T]) Borrow() *T {
	value, ok := p.pool.Get().(*T)
	if !ok {
		return new(T)
	}
	return value
}

// Return takes back a value, which the caller must not use again.
func (p *Pool[T]) Return(value *T) { p.pool.Put(value) }
