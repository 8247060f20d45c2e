package doc

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

func parseYAML(data []byte) ([]Document, *Error) { return parseLifted(lift(data)) }

func parseLifted(data []byte, runs lifted) ([]Document, *Error) {
	if err := checkMarks(data); err != nil {
		return nil, err
	}
	var docs []Document
	values := 0
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var root yaml.Node
		err := decoder.Decode(&root)
		if errors.Is(err, io.EOF) {
			return docs, nil
		}
		if err != nil {
			return docs, syntaxError(data, err)
		}
		if len(root.Content) == 0 {
			continue
		}
		runs.restore(&root)
		c := converter{budget: MaxValues - values}
		c.Root = c.convert(root.Content[0], 1)
		if c.err != nil {
			return docs, c.err
		}
		values += c.Values
		if c.Root.Kind != Null {
			docs = append(docs, c.Document)
		}
	}
}

// checkMarks refuses a document too big to parse, before the library tries.
func checkMarks(data []byte) *Error {
	if len(data) < maxMarks {
		return nil
	}
	for part := range bytes.SplitSeq(data, []byte("\n---\n")) {
		marks := 0
		for _, mark := range []string{"\n", ",", "[", "{", "- - ", "? "} {
			marks += bytes.Count(part, []byte(mark))
		}
		if lone := bytes.Count(part, []byte("\r")) - bytes.Count(part, []byte("\r\n")); marks+lone > maxMarks {
			return limitError(1, "a document is past the limit of %d lines and values", maxMarks)
		}
	}
	return nil
}

// converter expands aliases and reads scalars by YAML 1.1, as Kubernetes does.
type converter struct {
	Document
	budget int
	err    *Error
}

func (c *converter) convert(y *yaml.Node, depth int) Node {
	c.Values++
	c.Bytes += len(y.Value)
	switch {
	case c.err != nil:
	case depth > maxDepth:
		c.err = tooDeep(y.Line)
	case c.Values > c.budget:
		c.err = tooMany(y.Line)
	case c.Bytes > MaxSize:
		c.err = limitError(y.Line, "aliases expand past the limit of %d MiB", MaxSize>>20)
	}
	if c.err != nil {
		return Node{}
	}
	var n Node
	switch y.Kind {
	case yaml.AliasNode:
		n = c.convert(y.Alias, depth+1)
	case yaml.SequenceNode:
		n = Node{Kind: List, Items: make([]Node, len(y.Content))}
		for i, item := range y.Content {
			n.Items[i] = c.convert(item, depth+1)
		}
	case yaml.MappingNode:
		n = c.mapping(y, depth)
	default:
		n = c.scalar(y)
	}
	n.Line = int32(y.Line)
	return n
}

func (c *converter) mapping(y *yaml.Node, depth int) Node {
	items := make([]Node, 0, len(y.Content)/2)
	merged := map[int32]bool{} // the lines of "<<" keys: overriding what they bring is no mistake
	for i := 0; i+1 < len(y.Content) && c.err == nil; i += 2 {
		key, value := c.convert(y.Content[i], depth+1), c.convert(y.Content[i+1], depth+1)
		switch {
		case y.Content[i].Tag == "!!merge":
			merged[key.Line] = true
			items = append(items, c.inherited(value, key.Line)...)
		case key.Kind == List || key.Kind == Map || key.Kind == Null:
			c.fail(y.Content[i], "a key is "+key.Kind.String(), "quote it, or fill in the {{ placeholder }}")
		default:
			value.Key, value.Line = key.Text, key.Line
			items = append(items, value)
		}
	}
	return Node{Kind: Map, Items: sortKeys(items, func(first, second *Node) {
		if !merged[first.Line] {
			c.duplicate(first, second)
		}
	})}
}

// inherited returns the entries that a "<<" key brings, the winning ones last.
func (c *converter) inherited(value Node, line int32) []Node {
	sources := []Node{value}
	if value.Kind == List {
		sources = value.Items
	}
	var items []Node
	for _, source := range slices.Backward(sources) {
		if source.Kind != Map {
			const remedy = "give it a map or an alias of one"
			c.fail(&yaml.Node{Line: int(line)}, "<< merges something that is not a map", remedy)
		}
		for _, item := range source.Items {
			item.Line = line
			items = append(items, item)
		}
	}
	return items
}

func (c *converter) fail(y *yaml.Node, message, remedy string) {
	if c.err == nil {
		c.err = &Error{Line: y.Line, Message: "not valid YAML for Kubernetes: " + message, Remedy: remedy}
	}
}

func (c *converter) scalar(y *yaml.Node) Node {
	if y.Style == 0 || y.Tag == "!!bool" {
		switch y.Value {
		case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
			return Node{Kind: Bool, Text: "true"}
		case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
			return Node{Kind: Bool, Text: "false"}
		}
	}
	switch y.Tag {
	case "!!null":
		return Node{}
	case "!!int", "!!float":
		text, ok := jsonNumber(strings.ReplaceAll(y.Value, "_", ""))
		if !ok {
			c.fail(y, "a number that JSON cannot hold", "quote it")
		}
		return Node{Kind: Number, Text: text}
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(y.Value)
		if err != nil {
			c.fail(y, "!!binary holds no base64", "encode the value again")
		}
		return Node{Kind: String, Text: string([]rune(string(data)))}
	}
	return Node{Kind: String, Text: y.Value, Literal: y.Style == yaml.LiteralStyle}
}

// jsonNumber respells a YAML number. A leading 0 means octal.
func jsonNumber(text string) (string, bool) {
	if i, err := strconv.ParseInt(text, 0, 64); err == nil {
		return strconv.FormatInt(i, 10), true
	}
	if u, err := strconv.ParseUint(text, 0, 64); err == nil {
		return strconv.FormatUint(u, 10), true
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return "", false
	}
	spelled, err := json.Marshal(f)
	return string(spelled), err == nil
}
