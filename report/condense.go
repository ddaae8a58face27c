package report

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
)

// listWrappers start the lines that only wrap the items of a YAML or JSON list.
var listWrappers = []string{"{", "}", "]", `"`, "apiVersion:", "items:", "kind: List", "metadata:", "resourceVersion:", "selfLink:"}

// condense returns the lines of v, with no rows but the wanted ones, which are in
// the order of their lines, and how many other rows there were. Each YAML, JSON or
// describe listing becomes a table of its objects, and then the versions that they
// show. An object may be a hundred lines, or a thousand objects one line, but a
// row can be dropped alone.
func condense(v *record.Validation, wanted []*record.Resource) (out []exhibit, dropped int) {
	const wrapperLines = 8
	wraps := func(e exhibit, edge int) bool {
		return max(e.no-edge, edge-e.no) <= wrapperLines && ascii.HasAnyPrefix(strings.TrimSpace(e.text), listWrappers...)
	}
	dropped = len(v.Resources) - len(wanted)
	rest, images, components, unread := v.Resources, v.Images, v.Components, v.Unread
	rowsEnd, wrapEnd, documentEnd := 0, 0, -wrapperLines
	for e := range exhibitsOf(v) {
		for len(rest) > 0 && rest[0].Line <= e.no {
			place := rest[0].Listing
			n := sort.Search(len(rest), func(i int) bool { return rest[i].Listing > place })
			listing := v.Listings[place-1]
			if rowsEnd = listing.EndLine; rest[0].Object {
				k := sort.Search(len(wanted), func(i int) bool { return wanted[i].Listing > place })
				out = append(append(out, objectTable(rest[:n], wanted[:k])...), versionLines(&images, &components, listing)...)
				wanted, documentEnd = wanted[k:], listing.EndLine
			}
			rest = rest[max(n, 1):]
		}
		for len(unread) > 0 && unread[0].EndLine < e.no {
			unread = unread[1:]
		}
		switch {
		case len(wanted) > 0 && wanted[0].Line <= e.no && !wanted[0].Object:
			e.row, wrapEnd, wanted = wanted[0], wanted[0].EndLine, wanted[1:]
		case e.no <= wrapEnd, len(unread) > 0 && unread[0].Line <= e.no && e.no > documentEnd:
		case e.no <= rowsEnd, wraps(e, documentEnd), len(rest) > 0 && rest[0].Object && wraps(e, rest[0].Line):
			continue
		}
		out = append(out, e)
	}
	return out, dropped
}

// objectTable returns a header for objects, and a row for each that is wanted.
func objectTable(objects []record.Resource, wanted []*record.Resource) []exhibit {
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
	for _, r := range wanted {
		table = append(table, exhibit{no: r.Line, row: r, text: row(cmp.Or(r.Namespace, "<none>"), strings.ToLower(r.Kind)+"/"+r.Name, func(header string) string {
			return cmp.Or(r.Columns.Get(header), map[bool]string{true: "<none>", false: "<unknown>"}[header == "READINESS GATES"])
		})})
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
