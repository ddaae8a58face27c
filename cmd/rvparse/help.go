package main

import (
	"fmt"
	"strings"
)

const inputHelp = `An INPUT is a file, - for stdin (the default), the address of a GitHub issue,
comment or pull request, or OWNER/REPO#N. Its format is told from its content.`

const exitHelp = `Exit codes:
  0  pass, or pass with warnings
  1  fail; a warning under --strict; for diff, a regression
  2  rvparse could not do its job: usage, I/O, a limit
  3  inconclusive: nothing could be checked`

func overview(all []command) string {
	var b strings.Builder
	b.WriteString("rvparse holds the claims of an RKE2 or K3s validation against its evidence.\n\nUsage:\n")
	for _, c := range all {
		fmt.Fprintf(&b, "  %-32s %s\n", c.usage(), c.summary)
	}
	b.WriteString("\n" + inputHelp + "\n\nExamples:\n")
	for _, c := range all[:5] {
		b.WriteString("  " + c.examples[0] + "\n")
	}
	b.WriteString("\n" + exitHelp + "\n\nRun rvparse help COMMAND for its flags.\n")
	return b.String()
}

func (c command) usage() string { return strings.TrimSpace("rvparse " + c.name + " " + c.args) }

func (c command) help() string {
	const width, boolValues = 100, "[=true|false]"
	text := "Usage: " + c.usage() + "\n\n" + c.about + "\n"
	if flags, _ := c.flags(env{}); flags.HasFlags() {
		text += "\nFlags:\n" + strings.ReplaceAll(flags.FlagUsagesWrapped(width), boolValues, strings.Repeat(" ", len(boolValues)))
	}
	return text + "\nExamples:\n  " + strings.Join(c.examples, "\n  ") + "\n"
}
