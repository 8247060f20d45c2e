// Package kernelargs reads a kernel's command line.
package kernelargs

import (
	"regexp"
	"sync"
)

var argument = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[^\s"]|"[^"]*"?)+`) })

// Split splits each entry as a node does: at the spaces outside double quotes.
func Split(entries ...string) []string {
	var arguments []string
	for _, entry := range entries {
		arguments = append(arguments, argument().FindAllString(entry, -1)...)
	}
	return arguments
}
