package redact

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
)

const (
	secretData = "Secret data"
	privateKey = "private key"
)

func indentOf(l string) int { return len(l) - len(strings.TrimLeft(l, " \t-")) }

// scanKey takes the body of a PEM private key, and reports whether l was part of one.
func (s *scanner) scanKey(l string) bool {
	from := 0
	if _, rest, ok := strings.Cut(l, "PRIVATE KEY-----"); ok && strings.Contains(l[:len(l)-len(rest)], "-----BEGIN") {
		s.inKey, from = true, len(l)-len(rest)
	} else if !s.inKey {
		return false
	}
	body, _, ended := strings.Cut(l[from:], "-----END")
	value := strings.TrimSpace(body)
	if from == 0 && !ended && value != "" && !base64Chars.All(value) && !ascii.HasAnyPrefix(value, "Proc-Type:", "DEK-Info:") {
		s.inKey = false // it was cut off
		return false
	}
	from += strings.Index(body, value)
	s.add(from, from+len(value), privateKey)
	s.inKey = !ended
	return !ended
}

// scanBlock takes the data of a Secret and the lines of a secret block scalar,
// and reports whether l was one of them.
func (s *scanner) scanBlock(l string) bool {
	body := strings.TrimSpace(l)
	if s.block >= 0 && body != "" && (indentOf(l) <= s.block || strings.HasPrefix(body, "```")) {
		s.block = -1
	}
	if s.block >= 0 {
		if key, value, ok := strings.Cut(body, ": "); ok && s.blockKind == secretData && !strings.Contains(key, " ") {
			body = strings.TrimSpace(value)
		}
		body = strings.Trim(body, `"',|`)
		from := strings.LastIndex(l, body)
		s.add(from, from+len(body), s.blockKind)
		return true
	}
	switch key, _, _ := strings.Cut(strings.TrimLeft(body, `-" `), ":"); {
	case ascii.ContainsAny(l, `"data":{"`, `"stringData":{"`) && strings.Contains(l, `"Secret`):
		s.scanInlineData(l)
	case (key == "data" || key == "stringData" || key == `data"` || key == `stringData"`) && !strings.HasSuffix(body, "}") && s.inSecret(indentOf(l)):
		s.block, s.blockKind = indentOf(l), secretData
	}
	return false
}

// scanInlineData takes the data of Secrets that are printed on one line.
func (s *scanner) scanInlineData(l string) {
	for rest := strings.TrimRight(l, " \t\r"); ; {
		before, data, ok := strings.Cut(rest, `ata":{`)
		if !ok {
			return
		}
		if rest = data; !strings.HasSuffix(before, "metad") {
			rest = s.scanPairs(l, data)
		}
	}
}

// inSecret reports whether the "data:" on the current line is a Secret's. Its
// kind stands at the same indentation: below it as kubectl sorts keys, above it
// as people write them. With no kind in reach, a command about secrets decides.
func (s *scanner) inSecret(indent int) bool {
	const reach = 1 << 14 // bytes
	above := s.text[max(s.offset-reach/16, 0):s.offset]
	for rest := strings.TrimSuffix(above, "\n"); rest != ""; {
		cut := strings.LastIndexByte(rest, '\n')
		if kind, done := siblingKind(rest[cut+1:], indent); kind != "" {
			return kind == "Secret"
		} else if done || strings.Contains(rest[cut+1:], "apiVersion") {
			break
		}
		rest = rest[:max(cut, 0)]
	}
	_, below, _ := strings.Cut(s.text[s.offset:min(s.offset+reach, len(s.text))], "\n")
	for l := range strings.Lines(below) {
		if kind, done := siblingKind(l, indent); kind != "" {
			return kind == "Secret"
		} else if done {
			return strings.Contains(above, "secret")
		}
	}
	return strings.Contains(above, "secret") || s.offset+reach < len(s.text) // too much data to see past
}

// siblingKind returns the kind on l if it is a key at indent, and reports
// whether l is outside the object.
func siblingKind(l string, indent int) (kind string, outside bool) {
	body := strings.Trim(l, " \t\r\n-\",")
	if value, ok := strings.CutPrefix(strings.Replace(body, `"`, "", 1), "kind:"); ok && indentOf(l) == indent {
		return strings.Trim(value, `"' `), false
	}
	return "", body != "" && indentOf(l) < indent || body == "data:" && indentOf(l) == indent || ascii.HasAnyPrefix(strings.TrimSpace(l), "---", "```", "$ ")
}

const printedSecret = "printed secret"

// printsSecret reports whether l is a command whose whole output is a secret.
func printsSecret(l string) bool {
	return strings.HasSuffix(l, "token") && strings.Contains(l, "cat /") || strings.Contains(l, " secret") && strings.Contains(l, "jsonpath") && strings.Contains(l, ".data")
}

// scanAwaited takes a value that stands alone on the line after its flag, its
// key or its command, and reports whether l was one.
func (s *scanner) scanAwaited(l string) bool {
	kind, body := s.awaited, strings.TrimSpace(l)
	if kind == "" || kind == printedSecret && (body == "" || strings.HasPrefix(body, "```")) {
		return false
	}
	s.awaited = ""
	if kind == printedSecret && strings.HasPrefix(body, `{"`) {
		s.scanPairs(l, strings.Trim(l, " \t\r")[1:])
		return true
	}
	value := strings.Trim(strings.TrimPrefix(body, "- "), `"',\ `)
	if value == "" || strings.ContainsAny(value, " `") || ascii.HasAnyPrefix(value, "-", "#", "K10") || strings.HasSuffix(value, ":") {
		return false
	}
	from := strings.LastIndex(l, value)
	s.add(from, from+len(value), kind)
	return true
}

// scanPairs takes the values of the "key":"value" pairs that rest starts with,
// and returns what follows them. rest is the end of l, less trailing space.
func (s *scanner) scanPairs(l, rest string) string {
	end := len(strings.TrimRight(l, " \t\r"))
	for strings.HasPrefix(rest, `"`) {
		_, value, _ := strings.Cut(rest, `":"`)
		secret, after, _ := strings.Cut(value, `"`)
		s.add(end-len(value), end-len(value)+len(secret), secretData)
		rest = strings.TrimPrefix(after, ",")
	}
	return rest
}
