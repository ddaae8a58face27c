package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rvparse/rvparse/internal/github"
	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report"
	"github.com/rvparse/rvparse/report/check"
)

var postCommand = command{
	name: "post", args: "ISSUE [INPUT]",
	summary: "put the report on a GitHub issue",
	about: "Judges the input with the claims of the issue's title, posts the report, prints\n" +
		"the comment's address, and exits as report would. Run again, it updates its own\n" +
		"comment for that release line. An inconclusive report is not posted. Whatever is\n" +
		"not posted goes to stdout, so nothing is lost. Secrets are always masked.\n\n" +
		"ISSUE is OWNER/REPO#N or an address. The token is GH_TOKEN, GITHUB_TOKEN or gh's.",
	examples: []string{
		"{ rke2 -v; kubectl get nodes,pods -A; } 2>&1 | rvparse post rancher/rke2#1234",
		"rvparse post rancher/rke2#1234 session.txt --notes notes.md --dry-run",
		"rvparse post rancher/rke2#1234 on-sles.txt --new --mask-addresses",
	},
	setup: func(flags *pflag.FlagSet, e env) runner {
		p := &poster{env: e}
		flags.BoolVar(&p.separate, "new", false, "post a separate comment, as for a second OS or CNI")
		flags.BoolVar(&p.dryRun, "dry-run", false, "print the report, and write nothing to GitHub")
		p.read, p.terms = readFlags(flags), judgeFlags(flags)
		strictFlag(flags, &p.write)
		maskFlag(flags, &p.write)
		return p.run
	},
}

type poster struct {
	env
	separate, dryRun bool
	read             *parser.Options
	terms            *record.Terms
	write            report.Options
}

func (p *poster) run(ctx context.Context, args []string) (int, error) {
	if len(args) == 0 {
		return exitTrouble, errors.New("post needs an issue, such as rancher/rke2#1234 (see rvparse help post)")
	}
	ref, ok := github.ParseRef(args[0])
	if !ok {
		return exitTrouble, fmt.Errorf("%q is no issue: write OWNER/REPO#N or the issue's address", args[0])
	}
	// A fault waits until the input is judged: a pipe cannot be read twice.
	var issue github.Issue
	client, fault := p.connect(ctx, ref.Host)
	if fault == nil {
		issue, fault = client.Issue(ctx, ref)
	}
	p.read.Title = cmp.Or(p.read.Title, issue.Title)
	validations, err := loadSole(ctx, args[1:], *p.read, p.env)
	if err != nil {
		return exitTrouble, err
	}
	result := check.Run(validations, *p.terms)
	var body strings.Builder
	if err := report.Write(&body, result, p.write); err != nil {
		return exitTrouble, err
	}
	code, output := exitCode(result.Verdict, p.write.Strict), body.String()
	switch {
	case fault != nil, p.dryRun:
	case code == exitInconclusive:
		p.say("the report is inconclusive, so it was not posted")
	default:
		var comment github.Comment
		if comment, fault = p.publish(ctx, client, issue, result, output); fault == nil {
			output = comment.URL + "\n"
		}
	}
	if _, err := p.print(output); err != nil || fault != nil {
		return exitTrouble, errors.Join(fault, err)
	}
	return code, nil
}

func (p *poster) publish(ctx context.Context, client *github.Client, issue github.Issue, result check.Report, body string) (github.Comment, error) {
	own, err := client.OwnReports(ctx, issue)
	if err != nil {
		return github.Comment{}, err
	}
	if !p.separate {
		if i := slices.IndexFunc(own, func(c github.Comment) bool { return timeless(c.Body) == timeless(body) }); i >= 0 {
			p.say("nothing changed, so nothing was written")
			return own[i], nil
		}
		if previous, ok := predecessor(own, result); ok {
			return client.Update(ctx, issue, previous.ID, body)
		}
	}
	return client.Create(ctx, issue, own, body)
}

// timeless drops the instant that a report's ages were counted to, which is no
// change worth a write.
func timeless(body string) string {
	before, rest, _ := strings.Cut(strings.TrimSpace(body), `"asOf":"`)
	_, after, _ := strings.Cut(rest, `"`)
	return before + after
}

// predecessor returns the report that result replaces: the one of its release
// line with the same OS and CNI, or else the first of its release line.
func predecessor(own []github.Comment, result check.Report) (previous github.Comment, ok bool) {
	releases, setup := describe(result)
	for _, comment := range own {
		validations, err := parser.Parse(strings.NewReader(comment.Body), parser.Options{})
		if err != nil {
			continue // a newer format, or edited beyond reading: leave it be
		}
		switch theirReleases, theirSetup := describe(check.Run(validations, record.Terms{})); {
		case theirReleases == releases && theirSetup == setup:
			return comment, true
		case theirReleases == releases && !ok:
			previous, ok = comment, true
		}
	}
	return previous, ok
}

func describe(r check.Report) (releases, setup string) {
	var lines []string
	for _, result := range r.Validations {
		if result.Superseded {
			continue
		}
		lines, setup = append(lines, result.Releases...), result.Record.Environment.OS
		for _, s := range result.Record.Settings {
			if s.Key == "cni" {
				setup += " " + s.Value
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), " "), setup
}
