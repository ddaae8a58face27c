package report

import (
	"io"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// A terminal writes a document as text.
type terminal struct {
	w io.Writer
	Options
	started bool
}

func writeText(w io.Writer, d document, opts Options) {
	(&terminal{w: w, Options: opts}).write(d)
}

func (t *terminal) write(d document) {
	for _, b := range d {
		if b.Fold != nil && !b.Fold.Open || b.Fence != nil || b.Chart != nil {
			continue
		}
		if t.started {
			put(t.w, "\n")
		}
		switch t.started = true; {
		case b.Heading != nil:
			put(t.w, t.paint("1;"+marks[b.Heading.Mark].color, wrap(plain(b.Heading.Text), t.Width)), "\n")
		case b.Paragraph != "":
			put(t.w, wrap(plain(b.Paragraph), t.Width), "\n")
		case b.List != nil:
			for _, item := range b.List {
				put(t.w, "- ", strings.ReplaceAll(wrap(plain(item), t.Width-len("- ")), "\n", "\n  "), "\n")
			}
		case b.Table != nil:
			t.writeTable(b.Table)
		case b.Fold != nil:
			put(t.w, t.paint("1", b.Fold.Summary), "\n")
			t.started = false
			t.write(b.Fold.Blocks)
		}
	}
}

// paint colours each line by itself, so that a table can cut between them.
func (t *terminal) paint(code, s string) string {
	if code = strings.TrimSuffix(code, ";"); !t.Color || code == "" {
		return s
	}
	return "\x1b[" + code + "m" + strings.ReplaceAll(s, "\n", "\x1b[0m\n\x1b["+code+"m") + "\x1b[0m"
}

func plain(prose string) string { return strings.ReplaceAll(printable(prose), "`", "") }

func plainCell(c cell) string {
	if c.Mark != "" && c.Text == "" {
		return marks[c.Mark].word
	}
	return plain(c.Text)
}

const columnGap = "  "

func (t *terminal) writeTable(tab *table) {
	widths, floors := make([]int, len(tab.Header)), make([]int, len(tab.Header))
	for i, name := range tab.Header {
		widths[i] = runewidth.StringWidth(plain(name))
		for _, row := range tab.Rows {
			widths[i] = max(widths[i], runewidth.StringWidth(plainCell(row[i])))
			if address := row[i].URL; address != "" && strings.Contains(row[i].Text, address) {
				floors[i] = max(floors[i], len(address)) // an address that is wrapped cannot be clicked
			}
		}
	}
	t.narrow(widths, floors)
	var out strings.Builder
	style := renderer.NewBlueprint(tw.Rendition{Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone}})
	writeTable(&out, tab, style, func(c cell, column int) string {
		text := wrap(plainCell(c), widths[column])
		if column == tab.Right && column > 0 {
			text = runewidth.FillLeft(text, widths[column])
		}
		return t.paint(marks[c.Mark].color, text)
	}, tablewriter.WithTrimSpace(tw.Off), tablewriter.WithPadding(tw.Padding{Right: columnGap, Overwrite: true}))
	for l := range strings.Lines(out.String()) {
		put(t.w, strings.TrimRight(l, " \n"), "\n")
	}
}

// narrow takes from the widest column that can give, until the table fits the terminal.
func (t *terminal) narrow(widths, floors []int) {
	const narrowest = 8
	total := len(columnGap) * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	for ; t.Width > 0 && total > t.Width; total-- {
		widest := -1
		for i, width := range widths {
			if width > max(narrowest, min(floors[i], t.Width*2/3)) && (widest < 0 || width > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return
		}
		widths[widest]--
	}
}

// wrap breaks s at spaces, and inside a word that is too long for a line.
func wrap(s string, width int) string {
	if width <= 0 || runewidth.StringWidth(s) <= width {
		return s
	}
	var out strings.Builder
	used := 0
	for word := range strings.FieldsSeq(s) {
		switch {
		case used > 0 && used+1+runewidth.StringWidth(word) <= width:
			out.WriteByte(' ')
			used++
		case used > 0:
			out.WriteByte('\n')
			used = 0
		}
		word = runewidth.Wrap(word, width)
		out.WriteString(word)
		used += runewidth.StringWidth(word[strings.LastIndexByte(word, '\n')+1:])
	}
	return out.String()
}
