package main

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report"
	"github.com/rvparse/rvparse/report/compare"
)

var diffCommand = command{
	name: "diff", args: "OLD [NEW]",
	summary: "show what changed between two validations",
	about: "Compares builds, nodes, workloads, images, components, settings and environment.\n" +
		"Pod names, ages and addresses are no change. With one input, it compares the\n" +
		"reproduction, or the state before an upgrade, with the validation.\n\n" +
		"Exits 1 on a regression, and 3 if a side has no evidence.",
	examples: []string{
		"kubectl get nodes,pods -A | rvparse diff before.json -",
		"rvparse diff rancher/rke2#1234 rancher/rke2#1235",
		"rvparse diff comment.md",
	},
	setup: func(flags *pflag.FlagSet, e env) runner {
		write, terms := writeFlags(flags, e, report.Markdown, report.Text, report.JSON), judgeFlags(flags)
		var read parser.Options
		clockFlag(flags, &read)
		return func(ctx context.Context, args []string) (int, error) {
			diff, err := compareInputs(ctx, args, read, *terms, e)
			code := exitOK
			switch {
			case errors.Is(err, compare.ErrNoEvidence):
				return exitInconclusive, err
			case err != nil:
				return exitTrouble, err
			case diff.Regressed:
				code = exitFail
			}
			return finish(code, report.WriteDiff(e.stdout, diff, *write))
		}
	},
}

func compareInputs(ctx context.Context, args []string, read parser.Options, terms record.Terms, e env) (compare.Diff, error) {
	if len(args) > 2 || len(args) == 2 && args[0] == stdinName && args[1] == stdinName {
		return compare.Diff{}, errors.New("diff takes one input or two, and only one of them can be stdin")
	}
	before, err := loadSole(ctx, args[:min(len(args), 1)], read, e)
	if err != nil {
		return compare.Diff{}, err
	}
	if len(args) < 2 {
		return compare.Phases(before, terms)
	}
	after, err := load(ctx, args[1], read, e)
	if err != nil {
		return compare.Diff{}, err
	}
	return compare.Validations(before, after, terms)
}
