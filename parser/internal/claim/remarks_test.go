package claim

import (
	"os"
	"strings"
	"testing"
)

// TestFreelyWordedRemarks keeps the reading of model-written, model-labelled closing
// remarks from getting worse. With -v it lists those that are misread.
func TestFreelyWordedRemarks(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file      string
		isMisread func(Mood) bool
		most      int
	}{
		"a failure passes":        {"testdata/remarks-failed.txt", func(m Mood) bool { return m <= Neutral }, 5},
		"a failure does not fail": {"testdata/remarks-failed.txt", func(m Mood) bool { return m <= Doubtful }, 403},
		"a success warns":         {"testdata/remarks-sound.txt", onlyWarns, 36},
		"a success fails":         {"testdata/remarks-sound.txt", func(m Mood) bool { return m > Doubtful }, 1},
	} {
		text, err := os.ReadFile(c.file)
		if err != nil {
			t.Fatal(err)
		}
		misread := 0
		for line := range strings.Lines(string(text)) {
			remark := strings.TrimSpace(line)
			if !c.isMisread(moodWithOutcome(remark)) {
				continue
			}
			misread++
			t.Logf("%s: %s", name, remark)
		}
		if misread > c.most {
			t.Errorf("%s %d times, want at most %d", name, misread, c.most)
		}
	}
}

func onlyWarns(m Mood) bool { return m == Uneasy || m == Doubtful }

func moodWithOutcome(remark string) Mood {
	if claimsFailure(remark, false) {
		return Rejecting
	}
	return MoodOf(remark)
}
