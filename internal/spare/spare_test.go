package spare

import "testing"

func TestBorrowersNeverShareAValue(t *testing.T) {
	t.Parallel()
	var pool Pool[int]
	first := pool.Borrow()
	if *first != 0 {
		t.Errorf("an empty pool lent %d", *first)
	}
	pool.Return(first)
	if a, b := pool.Borrow(), pool.Borrow(); a == b {
		t.Error("one value was lent twice")
	}
}
