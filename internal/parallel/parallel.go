// Package parallel spreads a stream over every core and keeps its order.
package parallel

import (
	"iter"
	"runtime"
)

// ahead is how many items each core may hold beyond the one awaited.
const ahead = 16

// Map yields f of each item, in the items' order. It holds a bounded number of
// items at once. If the caller stops early, items stops at its next yield.
func Map[In, Out any](items iter.Seq[In], f func(In) Out) iter.Seq[Out] {
	type job struct {
		in  In
		out chan Out
	}
	return func(yield func(Out) bool) {
		cores := runtime.GOMAXPROCS(0)
		jobs, ordered := make(chan job, cores*ahead), make(chan job, cores*ahead)
		stop := make(chan struct{})
		defer close(stop)
		go func() {
			defer close(ordered)
			defer close(jobs)
			for in := range items {
				j := job{in, make(chan Out, 1)}
				select {
				case ordered <- j:
					jobs <- j
				case <-stop:
					return
				}
			}
		}()
		for range cores {
			go func() {
				for j := range jobs {
					j.out <- f(j.in)
				}
			}()
		}
		for j := range ordered {
			if !yield(<-j.out) {
				return
			}
		}
	}
}
