// Command picture runs bootstrap-render, and prints its output as an SVG picture of a terminal.
//
//	go run ./tools/picture ./bootstrap-render diagnose examples/log-bundle > docs/diagnose.svg
package main

import (
	"errors"
	"fmt"
	"html"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	columns                       = 118
	letterWidth, lineHeight, edge = 7.9, 18, 16
	textColour                    = "#d8dee9"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: picture BINARY ARGUMENT...")
	}
	command := exec.Command(os.Args[1], os.Args[2:]...)
	command.Env = append(os.Environ(), "CLICOLOR_FORCE=1", "NO_COLOR=")
	output, err := command.CombinedOutput()
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
		log.Fatalf("%v\n%s", err, output)
	}
	fmt.Print(picture("$ bootstrap-render " + strings.Join(os.Args[2:], " ") + "\n" + string(output)))
}

// picture takes the first colour in a line for the whole line's, as the program colours only whole lines.
func picture(output string) string {
	escape := regexp.MustCompile(`\x1b\[([\d;]*)m`)
	var rows []string
	for line := range strings.Lines(output) {
		style := ""
		if codes := escape.FindStringSubmatch(line); codes != nil {
			style = styleOf(codes[1])
		}
		for _, part := range fold(escape.ReplaceAllString(strings.TrimSuffix(line, "\n"), "")) {
			y := edge + lineHeight*(len(rows)+1)
			rows = append(rows, fmt.Sprintf(`<text x="%d" y="%d" xml:space="preserve"%s>%s</text>`,
				edge, y, style, html.EscapeString(part)))
		}
	}
	const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" fill="%s" font-size="13" ` +
		`font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace">` + "\n" +
		`<rect width="100%%" height="100%%" rx="8" fill="#1e222a"/>` + "\n%s\n</svg>\n"
	width, height := 2*edge+letterWidth*columns, 2*edge+lineHeight*len(rows)+lineHeight/2
	return fmt.Sprintf(frame, width, height, textColour, strings.Join(rows, "\n"))
}

func styleOf(codes string) (attributes string) {
	for code := range strings.SplitSeq(codes, ";") {
		attributes += map[string]string{
			"1": ` font-weight="bold"`, "31": ` fill="#f47067"`, "32": ` fill="#7ec87e"`, "33": ` fill="#e5c07b"`,
			"36": ` fill="#6cb6ff"`,
		}[code]
	}
	return attributes
}

// fold breaks a long line between words, and keeps its indentation.
func fold(line string) []string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
	var parts []string
	for utf8.RuneCountInString(line) > columns {
		end := strings.LastIndex(line[:columns], " ")
		if end <= len(indent) {
			break
		}
		parts, line = append(parts, line[:end]), indent+line[end+1:]
	}
	return append(parts, line)
}
