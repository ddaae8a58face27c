package claim

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rvparse/rvparse/internal/ascii"
)

// A remark is a line of the author's own, in the words that cues are written in.
type remark struct {
	clauses []remarkClause
	words   []string // of all the clauses
	// hasWorriedQuestion is kept apart, since a question has no clauses.
	hasWorriedQuestion bool
}

// A remarkClause has its words between clauseStart and clauseEnd.
type remarkClause struct {
	words []string
	// statement ends with words, and starts with their sentence or at its last "but".
	statement []string
	// concession is what that "but" turns from. It is empty if there is none.
	concession []string
	// start is where words start in those of the remark, and turn where the "but" stands, or 0.
	start, turn int
	// concludes is set behind a "so", which ends any condition in front of it.
	concludes bool
}

// remarkWords is the vocabulary of a remark, which is taken word for word but for these.
var remarkWords = newVocabulary(map[lexer.TokenType]string{
	tokAnd: "but however yet though although because since so while whereas and therefore hence",
	tokFiller: `the a an my our your any just really actually definitely clearly simply fully completely entirely
		quite exactly exact very always already here right`,
})

// isTellingNumber holds none, and the statuses of a server that fails.
var isTellingNumber = ascii.NewList("0 500 502 503 504")

// spellOut gives the words of a remark the one form that cues have.
var spellOut = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"can't", "can not", "cannot", "can not", "cant ", "can not ", "won't", "will not", "n't", " not",
		"doesnt", "does not", "didnt", "did not", "isnt", "is not", "dont", "do not",
		"it's", "it is", "bug's", "bug is", "issue's", "issue is", "that's", "that is", "there's", "there is",
		"i'm", "i am", "we're", "we are", "'ll", " will", "'ve", " have", "repro'd", "reproduced", "'d", " would",
		"seem to ", "", "appear to ", "", "appears to ", "", "with and without", "with or without",
		"like it used to", "like before", "as it used to", "as before", "even now", "still",
		"not yet", "not", "quite there yet", "enough", "not there yet", "not enough",

		// These only sound like a fault, or like good news.
		"fail over", "recover", "fails over", "recovers", "failing over", "recovering", "failed over", "recovered",
		"in the issue", "in the ticket", "from the issue", "from the ticket", "own issue", "own ticket", "failed: 0", "no failure",
		"fixed build", "patched build", "fixed version", "patched build", "fixed release", "patched build",
		"fixed commit", "patched build", "fixed binary", "patched build", "fixed image", "patched build",

		"[x]", "good,", "✅", " good ", "👍", " good ", "🎉", " good ", "🟢", " good ", "✔", " good ",
		"❌", " red-mark ", "👎", " red-mark ", "🔴", " red-mark ", "⛔", " red-mark ", "🚫", " red-mark ",
		":x:", " red-mark ", ":-1:", " red-mark ",
		"😞", " sadly ", "😕", " sadly ", "😢", " sadly ", "😔", " sadly ", "🙁", " sadly ", ":(", " sadly ",
	)
})

// readRemark leaves out quotations and questions.
func readRemark(s string) remark {
	var r remark
	for _, sentence := range splitSentences(spellOut().Replace(ascii.ToLower(dropOthersWords(s)))) {
		stated := withoutQuestion(sentence)
		r.addSentence(remarkWords().lex(stated))
		isQuestion := stated != sentence
		if isQuestion && isWorried(openingWords(sentence)) {
			r.hasWorriedQuestion = true
		}
	}
	return r
}

func isWorried(question []string) bool { return requestsForWork.in(question) || puzzles.in(question) }

// upTo returns the words of r up to the end of c.
func (r remark) upTo(c remarkClause) []string { return r.words[:c.start+len(c.words)] }

var (
	concessives = ascii.NewList("while although though")
	conclusions = ascii.NewList("so therefore hence")
)

func (r *remark) addSentence(tokens []lexer.Token) {
	sentenceStart := len(r.words)
	var concession []string
	turn := 0
	concludes := false
	opensWithConcession := len(tokens) > 0 && concessives.Has(tokens[0].Value)
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, endsRemarkClause)
		if end < 0 {
			end = len(tokens)
		}
		if end > 0 {
			words := clauseWords(tokens[:end])
			c := remarkClause{words: words, concession: concession, start: len(r.words), turn: turn, concludes: concludes}
			r.words = append(r.words, words...)
			c.statement = r.words[max(sentenceStart, turn):]
			r.clauses = append(r.clauses, c)
		}
		if end == len(tokens) {
			return
		}
		link := tokens[end].Value
		concludes = conclusions.Has(link)
		// "While the install works, …" turns as "The install works, but …" does.
		endsConcession := opensWithConcession && turn == 0 && link == "," && goodWords.in(r.words[sentenceStart:])
		if contrasts.Has(link) || endsConcession {
			turn = len(r.words)
			concession = r.words[sentenceStart:]
			if len(concession) == 0 { // it opens the sentence
				concession = r.words
			}
		}
		tokens = tokens[end+1:]
	}
}

func endsRemarkClause(t lexer.Token) bool {
	return slices.Contains([]lexer.TokenType{tokAnd, tokStop, tokOpen, tokArrow, tokColon}, t.Type)
}

func clauseWords(tokens []lexer.Token) []string {
	words := []string{string(clauseStart)}
	for _, t := range tokens {
		words = append(words, remarkWord(t))
	}
	return append(words, string(clauseEnd))
}

// remarkWord puts one word for all candidates, one for all releases, and one for all numbers.
func remarkWord(t lexer.Token) string {
	number, isCandidate := strings.CutPrefix(t.Value, "rc")
	switch {
	case isCandidate && ascii.Digit.All(number), isVersion(t) && strings.Contains(t.Value, "-rc"), t.Type == tokHash:
		return "rc"
	case isVersion(t) && strings.Count(t.Value, ".") > 1 && isKubernetes(t.Value):
		return "some-release"
	case t.Type == tokNumber && !isTellingNumber.Has(t.Value):
		return "some-number"
	}
	return t.Value
}
