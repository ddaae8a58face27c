package report

import (
	_ "embed"
	"fmt"
	"html"
	"io"
	"strings"
)

//go:embed page.css
var pageStyle string

// writeHTML writes one page that loads nothing and runs nothing.
//
// It uses no template: html/template makes the linker keep every method of the
// GitHub client, which adds 4 MB to the binary and slows every start.
func writeHTML(w io.Writer, title string, d document) {
	put(w, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>`, title, "</title>\n<style>\n", pageStyle, "</style>\n</head>\n<body>\n")
	writeHTMLBlocks(w, d)
	put(w, "</body>\n</html>\n")
}

func writeHTMLBlocks(w io.Writer, d document) {
	for _, b := range d {
		switch {
		case b.Heading != nil:
			put(w, fmt.Sprintf("<h%d>%s</h%[1]d>\n", b.Heading.Level, htmlCell(cell{Mark: b.Heading.Mark, Text: b.Heading.Text})))
		case b.Paragraph != "":
			put(w, "<p>", htmlProse(b.Paragraph), "</p>\n")
		case b.List != nil:
			put(w, "<ul>\n")
			for _, item := range b.List {
				put(w, "<li>", htmlProse(item), "</li>\n")
			}
			put(w, "</ul>\n")
		case b.Table != nil:
			writeHTMLTable(w, b.Table)
		case b.Fold != nil:
			put(w, "<details><summary>", htmlCell(cell{Mark: b.Fold.Mark, Text: b.Fold.Summary}), "</summary>\n")
			writeHTMLBlocks(w, b.Fold.Blocks)
			put(w, "</details>\n")
		case b.Fence != nil:
			put(w, "<pre>", html.EscapeString(strings.Join(b.Fence.Lines, "\n")), "</pre>\n")
		case b.Chart != nil:
			writeChart(w, b.Chart)
		}
	}
}

func htmlProse(prose string) string {
	var out strings.Builder
	for piece, quoted := range spans(prose) {
		if piece = html.EscapeString(piece); quoted {
			piece = "<code>" + piece + "</code>"
		}
		out.WriteString(piece)
	}
	return out.String()
}

func htmlCell(c cell) string {
	text := htmlProse(c.Text)
	if _, known := marks[c.Mark]; known {
		text = strings.TrimSpace(fmt.Sprintf(`<span class="mark %s">%[1]s</span> %s`, c.Mark, text))
	}
	if address := link(c.URL); address != "" {
		return `<a href="` + html.EscapeString(address) + `">` + text + "</a>"
	}
	return text
}

func writeHTMLTable(w io.Writer, t *table) {
	row := func(tag string, cells []cell) {
		put(w, "<tr>")
		for i, c := range cells {
			class := ""
			if i > 0 && i == t.Right {
				class = ` class="right"`
			}
			put(w, "<", tag, class, ">", htmlCell(c), "</", tag, ">")
		}
		put(w, "</tr>\n")
	}
	header := make([]cell, len(t.Header))
	for i, name := range t.Header {
		header[i].Text = name
	}
	put(w, `<div class="scroll"><table>`, "\n")
	row("th", header)
	for _, cells := range t.Rows {
		row("td", cells)
	}
	put(w, "</table></div>\n")
}

func writeChart(w io.Writer, c *chart) {
	put(w, fmt.Sprintf(`<div class="scroll"><svg width="%d" height="%d" role="img" aria-label="Verdicts by month">`, c.Width, c.Height), "\n")
	for _, b := range c.Bars {
		put(w, fmt.Sprintf(`<rect class="%s" x="%d" y="%d" width="%d" height="%d"><title>%s</title></rect>`,
			b.Mark, b.X, b.Y, b.Width, b.Height, html.EscapeString(b.Title)), "\n")
	}
	for _, l := range c.Labels {
		put(w, fmt.Sprintf(`<text x="%d" y="%d">%s</text>`, l.X, l.Y, html.EscapeString(l.Text)), "\n")
	}
	put(w, "</svg></div>\n<p>")
	for _, verdict := range c.Legend {
		put(w, htmlCell(cell{Mark: mark(verdict)}), " ")
	}
	put(w, "</p>\n")
}
