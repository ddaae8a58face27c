package claim

import "slices"

// A news is what one clause of a remark tells.
type news int

const (
	noNews     news = iota
	goodNews        // "it works", "no more errors"
	denial          // "it does not start"
	fault           // "it crashes"
	misgiving       // "it did not work", "nothing has changed"
	recurrence      // "the same error on the RC"
	rejection       // "back to you", "the fix made no difference"
)

func (c remarkClause) news() news {
	plain := plainNews(c.words)
	switch {
	case c.affirms(rejections):
		return rejection
	case c.affirms(misgivings), c.affirms(requestsForWork):
		return misgiving
	case plain == fault && c.affirms(recurrences):
		return recurrence
	case plain == noNews && c.affirms(regrets):
		return fault
	}
	return plain
}

// affirms reports whether c has one of cues, with no denial in front of it.
func (c remarkClause) affirms(cues cueSet) bool {
	i := cues.index(c.words)
	return i >= 0 && !slices.ContainsFunc(c.words[:i], isNegative.Has)
}

// plainNews lets a success outweigh a fault, as in "the crash is gone", and
// turns the first word behind a denial that tells anything.
func plainNews(words []string) news {
	told := noNews
	for i := range words {
		switch rest := words[i:]; {
		case negatives.starts(rest):
			return deniedNews(words[:i], rest, told)
		case hopes.starts(rest): // "it was supposed to be gone"
			return max(told, denial)
		case goodWords.starts(rest):
			told = goodNews
		case told == noNews && startsWithFault(rest):
			told = fault
		}
	}
	return told
}

func startsWithFault(words []string) bool {
	return namedFaults.starts(words) || lasting.starts(words) && !lastingGood.starts(words)
}

// deniedNews reads words, which start with a denial, behind a subject that told so.
func deniedNews(subject, words []string, told news) news {
	if reliefs.starts(words) || endsWell.in(words[1:]) {
		return goodNews
	}
	// "Pulling from Docker Hub does not work" may be meant, unlike "it does not work".
	noSuccess := fault
	if told == fault || verdictSubjects.in(append(slices.Clip(subject), words[0])) {
		noSuccess = misgiving
	}
	if staysOn.in(words) {
		return misgiving
	}
	isFailure := failures.starts(words)
	for i := range words {
		switch rest := words[i:]; {
		case goodWords.starts(rest), remedies.starts(rest):
			return noSuccess
		case isFailure:
		case startsWithFault(rest), told == fault && sightings.starts(rest):
			return goodNews
		}
	}
	if isFailure {
		return fault
	}
	if told != fault && verbDenials.starts(words) && !ownDoings.starts(subject) {
		return denial
	}
	return told
}
