package main

import (
	"time"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/format/sarif"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func checkCommand() command {
	return command{
		name: "check", usage: "PATH... [FLAGS]", minArgs: 1, maxArgs: -1,
		summary: "Find mistakes in manifests: files, folders, a bootstrap.ign, or - for standard input",
		example: "check --strict clusters/production",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			opts := check.Options{Now: time.Now()}
			read := readFlags{openInstalls: true}
			flags.StringVar(&opts.Version, "payload-version", "",
				"check for OpenShift `VERSION` (default: the install's own, else 4.20)")
			build := flags.String("build", "", "run this shell `COMMAND` in each folder, and check what it prints")
			read.declareExclude(flags)
			read.declareFilesDir(flags)
			c.outputFlag(flags, "sarif")
			c.strictFlag(flags)
			return func(paths []string) error {
				if err := opts.Validate(); err != nil {
					return usageError("--payload-version: " + err.Error())
				}
				if *build != "" {
					return c.printCheck(check.Collection(read.collectBuilt(*build, paths), opts))
				}
				return c.printCheck(check.Collection(read.collect(c, paths...), opts))
			}
		},
	}
}

func (c *console) printCheck(result check.Report) error {
	var unreadable, others finding.List
	for _, f := range result.Findings {
		if f.Code == finding.CodeUnreadable {
			unreadable = append(unreadable, f)
		} else {
			others = append(others, f)
		}
	}
	switch c.format {
	case "json":
		printJSON(c, result)
	case "sarif":
		printJSON(c, sarif.Of(result.Findings, buildVersion(), stdinName))
	default:
		for _, f := range others {
			c.write(findingLine(c.stdout, f))
		}
		if len(unreadable) == 0 {
			c.answerAside(checkAnswer(result))
		}
	}
	if len(unreadable) > 0 {
		c.format = "text" // the report has been printed
		return unreadable
	}
	return differsIf(others.Has(finding.Error) || (c.strict && others.Has(finding.Warning)))
}

// checkAnswer follows the findings, since a long list would push it off the screen.
func checkAnswer(result check.Report) (news, string) {
	read := result.Read.String()
	switch {
	case result.Findings.Has(finding.Error):
		return badNews, countProblems(result.Findings) + " found: " + read
	case result.Findings.Has(finding.Warning):
		return unsureNews, countProblems(result.Findings) + " found: " + read
	case result.Read.Unread > 0:
		return unsureNews, "part of the input was not read, as the notes say; no mistakes found in the rest: " + read
	}
	return goodNews, "no mistakes found: " + read
}
