package report

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
)

// postLimits are tried in turn, until the words leave room for evidence.
var postLimits = []limits{
	{pages: 12, rows: 40, prose: 400, evidence: posted.Limit},
	{pages: 6, rows: 12, prose: 240, evidence: posted.Limit},
	{pages: 1, rows: 6, prose: 160, evidence: posted.Limit},
}

// postable returns the report as Markdown that fits in a GitHub comment.
func postable(verdict check.Verdict, pages []page) []byte {
	var out bytes.Buffer
	for i, lim := range postLimits {
		head, shown := overview(verdict, pages, lim)
		render := func(evidenceOf func(page) excerpt) {
			d := slices.Clone(head)
			for _, p := range shown {
				d = append(d, p.document(len(pages) > 1, lim, evidenceOf(p))...)
			}
			out.Reset()
			out.WriteString(posted.Begin + "\n")
			writeMarkdown(&out, d)
			out.WriteString("\n" + posted.End + "\n")
		}
		if !slices.ContainsFunc(shown, func(p page) bool { return len(p.v.Text) > posted.Limit }) {
			if render(func(p page) excerpt { return excerptOf(p, posted.Limit) }); out.Len() <= posted.Limit {
				break
			}
		}
		render(func(p page) excerpt { return frame(p, nil, abridgedNote(math.MaxInt, math.MaxInt, true)) })
		room, left := posted.Limit-out.Len(), len(shown)
		if room < posted.Limit/2 && i < len(postLimits)-1 {
			continue
		}
		render(func(p page) excerpt {
			e := excerptOf(p, room/left)
			room, left = room-e.size, left-1
			return e
		})
		break
	}
	return out.Bytes()
}

// An excerpt is the part of a report that is read back.
type excerpt struct {
	blocks document
	size   int // of its evidence, in bytes
}

// frame puts the inputs of p's verdict above its evidence. note says what the
// evidence leaves out, if anything.
func frame(p page, evidence []string, note string) excerpt {
	var e excerpt
	e.blocks.paragraph(note)
	e.blocks = append(e.blocks,
		block{Fence: &fence{posted.InputsFence, []string{inputsOf(p, note != "")}}},
		block{Fence: &fence{posted.EvidenceFence, evidence}})
	for _, l := range evidence {
		e.size += len(l) + 1
	}
	e.size += 2 * longestRun(strings.Join(evidence, "\n"), '`')
	return e
}

// inputsOf encodes what p's verdict rests on besides its evidence. If that is
// large, it keeps the expectations and the waivers that decided something.
func inputsOf(p page, abridged bool) string {
	const longestText, largest = 300, posted.Limit / 4
	in := posted.Inputs{Terms: p.Terms, AsOf: p.v.AsOf, Patch: p.v.Patch, Abridged: abridged || p.v.Abridged, Notes: p.v.NotesLine}
	if !p.v.Patch {
		in.Title = clip(p.Title, longestText)
	}
	levels := map[string]check.Level{}
	for _, f := range slices.Backward(p.Findings) {
		if isClaim(f) {
			levels[f.Subject] = f.Level
		}
	}
	unjudged := 0
	for _, c := range p.v.Claims {
		if c.Listed && levels[c.Subject] == "" {
			if unjudged++; unjudged > 1 {
				continue // one is enough to stand for the names that are not shown
			}
		}
		// A commit's own title is in its evidence; one given by a flag is not.
		if c.Origin == record.OriginFlag || c.Line == 0 && p.v.Patch {
			c.Subject, c.Value = clip(c.Subject, longestText), clip(c.Value, longestText)
			in.Expect = append(in.Expect, c)
		}
	}
	slices.SortStableFunc(in.Expect, func(a, b record.Claim) int { return levels[b.Subject].Compare(levels[a.Subject]) })
	in.Terms.Waivers = slices.Clone(in.Terms.Waivers)
	for _, f := range p.Findings {
		// Masking may have renamed what a waiver's glob matched.
		if f.Waived != "" && len(in.Terms.Waivers) < largest/64 && !slices.ContainsFunc(in.Terms.Waivers, func(w record.Waiver) bool { return w.Covers(f.Rule, f.Subject) }) {
			in.Terms.Waivers = append(in.Terms.Waivers, record.Waiver{Rule: f.Rule, Glob: globOf(f.Subject), Reason: f.Waived})
		}
	}
	for i, w := range in.Terms.Waivers {
		in.Terms.Waivers[i].Reason, in.Terms.Waivers[i].Glob = clip(w.Reason, longestText), clip(w.Glob, longestText)
	}
	for {
		text, _ := json.Marshal(in) // it holds nothing that cannot be encoded
		if len(text) <= largest {
			return printable(strings.ReplaceAll(string(text), "`", `\u0060`))
		}
		if len(in.Expect) > len(in.Terms.Waivers) {
			in.Expect = in.Expect[:len(in.Expect)*3/4]
		} else {
			in.Terms.Waivers = in.Terms.Waivers[:len(in.Terms.Waivers)*3/4]
		}
	}
}
