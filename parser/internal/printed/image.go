// Package printed reads the single lines that programs print: builds, image
// references, the versions of charts and tools, and kubectl's own messages.
// The records that it returns have no line or phase yet.
package printed

import (
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// A reference is registry:5000/team/app:tag@sha256:hex. Any part may be a
// ${VARIABLE} or a <PLACEHOLDER>.
type reference struct {
	Segments []segment `parser:"@@ ('/' @@)*"`
	Digest   string    `parser:"('@' @(Part ':' Part))?"`
}

type segment struct {
	Name  string `parser:"@Part"`
	After string `parser:"(':' @Part)?"` // a port, or on the last segment the tag
}

const (
	partToken lexer.TokenType = iota + 1
	markToken
)

var (
	referenceGrammar = grammar.New[reference](grammar.Symbols{"Part": partToken, "Mark": markToken})

	repositoryChars = ascii.NewClass("a-z0-9._/-")
	tagChars        = ascii.NewClass("a-zA-Z0-9._+~${}-")
)

// lexReference cuts at "/", ":" and "@", but not inside braces.
func lexReference(s string) []lexer.Token {
	var tokens []lexer.Token
	start, depth := 0, 0
	for i := 0; i <= len(s); i++ {
		switch {
		case i < len(s) && s[i] == '{':
			depth++
		case i < len(s) && s[i] == '}':
			depth--
		case i == len(s) || depth <= 0 && strings.IndexByte("/:@", s[i]) >= 0:
			if start < i {
				tokens = append(tokens, lexer.Token{Type: partToken, Value: s[start:i]})
			}
			if i < len(s) {
				tokens = append(tokens, lexer.Token{Type: markToken, Value: s[i : i+1]})
			}
			start = i + 1
		}
	}
	return tokens
}

// Reference reads one image reference. Its Repository is empty if s is none.
func Reference(s string) record.Image { return readReference(s) }

var readReference = grammar.Memo(func(s string) record.Image {
	ref, ok := referenceGrammar.Parse(lexReference(strings.TrimPrefix(s, "docker-pullable://")))
	if !ok {
		return record.Image{}
	}
	segments := ref.Segments
	image := record.Image{Tag: segments[len(segments)-1].After, Digest: ref.Digest}
	if host := segments[0]; len(segments) > 1 && (strings.ContainsAny(host.Name, ".${<[") || host.After != "" || host.Name == "localhost") {
		image.Registry, segments = strings.TrimSuffix(host.Name+":"+host.After, ":"), segments[1:]
	}
	names := make([]string, len(segments))
	for i, seg := range segments {
		if names[i] = seg.Name; seg.After != "" && i < len(segments)-1 {
			return record.Image{}
		}
	}
	image.Repository = strings.Join(names, "/")
	last := names[len(names)-1]
	if !repositoryChars.All(last) || !ascii.Lower.Any(last) || last == "sha256" || image.Tag != "" && !tagChars.All(image.Tag) {
		return record.Image{}
	}
	return image
})

var (
	imageKeys = ascii.NewSet("image imageid images imageref")
	// mostProse is how many plain words a line of data has, as in "pod main IMAGE".
	mostProse = 2
)

// Images returns the image references on a line that reads as data. A sentence
// or a log line that mentions an image gives none. keyed reports whether the
// line is "image: …".
func Images(s string) (images []record.Image, keyed bool) {
	if !ascii.ContainsAny(s, "/", "mage") {
		return nil, false
	}
	if image, ok := imageRow(s); ok {
		return []record.Image{image}, false
	}
	prose, afterKey := 0, false
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(s, "Image ID:", "imageID:"), isListPunctuation) {
		if word == ":" || word == "-" {
			continue
		}
		image, isKey := record.Image{}, len(word) <= len("imageref:") && imageKeys[ascii.ToLower(strings.TrimSuffix(word, ":"))]
		if !isKey && (afterKey || strings.ContainsAny(word, ":@") && strings.Contains(word, "/")) {
			image = Reference(word)
		}
		switch {
		case image.Repository != "" && (afterKey && (image.Tag != "" || strings.ContainsAny(word, "/@")) || pinned(image)):
			images, keyed = append(images, image), keyed || afterKey
		case ascii.Alpha.All(word) && !isKey:
			prose++
		}
		afterKey = isKey && (strings.HasSuffix(word, ":") || strings.Contains(s, `"`+word+`":`))
	}
	logged := ascii.ContainsAny(s, "level=", "msg=", "Pulling", "pulling", "Pulled", "pulled", "pull ")
	if logged || prose > mostProse && !line.HasGap(s) && !strings.HasPrefix(s, "{") {
		return nil, false
	}
	return images, keyed
}

var listPunctuation = ascii.NewClass(" ,;\"'`[]{}()|")

func isListPunctuation(r rune) bool { return r < utf8.RuneSelf && listPunctuation[r] }

// pinned tells a reference from a path with a line number or a host with a port.
func pinned(image record.Image) bool {
	return image.Digest != "" || image.Tag == "latest" ||
		ascii.Digit.Any(image.Tag) && !ascii.Digit.All(image.Tag) && !strings.Contains(image.Tag, "$")
}

// imageRow reads a row of crictl images or docker images: repository, tag, ID.
func imageRow(s string) (record.Image, bool) {
	const longest = 400
	cells := strings.Fields(s[:min(len(s), longest)])
	if len(cells) < 2 || !strings.Contains(cells[0], "/") {
		return record.Image{}, false
	}
	identified := len(cells) > 2 && len(cells[2]) >= 12 && ascii.Hex.All(strings.TrimPrefix(cells[2], "sha256:"))
	if !identified && (!version.Dotted(cells[1]) || len(cells) > 4) {
		return record.Image{}, false
	}
	image := Reference(cells[0])
	if image.Repository == "" || image.Tag != "" || image.Registry == "" && !identified {
		return record.Image{}, false
	}
	if cells[1] != "<none>" {
		image.Tag = cells[1]
	}
	return image, true
}
