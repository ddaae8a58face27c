package table

import (
	"slices"
	"strings"
	"sync"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/kube"
)

const (
	nameHeader      = "NAME"
	namespaceHeader = "NAMESPACE"
	eventHeader     = "EVENT"
	ageHeader       = "AGE"
)

// noColumn is the index of a column that a table lacks.
const noColumn = -1

// A layout is the columns of one table.
type layout struct {
	kind    kube.Kind
	headers []string
	shapes  []shape
	// starts holds the offset of each column, if it is known.
	starts []int
	// fromHeader is set where a header gave the columns, so they are no guess.
	fromHeader bool
	// guessed is set where they are only what the kind usually prints.
	guessed bool
	// showsVersions is set where ShowsVersion is true of some column.
	showsVersions bool
	// customHealth is set where columns of health take any text, as a custom resource's do.
	customHealth bool
	// otherHeaders are all but NAME and NAMESPACE. The table's resources share them.
	otherHeaders []string

	// The indexes of the columns that a resource has fields for, or noColumn.
	name, namespace, ready, status, restarts, age, version int
}

func newLayout(kind kube.Kind, headers []string) *layout {
	l := &layout{
		kind:          kind,
		headers:       headers,
		shapes:        make([]shape, len(headers)),
		showsVersions: slices.ContainsFunc(headers, ShowsVersion),
		name:          columnOf(headers, nameHeader),
		namespace:     columnOf(headers, namespaceHeader),
		ready:         columnOf(headers, "READY"),
		status:        columnOf(headers, "STATUS", "PHASE"),
		restarts:      columnOf(headers, "RESTARTS"),
		age:           columnOf(headers, ageHeader),
		version:       columnOf(headers, "VERSION"),
	}
	builtin := builtinColumns(kind, headers)
	l.customHealth = builtin == nil && kube.HasHealthColumn(kind.Name, headers)
	for i, header := range headers {
		l.shapes[i] = l.shapeOf(i, builtin[header])
		if !l.identifies(i) {
			l.otherHeaders = append(l.otherHeaders, header)
		}
	}
	return l
}

// columnOf returns the index of the first header that is one of names, in any case.
func columnOf(headers []string, names ...string) int {
	for i, header := range headers {
		for _, name := range names {
			if len(header) == len(name) && strings.EqualFold(header, name) {
				return i
			}
		}
	}
	return noColumn
}

// identifies reports whether column is the name or the namespace.
func (l *layout) identifies(column int) bool { return column == l.name || column == l.namespace }

func (l *layout) hasReadyThenStatus() bool { return l.ready != noColumn && l.status == l.ready+1 }

// shapeOf returns the shape of a column. Beyond the columns that kubectl adds, only
// a built-in one has a shape: a custom resource may print what it likes.
func (l *layout) shapeOf(column int, builtin bool) shape {
	header := l.headers[column]
	isNodeVersion := column == l.version && l.kind.Name == kube.Node
	repeated := slices.Index(l.headers, header) < column // as -L app.kubernetes.io/name does
	switch {
	case column == l.name:
		return nameShape
	case column == l.namespace:
		return namespaceShape
	case column == 0 && header == eventHeader:
		return stateShape
	case column == l.age && header == ageHeader:
		return ageShape
	case isNodeVersion && !builtin:
		return customVersionShape
	case !builtin, repeated:
		return optionalText
	}
	return builtinShape(l.kind.Name, header)
}

// alignedTo returns l with starts as its offsets, if there is one for each
// column. That places the cells that some rows leave empty.
func (l *layout) alignedTo(starts []int) *layout {
	if len(starts) != len(l.headers) {
		return l
	}
	aligned := *l
	aligned.starts = starts
	return &aligned
}

// cellAt returns the cell of a column, or "" for noColumn.
func cellAt(cells []string, column int) string {
	if column == noColumn {
		return ""
	}
	return cells[column]
}

// builtinColumns returns the headers that kubectl has for kind, provided that
// headers are such a table's and not custom columns.
func builtinColumns(kind kube.Kind, headers []string) ascii.Set {
	if kind.Custom() || !matchesKind(kind, headers) {
		return nil
	}
	return columnsOfKind(kind.Name)
}

var columnsOfKind = grammar.Memo(func(kind string) ascii.Set {
	columns := ascii.Set{}
	for _, t := range knownTables()[kind] {
		for _, header := range t.wide {
			columns[header] = true
		}
	}
	return columns
})

// A knownTable is the headers of one of a kind's tables, without and with -o wide.
type knownTable struct{ plain, wide []string }

// knownTables holds the tables of kube.Kinds, by kind.
var knownTables = sync.OnceValue(func() map[string][]knownTable {
	tables := map[string][]knownTable{}
	for _, kind := range kube.Kinds {
		for _, spec := range kind.Tables {
			plain, _, _ := strings.Cut(spec, " + ")
			wide := strings.Replace(spec, " + ", "|", 1)
			t := knownTable{plain: strings.Split(plain, "|"), wide: strings.Split(wide, "|")}
			tables[kind.Name] = append(tables[kind.Name], t)
		}
	}
	return tables
})
