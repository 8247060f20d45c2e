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
	flags.StringVarP(&c.format, "output", "o", "text", "`FORMAT` of the result: "+strings.Join(c.formats, ", "))
}

func (c *console) strictFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&c.strict, "strict", false, "make warnings fatal")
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

// colour follows https://no-color.org. CLICOLOR_FORCE is for a pager, or the log of a CI job.
func (c *console) colour() bool {
	isShown := (isTerminal(c.stdout) && os.Getenv("TERM") != "dumb") || os.Getenv("CLICOLOR_FORCE") == "1"
	return isShown && os.Getenv("NO_COLOR") == ""
}

// news is what an answer means to its reader, as a terminal's code for its colour.
type news string

const (
	goodNews   news = "1;32"
	unsureNews news = "1;33"
	badNews    news = "1;31"
)

// answer prints a result whose first line is the answer, and colours that line on a terminal.
func (c *console) answer(kind news, text string) {
	first, rest, _ := strings.Cut(terminal.Text(text), "\n")
	if c.colour() {
		first = "\x1b[" + string(kind) + "m" + first + "\x1b[0m"
	}
	c.write(first + "\n" + rest)
}

type findingsReport struct {
	Findings finding.List `json:"findings"`
}

// orEmpty makes JSON say [] and not null.
func orEmpty[S ~[]T, T any](list S) S { return append(S{}, list...) }

// refuse prints why the input was refused.
func (c *console) refuse(findings finding.List) {
	c.noticef("%s", findings.Error())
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
	if len(findings) > 0 {
		c.noticef("%s", findings.Error())
	}
	return nil
}
