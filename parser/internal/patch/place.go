package patch

import (
	"cmp"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/printed"
	"github.com/rvparse/rvparse/parser/record"
)

const (
	longestLine = 2000 // past this a line is data, not a pin
	mostPins    = 8    // on one line
)

// pins returns the versions on line i, each with the name that its place gives it.
func (h hunk) pins(i int) []record.Change {
	s := strings.TrimLeft(h.lines[i].text, "-* ")
	if len(s) > longestLine || !ascii.Digit.Any(s) && !strings.Contains(s, ":$") || ascii.HasAnyPrefix(s, "# ", "// ") {
		return nil
	}
	if c, ok := modulePin(s, h.file); ok {
		return []record.Change{c}
	}
	pins := wordPins(s)
	for j := range pins {
		if p := &pins[j]; vagueKeys[strings.ToLower(p.Name)] {
			h.nameFromNeighbours(i, p)
		} else if strings.Contains(strings.ToLower(p.Name+p.Key), "chart") && p.Of == "" {
			p.Of = record.ArtifactChart
		}
	}
	return pins
}

// modulePin reads a line of go.mod or go.sum. A replace is named by its left
// side and has the version of its right.
func modulePin(s, file string) (record.Change, bool) {
	s, _, _ = strings.Cut(s, " //")
	words := strings.Fields(strings.TrimPrefix(strings.TrimPrefix(s, "require "), "replace "))
	if base := path.Base(file); len(words) < 2 || base != "go.mod" && base != "go.sum" && !slices.Contains(words, "=>") {
		return record.Change{}, false
	}
	if words[0] == "toolchain" {
		words = []string{"go", strings.TrimPrefix(words[1], "go")}
	}
	for _, word := range slices.Backward(words[1:]) {
		if version.Dotted(word) {
			return record.Change{Name: words[0], To: strings.TrimSuffix(word, "/go.mod")}, true
		}
	}
	return record.Change{}, false
}

var wordBreaks = strings.NewReplacer(`"`, "", "'", "", "`", "", ",", " ", "(", " ", ")", " ", "[", " ", "]", " ", "|", " ", ";", " ",
	"{{ ", "{{", " }}", "}}", " ?= ", "=", " := ", "=", " = ", "=", " == ", "==", ">=", "==", "~=", "==")

