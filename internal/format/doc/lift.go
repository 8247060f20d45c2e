package doc

import (
	"bytes"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Most of a MachineConfig is data URLs, which the YAML library reads a character at a time
// into buffers that grow to several times their size. So long runs in them are lifted out
// before it parses, and put back afterwards. BenchmarkParse shows what that earns, and
// FuzzLift that it changes nothing.

// liftMark stands on both sides of a lifted run's number. Unicode leaves it to private use.
const liftMark = "\uE000"

// lifted are the runs that were taken out of a text.
type lifted [][]byte

// lift returns the text with a mark for each run, or the text itself and no runs.
func lift(text []byte) ([]byte, lifted) {
	// A run's start stays, since it may end an escape.
	const shortestRun, start = 256, 16
	var (
		rest   []byte
		runs   lifted
		copied int
	)
	at := 0
	for line := range bytes.Lines(text) {
		for from := dataURLStart(line); from != notFound && len(line)-from >= shortestRun; {
			size := inertLength(line[from:])
			if size >= shortestRun {
				rest = append(rest, text[copied:at+from+start]...)
				rest = append(rest, liftMark+strconv.Itoa(len(runs))+liftMark...)
				runs = append(runs, line[from+start:from+size])
				copied = at + from + size
			}
			from += size + 1
		}
		at += len(line)
	}
	if len(runs) == 0 {
		return text, nil
	}
	rest = append(rest, text[copied:]...)
	maySpellMark := bytes.Contains(rest, []byte(`\u`)) || bytes.Contains(rest, []byte(`\U`))
	if maySpellMark || bytes.Count(rest, []byte(liftMark)) != 2*len(runs) {
		return text, nil
	}
	return rest, runs
}

// dataURLStart finds a data URL that is the value of a key "source" in block style, and so is a string.
func dataURLStart(line []byte) int {
	value, isSource := bytes.CutPrefix(bytes.TrimLeft(line, " -"), []byte("source: "))
	if !isSource || !bytes.HasPrefix(bytes.TrimLeft(value, `"'`), []byte("data:")) {
		return notFound
	}
	return len(line) - len(value)
}

// inertLength counts the bytes that mean nothing to YAML within a scalar of any style.
func inertLength(text []byte) int {
	var isInert [256]bool
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=%._~-()") {
		isInert[c] = true
	}
	for i, c := range text {
		if !isInert[c] {
			return i
		}
	}
	return len(text)
}

// restore puts the runs back in a parsed tree.
func (runs lifted) restore(y *yaml.Node) {
	if len(runs) == 0 {
		return
	}
	for _, item := range y.Content {
		runs.restore(item)
	}
	parts := strings.Split(y.Value, liftMark)
	if len(parts) == 1 {
		return
	}
	pieces := make([][]byte, len(parts))
	size := 0
	for i, part := range parts {
		pieces[i] = []byte(part)
		if isNumber := i%2 == 1; isNumber {
			number, _ := strconv.Atoi(part) // lift wrote it
			pieces[i] = runs[number]
		}
		size += len(pieces[i])
	}
	var value strings.Builder
	value.Grow(size)
	for _, piece := range pieces {
		value.Write(piece)
	}
	y.Value = value.String()
}
