package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// console is the streams, and the flags that say how to use them. Results go to
// standard output, and notices to standard error.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	format         string
	formats        []string
	strict         bool
	verbose        bool
	writeErr       error
}

func (c *console) outputFlag(flags *pflag.FlagSet, more ...string) {
	c.formats = append([]string{"text", "json"}, more...)
	flags.StringVarP(&c.format, "output", "o", "text", "print the result in `FORMAT`: "+strings.Join(c.formats, ", "))
}

func (c *console) strictFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&c.strict, "strict", false, "treat warnings as failures, with exit status 1")
}

func (c *console) verboseFlag(flags *pflag.FlagSet) {
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "also print the notes that do not change the answer")
}

func (c *console) wantsJSON() bool { return c.format == "json" }

// printf prints a result. Control characters are escaped, but for newlines and tabs.
func (c *console) printf(format string, args ...any) {
	c.write(terminal.Text(fmt.Sprintf(format, args...)))
}

// write prints text as it is. It is for a file's exact bytes, and for text that is escaped and then coloured.
func (c *console) write(text string) {
	_, err := io.WriteString(c.stdout, text)
	c.writeErr = cmp.Or(c.writeErr, err)
}

// noticef prints a line on standard error, escaped as by printf.
func (c *console) noticef(format string, args ...any) {
	_, _ = fmt.Fprintln(c.stderr, terminal.Text(fmt.Sprintf(format, args...))) // there is nowhere left to complain
}

func printJSON[T any](c *console, value T) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	c.writeErr = cmp.Or(c.writeErr, encoder.Encode(value))
	c.printf("%s", text.String())
}

func (c *console) table(rows [][]string) {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = terminal.Cell(cell)
		}
		_, _ = io.WriteString(w, strings.Join(cells, "\t")+"\n") // a Builder never fails
	}
	_ = w.Flush()
	for line := range strings.Lines(text.String()) {
		c.printf("%s\n", strings.TrimRight(line, " \n"))
	}
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// width is the terminal's, or 0 where the results go to a pipe or a file.
func (c *console) width() int {
	file, ok := c.stdout.(*os.File)
	if !ok {
		return 0
	}
	columns, _, _ := term.GetSize(int(file.Fd())) // anything but a terminal gives 0
	return columns
}

func (c *console) colour() bool { return takesColour(c.stdout) }

// takesColour follows https://no-color.org. CLICOLOR_FORCE is for a pager, or the log of a CI job.
func takesColour(stream io.Writer) bool {
	isShown := (isTerminal(stream) && os.Getenv("TERM") != "dumb") || os.Getenv("CLICOLOR_FORCE") == "1"
	return isShown && os.Getenv("NO_COLOR") == ""
}

// news is what an answer means to its reader, as a terminal's code for its colour.
type news string

const (
	goodNews   news = "1;32"
	unsureNews news = "1;33"
	badNews    news = "1;31"
)

// paint colours text that is escaped already, if the stream takes colour.
func (kind news) paint(stream io.Writer, text string) string {
	if !takesColour(stream) {
		return text
	}
	return "\x1b[" + string(kind) + "m" + text + "\x1b[0m"
}

// answer prints a result whose first line is the answer, and colours that line on a terminal.
func (c *console) answer(kind news, text string) {
	first, rest, _ := strings.Cut(terminal.Text(text), "\n")
	c.write(kind.paint(c.stdout, first) + "\n" + rest)
}

// answerAside prints the answer on standard error, for a command whose standard output is a list that scripts read.
func (c *console) answerAside(kind news, text string) {
	_, _ = fmt.Fprintln(c.stderr, kind.paint(c.stderr, terminal.Cell(text))) // there is nowhere left to complain
}

// findingLine formats a finding for a stream, with an error's or a warning's severity in colour.
func findingLine(stream io.Writer, f finding.Finding) string {
	kind, isColoured := map[finding.Severity]news{finding.Error: badNews, finding.Warning: unsureNews}[f.Severity]
	if !isColoured {
		return f.String() + "\n"
	}
	label := string(f.Severity) + ":"
	return strings.Replace(f.String(), label, kind.paint(stream, label), 1) + "\n"
}

// printFindings prints each finding on standard error.
func (c *console) printFindings(findings ...finding.Finding) {
	for _, f := range findings {
		_, _ = io.WriteString(c.stderr, findingLine(c.stderr, f)) // there is nowhere left to complain
	}
}

// countProblems words the errors and warnings, as "1 error and 2 warnings". It returns "" if there are none.
func countProblems(findings finding.List) string {
	counts := map[finding.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []string
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		if counts[severity] > 0 {
			parts = append(parts, report.Count(counts[severity], string(severity)))
		}
	}
	return strings.Join(parts, " and ")
}

type findingsReport struct {
	Findings finding.List `json:"findings"`
}

// orEmpty makes JSON say [] and not null.
func orEmpty[S ~[]T, T any](list S) S { return append(S{}, list...) }

// refuse prints why the input was refused.
func (c *console) refuse(findings finding.List) {
	c.printFindings(findings...)
	if c.wantsJSON() {
		printJSON(c, findingsReport{findings})
	}
}

// accept prints a result's findings, and stops the command if --strict makes one fatal.
func (c *console) accept(findings finding.List) error {
	if c.strict && findings.Has(finding.Warning) {
		c.refuse(findings)
		c.noticef("bootstrap-render: stopped, because --strict makes warnings fatal")
		return errDiffers
	}
	c.printFindings(findings...)
	return nil
}
