package report

import (
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/compare"
	"github.com/rvparse/rvparse/report/internal/words"
)

func diffDocument(diff compare.Diff) document {
	counts := map[compare.Outcome]int{}
	for _, c := range diff.Changes {
		counts[c.Change]++
	}
	var parts []string
	for _, outcome := range []compare.Outcome{compare.Regressed, compare.Fixed, compare.Changed, compare.Added, compare.Removed} {
		if counts[outcome] > 0 {
			parts = append(parts, strconv.Itoa(counts[outcome])+" "+string(outcome))
		}
	}
	parts = append(parts, strconv.Itoa(diff.Unchanged)+" unchanged")

	var d document
	switch {
	case diff.Regressed:
		d.heading(2, mark(check.Fail), "REGRESSED: "+words.Count(counts[compare.Regressed], "regression"))
	case len(diff.Changes) > 0:
		d.heading(2, mark(check.Pass), "No regression: "+words.Count(len(diff.Changes), "change"))
	case len(diff.NotShown) > 0:
		d.heading(2, mark(check.Pass), "No change in what both sides show")
	default:
		d.heading(2, mark(check.Pass), "No change")
	}
	d.paragraph(strings.Join(parts, dot))
	d.table(changesTable(diff.Changes, 200))
	var unknown document
	unknown.table(changesTable(diff.NotShown, 20))
	d.fold(strconv.Itoa(len(diff.NotShown))+" not shown on one side, so not compared", true, unknown)
	return d
}

func changesTable(changes []compare.Change, most int) table {
	const longest = 120
	t := table{Header: []string{"Change", "Type", "Subject", "Old", "New"}}
	signs := map[compare.Outcome]mark{compare.Regressed: mark(check.Fail), compare.Fixed: mark(check.Pass)}
	for _, c := range changes[:min(len(changes), most)] {
		side := func(text string, line int) cell {
			switch {
			case text == "" && c.Change == "":
				return cell{Text: "not shown"}
			case text == "":
				return cell{Text: "-"}
			case c.Change == compare.Regressed || c.Change == compare.Fixed:
				return cell{Text: words.Quote(clip(text, longest)) + words.At(line)}
			}
			return cell{Text: words.Quote(clip(text, longest))}
		}
		t.Rows = append(t.Rows, []cell{
			{Mark: signs[c.Change], Text: string(c.Change)}, {Text: string(c.Type)}, {Text: words.Quote(clip(c.Subject, longest))},
			side(c.From, c.FromLine), side(c.To, c.ToLine),
		})
	}
	if len(changes) > most {
		t.Rows = append(t.Rows, []cell{{}, {}, {Text: "…and " + strconv.Itoa(len(changes)-most) + " more, in the JSON"}, {}, {}})
	}
	if len(changes) > 0 && changes[0].Change == "" {
		t.Header = t.Header[1:]
		for i := range t.Rows {
			t.Rows[i] = t.Rows[i][1:]
		}
	}
	return t
}
