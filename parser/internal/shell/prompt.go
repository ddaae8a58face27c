package shell

import (
	"strings"
	"unicode"

	"github.com/rvparse/rvparse/internal/ascii"
)

// surePrompts start nothing but a command.
var surePrompts = []string{"$", "~$", "-$", "~#", "~ $", "~ #", "~>", "❯", "➜", "λ"}

var hostChars = ascii.NewClass("a-zA-Z0-9._<>@*-")

// cutPrompt takes off a prompt that is sure to be one.
func cutPrompt(s string) (rest string, ok bool) {
	for _, prompt := range surePrompts {
		// "$VAR/image:tag" is no prompt, but "$kubectl get" is.
		if rest, ok := strings.CutPrefix(s, prompt); ok && (rest == "" || rest[0] == ' ' || rest[0] == '(' || ascii.Lower[rest[0]]) {
			return strings.TrimSpace(rest), true
		}
	}
	if banner, ok := strings.CutPrefix(s, "Every "); ok && ascii.Digit.Starts(banner) { // watch
		_, command, found := strings.Cut(banner, "s: ")
		command, _, _ = strings.Cut(command, "   ")
		return command, found
	}
	if ascii.HasAnyPrefix(s, "PS ", `C:\`) {
		_, rest, ok = strings.Cut(s, ">")
		return strings.TrimSpace(rest), ok
	}
	return cutHostPrompt(s)
}

// cutHostPrompt takes off user@host:~$, [user@host ~]$, host:~ # and the like.
func cutHostPrompt(s string) (rest string, ok bool) {
	const longest = 120
	if strings.HasPrefix(s, "(") { // a virtual environment's name
		_, s, _ = strings.Cut(s, ") ")
	}
	body, bracketed := strings.CutPrefix(s, "[")
	host := body[:hostChars.Span(body)]
	place := body[len(host):]
	home := ascii.HasAnyPrefix(place, ":~", " ~", ":/")
	if host == "" || strings.HasPrefix(place, "://") || host[0] == '@' || !home && !strings.Contains(host, "@") {
		return "", false
	}
	end := strings.IndexAny(place[:min(len(place), longest)], "$#%>")
	if end < 0 || strings.Count(place[:end], " ") > 2 || bracketed != strings.Contains(place[:end], "]") {
		return "", false
	}
	if rest = place[end+1:]; rest != "" && rest[0] != ' ' && !ascii.Lower[rest[0]] {
		return "", false
	}
	return strings.TrimSpace(rest), true
}

// trimMarks takes off what may be a prompt or may be something else: a dash,
// a hash, a percent sign, an emoji, a step's number, or the + of set -x.
func trimMarks(s string) string {
	if n := ascii.Digit.Span(s); n > 0 && strings.HasPrefix(s[n:], ". ") {
		s = s[n+1:]
	}
	rest := strings.TrimLeftFunc(s, func(r rune) bool {
		return strings.ContainsRune("-#%+*$ `", r) || r > unicode.MaxASCII && !unicode.IsLetter(r)
	})
	if strings.Contains(s[:len(s)-len(rest)], "`") {
		rest, _, _ = strings.Cut(rest, "`")
	}
	return rest
}
