package main

import (
	"context"
	"io"
	"io/fs"
	"os"
)

// A regularFile is known to be one, so no read of it waits.
type regularFile struct{ *os.File }

// interruptible makes reads of r fail once ctx ends, even one that is waiting
// on a pipe.
func interruptible(ctx context.Context, r io.ReadCloser) io.ReadCloser {
	if f, ok := r.(regularFile); ok {
		return interruptibleFile{File: f.File, ended: ctx.Err}
	}
	if isSmallFile(r) {
		return r
	}
	reader, writer := io.Pipe()
	go func() {
		defer r.Close()
		stop := context.AfterFunc(ctx, func() { writer.CloseWithError(errInterrupted) })
		defer stop()
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
	}()
	return reader
}

// isSmallFile reports whether r will be read before anyone could want to interrupt it.
func isSmallFile(r io.Reader) bool {
	const limit = 1 << 20
	f, ok := r.(fs.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular() && info.Size() < limit
}

// An interruptibleFile looks for an interrupt before each read.
type interruptibleFile struct {
	fs.File
	ended func() error
}

func (f interruptibleFile) Read(p []byte) (int, error) {
	if f.ended() != nil {
		return 0, errInterrupted
	}
	return f.File.Read(p)
}
