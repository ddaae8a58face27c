package redact

import (
	"net/netip"
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
)

// Addresses gives each IP address and ip-… host name a placeholder, numbered in
// the order met. An address and the host named after it share their number.
// The zero value is ready.
type Addresses struct {
	numbers map[string]int
}

var (
	v4Chars = ascii.NewClass("0-9.")
	v6Chars = ascii.NewClass("0-9a-fA-F:")
)

// replace keeps the columns of a table where they were, by taking what a
// placeholder adds or saves out of the next gap.
func (a *Addresses) replace(s string) string {
	var out strings.Builder
	owed := 0 // spaces
	for i := 0; i < len(s); {
		if i == 0 || !ascii.Alnum[s[i-1]] {
			if n, prefix, key := addressAt(s[i:]); n > 0 {
				placeholder := prefix + strconv.Itoa(a.number(key))
				out.WriteString(placeholder)
				i, owed = i+n, owed+n-len(placeholder)
				continue
			}
		}
		if gap := len(s[i:]) - len(strings.TrimLeft(s[i:], " ")); gap >= 2 {
			out.WriteString(strings.Repeat(" ", max(gap+owed, 2)))
			i, owed = i+gap, 0
			continue
		}
		if s[i] == '\n' {
			owed = 0
		}
		out.WriteByte(s[i])
		i++
	}
	return out.String()
}

func (a *Addresses) number(key string) int {
	if a.numbers == nil {
		a.numbers = map[string]int{}
	}
	if a.numbers[key] == 0 {
		a.numbers[strings.Clone(key)] = len(a.numbers) + 1
	}
	return a.numbers[key]
}

// addressAt returns the length of the address or host name that s starts with,
// the prefix of its placeholder, and what tells it from others.
func addressAt(s string) (n int, prefix, key string) {
	const longest = 48
	s = s[:min(len(s), longest)]
	if ascii.HasAnyPrefix(s, "ip-", "ec2-") {
		return hostAt(s)
	}
	for _, chars := range []*ascii.Class{v4Chars, v6Chars} {
		text := strings.TrimSuffix(s[:chars.Span(s)], ".")
		if _, err := netip.ParseAddr(text); err == nil && ascii.Digit.Any(text) && !ascii.Alnum.Starts(s[len(text):]) {
			return len(text), "addr-", text
		}
	}
	return 0, "", ""
}

func hostAt(s string) (n int, prefix, key string) {
	const octets, windowsName = 4, 8
	start := strings.IndexByte(s, '-')
	n = start
	for range octets {
		part := s[min(n+1, len(s)):]
		part = part[:ascii.Alnum.Span(part)]
		hex := n == start && len(part) == windowsName && ascii.Hex.All(part)
		if !strings.HasPrefix(s[n:], "-") || !hex && (!ascii.Digit.All(part) || len(part) > 3) {
			break
		}
		n += 1 + len(part)
	}
	if n == start {
		return 0, "", ""
	}
	return n, "host-", strings.ReplaceAll(s[start+1:n], "-", ".")
}

// WithoutAddresses returns s with every address and ip-… host name left out,
// so that texts which differ only in those are equal.
func WithoutAddresses(s string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if n, _, _ := addressAt(s[i:]); n > 0 && (i == 0 || !ascii.Alnum[s[i-1]]) {
			out.WriteByte('?')
			i += n - 1
		} else {
			out.WriteByte(s[i])
		}
	}
	return out.String()
}
