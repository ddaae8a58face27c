// Package shell recognises command lines, and says what each one asks for.
package shell

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
)

// A Command is a command line, as far as it bears on the output below it.
type Command struct {
	Text    string
	Program string // the first program, with no path; "kubectl" for its aliases and wrappers
	Verb    string
	Ask     // set for kubectl get and describe

	Filtered  bool   // a name, a selector or a pipe narrows the output
	Heredoc   string // the word that ends the input typed after it
	Installs  bool   // it installs or restarts RKE2 or K3s
	VersionOf string // the program whose version it asks for
	Config    bool   // it shows or writes config.yaml
}

// Find returns the command on a line, without its prompt. A line with no
// prompt is a command only if it starts like one of the known programs.
func Find(s string) (text string, ok bool) {
	if inner, quoted := strings.CutPrefix(s, "`"); quoted {
		if s, _, _ = strings.Cut(strings.TrimLeft(inner, "`"), "`"); strings.Count(inner, "`") > 3 {
			return "", false
		}
		s = strings.TrimSpace(s)
	}
	if rest, sure := cutPrompt(s); sure {
		return rest, true
	}
	s = trimMarks(s)
	return s, typed(s)
}

// Parse reads a command that Find returned.
func Parse(text string) Command {
	c := Command{Text: text}
	line := cutComment(text)
	if _, after, ok := strings.Cut(line, "<<"); ok {
		after = strings.TrimLeft(after, `-'" `)
		c.Heredoc = after[:wordChars.Span(after)]
	}
	c.Config = ascii.ContainsAny(line, configFiles...)

	stages := strings.Split(line, "|")
	for _, stage := range stages[1:] {
		program, _ := splitProgram(strings.Fields(stage))
		c.Filtered = c.Filtered || !passThrough[program]
	}
	// Of "cd x && kubectl get a; kubectl get b", the kubectl steps count.
	for step := range strings.FieldsFuncSeq(stages[0], func(r rune) bool { return r == ';' || r == '&' }) {
		program, args := splitProgram(strings.Fields(strings.Trim(step, "{}() ")))
		if program == Kubectl {
			c.Program = program
			c.readKubectl(args)
		} else if c.Program != Kubectl && program != "" {
			c.Program, c.Verb = program, firstWord(args)
		}
	}
	c.VersionOf = versionOf(c.Program, line)
	c.Installs = c.Program != Kubectl && ascii.ContainsAny(line, installers...) ||
		ascii.ContainsAny(line, "start") && (c.Program == "systemctl" || c.Program == "service")
	return c
}

// versionOf returns the program whose version line asks for: the one that it
// runs, or the one whose "NAME-version" it searches a log for.
func versionOf(program, line string) string {
	if before, _, ok := strings.Cut(line, "-version"); ok && strings.Contains(before, "grep") && !strings.HasSuffix(before, "-") {
		return before[strings.LastIndexAny(before, ` '"`)+1:]
	}
	if program != Kubectl && ascii.HasAnySuffix(strings.TrimSpace(line), " -v", " -V", "version") {
		return program
	}
	return ""
}

var wordChars = ascii.NewClass("a-zA-Z0-9_")

// cutComment drops a shell comment, and prose glued to a command's end.
func cutComment(s string) string {
	for _, mark := range commentMarks {
		s, _, _ = strings.Cut(s, mark)
	}
	return s
}

// splitProgram skips sudo, variables and wrappers, and expands aliases.
func splitProgram(words []string) (program string, args []string) {
	for len(words) > 0 {
		word := strings.Trim(words[0], `"'`)
		program = strings.TrimSuffix(word[strings.LastIndexAny(word, `/\`)+1:], ".exe")
		words = words[1:]
		switch expansion, alias := kubectlAliases[program]; {
		case launchers[program], isAssignment(word), strings.HasPrefix(word, "-"), ascii.Digit.All(word):
		case wrappers[program] && len(words) > 0 && wrapped[words[0]]:
		case alias:
			return Kubectl, append(strings.Fields(expansion), words...)
		default:
			program, _, _ = strings.Cut(program, ".linux-")
			return program, words
		}
	}
	return "", nil
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && wordChars.All(name) && !ascii.Lower.Any(name)
}

func firstWord(args []string) string {
	if i := slices.IndexFunc(args, func(arg string) bool { return wordChars.All(arg) }); i >= 0 {
		return args[i]
	}
	return ""
}

// typed reports whether s, which has no prompt, reads as a command and not as
// prose or a row that starts with a program's name.
func typed(s string) bool {
	first, _, _ := strings.Cut(s, " ")
	if !MayStart(first) {
		return false
	}
	const enough = 200 // bytes to find the program and its first arguments in
	program, args := splitProgram(strings.Fields(s[:min(len(s), enough)]))
	if first == "sudo" || ascii.HasAnyPrefix(first, "./", `.\`) {
		return true
	}
	if program == Kubectl {
		return slices.ContainsFunc(args[:min(len(args), 6)], func(arg string) bool { return kubectlVerbs[arg] }) &&
			(kubectlVerbs[args[0]] || args[0][0] == '-')
	}
	verbs, known := programs[program]
	if !known || len(args) == 0 {
		return false
	}
	if args[0] == "version" && len(args) > 1 && args[1][0] != '-' {
		return false // the answer, not the question
	}
	return args[0][0] == '-' || slices.Contains(strings.Fields(verbs), args[0]) ||
		verbs == "" && strings.ContainsAny(args[0], `/.=<"'$`) && !ascii.Digit.Starts(args[0]) && !ascii.HasAnyPrefix(args[0], "github.com/", "containerd.io")
}

// MayStart reports whether a command with no prompt can start with word.
func MayStart(word string) bool {
	_, program := programs[word]
	_, alias := kubectlAliases[word]
	return program || alias || launchers[word] || wrappers[word] ||
		ascii.HasAnyPrefix(word, "/", "./", `.\`, "~/", `C:\`, "rke2.") || isAssignment(word)
}
