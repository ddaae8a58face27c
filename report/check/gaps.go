package check

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/cluster"
	"github.com/rvparse/rvparse/report/internal/words"
)

func judgeUnread(j *judge) {
	for _, u := range j.v.Unread {
		if u.Kind == "" || u.Phase != record.PhaseValidation {
			continue
		}
		f := Finding{Level: LevelWarn, Line: u.Line, Subject: u.Kind}
		switch {
		case u.Ellipsis:
			f.Level, f.Message = LevelNote, "Rows were left out here, and so were not judged."
		case u.EndLine > u.Line || u.Kind != kube.Pod && u.Kind != kube.Node:
			f.Message = "This " + words.Quote(u.Kind) + " is cut off or mangled, so its health is unknown."
		default:
			f.Message = "This line shows a " + strings.ToLower(u.Kind) + ", but could not be read, so its health is unknown."
		}
		j.add(f)
	}
}

func judgeErrors(j *judge) {
	lastListed := map[string]int{} // by kind; "" is any
	for _, l := range j.v.Listings {
		if l.Phase == record.PhaseValidation && (j.v.NotesLine == 0 || l.Line < j.v.NotesLine) {
			lastListed[l.Kind], lastListed[""] = l.Line, l.Line
		}
	}
	for _, c := range j.v.Commands {
		listedAgain := func(kind string) bool { return lastListed[kind] > max(j.state.When(c.ErrorLine), 0) }
		if c.Error == "" || c.Phase != record.PhaseValidation || slices.ContainsFunc(c.Kinds, listedAgain) || len(c.Kinds) == 0 && listedAgain("") {
			continue
		}
		j.add(Finding{Level: LevelWarn, Line: c.ErrorLine, Related: []int{c.Line}, Subject: c.Text, Message: "kubectl failed: " + words.Quote(c.Error)})
	}
}

// judgeAges finds rows that are older than every node listed after them.
func judgeAges(j *judge) {
	const slack = 300 // seconds
	if !slices.ContainsFunc(j.v.Claims, func(c record.Claim) bool { return c.Kind == record.ClaimVersion || c.Kind == record.ClaimCommit }) {
		return
	}
	oldestNode, oldest := map[int]*record.Resource{}, map[int]*record.Resource{} // by listing
	for i := range j.v.Resources {
		if r := &j.v.Resources[i]; r.Kind == kube.Node && (oldestNode[r.Listing] == nil || age(r) > age(oldestNode[r.Listing])) {
			oldestNode[r.Listing] = r
		}
	}
	for i := 0; i < len(j.state.Objects) && len(oldestNode) > 0; i++ {
		if r := j.state.Objects[i]; r.AgeSeconds != nil && (oldest[r.Listing] == nil || age(r) > age(oldest[r.Listing])) {
			oldest[r.Listing] = r
		}
	}
	youngest := map[string]*record.Resource{} // of the clusters listed later, by release line
	for i, l := range slices.Backward(j.v.Listings) {
		if r := oldest[i+1]; r != nil {
			node := youngest[j.state.Lines.Of(r)]
			if node != nil && age(r)-slack > age(node) && (l.Command == 0 || l.Command != j.state.Listing(node).Command) {
				j.add(Finding{Level: LevelWarn, Line: r.Line, Related: []int{node.Line}, Subject: cluster.Subject(r), Message: nameOf(r) + " is " +
					kube.FormatAge(age(r)) + " old, but the oldest node, listed after it" + words.At(node.Line) + ", is " +
					kube.FormatAge(age(node)) + " old. This row may be from another cluster."})
			}
		}
		inNotes := j.state.When(l.Line) < 0
		if node := oldestNode[i+1]; node != nil && !l.Filtered && !inNotes && l.Phase == record.PhaseValidation {
			if line := j.state.Lines.Of(node); youngest[line] == nil || age(node) < age(youngest[line]) {
				youngest[line] = node
			}
		}
	}
}
