package table

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/internal/line"
)

var (
	// foreignHeaders mark tables with a NAME that list no resources: those of
	// top, crictl, lsblk and kubectl's own housekeeping.
	foreignHeaders = ascii.NewList("CPU(cores) MEMORY(bytes) ATTEMPT MAJ:MIN SHORTNAMES AUTHINFO MOUNTPOINT")
	// resourceHeaders mark a table with a NAME as one of resources, though its kind is
	// unknown. So does any column of health.
	resourceHeaders = ascii.Set{"AGE": true, "CREATED AT": true, "IMAGE": true, "IMAGES": true}
	// commonHeaders are those that custom resources print as often as built-in kinds do.
	commonHeaders = ascii.NewList("NAME READY STATUS AGE")
)

// readHeader opens a listing, and reports whether header is that of a table of resources.
func (r *Reader) readHeader(header, rows []line.Line) bool {
	r.Close()
	headers, starts := splitHeader(header)
	if lostGaps(headers, r.command.Headers) {
		headers = r.command.Headers
		starts = nil
	}
	isOfOtherProgram := slices.ContainsFunc(headers, foreignHeaders.Has) || isHelmHeader(headers)
	if len(headers) > mostColumns || isOfOtherProgram {
		return false
	}
	kind := r.identify(headers, rows)
	if kind.Name == "" && !listsResources(headers) {
		return false
	}
	l := newLayout(kind, headers)
	l.starts = starts
	l.fromHeader = true
	if kind.Name == "" && l.hasReadyThenStatus() && startsWithRow(rows) {
		l.kind = kube.KindOf(kube.Pod) // pods whose other columns were cut away
	}
	r.openListing(l, header[0].No, header[len(header)-1].No)
	return true
}

// identify returns the kind of a table, or the zero Kind.
func (r *Reader) identify(headers []string, rows []line.Line) kube.Kind {
	prefixed := kindFromFirstRow(headers, rows)
	if prefixed.Name != "" {
		return prefixed
	}
	asked := r.pendingKinds()
	kind := kindFromHeaders(headers, asked)
	if slices.Contains(asked, kind.Name) || !hasCommonHeaders(kind, headers) {
		return kind
	}
	// Such a header names the kind only if it has no further columns, and the cells agree.
	l := newLayout(kind, headers)
	fits := len(rows) == 0 || r.cut(l, rows[0]) != impossible
	onlyNameAndAge := slices.Equal(l.otherHeaders, []string{ageHeader})
	if !fits || onlyNameAndAge || hasOtherColumns(kind, headers) {
		return kube.Kind{}
	}
	return kind
}

// hasCommonHeaders reports whether headers match a table of kind's that has only commonHeaders.
func hasCommonHeaders(kind kube.Kind, headers []string) bool {
	distinctive := func(header string) bool { return !commonHeaders.Has(header) }
	return slices.ContainsFunc(knownTables()[kind.Name], func(t knownTable) bool {
		return t.starts(headers) && !slices.ContainsFunc(t.plain, distinctive)
	})
}

// hasOtherColumns reports whether one of headers is neither kind's nor added by kubectl.
func hasOtherColumns(kind kube.Kind, headers []string) bool {
	builtin := builtinColumns(kind, headers)
	return slices.ContainsFunc(trimAddedHeaders(headers), func(header string) bool {
		return !builtin[header] && header != "LABELS"
	})
}

// lostGaps reports whether headers are the custom columns that were typed, split at the wrong spaces.
func lostGaps(headers, typed []string) bool {
	differInNumber := len(typed) > 0 && len(typed) != len(headers)
	return differInNumber && strings.Join(typed, " ") == strings.Join(headers, " ")
}

// listsResources reports whether a table of no known kind, which no kubectl
// command claims, is still one of resources.
func listsResources(headers []string) bool {
	if !slices.Contains(headers, nameHeader) {
		return false
	}
	marksResources := func(header string) bool { return resourceHeaders[header] }
	return slices.ContainsFunc(headers, marksResources) || kube.HasHealthColumn("", headers)
}

// kindFromFirstRow returns the kind in front of the first row's name, if there is one.
func kindFromFirstRow(headers []string, rows []line.Line) kube.Kind {
	name := slices.Index(headers, nameHeader)
	afterNamespace := name == 1 && headers[0] == namespaceHeader
	nameLeads := name == 0 || afterNamespace
	if len(rows) == 0 || !nameLeads {
		return kube.Kind{}
	}
	// The NAMESPACE cell may be empty, so the name can be either word.
	for _, word := range slices.Backward(firstN(firstWords(rows[0].Text), name+1)) {
		kind, _ := cutKind(word)
		if kind.Name != "" {
			return kind
		}
	}
	return kube.Kind{}
}

// kindFromHeaders names the kind of a table from its headers and the kinds that its
// command asked for.
func kindFromHeaders(headers, asked []string) kube.Kind {
	for _, name := range asked {
		kind := kube.KindOf(name)
		if matchesKind(kind, headers) {
			return kind
		}
	}
	match := firstKindMatching(headers)
	onlyCandidate := match.Name == "" && len(asked) == 1
	for _, name := range asked {
		kind := kube.KindOf(name)
		// A custom resource may copy any header, but one that copies a pod's or a
		// node's is less likely than a command whose output is missing.
		mayCopyHeader := kind.Custom() && !isPodOrNode(match.Name)
		if mayCopyHeader || onlyCandidate {
			kind.Name = name
			return kind
		}
	}
	return match
}

// firstKindMatching returns the first kind that headers alone can name, or the zero Kind.
func firstKindMatching(headers []string) kube.Kind {
	for _, kind := range kube.Kinds {
		if !kind.Vague && matchesKind(kind, headers) {
			return kind
		}
	}
	return kube.Kind{}
}

func isPodOrNode(kind string) bool { return kind == kube.Pod || kind == kube.Node }

// signatures are columns that give a kind away even where others were cut.
var signatures = map[string][]string{
	kube.Pod:  {"READY", "STATUS", "RESTARTS"},
	kube.Node: {"STATUS", "ROLES"},
}

// matchesKind reports whether headers hold kind's signature, or start like one of its tables.
func matchesKind(kind kube.Kind, headers []string) bool {
	missing := func(header string) bool { return !slices.Contains(headers, header) }
	signature, ok := signatures[kind.Name]
	if ok && !slices.ContainsFunc(signature, missing) {
		return true
	}
	return slices.ContainsFunc(knownTables()[kind.Name], func(t knownTable) bool { return t.starts(headers) })
}

// starts reports whether the server's part of headers starts with t's plain columns.
func (t knownTable) starts(headers []string) bool {
	return slices.Equal(firstN(trimAddedHeaders(headers), len(t.plain)), t.plain)
}

// trimAddedHeaders drops the columns that kubectl puts in front of the server's.
func trimAddedHeaders(headers []string) []string {
	for i, header := range headers {
		if header != eventHeader && header != namespaceHeader {
			return headers[i:]
		}
	}
	return nil
}
