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

// condense returns the lines of v, with no rows but those that are wanted, and
// how many others there were. Each YAML, JSON or describe listing becomes a
// table of its objects, and then the versions that they show. An object may be a
// hundred lines, or a thousand objects one line, but a row can be dropped alone.
func condense(v *record.Validation, wanted map[*record.Resource]bool) (out []exhibit, dropped int) {
	const wrapperLines = 8
	wraps := func(e exhibit, edge int) bool {
		return max(e.no-edge, edge-e.no) <= wrapperLines && ascii.HasAnyPrefix(strings.TrimSpace(e.text), listWrappers...)
	}
	rest, images, components := v.Resources, v.Images, v.Components
	skipTo, documentEnd := 0, -wrapperLines
	for e := range exhibitsOf(v) {
		for len(rest) > 0 && rest[0].Line <= e.no {
			r := &rest[0]
			n, listing := 1, v.Listings[r.Listing-1]
			switch {
			case r.Object:
				for n < len(rest) && rest[n].Listing == r.Listing {
					n++
				}
				table := objectTable(rest[:n], wanted)
				out = append(append(out, table...), versionLines(&images, &components, listing)...)
				skipTo, documentEnd, dropped = listing.EndLine, listing.EndLine, dropped+n+1-len(table)
			case wanted[r]:
				e.row = r
			default:
				skipTo, dropped = max(r.Line, r.EndLine), dropped+1
			}
			rest = rest[n:]
		}
		if e.no > skipTo && !wraps(e, documentEnd) && (len(rest) == 0 || !rest[0].Object || !wraps(e, rest[0].Line)) {
			out = append(out, e)
		}
	}
	return out, dropped
}

// objectTable returns a header and a row for each of objects that is wanted.
func objectTable(objects []record.Resource, wanted map[*record.Resource]bool) []exhibit {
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
	table := []exhibit{{no: objects[0].Line, text: row("NAMESPACE", "NAME", func(header string) string { return header }), gap: true}}
	for i := range objects {
		if r := &objects[i]; wanted[r] {
			table = append(table, exhibit{no: r.Line, row: r, text: row(cmp.Or(r.Namespace, "<none>"), strings.ToLower(r.Kind)+"/"+r.Name, func(header string) string {
				return cmp.Or(r.Columns.Get(header), map[bool]string{true: "<none>", false: "<unknown>"}[header == "READINESS GATES"])
			})})
		}
	}
	return table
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
