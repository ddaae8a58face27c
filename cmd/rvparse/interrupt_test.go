package main

import (
	"context"
	"errors"
	"io"
	"testing"
)

func TestAnInterruptEndsTheReadingOfAFile(t *testing.T) {
	t.Parallel()
	file, err := openRegular("../../fixtures/examples/validation.txt")
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	r := interruptible(ctx, file)
	defer r.Close()

	if _, err := io.CopyN(io.Discard, r, 1); err != nil {
		t.Fatalf("before the interrupt: %v", err)
	}
	interrupt()
	if _, err := io.ReadAll(r); !errors.Is(err, errInterrupted) {
		t.Errorf("after the interrupt: %v", err)
	}
}
