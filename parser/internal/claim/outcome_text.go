package claim

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
)

// ownStatements returns the sentences of s as the grammar of outcomes reads them.
func ownStatements(s string) []string {
	return splitSentences(applyIdioms(idioms, dropOthersWords(s)))
}

// quotes enclose what a program or someone else said, or what was struck out.
var quotes = [][2]string{{"`", "`"}, {`"`, `"`}, {"“", "”"}, {"~~", "~~"}}

// dropOthersWords puts one word in place of each quotation of several words. A
// single word stays, since it may be a build.
func dropOthersWords(s string) string {
	s = strings.ReplaceAll(dropMarkup(s), "’", "'")
	for _, quote := range quotes {
		var out strings.Builder
		for {
			before, rest, opened := strings.Cut(s, quote[0])
			inside, after, closed := strings.Cut(rest, quote[1])
			if !opened || !closed {
				break
			}
			out.WriteString(before + wordFor(inside))
			s = after
		}
		s = out.String() + s
	}
	return s
}

// wordFor returns the word that stands for a quotation. To still see an error
// message is to still see an error.
func wordFor(quotation string) string {
	if !strings.Contains(quotation, " ") {
		return quotation
	}
	text := phraseText(quotation)
	if errorMessages.in(text) && !calmMessages.in(text) {
		return "error"
	}
	return "quotation"
}

// splitSentences cuts s after each word that ends in a full stop or its like.
func splitSentences(s string) []string {
	var sentences, words []string
	for word := range strings.FieldsSeq(s) {
		words = append(words, word)
		if endsSentence(word) {
			sentences = append(sentences, strings.Join(words, " "))
			words = nil
		}
	}
	if len(words) > 0 {
		sentences = append(sentences, strings.Join(words, " "))
	}
	return sentences
}

func endsSentence(s string) bool {
	return ascii.HasAnySuffix(strings.TrimRight(s, "*_)"), ".", "!", "?")
}

// withoutQuestion returns what sentence states: all of it, nothing, or what
// stands in front of its question, as in "Not fixed, could you take a look?".
func withoutQuestion(sentence string) string {
	endsAsStatement := ascii.HasAnySuffix(sentence, ".", "!") && strings.HasPrefix(ascii.ToLower(sentence), "did ")
	if startsQuestion(openingWords(sentence)) && !endsAsStatement { // "Did this five times."
		return ""
	}
	if !ascii.HasAnySuffix(strings.TrimRight(sentence, "*_)"), "?", "?!") {
		return sentence
	}
	fields := strings.Fields(sentence)
	for i := 1; i < len(fields); i++ {
		if !ascii.HasAnySuffix(fields[i-1], ",", ";", ":", "-", "–", "—") {
			continue
		}
		if opensQuestion(openingWords(strings.Join(fields[i:], " "))) {
			return strings.Join(fields[:i], " ")
		}
	}
	return ""
}

// startsQuestion reports whether words are a question even with no mark at their end.
func startsQuestion(words []string) bool {
	return len(words) > 1 && auxiliaries.Has(words[0]) && questionSubjects.Has(words[1])
}

// opensQuestion reports whether words, which end in a question mark, are a
// question of their own. A tag such as "is it?" only doubts the words before it.
func opensQuestion(words []string) bool {
	if len(words) > 0 && words[0] == "so" {
		words = words[1:]
	}
	const tagLength = 2
	if len(words) == 0 {
		return false
	}
	return questionWords.Has(words[0]) || auxiliaries.Has(words[0]) && len(words) > tagLength
}

// openingWords returns the words of sentence in lower case, without the bullet,
// the number or the mentions in front of them.
func openingWords(sentence string) []string {
	fields := strings.Fields(sentence)
	isWord := func(field string) bool { return ascii.Alpha.Any(field) && field[0] != '@' }
	start := max(slices.IndexFunc(fields, isWord), 0)
	return strings.Fields(phraseText(strings.Join(fields[start:], " ")))
}

// cutAtContrast cuts text in front of its last "but" or its like that starts a
// statement of its own. Without a comma or a subject, that word goes on with
// what was said or supposed: "he says that it starts but still fails".
func cutAtContrast(text string) (conceded, stated string) {
	fields := strings.Fields(text)
	for i := len(fields) - 2; i > 0; i-- {
		setOff := ascii.HasAnySuffix(fields[i-1], ",", ";", "-", "–", "—")
		if contrasts.Has(strings.Trim(fields[i], ",*_")) && (setOff || ownSubjects.Has(fields[i+1])) {
			return strings.Join(fields[:i], " "), strings.Join(fields[i:], " ")
		}
	}
	return "", text
}
