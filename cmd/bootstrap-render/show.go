package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func showCommand() command {
	return command{
		name: "show", usage: "SOURCE [--pool NAME] [PATH or UNIT] [FLAGS]", minArgs: 1, maxArgs: 2,
		summary: "List a render's files and units with who wrote them, or print one",
		example: "show out --pool worker /etc/kubernetes/kubelet.conf",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var opts inspect.Options
			only := flags.String("pool", "", "show only the pool of this `NAME`")
			secretsFlag(flags, &opts.ShowSecrets)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) error {
				opened, err := c.open(args[0])
				if err != nil {
					return err
				}
				pools, err := choosePools(opened[0], *only)
				if err != nil {
					return err
				}
				if len(args) == 1 {
					c.printListing(pools)
					return nil
				}
				return c.printContent(pools, args[1], opts)
			}
		},
	}
}

func choosePools(result *render.Result, name string) ([]render.Pool, error) {
	if name == "" {
		return result.Pools, nil
	}
	var known []string
	for i, pool := range result.Pools {
		if known = append(known, pool.Name); pool.Name == name {
			return result.Pools[i : i+1], nil
		}
	}
	return nil, fmt.Errorf("there is no pool %q; %s", name, suggest.Remedy(name, known))
}

type showReport struct {
	Pools []shownPool `json:"pools"`
}

type shownPool struct {
	Name     string      `json:"name"`
	Rendered string      `json:"rendered"`
	Items    []shownItem `json:"items"`
}

type shownItem struct {
	render.Origin
	Content *string `json:"content,omitempty"`
	Base64  string  `json:"base64,omitempty"`
	Hidden  bool    `json:"hidden,omitempty"`
}

func spellWriter(w render.Writer) string {
	switch {
	case w.File == "":
		return w.MachineConfig
	case w.Line == 0:
		return fmt.Sprintf("%s (%s)", w.MachineConfig, w.File)
	}
	return fmt.Sprintf("%s (%s:%d)", w.MachineConfig, w.File, w.Line)
}

func (c *console) printListing(pools []render.Pool) {
	var report showReport
	for i, pool := range pools {
		shown := shownPool{pool.Name, pool.Config.Name, []shownItem{}}
		var rows [][]string
		for _, origin := range inspect.List(&pool) {
			shown.Items = append(shown.Items, shownItem{Origin: origin})
			var writers []string
			for _, writer := range slices.Backward(origin.Writers) {
				writers = append(writers, spellWriter(writer))
			}
			rows = append(rows, []string{"  " + origin.Kind, origin.Name, strings.Join(writers, ", overrides ")})
		}
		if report.Pools = append(report.Pools, shown); !c.wantsJSON() {
			c.printf("%spool %s: %s\n", strings.Repeat("\n", min(i, 1)), pool.Name, pool.Config.Name)
			c.table(rows)
		}
	}
	if c.wantsJSON() {
		printJSON(c, report)
	}
}

// printContent prints the bare content if all pools agree on it, and otherwise each under a heading.
func (c *console) printContent(pools []render.Pool, name string, opts inspect.Options) error {
	var (
		report   showReport
		texts    []string
		notFound error
	)
	for _, pool := range pools {
		items, err := inspect.Content(&pool, name, opts)
		if errors.Is(err, inspect.ErrNotFound) {
			notFound = err
			continue
		} else if err != nil {
			return err
		}
		shown, text := c.shown(pool, items)
		report.Pools, texts = append(report.Pools, shown), append(texts, text)
	}
	switch {
	case len(texts) == 0:
		return notFound
	case c.wantsJSON():
		printJSON(c, report)
	case len(slices.Compact(slices.Clone(texts))) == 1:
		c.write(texts[0])
	default:
		for i, text := range texts {
			c.printf("# pool %s\n%s\n", report.Pools[i].Name, strings.TrimSuffix(text, "\n"))
		}
	}
	return nil
}

func (c *console) shown(pool render.Pool, items []inspect.Item) (shownPool, string) {
	shown := shownPool{Name: pool.Name, Rendered: pool.Config.Name}
	var text strings.Builder
	for i, item := range items {
		one, content := shownItem{Origin: item.Origin, Hidden: item.Hidden}, string(item.Data)
		if one.Content = &content; !utf8.ValidString(content) {
			one.Content, one.Base64 = nil, base64.StdEncoding.EncodeToString(item.Data)
		}
		if item.Hidden {
			c.noticef("pool %s: %s holds a secret, which is hidden; --show-secrets prints it", pool.Name, item.Name)
		}
		if i > 0 {
			fmt.Fprintf(&text, "\n# %s\n", item.Name)
		}
		text.WriteString(content)
		shown.Items = append(shown.Items, one)
	}
	return shown, text.String()
}
