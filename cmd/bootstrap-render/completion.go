package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

func completionCommand() command {
	return command{
		name: "completion", usage: "bash|zsh", minArgs: 1, maxArgs: 1,
		summary: "Print a script that completes commands and flags in bash or zsh",
		example: "completion bash > /etc/bash_completion.d/bootstrap-render",
		setup: func(c *console, _ *pflag.FlagSet) func([]string) error {
			return func(args []string) error {
				script, ok := map[string]string{"bash": bashCompletion, "zsh": zshCompletion}[args[0]]
				if !ok {
					return usageError(fmt.Sprintf("there is no completion for %q; choose bash or zsh", args[0]))
				}
				names, cases := completionTable()
				c.printf(script, names, cases)
				return nil
			}
		},
	}
}

// completionTable returns the commands, and the arms of a shell case that sets flags and formats for each.
func completionTable() (names, cases string) {
	var all, arms []string
	for _, cmd := range commands() {
		var (
			scratch console
			long    []string
		)
		flags, _ := scratch.flagsOf(cmd)
		flags.VisitAll(func(f *pflag.Flag) {
			if !f.Hidden {
				long = append(long, "--"+f.Name)
			}
		})
		all = append(all, cmd.name)
		arms = append(arms, fmt.Sprintf("    %s) flags='%s' formats='%s' ;;", cmd.name, strings.Join(long, " "),
			strings.Join(scratch.formats, " ")))
	}
	return strings.Join(all, " "), strings.Join(arms, "\n")
}

const bashCompletion = `_bootstrap_render() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} flags='' formats='' choices=''
  case ${COMP_WORDS[1]} in
%[2]s
  esac
  if ((COMP_CWORD == 1)); then
    choices='%[1]s'
  elif [[ $previous == -o || $previous == --output ]]; then
    choices=$formats
  elif [[ $word == -* ]]; then
    choices=$flags
  elif [[ $previous == completion ]]; then
    choices='bash zsh'
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _bootstrap_render bootstrap-render
`

const zshCompletion = `#compdef bootstrap-render
_bootstrap-render() {
  local previous=${words[CURRENT-1]} flags='' formats=''
  case ${words[2]} in
%[2]s
  esac
  if ((CURRENT == 2)); then
    compadd -- %[1]s
  elif [[ $previous == -o || $previous == --output ]]; then
    compadd -- ${=formats}
  elif [[ ${words[CURRENT]} == -* ]]; then
    compadd -- ${=flags}
  elif [[ $previous == completion ]]; then
    compadd -- bash zsh
  else
    _files
  fi
}
if [[ ${funcstack[1]} == _bootstrap-render ]]; then
  _bootstrap-render "$@"
elif (( $+functions[compdef] )); then
  compdef _bootstrap-render bootstrap-render
fi
`
