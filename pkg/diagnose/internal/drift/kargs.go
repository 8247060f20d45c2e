package drift

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

const (
	commandLine = "/proc/cmdline"
	bootEntries = "/boot/loader/entries"
)

func (c *comparison) kernelArguments(configured []string) {
	wanted := kernelargs.Split(configured...)
	if len(wanted) == 0 {
		return
	}
	line, caveats, err := c.root.kernelArguments()
	if err != nil {
		c.unseen(commandLine+" (the kernel arguments)", reasonOf(err))
		return
	}
	present := map[string]bool{}
	for _, argument := range kernelargs.Split(strings.TrimSpace(line)) {
		present[withoutQuotes(argument)] = true
	}
	for _, argument := range wanted {
		if present[withoutQuotes(argument)] {
			c.Compared++
		} else {
			c.mismatch(Mismatch{Item: merge.Item{Kind: merge.KernelArgument, Name: argument}, Deleted: true},
				caveats...)
		}
	}
}

// kernelArguments returns what "rpm-ostree kargs" prints, which is what the daemon's validateKernelArguments reads:
// the arguments of the next boot. A root that does not have those gives the ones that it booted with.
func (r *Root) kernelArguments() (line string, caveats []string, err error) {
	if printed, _ := r.ReadFile(sosKernelArguments); strings.Contains(string(printed), "ostree=") {
		return string(printed), nil, nil
	}
	if options, found := r.defaultBootOptions(); found {
		return options, nil, nil
	}
	booted, err := r.ReadFile(commandLine)
	const caveat = "this goes by " + commandLine + "; the daemon goes by rpm-ostree kargs, whose output is not here"
	return string(booted), []string{caveat}, err
}

// defaultBootOptions reads ostree's boot entries, of which the one with the highest version boots.
func (r *Root) defaultBootOptions() (options string, found bool) {
	dir, _, err := r.locate(bootEntries, true)
	if err != nil {
		return "", false
	}
	entries, _ := fs.ReadDir(r.fsys, dir) // with none, there is another source
	highest := 0
	for _, entry := range entries {
		text, _ := r.ReadFile(bootEntries + "/" + entry.Name())
		keys := map[string]string{}
		for line := range strings.Lines(string(text)) {
			key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
			keys[key] = value
		}
		version, _ := strconv.Atoi(keys["version"]) // 0 in an entry that is not ostree's
		if version > highest && strings.Contains(keys["options"], "ostree=") {
			highest, options = version, keys["options"]
		}
	}
	return options, highest > 0
}

// withoutQuotes makes a="b c" equal to "a=b c", which is how GRUB passes it on.
func withoutQuotes(argument string) string { return strings.ReplaceAll(argument, `"`, "") }
