package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/rvparse/rvparse/internal/github"
	"github.com/rvparse/rvparse/parser"
)

var errInterrupted = fmt.Errorf("%w: the rest was not read", github.ErrInterrupted)

// sources are all that an audit or a sign-off reads: its INPUTs, and then a repository's issues.
type sources struct {
	env
	names []string
	// repo is nil for none. Its export gives the pages of its issues.
	repo   *repository
	export func(context.Context) iter.Seq2[[]byte, error]

	// The parser opens inputs on goroutines of its own.
	anyOpened atomic.Bool
	anyFailed atomic.Bool
}

// posts yields every post of the sources, with what git says of it. filter comes before git.
func (s *sources) posts(
	ctx context.Context, opts parser.Options, filter func(postStream) postStream, git *historySource,
) postStream {
	named := issuesAmong(s.names)
	if s.repo != nil {
		named = append(named, s.repo.ref)
	}
	opts.Fetch = s.linkFetcher(ctx, named)
	posts := s.warnOfDefaultLimit(parser.Stream(s.inputs(ctx), opts))
	return git.stream(ctx, filter(posts), named)
}

// noneOpened reports whether every input that was tried failed to open.
func (s *sources) noneOpened() bool { return s.anyFailed.Load() && !s.anyOpened.Load() }

// inputs yields each INPUT until ctx ends, and then one that says so. An export
// says so itself, and may still have pages to give.
func (s *sources) inputs(ctx context.Context) iter.Seq[parser.Input] {
	return func(yield func(parser.Input) bool) {
		for input := range s.all(ctx) {
			if ctx.Err() != nil {
				yield(failedInput(input.Name, errInterrupted))
				return
			}
			if !yield(s.tracked(ctx, input)) {
				return
			}
		}
		if s.repo != nil {
			s.repoPages(ctx)(yield)
		}
	}
}

// tracked makes input interruptible, and notes whether it opens.
func (s *sources) tracked(ctx context.Context, input parser.Input) parser.Input {
	return parser.Input{Name: input.Name, Open: func() (io.ReadCloser, error) {
		r, err := input.Open()
		if err != nil {
			s.anyFailed.Store(true)
			return nil, err
		}
		s.anyOpened.Store(true)
		return interruptible(ctx, r), nil
	}}
}

func (s *sources) all(ctx context.Context) iter.Seq[parser.Input] {
	return func(yield func(parser.Input) bool) {
		for _, name := range s.names {
			for input := range s.named(ctx, name) {
				if !yield(input) {
					return
				}
			}
		}
	}
}

// named yields an INPUT, or the files of a folder.
func (s *sources) named(ctx context.Context, name string) iter.Seq[parser.Input] {
	if isFolder(name) {
		return filesIn(name)
	}
	return func(yield func(parser.Input) bool) {
		open := func() (io.ReadCloser, error) { return s.open(ctx, name) }
		yield(parser.Input{Name: sourceName(name), Open: open})
	}
}

// filesIn yields the files under a folder, except hidden ones. What cannot be
// listed is an input that fails to open.
func filesIn(folder string) iter.Seq[parser.Input] {
	return func(yield func(parser.Input) bool) {
		emit := func(input parser.Input) error {
			if !yield(input) {
				return fs.SkipAll
			}
			return nil
		}
		// The function returns no error but the two that WalkDir swallows.
		_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
			name := filepath.Join(folder, path)
			if err != nil {
				return emit(failedInput(name, err))
			}
			hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
			if hidden && entry.IsDir() {
				return fs.SkipDir
			}
			if hidden || !isFile(name, entry) {
				return nil
			}
			return emit(parser.Input{Name: name, Open: func() (io.ReadCloser, error) { return openRegular(name) }})
		})
	}
}

// openRegular opens a regular file. The flag means nothing to one, but spares
// package os the four system calls with which it sets the flag and takes it back.
func openRegular(name string) (regularFile, error) {
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	return regularFile{f}, err
}

// isFile is false for a FIFO or a device, even behind a link, since opening one
// may block for ever. A broken link, or one to a folder, counts, so that the
// audit reports it as unread.
func isFile(name string, entry fs.DirEntry) bool {
	if entry.Type() != fs.ModeSymlink {
		return entry.Type().IsRegular()
	}
	target, err := os.Stat(name)
	return err != nil || target.Mode().IsRegular() || target.IsDir()
}

// repoPages yields each page of the repository's issues and comments.
func (s *sources) repoPages(ctx context.Context) iter.Seq[parser.Input] {
	const name = "GitHub"
	return func(yield func(parser.Input) bool) {
		for page, err := range s.export(ctx) {
			open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(page)), err }
			// A page is in memory, so there is no read to interrupt.
			if !yield(s.tracked(context.WithoutCancel(ctx), parser.Input{Name: name, Open: open})) {
				return
			}
		}
	}
}

func failedInput(name string, err error) parser.Input {
	return parser.Input{Name: name, Open: func() (io.ReadCloser, error) { return nil, err }}
}
