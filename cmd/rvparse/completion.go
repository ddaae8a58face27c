package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rvparse/rvparse/report/check"
)

// completionCommand is a function, since its script lists all the commands.
func completionCommand() command {
	return command{
		name: "completion", args: "bash|zsh",
		summary:  "print a shell's completion script",
		about:    "Prints a script that completes commands, flags, formats and rules.",
		examples: []string{"source <(rvparse completion bash)", "source <(rvparse completion zsh)"},
		setup: func(_ *pflag.FlagSet, e env) runner {
			return func(_ context.Context, args []string) (int, error) {
				switch strings.Join(args, " ") {
				case "bash":
					return e.print(fmt.Sprintf(bashScript, completionCases()))
				case "zsh":
					return e.print(fmt.Sprintf(zshScript, completionCases()))
				}
				return exitTrouble, errors.New("name a shell: rvparse completion bash, or rvparse completion zsh")
			}
		},
	}
}

const bashScript = `_rvparse() {
  local verb=${COMP_WORDS[1]} current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} position=$COMP_CWORD offers files=
%s
  COMPREPLY=($(compgen -W "$offers" -- "$current"))
  if [[ -n $files && ${#COMPREPLY[@]} -gt 0 ]]; then COMPREPLY+=($(compgen -f -- "$current")); fi
}
complete -o default -F _rvparse rvparse
`

const zshScript = `#compdef rvparse
_rvparse() {
  local verb=${words[2]} current=${words[CURRENT]} previous=${words[CURRENT-1]} position=$((CURRENT - 1)) offers files=
%s
  compadd -- ${=offers}
  if [[ -n $files ]]; then _files; fi
}
if [[ ${funcstack[1]} == _rvparse ]]; then _rvparse "$@"; else compdef _rvparse rvparse; fi
`

// completionCases returns shell code, for both shells, that sets offers to the
// words that can come next, and files if a file's name can.
func completionCases() string {
	var names, ids []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	for _, r := range check.Rules() {
		ids = append(ids, r.ID)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "  case $verb in %s|help) ;; *) verb=%s ;; esac\n", strings.Join(names, "|"), names[0])
	b.WriteString("  case \"$verb $previous $current\" in\n")
	offer := func(pattern string, words []string) {
		fmt.Fprintf(&b, "    %s) offers='%s' ;;\n", pattern, strings.Join(words, " "))
	}
	for _, c := range commands() {
		var all []string
		flags, _ := c.flags(env{})
		flags.VisitAll(func(f *pflag.Flag) {
			all = append(all, "--"+f.Name)
			if v, ok := f.Value.(value); ok && v.choices != nil {
				offer(fmt.Sprintf(`'%s --%s '*|'%[1]s -%[3]s '*`, c.name, f.Name, f.Shorthand), v.choices)
			}
		})
		offer(fmt.Sprintf(`'%s '*' -'*`, c.name), append(all, "--help"))
	}
	offer(`'rules '*|*' --waive '*`, ids)
	offer(`'completion '*`, []string{"bash", "zsh"})
	offer(`'help '*`, names)
	b.WriteString("    *) files=yes ;;\n  esac\n")
	fmt.Fprintf(&b, "  if [[ $position == 1 && $current != -* ]]; then offers='%s help' files=yes; fi", strings.Join(names, " "))
	return b.String()
}
