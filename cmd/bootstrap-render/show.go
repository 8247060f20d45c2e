package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func showCommand() command {
	return command{
		name: "show", usage: "SOURCE[#NAME] [--pool NAME] [PATH or UNIT] [FLAGS]", minArgs: 1, maxArgs: 2,
		summary: "List a pool's files and units and the MachineConfig behind each, or print one",
		example: "show out --pool worker /etc/kubernetes/kubelet.conf",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var (
				opts    inspect.Options
				sources sourceFlags
			)
			only := flags.String("pool", "", "show only the pool of this `NAME`")
			secretsFlag(flags, &opts.ShowSecrets)
			sources.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) error {
				opened, err := sources.open(c, args[0])
				if err != nil {
					return err
				}
				pools, err := choosePools(opened[0], *only)
				if err != nil {
					return err
				}
				if len(args) == 1 {
					c.printListing(pools, opts)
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
		if pool.Name == name {
			return result.Pools[i : i+1], nil
		}
		known = append(known, pool.Name)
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

// spellWriters names the writer that counts first.
func spellWriters(writers []render.Writer) string {
	var spelled []string
	for _, writer := range slices.Backward(writers) {
		spelled = append(spelled, spellWriter(writer))
	}
	return strings.Join(spelled, ", overrides ")
}

func (c *console) printListing(pools []render.Pool, opts inspect.Options) {
	var report showReport
	for _, pool := range pools {
		shown := shownPool{pool.Name, pool.Config.Name, []shownItem{}}
		for _, origin := range inspect.Origins(&pool, opts) {
			shown.Items = append(shown.Items, shownItem{Origin: origin})
		}
		report.Pools = append(report.Pools, shown)
	}
	if c.wantsJSON() {
		printJSON(c, report)
		return
	}
	for i, pool := range report.Pools {
		if i > 0 {
			c.printf("\n")
		}
		c.printf("%s\n", terminal.Line(strings.TrimSpace("pool "+pool.Name+": "+pool.Rendered)))
		var rows [][]string
		for _, item := range pool.Items {
			rows = append(rows, []string{"  " + item.Kind, item.Name, spellWriters(item.Writers)})
		}
		c.table(rows)
	}
}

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
		}
		if err != nil {
			return err
		}
		if err := c.noticeHidden(pool.Name, items); err != nil {
			return err
		}
		report.Pools = append(report.Pools, shownPool{pool.Name, pool.Config.Name, shownItems(items)})
		texts = append(texts, joinContents(items))
	}
	switch {
	case len(texts) == 0:
		return notFound
	case c.wantsJSON():
		printJSON(c, report)
	case len(slices.Compact(slices.Clone(texts))) == 1:
		c.printFile(texts[0])
	case !isTerminal(c.stdout):
		return fmt.Errorf("%s is not the same in every pool, so nothing was written; choose one, as with --pool %s",
			terminal.Line(name), terminal.Line(report.Pools[0].Name))
	default:
		for i, text := range texts {
			c.printf("# pool %s\n%s\n", terminal.Line(report.Pools[i].Name), strings.TrimSuffix(text, "\n"))
		}
	}
	return nil
}

// printFile gives a pipe or a file the exact bytes.
func (c *console) printFile(content string) {
	if isTerminal(c.stdout) {
		content = terminal.Text(content)
	}
	c.write(content)
}

// noticeHidden fails where the text would go to a pipe or a file, whose reader would take it for the real content.
func (c *console) noticeHidden(pool string, items []inspect.Item) error {
	for _, item := range items {
		where := terminal.Line("pool " + pool + ": " + item.Name)
		switch {
		case !item.Hidden:
		case !c.wantsJSON() && !isTerminal(c.stdout):
			return fmt.Errorf("%s may hold a secret, so nothing was written; add --show-secrets to get it", where)
		default:
			c.noticef("%s may hold a secret, which is hidden; --show-secrets prints it", where)
		}
	}
	return nil
}

func shownItems(items []inspect.Item) []shownItem {
	shown := make([]shownItem, len(items))
	for i, item := range items {
		shown[i] = shownItem{Origin: item.Origin, Hidden: item.Hidden}
		if content := string(item.Data); utf8.ValidString(content) {
			shown[i].Content = &content
		} else {
			shown[i].Base64 = base64.StdEncoding.EncodeToString(item.Data)
		}
	}
	return shown
}

// joinContents puts each drop-in under a heading, after its unit.
func joinContents(items []inspect.Item) string {
	var text strings.Builder
	for i, item := range items {
		if i > 0 {
			fmt.Fprintf(&text, "\n# %s\n", terminal.Line(item.Name))
		}
		text.Write(item.Data)
	}
	return text.String()
}
