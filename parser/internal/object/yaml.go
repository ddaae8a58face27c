package object

import (
	"errors"
	"iter"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// largestItem is past what etcd stores, even when printed with indentation.
const largestItem = 4 << 20

// firstKeys are the keys that a document starts with.
var firstKeys = ascii.NewSet("apiVersion kind clientVersion serverVersion")

// YAMLLength returns how many of lines, from the first, are one YAML document
// of Kubernetes. It is 0 if none starts there.
func YAMLLength(lines []line.Line) int {
	first, _, _ := line.Field(strings.TrimPrefix(lines[0].Words(), "- "))
	if !firstKeys[first] || len(lines) < 2 {
		return 0
	}
	indent, listed := baseIndent(lines), strings.HasPrefix(lines[0].Words(), "- ")
	n := 1
	for ; n < len(lines); n++ {
		l := lines[n]
		key, _, isField := line.Field(l.Words())
		switch {
		case ascii.HasAnyPrefix(l.Body(), "```", "$ "):
			return n
		case l.Indent() > indent, line.IsEllipsis(l.Body()), l.Indent() == indent && l.Body()[0] == '#' && l.Follows(lines[n-1]):
		case l.Indent() < indent:
			return n
		case strings.HasPrefix(l.Words(), "- ") && l.Follows(lines[n-1]):
			if listed {
				return n
			}
		case !isField || key == first || listed || !ascii.Lower.Starts(key) || !ascii.Alpha.All(key):
			return n
		}
	}
	return n
}

// baseIndent is that of a document's top level. A paste often loses the
// indentation of its first line only, so the second is asked where it can say.
func baseIndent(lines []line.Line) int {
	if _, value, _ := line.Field(lines[0].Words()); value != "" && lines[0].Body()[0] != '-' && lines[0].Indent() == 0 {
		return lines[1].Indent()
	}
	return lines[0].Indent()
}

// YAML yields the items of a document that YAMLLength measured.
func YAML(lines []line.Line, now time.Time) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		indent, start := lines[0].Indent(), -1
		if len(lines) > 1 {
			indent = baseIndent(lines)
		}
		for i, l := range lines {
			if l.Body() == "items:" && l.Indent() == indent && i+1 < len(lines) {
				start = i + 1
			}
		}
		if start < 0 {
			yield(yamlItem(lines, indent, now))
			return
		}
		dash := lines[start].Indent()
		for i := start + 1; i <= len(lines); i++ {
			if i < len(lines) && (lines[i].Indent() > dash || line.IsEllipsis(lines[i].Body())) {
				continue
			}
			if !yield(yamlItem(lines[start:i], dash, now)) || i == len(lines) || !strings.HasPrefix(lines[i].Body(), "-") {
				return
			}
			start = i
		}
	}
}

func yamlItem(lines []line.Line, indent int, now time.Time) Item {
	var text []byte
	var o object
	var seen record.Resource
	live, top := false, indent
	for i, l := range lines {
		body, at := l.Words(), l.Indent()
		if i == 0 {
			if rest, listed := strings.CutPrefix(body, "- "); listed {
				body, top = rest, indent+2
			}
			at = top
		}
		if line.IsEllipsis(l.Body()) || len(text) > largestItem {
			continue
		}
		text = append(append(append(text, strings.Repeat(" ", max(at-top, 0))...), body...), '\n')
		switch key, value, _ := line.Field(body); {
		case at == top && key == "status":
			o.hasStatus = value == ""
		case key == "kind" && seen.Kind == "":
			seen.Kind = value
		case key == "creationTimestamp":
			live = live || value != "null"
		}
	}
	// A field of another type than here, as a custom resource may have, is passed over.
	var mistyped *yaml.LoadErrors
	if len(text) <= largestItem {
		if err := yaml.Load(text, &o, yaml.WithUniqueKeys(false)); err == nil || errors.As(err, &mistyped) {
			if item := o.item(lines, now); item.Class != Fragment || !o.hasStatus {
				return item
			}
		}
	}
	if live || o.hasStatus {
		return Item{Lines: lines, Class: Broken, Resource: seen}
	}
	return Item{Lines: lines, Class: Manifest, Resource: seen}
}
