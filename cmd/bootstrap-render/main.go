// Command bootstrap-render renders an OpenShift or OKD install's first
// MachineConfigs under the names that the cluster will compute. docs/commands.md
// is its manual.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The exit statuses.
const (
	exitDone     = 0
	exitDiffers  = 1
	exitBadInput = 2
)

// errDiffers ends a command that has reported differences, findings or failed nodes.
var errDiffers = errors.New("differences")

// usageError is a mistake in the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

// command is one subcommand.
type command struct {
	name, usage, summary, example string
	// minArgs and maxArgs bound the positional arguments; -1 is no bound.
	minArgs, maxArgs int
	// setup declares the flags, and returns what to run once they are parsed.
	setup func(*console, *pflag.FlagSet) func(args []string) error
}

func commands() []command {
	return []command{
		renderCommand(), injectCommand(),
		bootstrapCommand(), ignitionCommand(), serveCommand(),
		diagnoseCommand(), syncCommand(), verifyCommand(),
		previewCommand(), checkCommand(), diffCommand(), showCommand(), planCommand(),
		nodesCommand(), versionCommand(), completionCommand(),
	}
}

func main() {
	tuneCollector()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &console{stdin: stdin, stdout: stdout, stderr: stderr, format: "text"}
	name, err := c.dispatch(args)
	var (
		refusal finding.List
		usage   usageError
	)
	switch {
	case c.writeErr != nil:
		c.noticef("bootstrap-render: cannot write the result: %v", c.writeErr)
	case err == nil:
		return exitDone
	case errors.Is(err, errDiffers):
		return exitDiffers
	case errors.As(err, &refusal):
		c.refuse(refusal)
	case errors.As(err, &usage):
		c.noticef("bootstrap-render: %v", err)
		c.noticef("See '%s --help'.", strings.TrimSpace("bootstrap-render "+name))
	default:
		c.noticef("bootstrap-render: %v", err)
	}
	return exitBadInput
}

// dispatch runs the command, and returns its name.
func (c *console) dispatch(args []string) (string, error) {
	switch i := slices.Index(args, "bootstrap"); {
	case len(args) == 0:
		c.noticef("%s", overview())
		return "", usageError("no command is given")
	case len(args) > 1 && args[0] == "help":
		args = []string{args[1], "--help"}
	case args[0] == "help" || args[0] == "--help" || args[0] == "-h":
		c.printf("%s\n", overview())
		return "", nil
	case args[0] == "--version":
		args = []string{"version"}
	case i > 0 && strings.HasPrefix(args[0], "-"): // upstream's programs take flags before the command too
		args = slices.Concat(args[i:i+1], args[:i], args[i+1:])
	}
	var known []string
	for _, cmd := range commands() {
		if cmd.name == args[0] {
			return cmd.name, c.execute(cmd, args[1:])
		}
		known = append(known, cmd.name)
	}
	return "", usageError(fmt.Sprintf("there is no command %q; %s", args[0], suggest.Remedy(args[0], known)))
}

func (c *console) flagsOf(cmd command) (*pflag.FlagSet, func([]string) error) {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	action := cmd.setup(c, flags)
	flags.BoolP("help", "h", false, "show this help")
	return flags, action
}

func (c *console) execute(cmd command, args []string) error {
	flags, action := c.flagsOf(cmd)
	if err := flags.ParseAll(args, setOnce(flags)); err != nil {
		return flagError(flags, err)
	}
	if flags.Changed("help") {
		summary := cmd.summary
		if !strings.HasSuffix(summary, "?") {
			summary += "."
		}
		c.printf("%s\n\nUsage:\n  bootstrap-render %s\n\nExample:\n  bootstrap-render %s\n\nFlags:\n%s",
			summary, strings.TrimSpace(cmd.name+" "+cmd.usage), cmd.example, flags.FlagUsagesWrapped(c.width()))
		return nil
	}
	usage := "usage: bootstrap-render " + cmd.name + " " + cmd.usage
	if flags.NArg() < cmd.minArgs {
		return usageError("an argument is missing; " + usage)
	}
	if cmd.maxArgs >= 0 && flags.NArg() > cmd.maxArgs {
		return usageError(fmt.Sprintf("the argument %q is not expected; %s", flags.Arg(cmd.maxArgs), usage))
	}
	if flags.Changed("output") && !slices.Contains(c.formats, c.format) {
		remedy := suggest.Remedy(c.format, c.formats)
		return usageError(fmt.Sprintf("there is no output format %q; %s", c.format, remedy))
	}
	return action(flags.Args())
}

// setOnce refuses a second value for a flag that names one input, since the first would go unread.
func setOnce(flags *pflag.FlagSet) func(*pflag.Flag, string) error {
	inputs := []string{"cluster", "assets", "from", "to", "addons"}
	return func(f *pflag.Flag, value string) error {
		if f.Changed && f.Value.String() != value && slices.Contains(inputs, f.Name) {
			return fmt.Errorf("--%s is given twice, and takes one path; put the files in one folder, or give one",
				f.Name)
		}
		return flags.Set(f.Name, value)
	}
}

func flagError(flags *pflag.FlagSet, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
		return usageError(err.Error())
	}
	var known []string
	flags.VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
	// A long flag typed with one dash arrives as a run of short ones.
	typed, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "=")
	if typed == "" {
		typed = "-" + unknown.GetSpecifiedName()
	}
	return usageError(fmt.Sprintf("there is no flag -%s; %s", typed, suggest.Remedy("-"+typed, known)))
}

// require fails unless each named flag has a value.
func require(flags *pflag.FlagSet, names ...string) error {
	for _, name := range names {
		if flags.Lookup(name).Value.String() == "" {
			return usageError("--" + name + " is required")
		}
	}
	return nil
}

func overview() string {
	var b strings.Builder
	b.WriteString("Renders the MachineConfigs of an OpenShift or OKD install or cluster, ")
	b.WriteString("under the names that the cluster computes.\n\n")
	b.WriteString("Usage:\n  bootstrap-render COMMAND [FLAGS]\n\nCommands:\n")
	for _, cmd := range commands() {
		fmt.Fprintf(&b, "  %-12s%s\n", cmd.name, cmd.summary)
	}
	b.WriteString("\nExit status: 0 done, or no difference; ")
	b.WriteString("1 differences, findings or failed nodes; 2 bad input or usage.\n")
	b.WriteString("Each command has --help, with an example.")
	return b.String()
}
