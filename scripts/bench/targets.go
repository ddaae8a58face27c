//go:build linux

package main

// The inputs are those that scripts/inputs writes.
const largeTable = "rows-150000"

var (
	largeReport = report(largeTable)
	largeAudit  = rvparse("comments-10000", "audit", "-o=json")
	folderAudit = rvparse("rows-20", "audit", "-o=json", "folder-10000") // it does not read stdin
	mostJunk    = report("junk-10000000")
)

// report asks for Markdown, which costs the most since its evidence must fit in a comment.
func report(stdin string, flags ...string) job {
	return rvparse(stdin, append([]string{"report", "-o=markdown"}, flags...)...)
}

func masking(stdin string) job { return report(stdin, "--mask-addresses") }

// A comparison limits a job's cost to a multiple of another's.
type comparison struct {
	label     string
	job       job
	base      job
	runs      int
	maxCPU    float64
	maxMemory float64 // 0 for no limit
}

var comparisons = []comparison{
	{"report / Miller, 150,000 rows", largeReport, miller(largeTable), 9, 0.25, 0.5},
	{"parse / Miller, 150,000 rows", rvparse(largeTable, "parse", "-o=jsonl"), miller(largeTable), 9, 0.4, 0.5},
	{"report / Miller, 20 rows", report("rows-20"), miller("rows-20"), 51, 1.5, 0},
	{"report, ten times the rows", largeReport, report("rows-15000"), 5, 12, 0},
	{"report of a 50 MB journal / Miller", report("journal"), miller(largeTable), 3, 1.5, 0},
	{"report, ten times the unsorted rows", report("unsorted-1000000"), report("unsorted-100000"), 7, 15, 0},
	{"masking, ten times the addresses", masking("wide-150000"), masking("wide-15000"), 3, 15, 0},
	{"report, ten times the junk", mostJunk, report("junk-1000000"), 1, 15, 0},
	{"diff / report, 150,000 rows", rvparse(largeTable, "diff", largeTable, "-"), largeReport, 5, 3, 0},
	{"audit of 10,000 files / Miller", folderAudit, miller(largeTable), 11, 2, 0},
	{"audit of 10,000 issues / Miller", largeAudit, miller(largeTable), 11, 3, 0},
	{"audit, ten times the comments", largeAudit, rvparse("comments-1000", "audit", "-o=json"), 3, 12, 0},
}

// A budget limits a job's own cost. A limit of 0 is none.
type budget struct {
	label      string
	job        job
	runs       int
	maxSeconds float64
	maxMiB     float64
	mustReject bool // exit code 0 is a miss
}

var budgets = []budget{
	{label: "report, 150,000 rows", job: largeReport, runs: 5, maxSeconds: 1},
	{label: "a 20,000-line diff", job: rvparse("commit"), runs: 5, maxSeconds: 1},
	{label: "ten million short lines of junk", job: mostJunk, runs: 1, maxSeconds: 60, maxMiB: 2048, mustReject: true},
	{label: "5,000 pods as JSON", job: rvparse("pods.json"), runs: 1, maxMiB: 300},
	{label: "5,000 pods as YAML", job: rvparse("pods.yaml"), runs: 1, maxMiB: 300},
	{label: "audit of 100,000 comments", job: rvparse("comments-100000", "audit", "-o=json"), runs: 1, maxMiB: 1024},
}

const hostileFolder = "hostile"

func hostileBudget(name string) budget {
	return budget{
		label:      name,
		job:        rvparse(hostileFolder + "/" + name),
		runs:       1,
		maxSeconds: 10,
		maxMiB:     1024,
		mustReject: true,
	}
}
