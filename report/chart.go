package report

import (
	"fmt"
	"strconv"
	"time"

	"github.com/rvparse/rvparse/report/audit"
	"github.com/rvparse/rvparse/report/check"
)

// A chart is stacked bars, laid out in pixels.
type chart struct {
	Width, Height int
	Bars          []bar
	Labels        []label
	Legend        []check.Verdict
}

type bar struct {
	Mark                check.Verdict
	X, Y, Width, Height int
	Title               string
}

type label struct {
	X, Y int
	Text string
}

// monthChart draws verdicts by month. A month with no validation keeps its place.
func monthChart(months []audit.Month) *chart {
	const (
		slot, barWidth  = 56, 40
		plot, textSpace = 160, 18
		longestGap      = 24 // empty months; a stray date must not stretch the axis
	)
	c := &chart{Height: plot + 2*textSpace, Legend: []check.Verdict{check.Pass, check.Warn, check.Inconclusive, check.Fail}}
	highest := 1
	for _, m := range months {
		highest = max(highest, total(m.Totals))
	}
	var next time.Time
	for _, m := range months {
		start, _ := time.Parse("2006-01", m.Month)
		for ; next.Before(start) && next.AddDate(0, longestGap, 0).After(start); next = next.AddDate(0, 1, 0) {
			c.Labels = append(c.Labels, label{c.Width + slot/2, c.Height - 4, next.Format("2006-01")})
			c.Width += slot
		}
		y := textSpace + plot
		for i, n := range []int{m.Totals.Pass, m.Totals.Warn, m.Totals.Inconclusive, m.Totals.Fail} {
			if height := max(n*(plot-4)/highest, 1); n > 0 {
				y -= height
				c.Bars = append(c.Bars, bar{c.Legend[i], c.Width + (slot-barWidth)/2, y, barWidth, height, fmt.Sprintf("%s: %d %s", m.Month, n, c.Legend[i])})
			}
		}
		c.Labels = append(c.Labels, label{c.Width + slot/2, y - 4, strconv.Itoa(total(m.Totals))}, label{c.Width + slot/2, c.Height - 4, m.Month})
		c.Width, next = c.Width+slot, start.AddDate(0, 1, 0)
	}
	return c
}

func total(t audit.Totals) int { return t.Pass + t.Warn + t.Fail + t.Inconclusive }
