package shell

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
)

// AllNamespaces is the Scope of -A.
const AllNamespaces = "*"

// An Ask is what a kubectl command asks for.
type Ask struct {
	Kinds  []string
	Scope  string // the namespace, AllNamespaces, or "" for the context's own
	Output string // the format of -o, without its argument
	// Headers are the columns of -o custom-columns.
	Headers []string
	// Labels are the columns that -L and --show-labels add.
	Labels []string
	Watch  bool
}

// Tabular reports whether c prints tables of resources.
func (c Command) Tabular() bool {
	return c.Program == Kubectl && c.Verb == "get" && (c.Output == "" || c.Output == "wide" || c.Output == "custom-columns")
}

// Namespace returns the one namespace that a asks for, or "".
func (a Ask) Namespace() string {
	if a.Scope == AllNamespaces {
		return ""
	}
	return a.Scope
}

func (c *Command) readKubectl(args []string) {
	var operands []string
	showLabels := false
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if ascii.HasAnyPrefix(args[i], ">", "1>", "2>") {
			break
		}
		if args[i][0] != '-' {
			operands = append(operands, strings.Trim(args[i], `"'`))
			continue
		}
		flag, value, joined := strings.Cut(args[i], "=")
		if len(flag) > 2 && valueFlags[flag[:2]] { // -owide, -nkube-system
			flag, value, joined = flag[:2], args[i][2:], true
		}
		if !joined && valueFlags[flag] && i+1 < len(args) {
			i++
			value = args[i]
		}
		for (strings.Count(value, "'")+strings.Count(value, `"`))%2 == 1 && i+1 < len(args) && len(value) < 1000 {
			i++
			value += " " + args[i]
		}
		showLabels = showLabels || flag == "--show-labels"
		c.readFlag(flag, strings.Trim(value, `"'`))
	}
	if showLabels {
		c.Labels = append(c.Labels, "LABELS")
	}
	if len(operands) > 0 {
		c.Verb = operands[0]
	}
	if len(operands) > 1 && (c.Verb == "get" || c.Verb == "describe") {
		c.readKinds(operands[1:])
	}
}

func (c *Command) readFlag(flag, value string) {
	switch flag {
	case "-n", "--namespace":
		if c.Scope != AllNamespaces && !strings.ContainsAny(value, "$<") {
			c.Scope = value
		}
	case "-A", "--all-namespaces", "-Aw", "-Ao", "-Aowide":
		c.Scope, c.Watch = AllNamespaces, c.Watch || flag == "-Aw"
	case "-w", "--watch", "--watch-only":
		c.Watch = true
	case "-l", "--selector", "--field-selector", "-f", "--filename":
		c.Filtered = true
	case "-L", "--label-columns":
		for label := range strings.SplitSeq(value, ",") {
			c.Labels = append(c.Labels, strings.ToUpper(label[strings.LastIndexByte(label, '/')+1:]))
		}
	case "-o", "--output":
		format, spec, _ := strings.Cut(value, "=")
		if c.Output = format; format != "custom-columns" {
			return
		}
		for column := range strings.SplitSeq(spec, ",") {
			if header, _, ok := strings.Cut(strings.Trim(column, `"'`), ":"); ok {
				c.Headers = append(c.Headers, header)
			}
		}
	}
}

// readKinds reads "pods,nodes", "pod NAME" or "pod/NAME svc/NAME".
func (c *Command) readKinds(operands []string) {
	named := strings.Contains(operands[0], "/")
	c.Filtered = c.Filtered || named || len(operands) > 1 && operands[1] != "wide"
	if !named {
		operands = operands[:1]
	}
	const most = 64
	for _, operand := range operands {
		list, _, _ := strings.Cut(operand, "/")
		for word := range strings.SplitSeq(list, ",") {
			kinds := []string{kube.KindOf(word).Name}
			if word == "all" {
				kinds = allKinds
			}
			for _, kind := range kinds {
				if kind != "" && len(c.Kinds) < most && !slices.Contains(c.Kinds, kind) {
					c.Kinds = append(c.Kinds, kind)
				}
			}
		}
	}
}
