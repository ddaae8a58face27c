package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/rvparse/rvparse/report/audit"
	"github.com/rvparse/rvparse/report/check"
)

// writeCSV writes a row for each validation, each gap in the matrix, and each
// reason why the audit is partial. The first column tells them apart.
func writeCSV(w io.Writer, a audit.Audit) {
	out := csv.NewWriter(w)
	defer out.Flush()
	row := func(cells ...string) {
		for i, c := range cells {
			// A spreadsheet runs a cell that starts like a formula.
			if cells[i] = strings.TrimSpace(printable(c)); cells[i] != "" && strings.ContainsRune("=+-@", rune(cells[i][0])) {
				cells[i] = "'" + cells[i]
			}
		}
		_ = out.Write(cells) // w keeps its error
	}
	row("verdict", "source", "title", "author", "time", "releases", "version", "commit", "failures", "warnings", "rule", "line", "reason", "url")
	for _, r := range a.Validations {
		when, worst, line := "", check.Finding{}, ""
		if !r.Time.IsZero() {
			when = r.Time.Format(time.RFC3339)
		}
		if r.Verdict == check.Fail || r.Verdict == check.Warn {
			worst = r.Findings[0]
		}
		if worst.Line > 0 {
			line = strconv.Itoa(worst.Line)
		}
		row(string(r.Verdict), r.Source, r.Title, r.Author, when, strings.Join(r.Releases, " "), r.Build.Version, r.Build.Commit,
			strconv.Itoa(countLevel(r, check.LevelFail)), strconv.Itoa(countLevel(r, check.LevelWarn)), worst.Rule, line, plain(reasonOf(r)), r.URL)
	}
	for _, fix := range a.Matrix.Fixes {
		for _, c := range fix.Cells {
			if c.Gap {
				row(string(gapMark), c.Source, fix.Title, "", "", c.Release, "", "", "", "", "", "", "This backport has no validation.", c.URL)
			}
		}
	}
	for _, why := range a.Partial {
		row("partial", "", "", "", "", "", "", "", "", "", "", "", why, "")
	}
}
