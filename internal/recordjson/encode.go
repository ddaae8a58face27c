package recordjson

import (
	"bufio"
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/record"
)

// WriteDocument writes validations as one JSON document, a record a line.
// Errors are left in w.
func WriteDocument(w *bufio.Writer, validations []record.Validation) {
	w.WriteString(`{"schema":"` + Schema + `","validations":[`)
	for i, v := range validations {
		if i > 0 {
			w.WriteByte(',')
		}
		head := header(v)
		w.WriteString("\n ")
		w.Write(head[:len(head)-1])
		separator := map[bool]string{true: ",", false: ""}[len(head) > len("{}")]
		for list := range Lists(&v) {
			if list.Items.Len() == 0 {
				continue
			}
			w.WriteString(separator + "\n  \"" + list.Name + `":[`)
			writeItems(w, list, "\n   {", ",", "")
			w.WriteString("]")
			separator = ","
		}
		if v.Text != "" {
			w.WriteString(separator + "\n  \"text\":")
			w.Write(marshal(v.Text))
		}
		w.WriteByte('}')
	}
	w.WriteString("\n]}\n")
}

// WriteLines writes validations as JSON Lines: for each, a line of its own
// fields and then a line for each record. The text is left out.
func WriteLines(w *bufio.Writer, validations []record.Validation) {
	for _, v := range validations {
		w.WriteString(`{"type":"` + validationType + `","schema":"` + Schema + `"`)
		if head := header(v); len(head) > len("{}") {
			w.WriteByte(',')
			w.Write(head[1 : len(head)-1])
		}
		w.WriteString("}\n")
		for list := range Lists(&v) {
			writeItems(w, list, `{"type":"`+list.Type+`",`, "", "\n")
		}
	}
}

// header encodes v without its records and its text.
func header(v record.Validation) []byte {
	v.Text = ""
	for list := range Lists(&v) {
		list.Items.SetZero()
	}
	return marshal(v)
}

// writeItems writes each record with open in place of its opening brace.
func writeItems(w *bufio.Writer, list List, open, between, after string) {
	for i := range list.Items.Len() {
		out := w.AvailableBuffer()
		if i > 0 {
			out = append(out, between...)
		}
		out = append(out, open...)
		if item := list.Items.Index(i).Addr().Interface(); list.Type == "resource" {
			out = appendResource(out, item.(*record.Resource))
		} else {
			out = append(out, marshal(item)[1:]...)
		}
		w.Write(append(out, after...))
	}
}

func marshal(value any) []byte {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(value) // records hold nothing that cannot be encoded
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// appendResource is encoding/json's output for r after its opening brace.
// Resources are nearly all of a large listing, and reflection would take
// several times as long as parsing them did.
func appendResource(out []byte, r *record.Resource) []byte {
	out = strconv.AppendInt(append(out, `"line":`...), int64(r.Line), 10)
	if r.EndLine != 0 {
		out = appendNumber(out, `,"endLine":`, &r.EndLine)
	}
	out = appendString(append(out, `,"phase":`...), string(r.Phase))
	out = appendNumber(out, `,"listing":`, &r.Listing)
	out = appendField(out, `,"kind":`, r.Kind)
	out = appendField(out, `,"namespace":`, r.Namespace)
	out = appendField(out, `,"name":`, r.Name)
	out = appendField(out, `,"ready":`, r.Ready)
	out = appendField(out, `,"status":`, r.Status)
	out = appendNumber(out, `,"restarts":`, r.Restarts)
	out = appendNumber(out, `,"restartSeconds":`, r.RestartSeconds)
	out = appendField(out, `,"version":`, r.Version)
	out = appendNumber(out, `,"ageSeconds":`, r.AgeSeconds)
	if len(r.Columns.Headers) > 0 {
		separator := `,"columns":{`
		for i, header := range r.Columns.Headers {
			out = appendString(append(appendString(append(out, separator...), header), ':'), r.Columns.Cells[i])
			separator = ","
		}
		out = append(out, '}')
	}
	if r.Object {
		out = append(out, `,"object":true`...)
	}
	return append(out, '}')
}

func appendField(out []byte, key, value string) []byte {
	if value == "" {
		return out
	}
	return appendString(append(out, key...), value)
}

func appendNumber(out []byte, key string, n *int) []byte {
	if n == nil {
		return out
	}
	return strconv.AppendInt(append(out, key...), int64(*n), 10)
}

var unescaped = ascii.NewClass(" !#-[]-~")

func appendString(out []byte, s string) []byte {
	if unescaped.Span(s) < len(s) {
		return append(out, marshal(s)...)
	}
	return append(append(append(out, '"'), s...), '"')
}