// wordPins reads a line word by word, with the last key seen as their name.
func wordPins(s string) []record.Change {
	var pins []record.Change
	key, previous := "", ""
	if name, extras, ok := strings.Cut(s, "["); ok && strings.Contains(extras, "]==") { // pip's name[extra]==V
		_, pin, _ := strings.Cut(extras, "]")
		s = name + pin
	}
	s = line.ReplaceSpans(s, "](", ")", " ") // of a Markdown link, only the text counts
	for word := range strings.FieldsSeq(wordBreaks.Replace(s)) {
		if name, ok := strings.CutSuffix(word, ":"); ok && !version.Dotted(name) {
			key, previous = name, ""
			continue
		}
		if name, value, ok := strings.Cut(word, "="); ok && variableChars.All(name) && !strings.HasPrefix(value, "=") && (key == "" || !ascii.Lower.Any(name)) {
			key, word = name, value
		}
		word = unwrapDefault(strings.TrimRight(word, `:.\`))
		for _, place := range places {
			if c := place(word, key, previous); c.To != "" && len(pins) < mostPins {
				if c.Key = key; c.Name == "" || c.Name == key {
					c.Name, c.Key = key, ""
				}
				pins = append(pins, c)
				break
			}
		}
		if word != "#" && !version.Dotted(word) && !fillers[strings.ToLower(word)] {
			previous = word
		}
	}
	return pins
}

var (
	variableChars = ascii.NewClass("a-zA-Z0-9_.-")
	versionChars  = ascii.NewClass("a-zA-Z0-9._+~-")
	fillers       = ascii.NewSet("version v default is to")
	archives      = []string{".gz", ".xz", ".zst", ".tar", ".tgz", ".zip", ".rpm", ".deb", ".exe", ".yaml", ".yml", ".txt"}
)

// unwrapDefault turns ${X:-V} into V.
func unwrapDefault(word string) string {
	if name, value, ok := strings.Cut(word, ":-"); ok && strings.HasPrefix(name, "${") && strings.HasSuffix(value, "}") {
		return strings.TrimSuffix(value, "}")
	}
	return word
}

// places are where a version sits in one word. Each gets the word, the key
// that it stands under and the word before it, and leaves To empty if it finds none.
var places = []func(word, key, previous string) record.Change{imagePin, packagePin, filePin, barePin}

// imagePin reads registry/name:tag.
func imagePin(word, _, previous string) record.Change {
	if !strings.Contains(word, ":") || strings.Contains(word, "://") {
		return record.Change{}
	}
	image := printed.Reference(word)
	pathed := strings.Contains(word, "/") || previous == "FROM"
	if !version.Dotted(image.Tag) && (!pathed || ascii.Digit.All(image.Tag) && previous != "FROM" || !ascii.Digit.Any(image.Tag) && !strings.Contains(image.Tag, "$")) {
		return record.Change{}
	}
	return record.Change{Name: path.Base(image.Repository), Of: record.ArtifactImage, To: image.Tag}
}

// packagePin reads name==1.2, name=1.2-3 and owner/action@v4.
func packagePin(word, _, _ string) record.Change {
	i := strings.IndexAny(word, "=@")
	if i <= 0 {
		return record.Change{}
	}
	v := strings.TrimLeft(word[i:], "=@")
	if epoch, rest, ok := strings.Cut(v, ":"); ok && ascii.Digit.All(epoch) {
		v = rest
	}
	if v = trimTemplate(v); isVersion(v) {
		return record.Change{Name: word[:i], To: v}
	}
	return record.Change{}
}

// filePin reads name-1.2.tgz, or an address with a version among its folders.
func filePin(word, _, _ string) record.Change {
	for _, extension := range archives {
		word = strings.TrimSuffix(word, extension)
	}
	segments := strings.Split(word, "/")
	for i, segment := range slices.Backward(segments) {
		name, v := version.SplitName(trimTemplate(segment))
		if !isVersion(v) || name == "" && len(segments) == 1 || strings.ContainsAny(name, "${") {
			continue
		}
		for j := i - 1; name == "" && j >= 0; j-- {
			if !folders[segments[j]] && variableChars.All(segments[j]) {
				name = segments[j]
			}
		}
		return record.Change{Name: name, To: v}
	}
	return record.Change{}
}

// trimTemplate drops a {{ variable }} that ends a package's version, as in 20.10.5-3.el{{x}}.
func trimTemplate(s string) string {
	s, _, _ = strings.Cut(s, "{{")
	return strings.TrimRight(s, "-")
}

var folders = ascii.NewSet("releases download tag tags archive refs blob tree raw release")

// barePin reads a version that stands alone, under a key or after its name.
func barePin(word, key, previous string) record.Change {
	name := strings.ToLower(cmp.Or(key, previous))
	keyed := ascii.ContainsAny(name, "version", "tag", "release", "image", "latest")
	switch {
	case strings.Contains(previous, "@"): // an action pinned by hash, with its version in a comment
		name, _, _ = strings.Cut(previous, "@")
		previous, key = name, ""
	case keyed && strings.Contains(word, "$") && ascii.Digit.Any(word) && !strings.Contains(word, "/"):
		return record.Change{To: word}
	}
	number := ascii.Digit.All(word) && strings.HasSuffix(name, "version")
	if !number && (!isVersion(word) || !keyed && word[0] != 'v' && strings.Count(word, ".") < 2) {
		return record.Change{}
	}
	if key != "" && (previous == "" || keyed) {
		previous = ""
	}
	return record.Change{Name: previous, To: word}
}

func isVersion(s string) bool {
	if _, err := netip.ParseAddr(s); err == nil {
		return false
	}
	return versionChars.All(s) && (version.Dotted(s) || s[0] == 'v' && ascii.Digit.All(s[1:]))
}
