package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwarp"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
	"github.com/spf13/pflag"

	"github.com/rvparse/rvparse/report/check"
)

var rulesCommand = command{
	name: "rules", args: "[RULE]",
	summary:  "list or explain the rules",
	about:    "Lists every rule, or explains one. A rule's id is what --waive takes.",
	examples: []string{"rvparse rules", "rvparse rules not-ready"},
	setup: func(_ *pflag.FlagSet, e env) runner {
		return func(_ context.Context, args []string) (int, error) {
			rules := check.Rules()
			if len(args) == 0 {
				return e.print(rulesTable(rules))
			}
			i := slices.IndexFunc(rules, func(r check.Rule) bool { return r.ID == args[0] })
			if i < 0 || len(args) > 1 {
				return exitTrouble, fmt.Errorf("there is no rule %q: rvparse rules lists them", strings.Join(args, " "))
			}
			const width = 78
			doc, _ := twwarp.WrapString(strings.ReplaceAll(rules[i].Doc, "`", ""), width)
			return e.print(fmt.Sprintf("%s (%s)\n\n%s\n\n%s\n", rules[i].ID, rules[i].Levels, rules[i].Summary, strings.Join(doc, "\n")))
		}
	},
}

func rulesTable(rules []check.Rule) string {
	var out, trimmed strings.Builder
	table := tablewriter.NewTable(&out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone}})),
		tablewriter.WithPadding(tw.Padding{Right: "  ", Overwrite: true}), tablewriter.WithRowAutoWrap(tw.WrapNone))
	for _, r := range rules {
		_ = table.Append(r.ID, r.Summary) // strings always convert
	}
	_ = table.Render() // a Builder never fails
	for l := range strings.Lines(out.String()) {
		trimmed.WriteString(strings.TrimRight(l, " \n") + "\n")
	}
	return trimmed.String() + "\nRun rvparse rules RULE for its levels and its details.\n"
}
