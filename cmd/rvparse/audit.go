package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/briandowns/spinner"
	"github.com/spf13/pflag"

	"github.com/rvparse/rvparse/internal/github"
	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report"
	"github.com/rvparse/rvparse/report/audit"
)

var auditCommand = command{
	name: "audit", args: "[INPUT...]",
	summary: "judge many: files, folders, exports, a repository",
	about: "Finds the validations among files, folders, git log -p, the JSON of gh and the\n" +
		"REST API, or a repository's issues. It judges each, finds evidence that was reused,\n" +
		"and shows which backports have no validation. A broken file, a rate limit or Ctrl-C\n" +
		"loses nothing: the audit prints what it has, and says what is missing.\n\n" +
		"Exits 1 if a validation fails; else 3 if it is partial, or none passed or warned.",
	examples: []string{
		"rvparse audit --repo rancher/rke2 --since 2024-02-01 -o html > audit.html",
		"gh issue list --state all --json title,body,url,author,comments | rvparse audit",
		"git log -p -200 | rvparse audit",
		"rvparse audit comments/ -o csv",
	},
	setup: func(flags *pflag.FlagSet, e env) runner {
		a := &auditor{env: e}
		a.write = writeFlags(flags, e, report.Markdown, report.Text, report.JSON, report.CSV, report.HTML)
		flags.Var(value{kind: "OWNER/REPO", set: func(s string) error {
			repo, ok := github.ParseRepo(s)
			if a.repo = repo; !ok {
				return errors.New("write OWNER/REPO, such as rancher/rke2")
			}
			return nil
		}}, "repo", "audit this repository's issues")
		flags.Var(timeValue(&a.query.Since), "since", "only what was posted at this date or time, or later")
		flags.StringArrayVar(&a.query.Labels, "label", nil, "with --repo, only issues with this `LABEL` (repeatable)")
		flags.StringVar(&a.query.Milestone, "milestone", "", "with --repo, only issues of the milestone with this `TITLE` or number")
		flags.StringVar(&a.author, "author", "", "only validations by this `LOGIN`")
		a.terms = judgeFlags(flags)
		strictFlag(flags, a.write)
		clockFlag(flags, &a.read)
		return a.run
	},
}

type auditor struct {
	env
	repo   github.Ref
	query  github.Query
	author string
	read   parser.Options
	terms  *record.Terms
	write  *report.Options
}

func (a *auditor) run(ctx context.Context, args []string) (int, error) {
	remoteOnly := a.repo != github.Ref{}
	switch {
	case !remoteOnly && (a.query.Labels != nil || a.query.Milestone != ""):
		return exitTrouble, errors.New("--label and --milestone need --repo: for an export, give them to gh")
	case !remoteOnly && len(args) == 0 && isTerminal(a.stdin):
		return exitTrouble, pflag.ErrHelp
	case !remoteOnly && len(args) == 0:
		args = []string{stdinName}
	}
	// The first Ctrl-C ends the reading; a second ends the program.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop)

	sources := &sources{env: a.env, names: args, repo: a.repo, query: a.query}
	result := audit.Run(a.watch(a.filter(parser.Stream(sources.all(ctx), a.read))), *a.terms)
	if result.Posts == 0 && sources.unopened.Load() > 0 && sources.opened.Load() == 0 && ctx.Err() == nil {
		return exitTrouble, errors.New(strings.Join(result.Partial, "; ")) // there is no audit to be partial
	}
	code := exitOK
	switch t := result.Totals; {
	case t.Fail > 0 || t.Warn > 0 && a.write.Strict:
		code = exitFail
	case len(result.Partial) > 0 || t.Pass+t.Warn == 0:
		code = exitInconclusive
	}
	return finish(code, report.WriteAudit(a.stdout, result, *a.write))
}

// filter applies --since and --author. An issue whose validation is filtered out
// is no gap, so its other posts are held back until the end, and then dropped.
func (a *auditor) filter(posts iter.Seq2[record.Validation, error]) iter.Seq2[record.Validation, error] {
	if a.author == "" && a.query.Since.IsZero() {
		return posts
	}
	return func(yield func(record.Validation, error) bool) {
		var chatter []record.Validation
		validated, listed := map[string]bool{}, map[string]bool{}
		for v, err := range posts {
			early := !v.Time.IsZero() && v.Time.Before(a.query.Since)
			switch {
			case err == nil && v.Chatter:
				if !listed[v.Thread] && !early {
					claims := slices.DeleteFunc(v.Claims, func(c record.Claim) bool { return c.Origin != record.OriginTitle })
					chatter = append(chatter, record.Validation{Source: v.Source, Title: v.Title, URL: v.URL, Thread: v.Thread, Claims: claims, Chatter: true})
					listed[v.Thread] = true
				}
			case err == nil && (early || a.author != "" && !strings.EqualFold(v.Author, a.author)):
				validated[v.Thread] = true
			case !yield(v, err):
				return
			}
		}
		for _, v := range chatter {
			if !validated[v.Thread] && !yield(v, nil) {
				return
			}
		}
	}
}

// watch shows progress on a terminal, once the work has proved long.
func (a *auditor) watch(posts iter.Seq2[record.Validation, error]) iter.Seq2[record.Validation, error] {
	stderr, ok := a.stderr.(*os.File)
	if !ok || !isTerminal(stderr) {
		return posts
	}
	const patience, tick = 500 * time.Millisecond, 100 * time.Millisecond
	return func(yield func(record.Validation, error) bool) {
		var count atomic.Int64
		progress := spinner.New(spinner.CharSets[9], tick, spinner.WithWriterFile(stderr), spinner.WithHiddenCursor(false))
		progress.PreUpdate = func(s *spinner.Spinner) {
			s.Suffix = fmt.Sprintf(" %d posts read; Ctrl-C reports on those", count.Load())
		}
		defer progress.Stop()
		defer time.AfterFunc(patience, progress.Start).Stop()
		for v, err := range posts {
			if count.Add(1); !yield(v, err) {
				return
			}
		}
	}
}

var errInterrupted = fmt.Errorf("%w: the rest was not read", github.ErrInterrupted)
