package report

import (
	"io"
	"net/url"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/rvparse/rvparse/internal/ascii"
)

func writeMarkdown(w io.Writer, d document) {
	for i, b := range d {
		if i > 0 {
			put(w, "\n")
		}
		switch {
		case b.Heading != nil:
			put(w, strings.Repeat("#", b.Heading.Level), " ", markdownCell(cell{Mark: b.Heading.Mark, Text: b.Heading.Text}), "\n")
		case b.Paragraph != "":
			put(w, markdownProse(b.Paragraph), "\n")
		case b.List != nil:
			for _, item := range b.List {
				put(w, "- ", markdownProse(item), "\n")
			}
		case b.Table != nil:
			writeMarkdownTable(w, b.Table)
		case b.Fold != nil:
			put(w, "<details><summary>", b.Fold.Summary, "</summary>\n\n") // a summary holds no input text
			writeMarkdown(w, b.Fold.Blocks)
			put(w, "\n</details>\n")
		case b.Fence != nil:
			body := strings.Join(b.Fence.Lines, "\n")
			ticks := strings.Repeat("`", max(longestRun(body, '`')+1, len("```")))
			put(w, ticks, b.Fence.Info, "\n", body, "\n", ticks, "\n")
		}
	}
}

// put writes to a buffer, which keeps any error for later.
func put(w io.Writer, parts ...string) {
	for _, part := range parts {
		_, _ = io.WriteString(w, part)
	}
}

func longestRun(s string, c byte) int {
	longest, run := 0, 0
	for i := range len(s) {
		if run++; s[i] != c {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// markup is what rvparse's own words must not be taken for. They hold none of
// it unless masking has moved a backtick, but then it must not matter.
var markup = strings.NewReplacer("<", "&lt;", "@", "@\u200b", "#", "#\u200b", "://", ":\u200b//", "[", `\[`, "*", `\*`, "_", `\_`, `\`, `\\`)

// markdownProse puts input text in code spans, where GitHub links and notifies
// nothing. Quoted text has no backtick, so one is fence enough.
func markdownProse(prose string) string {
	var out strings.Builder
	last := false
	for piece, quoted := range spans(prose) {
		switch {
		case quoted && last:
			out.WriteString(" `" + piece + "`")
		case quoted:
			out.WriteString("`" + piece + "`")
		default:
			out.WriteString(markup.Replace(piece))
		}
		last = quoted
	}
	return out.String()
}

func markdownCell(c cell) string {
	text := strings.TrimSpace(marks[c.Mark].emoji + " " + markdownProse(c.Text))
	if address := link(c.URL); address != "" {
		return "[" + text + "](" + address + ")"
	}
	return text
}

var linkChars = ascii.NewClass("a-zA-Z0-9._~:/#%?=-")

// link returns address if it is a plain web address, and otherwise "".
func link(address string) string {
	if u, err := url.Parse(address); err != nil || u.Scheme != "https" && u.Scheme != "http" || !linkChars.All(address) {
		return ""
	}
	return address
}

func writeMarkdownTable(w io.Writer, t *table) {
	// In a table "|" ends a cell even inside a code span, and a backslash before
	// it would undo its escape.
	pipes := strings.NewReplacer(`\|`, `\ \|`, "|", `\|`)
	writeTable(w, t, renderer.NewMarkdown(), func(c cell, _ int) string { return pipes.Replace(markdownCell(c)) })
}

func writeTable(w io.Writer, t *table, style tw.Renderer, text func(c cell, column int) string, options ...tablewriter.Option) {
	align := make([]tw.Align, len(t.Header))
	header := make([]string, len(t.Header))
	for i, name := range t.Header {
		if align[i], header[i] = tw.AlignLeft, text(cell{Text: name}, i); i == t.Right && i > 0 {
			align[i] = tw.AlignRight
		}
	}
	out := tablewriter.NewTable(w, append(options,
		tablewriter.WithRenderer(style),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(tw.CellAlignment{PerColumn: align}),
		tablewriter.WithRowAlignmentConfig(tw.CellAlignment{PerColumn: align}),
	)...)
	out.Header(header)
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, c := range row {
			cells[i] = text(c, i)
		}
		_ = out.Append(cells) // strings always convert
	}
	_ = out.Render() // w keeps its error
}
