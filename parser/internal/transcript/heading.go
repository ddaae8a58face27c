package transcript

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/phase"
)

// A heading is a line that starts a section or marks a phase.
type heading struct {
	role      phase.Role
	tentative bool
	section   section
	remark    bool   // it marks a phase, but the section goes on
	value     string // what follows it on its line, as in "OS: Ubuntu"
}

const (
	longestHeading = 160 // bytes
	mostWords      = 10
)

// readHeading reads s as a heading. Markup makes any line one; a plain line
// is one only by its words.
func readHeading(s string, st style) (heading, bool) {
	marked := st&isHeading != 0 || st&inCode == 0 && hasHeadingMarkup(s)
	if len(s) > longestHeading || !marked && ascii.Lower.Starts(s) && (st&inCode != 0 || len(s) < len("steps")) && !ascii.HasAnyPrefix(s, "before ", "after ") {
		return heading{}, marked
	}
	label, value, labelled := strings.Cut(line.ReplaceSpans(s, "<", ">", ""), ":")
	value = strings.Trim(value, " *_#=/-")
	words := strings.FieldsFunc(ascii.ToLower(label), func(r rune) bool { return r >= 0x80 || !ascii.Alnum[r] })
	numbered := len(words) > 0 && ascii.Digit.All(words[0])
	words = slices.DeleteFunc(words, func(w string) bool { return ascii.Digit.Starts(strings.TrimPrefix(w, "v")) })
	if len(words) == 0 || len(words) > mostWords {
		return heading{}, marked
	}
	usual := !slices.ContainsFunc(words, func(w string) bool { return !headingWords[w] })
	form, ok := formOf("^" + strings.Join(words, " ") + "$")
	if !ok {
		return heading{}, marked
	}
	h := heading{role: form.role, section: form.section, tentative: !usual, value: value}
	switch {
	case form.remark:
		h.remark = !marked
		h.tentative = h.tentative || form.role == phase.Before && !ascii.ContainsAny(label, "pgrad", "PGRAD", "SUC")
	case numbered && !marked, value != "" && form.section == otherSection && !marked:
		return heading{}, false
	case !marked && !usual && (!labelled || value != "" || st&inCode != 0):
		return heading{}, false
	}
	return h.hedged(words, marked), true
}

// hedged weakens a heading whose words point both ways, or that is unusual.
func (h heading) hedged(words []string, marked bool) heading {
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return ascii.HasAnyPrefix(w, prefixes...) })
	}
	switch {
	case h.role == phase.Reproduction && has("validat", "verif", "not", "cannot", "unable"):
		h.role = phase.Heading
	case h.role == phase.Expected && has("actual"):
		h.role = phase.Results
	case h.role == phase.Validation && h.tentative && !marked && !h.remark:
		h.role = phase.Results
	case h.role == phase.Expected && h.tentative && !marked:
		h.role = phase.Heading
	}
	return h
}

func formOf(name string) (headingForm, bool) {
	spaced := " " + name[1:len(name)-1] + " "
	for _, form := range headingForms {
		for _, phrase := range form.phrases {
			if phrase[0] == '^' && strings.HasPrefix(name, phrase) {
				return form, true
			}
			if i := strings.Index(spaced, phrase); i > 0 && spaced[i-1] == ' ' {
				return form, true
			}
		}
	}
	return headingForm{}, false
}

// hasHeadingMarkup knows the headings that Markdown does not: "##" with no
// space, a whole line in bold or italics, a <summary>, a line between rules.
func hasHeadingMarkup(s string) bool {
	bare := strings.TrimRight(s, ": ")
	emphasised := len(bare) > 2 && (s[0] == '*' || s[0] == '_') && s[1] != ' ' && bare[len(bare)-1] == s[0]
	return emphasised || ascii.HasAnyPrefix(s, "##", "<summ", "<sumar", "<h1", "<h2", "<h3", "<h4", "<b>", "<strong>") ||
		strings.HasPrefix(s, "==") && strings.HasSuffix(s, "==")
}

// cutLabel cuts a harness's "Label: rest", and gives the label in lower case.
func cutLabel(s string) (label, rest string) {
	const longest = 28
	i := strings.IndexByte(s[:min(len(s), longest)], ':')
	if i < 0 {
		return "", s
	}
	return strings.ToLower(strings.Trim(s[:i], "*- ")), strings.TrimLeft(s[i+1:], "* ")
}
