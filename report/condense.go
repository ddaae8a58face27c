package report

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
)

// listWrappers start the lines that only wrap the items of a YAML or JSON list.
var listWrappers = []string{"{", "}", "]", `"`, "apiVersion:", "items:", "kind: List", "metadata:", "resourceVersion:", "selfLink:"}

// condense replaces each YAML, JSON or describe listing by a table of its
// objects, and then the versions that they show. An object may be a hundred
// lines, or a thousand objects one line, but a row can be kept or dropped alone.
// rows gives the exhibit of each of v.Resources.
func condense(v *record.Validation, exhibits []exhibit) (out []exhibit, rows []int, condensed bool) {
	rows = make([]int, len(v.Resources))
	if !slices.ContainsFunc(v.Resources, func(r record.Resource) bool { return r.Object }) {
		at := 0
		for i := range v.Resources {
			for at < len(exhibits)-1 && exhibits[at].no < v.Resources[i].Line {
				at++
			}
			rows[i] = at
		}
		return exhibits, rows, false
	}
	const wrapperLines = 8
	wraps := func(e exhibit, edge int) bool {
		return max(e.no-edge, edge-e.no) <= wrapperLines && ascii.HasAnyPrefix(strings.TrimSpace(e.text), listWrappers...)
	}
	images, components := v.Images, v.Components
	for i := 0; i < len(v.Resources); {
		r := &v.Resources[i]
		listing := v.Listings[r.Listing-1]
		for ; len(exhibits) > 0 && (exhibits[0].no < r.Line || exhibits[0].no == r.Line && !r.Object); exhibits = exhibits[1:] {
			if !r.Object || !wraps(exhibits[0], r.Line) {
				out = append(out, exhibits[0])
			}
		}
		if !r.Object {
			rows[i], i = max(len(out)-1, 0), i+1
			continue
		}
		n := 1
		for i+n < len(v.Resources) && v.Resources[i+n].Listing == r.Listing {
			n++
		}
		for j, text := range objectTable(v.Resources[i : i+n]) {
			out = append(out, exhibit{no: v.Resources[i+max(j-1, 0)].Line, text: text, gap: j == 0})
			rows[i+max(j-1, 0)] = len(out) - 1
		}
		out, i = append(out, versionLines(&images, &components, listing)...), i+n
		for len(exhibits) > 0 && (exhibits[0].no <= listing.EndLine || wraps(exhibits[0], listing.EndLine)) {
			exhibits = exhibits[1:]
		}
	}
	return append(out, exhibits...), rows, true
}

// objectTable returns a header and a row for each of objects, which are of one kind.
func objectTable(objects []record.Resource) []string {
	var headers []string
	namespaced := false
	for i := range objects {
		namespaced = namespaced || objects[i].Namespace != ""
		for _, header := range objects[i].Columns.Headers {
			if !slices.Contains(headers, header) {
				headers = append(headers, header)
			}
		}
	}
	if objects[0].Kind == kube.Node && !slices.Contains(headers, "STATUS") {
		headers = append(headers, "STATUS")
	}
	row := func(namespace, name string, cell func(header string) string) string {
		cells := []string{name}
		if namespaced {
			cells = []string{namespace, name}
		}
		for _, header := range headers {
			cells = append(cells, cell(header))
		}
		return strings.Join(cells, "   ")
	}
	lines := []string{row("NAMESPACE", "NAME", func(header string) string { return header })}
	for i := range objects {
		r := &objects[i]
		lines = append(lines, row(cmp.Or(r.Namespace, "<none>"), strings.ToLower(r.Kind)+"/"+r.Name, func(header string) string {
			return cmp.Or(r.Columns.Get(header), map[bool]string{true: "<none>", false: "<unknown>"}[header == "READINESS GATES"])
		}))
	}
	return lines
}

// versionLines takes the images and components of listing off the fronts of the
// lists, and returns a line for each distinct one that reads back as it.
func versionLines(images *[]record.Image, components *[]record.Component, listing record.Listing) []exhibit {
	var out []exhibit
	seen := map[string]bool{}
	add := func(no int, text string) {
		if no >= listing.Line && !seen[text] {
			out, seen[text] = append(out, exhibit{no: no, text: "    " + text, gap: len(out) == 0}), true
		}
	}
	for ; len(*images) > 0 && (*images)[0].Line <= listing.EndLine; *images = (*images)[1:] {
		if image := (*images)[0]; image.Tag != "" {
			add(image.Line, map[bool]string{true: "- ", false: "image: "}[image.Cached]+path.Join(image.Registry, image.Repository)+":"+image.Tag)
		}
	}
	for ; len(*components) > 0 && (*components)[0].Line <= listing.EndLine; *components = (*components)[1:] {
		if c := (*components)[0]; c.Kind == record.ArtifactChart {
			add(c.Line, "helm.sh/chart: "+c.Name+"-"+c.Version)
		} else {
			add(c.Line, "containerRuntimeVersion: "+c.Name+"://"+c.Version)
		}
	}
	return out
}
