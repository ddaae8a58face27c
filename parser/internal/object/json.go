package object

import (
	"encoding/json"
	"errors"
	"iter"
	"reflect"
	"strings"
	"time"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// JSONLength returns how many of lines, from the first, are one JSON document
// of Kubernetes, whole or cut off. It is 0 if none starts there.
func JSONLength(lines []line.Line) int {
	rest, ok := strings.CutPrefix(lines[0].Body(), "{")
	if rest = strings.TrimSpace(rest); rest == "" && len(lines) > 1 {
		rest = lines[1].Body()
	}
	if !ok || !ascii.HasAnyPrefix(rest, `"apiVersion"`, `"kind"`, `"clientVersion"`, `"serverVersion"`, `"items"`) {
		return 0
	}
	depth := 0
	for n, l := range lines {
		if !ascii.HasAnyPrefix(l.Body(), `"`, "{", "}", "[", "]") && !ascii.Digit.All(strings.TrimSuffix(l.Body(), ",")) && !line.IsEllipsis(l.Body()) {
			return n
		}
		for at := range brackets(l.Text) {
			depth += step(l.Text[at])
		}
		if depth <= 0 {
			return n + 1
		}
	}
	return len(lines)
}

// brackets yields the offset of each bracket of s that is outside a string.
func brackets(s string) iter.Seq[int] {
	return func(yield func(int) bool) {
		quoted := false
		for i := 0; i < len(s); i++ {
			switch c := s[i]; {
			case c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case !quoted && step(c) != 0 && !yield(i):
				return
			}
		}
	}
}

func step(c byte) int {
	switch c {
	case '{', '[':
		return 1
	case '}', ']':
		return -1
	}
	return 0
}

// JSON yields the items of a document that JSONLength measured. An item's
// lines hold only its own text, even where several items share a line.
func JSON(lines []line.Line, now time.Time) iter.Seq[Item] {
	const itemDepth = 3 // the list, its array, an item
	return func(yield func(Item) bool) {
		var item []line.Line
		depth, list, inItems := 0, false, false
		for _, l := range lines {
			from := 0
			for at := range brackets(l.Text) {
				depth += step(l.Text[at])
				switch c := l.Text[at]; {
				case c == '[' && depth == itemDepth-1:
					inItems = strings.HasSuffix(strings.TrimRight(l.Text[:at], ": \t\u00a0"), `"items"`)
					list = list || inItems
				case depth < itemDepth-1:
					inItems = false
				case inItems && c == '{' && depth == itemDepth:
					from, item = at, nil
				case inItems && c == '}' && depth == itemDepth-1:
					if !yield(jsonItem(append(item, l.With(l.Text[from:at+1])), now)) {
						return
					}
					item = nil
				}
			}
			if inItems && depth >= itemDepth {
				item = append(item, l.With(l.Text[from:]))
			}
		}
		switch {
		case !list:
			yield(jsonItem(lines, now))
		case item != nil:
			yield(jsonItem(item, now))
		case depth > 0:
			yield(Item{Lines: lines[len(lines)-1:], Class: Broken})
		}
	}
}

func jsonItem(lines []line.Line, now time.Time) Item {
	var text []byte
	broken := Item{Lines: lines, Class: Broken}
	for _, l := range lines {
		text = append(text, l.Words()...)
		if _, rest, ok := strings.Cut(l.Text, `"kind":`); ok && broken.Resource.Kind == "" {
			broken.Resource.Kind, _, _ = strings.Cut(strings.TrimLeft(rest, ` "`), `"`)
		}
	}
	var o object
	var mistyped *json.UnmarshalTypeError // as for YAML
	if err := json.Unmarshal(text, &o); err != nil && !errors.As(err, &mistyped) {
		return broken
	}
	o.hasStatus = !reflect.ValueOf(o.Status).IsZero() || o.Metadata.Created != "" && strings.Contains(string(text), `"status":`)
	return o.item(lines, now)
}
