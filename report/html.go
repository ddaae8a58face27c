package report

import (
	_ "embed"
	"html/template"
	"io"
	"sync"
)

//go:embed page.html
var pageSource string

type span struct {
	Text   string
	Quoted bool
}

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"link": link,
		"spans": func(prose string) (out []span) {
			for text, quoted := range spans(prose) {
				out = append(out, span{text, quoted})
			}
			return out
		},
	}).Parse(pageSource))
})

// writeHTML writes one page that loads nothing and runs nothing.
func writeHTML(w io.Writer, title string, d document) {
	_ = pageTemplate().Execute(w, struct { // w keeps its error
		Title  string
		Blocks document
	}{title, d})
}
