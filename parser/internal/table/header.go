package table

import (
	"slices"
	"strings"
	"sync"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// foreignHeaders mark tables with a NAME that list no resources: those of
// helm, top, crictl, lsblk and kubectl's own housekeeping.
var foreignHeaders = ascii.NewSet("CPU(cores) MEMORY(bytes) UPDATED ATTEMPT MAJ:MIN SHORTNAMES AUTHINFO MOUNTPOINT")

// knownHeaders holds every built-in header, to tell where one ends when a
// header line has lost its gaps.
var knownHeaders = sync.OnceValue(func() ascii.Set {
	known := ascii.NewSet("NAMESPACE EVENT LABELS REVISION CHART")
	for _, tables := range tablesOf() {
		for _, t := range tables {
			for _, header := range t.wide {
				known[header] = true
			}
		}
	}
	return known
})

// IsHeader reports whether s, which has no indentation, heads a table.
func IsHeader(s string) bool {
	s = trimTypeAhead(s)
	if !ascii.Upper.Starts(s) && !strings.Contains(s, "  "+nameHeader) {
		return false
	}
	first, rest, _ := strings.Cut(strings.ReplaceAll(s, "\t", "  "), " ")
	if strings.HasSuffix(first, ":") || rest == "" {
		return false
	}
	if ascii.Lower.Any(s) { // custom columns keep the case that was typed
		return line.HasGap(s) && strings.Contains("  "+s+"  ", "  "+nameHeader+"  ")
	}
	second, _, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	known := knownHeaders()
	return known[first] && (known[second] || first == nameHeader && line.HasGap(s)) || known[first+" "+second] ||
		line.HasGap(s) && ascii.Upper.All(first) && ascii.Upper.Starts(second) && !ascii.Digit.Any(s)
}

// trimTypeAhead drops keys that were typed while kubectl ran, and so were
// echoed in front of its header.
func trimTypeAhead(s string) string {
	const longest = 40
	i := strings.Index(s[:min(len(s), longest)], nameHeader)
	if i > 0 && !ascii.Upper.Any(strings.TrimPrefix(s[:i], "^C")) && s[i-1] != '_' && !line.HasGap(s[:i]) {
		return s[i:]
	}
	return s
}

// splitHeader returns the headers on a line, or on a line and its wrapped
// rest, and the offset of each.
func splitHeader(lines []line.Line) (headers []string, starts []int) {
	known := knownHeaders()
	s := lines[0].Text[:lines[0].Indent()] + strings.ReplaceAll(trimTypeAhead(lines[0].Body()), "\u00a0", " ")
	for _, wrapped := range lines[1:min(len(lines), 4)] {
		last := s[strings.LastIndexAny(s, " \t")+1:]
		next, _, _ := strings.Cut(wrapped.Body(), " ")
		switch {
		case known[last+" "+next]:
			s += " "
		case known[last] || wrapped.Indent() > 0:
			s += "  "
		}
		s += wrapped.Body()
	}
	gaps := line.HasGap(strings.TrimLeft(s, " "))
	for _, w := range splitWords(nil, s) {
		header, last := s[w.start:w.end], len(headers)-1
		if last >= 0 && !w.gap {
			joined := headers[last] + " " + header
			if known[joined] || gaps && (!known[headers[last]] || !known[header]) || !ascii.Alpha.Any(header) {
				headers[last] = joined
				continue
			}
		}
		headers, starts = append(headers, header), append(starts, w.column)
	}
	return headers, starts
}

// identify names the kind of a table from its headers and the kinds that its
// command asked for.
func identify(headers, kinds []string) kube.Kind {
	for _, name := range kinds {
		if k := kube.KindOf(name); hasSignature(k, headers) {
			return k
		}
	}
	var lookalike kube.Kind
	if i := slices.IndexFunc(kube.Kinds, func(k kube.Kind) bool { return !k.Vague && hasSignature(k, headers) }); i >= 0 {
		lookalike = kube.Kinds[i]
	}
	// A custom resource may copy any header, but one that copies a pod's or a
	// node's is less likely than a command whose output is missing.
	for _, name := range kinds {
		k := kube.KindOf(name)
		copied := k.Custom() && signatures[lookalike.Name] == nil
		if copied || lookalike.Name == "" && len(kinds) == 1 {
			k.Name = name
			return k
		}
	}
	return lookalike
}

// listsResources reports whether a table of no known kind, which no kubectl
// command claims, is still one of resources.
func listsResources(headers []string) bool {
	return slices.Contains(headers, nameHeader) && slices.ContainsFunc(headers, func(h string) bool {
		return h == "AGE" || h == "READY" || h == "AVAILABLE" || h == "CREATED AT" || h == "STATUS"
	})
}
