package shell

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/version"
)

// Find returns the command on a line, without its prompt. A line with no
// prompt is a command only if it starts like one of the known programs.
func Find(s string) (text string, ok bool) {
	if strings.HasPrefix(s, "`") {
		const mostBackticks = 4 // with more, the line is prose with several code spans
		if strings.Count(s, "`") > mostBackticks {
			return "", false
		}
		span, _, _ := strings.Cut(strings.TrimLeft(s, "`"), "`")
		s = strings.TrimSpace(span)
	}
	rest, ok := cutPrompt(s)
	if ok {
		return rest, true
	}
	s = trimMarks(s)
	return s, readsAsCommand(s)
}

// readsAsCommand reports whether s, which has no prompt, is a command and not
// prose or a row that starts with a program's name.
func readsAsCommand(s string) bool {
	first, _, _ := strings.Cut(s, " ")
	if !MayStart(first) {
		return false
	}
	if first == "sudo" || ascii.HasAnyPrefix(first, "./", `.\`) {
		return true
	}
	const enough = 200 // bytes to find the program and its first arguments in
	program, args := splitProgram(strings.Fields(s[:min(len(s), enough)]))
	if len(args) == 0 {
		return false
	}
	if program == Kubectl {
		return areKubectlArguments(args)
	}
	return areArgumentsOf(program, args)
}

// areKubectlArguments reports whether args start with a verb, or with flags
// that one soon follows.
func areKubectlArguments(args []string) bool {
	const mostBeforeVerb = 5
	verb := slices.IndexFunc(args, kubectlVerbs.Has)
	if verb < 0 || verb > mostBeforeVerb {
		return false
	}
	return verb == 0 || isFlag(args[0])
}

// areArgumentsOf reports whether a known program may be given args.
func areArgumentsOf(program string, args []string) bool {
	verbs, known := programs[program]
	switch {
	case !known:
		return false
	case args[0] == "version" && len(args) > 1 && !isFlag(args[1]):
		return false // the answer, not the question
	case isFlag(args[0]):
		return true
	case verbs != "":
		return slices.Contains(strings.Fields(verbs), args[0])
	}
	return isPathOrText(args[0])
}

// isPathOrText tells a program's operand from the next word of a sentence, and
// from the version or the module that a program prints after its own name.
func isPathOrText(arg string) bool {
	printed := ascii.Digit.Starts(arg) || ascii.HasAnyPrefix(arg, "github.com/", "containerd.io")
	return !printed && strings.ContainsAny(arg, `/.=<"'$`)
}

// MayStart reports whether a command with no prompt can start with word.
func MayStart(word string) bool {
	_, isProgram := programs[word]
	_, isAlias := kubectlAliases[word]
	runsAnother := launchers.Has(word) || wrappers.Has(word) || isAssignment(word)
	if isProgram || isAlias || runsAnother {
		return true
	}
	return ascii.HasAnyPrefix(word, "/", "./", `.\`, "~/", `C:\`) || version.DistroOfFile(word) != ""
}
