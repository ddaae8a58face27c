//go:build linux

// Command bench measures rvparse beside Miller, and on large and hostile input.
// It needs mlr on the PATH, and exits 1 if a figure is past its target.
//
//	go run ./scripts/bench
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// A job is a command, with the file on its stdin.
type job struct {
	stdin string
	args  []string
}

// A cost is what one run took. cpu and wall are in seconds, memory in MiB.
type cost struct {
	cpu, wall, memory float64
	code              int
}

// A bench runs jobs in the folder of their inputs.
type bench struct {
	folder string
	short  int
}

func main() {
	folder, err := os.MkdirTemp("", "rvparse-bench")
	check(err)
	// Another process writes the inputs: a child's peak memory starts at its parent's.
	for _, args := range [][]string{{"build", "-o", folder, "./cmd/rvparse"}, {"run", "./scripts/inputs", folder}} {
		if out, err := exec.CommandContext(context.Background(), "go", args...).CombinedOutput(); err != nil { //nolint:gosec // the arguments are above
			log.Fatalf("%v: %s", err, out)
		}
	}
	b := bench{folder: folder}
	b.compare()
	b.scale()
	b.hostile()
	check(os.RemoveAll(folder))
	os.Exit(min(b.short, 1))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func rvparse(stdin string, args ...string) job {
	return job{stdin, append([]string{"./rvparse"}, args...)}
}

func miller(stdin string) job {
	return job{stdin, []string{"mlr", "--icsvlite", "--ifs-regex", "  +", "--allow-ragged-csv-input", "--ojsonl", "cat"}}
}

func (b *bench) compare() {
	const large = "rows-150000"
	report, audit := rvparse(large), rvparse("comments-10000", "audit", "-o=json")
	for _, c := range []struct {
		label       string
		job, base   job
		runs        int
		cpu, memory float64 // the targets; 0 is none
	}{
		{"report / Miller, 150,000 rows", report, miller(large), 9, 0.25, 0.5},
		{"parse / Miller, 150,000 rows", rvparse(large, "parse", "-o=jsonl"), miller(large), 9, 0.4, 0.5},
		{"report / Miller, 20 rows", rvparse("rows-20"), miller("rows-20"), 51, 1.25, 0},
		{"report, ten times the rows", report, rvparse("rows-15000"), 5, 12, 0},
		{"diff / report, 150,000 rows", rvparse(large, "diff", large, "-"), report, 5, 3, 0},
		{"audit of 10,000 comments / Miller", audit, miller(large), 3, 3, 0},
		{"audit, ten times the comments", audit, rvparse("comments-1000", "audit", "-o=json"), 3, 12, 0},
	} {
		// Runs are taken in turn, so that a noisy machine cancels out.
		var cpu, memory []float64
		for range c.runs {
			got, base := b.run(c.job), b.run(c.base)
			cpu, memory = append(cpu, got.cpu/base.cpu), append(memory, got.memory/base.memory)
		}
		b.show(c.label+": CPU", median(cpu), c.cpu)
		if c.memory > 0 {
			b.show(c.label+": memory", median(memory), c.memory)
		}
	}
}

func (b *bench) scale() {
	b.show("report, 150,000 rows: seconds", b.seconds(rvparse("rows-150000")), 1)
	b.show("a 20,000-line diff: seconds", b.seconds(rvparse("commit")), 1)
	b.show("5,000 pods as JSON: MiB", b.run(rvparse("pods.json")).memory, 300)
	b.show("5,000 pods as YAML: MiB", b.run(rvparse("pods.yaml")).memory, 300)
	b.show("audit of 100,000 comments: MiB", b.run(rvparse("comments-100000", "audit", "-o=json")).memory, 500)
}

// seconds is the median time of five runs.
func (b *bench) seconds(j job) float64 {
	var times []float64
	for range 5 {
		times = append(times, b.run(j).wall)
	}
	return median(times)
}

func (b *bench) hostile() {
	entries, err := os.ReadDir(filepath.Join(b.folder, "hostile"))
	check(err)
	for _, entry := range entries {
		got := b.run(rvparse(filepath.Join("hostile", entry.Name())))
		b.show(entry.Name()+": seconds", got.wall, 10)
		b.show(entry.Name()+": MiB", got.memory, 1024)
		if got.code == 0 {
			b.short++
			fmt.Println(entry.Name(), "passed, and must not")
		}
	}
}

func (b *bench) run(j job) cost {
	stdin, err := os.Open(filepath.Join(b.folder, j.stdin))
	check(err)
	cmd := exec.CommandContext(context.Background(), j.args[0], j.args[1:]...) //nolint:gosec // the jobs are above
	cmd.Dir, cmd.Stdin, cmd.Stderr = b.folder, stdin, os.Stderr
	start := time.Now()
	err = cmd.Run()
	check(stdin.Close())
	state := cmd.ProcessState
	if !slices.Contains([]int{0, 1, 3}, state.ExitCode()) {
		log.Fatalf("%v < %s: %v", j.args, j.stdin, err)
	}
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	return cost{(state.UserTime() + state.SystemTime()).Seconds(), time.Since(start).Seconds(), float64(peak) / 1024, state.ExitCode()}
}

func (b *bench) show(label string, got, most float64) {
	verdict := "ok"
	if got > most {
		verdict = "SHORT"
		b.short++
	}
	fmt.Printf("%-44s %8.2f  at most %-5g %s\n", label, got, most, verdict)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
