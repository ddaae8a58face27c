package main

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/rvparse/rvparse/internal/github"
	"github.com/rvparse/rvparse/parser"
)

// sources are all that an audit reads.
type sources struct {
	env
	names []string
	repo  github.Ref
	query github.Query

	opened, unopened atomic.Int64
}

// all yields each input until ctx ends, and then one that says so.
func (s *sources) all(ctx context.Context) iter.Seq[parser.Input] {
	return func(yield func(parser.Input) bool) {
		stopped := false
		add := func(name string, open func() (io.ReadCloser, error)) bool {
			interrupted := ctx.Err() != nil
			stopped = stopped || !yield(parser.Input{Name: name, Open: func() (io.ReadCloser, error) {
				if interrupted {
					return nil, errInterrupted
				}
				r, err := open()
				if err != nil {
					s.unopened.Add(1)
					return nil, err
				}
				s.opened.Add(1)
				return interruptible(ctx, r), nil
			}}) || interrupted
			return !stopped
		}
		for _, name := range s.names {
			s.walk(ctx, name, add)
		}
		if s.repo != (github.Ref{}) && !stopped {
			s.export(ctx, add)
		}
	}
}

type adder func(name string, open func() (io.ReadCloser, error)) bool

func failing(err error) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return nil, err }
}

// walk adds an INPUT, or the files in a folder but for hidden ones.
func (s *sources) walk(ctx context.Context, name string, add adder) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		add(sourceName(name), func() (io.ReadCloser, error) { return open(ctx, name, s.env) })
		return
	}
	_ = fs.WalkDir(os.DirFS(name), ".", func(path string, entry fs.DirEntry, err error) error { // errors go to add
		full, goOn := filepath.Join(name, path), true
		switch {
		case err != nil:
			goOn = add(full, failing(err))
		case path != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink:
			goOn = add(full, func() (io.ReadCloser, error) { return os.Open(full) })
		}
		if !goOn {
			return fs.SkipAll
		}
		return nil
	})
}

func (s *sources) export(ctx context.Context, add adder) {
	client, err := s.connect(ctx, "")
	if err != nil {
		add("GitHub", failing(err))
		return
	}
	for page, err := range client.Export(ctx, s.repo, s.query) {
		if !add("GitHub", func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(page)), err }) {
			return
		}
	}
}

// interruptible makes reads of r fail once ctx ends, even one that is waiting
// on a pipe.
func interruptible(ctx context.Context, r io.ReadCloser) io.ReadCloser {
	const small = 1 << 20 // a file that is read before anyone could mind
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && info.Size() < small {
			return r
		}
	}
	reader, writer := io.Pipe()
	go func() {
		defer context.AfterFunc(ctx, func() { writer.CloseWithError(errInterrupted) })()
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
		_ = r.Close() // it was only read
	}()
	return reader
}
