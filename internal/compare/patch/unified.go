package patch

import (
	"fmt"
	"strings"
)

// edit replaces the lines of a in [from.a, to.a) by those of b in [from.b, to.b).
type edit struct{ from, to match }

func editsOf(a, b []string) []edit {
	var (
		edits []edit
		from  match
	)
	for _, m := range append(commonLines(a, b), match{len(a), len(b)}) {
		if m != from {
			edits = append(edits, edit{from, m})
		}
		from = match{m.a + 1, m.b + 1}
	}
	return edits
}

// unified writes edits in the unified format. a and b are the lines as they may be shown.
func unified(name string, edits []edit, a, b []string, context int) string {
	var out strings.Builder
	name = strings.ReplaceAll(name, "\n", `\n`)
	fmt.Fprintf(&out, "--- a %s\n+++ b %s\n", name, name)
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && edits[n].from.a-edits[n-1].to.a <= 2*context {
			n++
		}
		writeHunk(&out, edits[:n], a, b, context)
		edits = edits[n:]
	}
	return out.String()
}

func writeHunk(out *strings.Builder, edits []edit, a, b []string, context int) {
	first, last := edits[0].from, edits[len(edits)-1].to
	lead, trail := min(context, first.a), min(context, len(a)-last.a)
	fmt.Fprintf(out, "@@ -%s +%s @@\n", span(first.a-lead, last.a+trail), span(first.b-lead, last.b+trail))
	next := first.a - lead
	for _, e := range edits {
		writeLines(out, ' ', a[next:e.from.a])
		writeLines(out, '-', a[e.from.a:e.to.a])
		writeLines(out, '+', b[e.from.b:e.to.b])
		next = e.to.a
	}
	writeLines(out, ' ', a[next:next+trail])
}

// span spells a range of lines. An empty one is known by the line before it.
func span(start, end int) string {
	switch end - start {
	case 0:
		return fmt.Sprintf("%d,0", start)
	case 1:
		return fmt.Sprint(end)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

func writeLines(out *strings.Builder, sign byte, lines []string) {
	for _, line := range lines {
		out.WriteByte(sign)
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
