package main

import (
	"fmt"
	"io"
)

// progress is a line on a terminal that is rewritten as a layer is read.
type progress struct {
	out  io.Writer
	line string
}

func (p *progress) show(what string, done, total int64) {
	const megabyte = 1e6
	p.rewrite(fmt.Sprintf("reading the %s: %.1f of %.1f MB", what, float64(done)/megabyte, float64(total)/megabyte))
}

func (p *progress) erase() { p.rewrite("") }

// rewrite covers the old line with spaces, which needs no escape sequence.
func (p *progress) rewrite(line string) {
	if line != p.line {
		_, _ = fmt.Fprintf(p.out, "\r%-*s\r", len(p.line), line) // progress is not worth an error
		p.line = line
	}
}
