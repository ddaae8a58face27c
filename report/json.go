package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"iter"

	"github.com/rvparse/rvparse/report/check"
)

// writeJSON writes head as an object with its schema's name in front. If results
// is not nil, they fill head's last field one at a time, which head leaves null.
func writeJSON(w *bufio.Writer, schema string, head any, results iter.Seq[check.Result]) {
	var buffer bytes.Buffer
	enc := json.NewEncoder(&buffer)
	enc.SetEscapeHTML(false)
	encode := func(value any, indent string) []byte {
		buffer.Reset()
		enc.SetIndent(indent, "  ")
		_ = enc.Encode(value) // results hold nothing that cannot be encoded
		return buffer.Bytes()
	}
	put(w, "{\n  \"schema\": \"", schema, `",`)
	fields := encode(head, "")[len("{"):]
	if results == nil {
		w.Write(fields)
		return
	}
	w.Write(bytes.TrimSuffix(fields, []byte("null\n}\n")))
	w.WriteByte('[')
	separator := "\n    "
	for r := range results {
		w.WriteString(separator)
		w.Write(bytes.TrimSpace(encode(r, "    ")))
		separator = ",\n    "
	}
	w.WriteString("\n  ]\n}\n")
}
