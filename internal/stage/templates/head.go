package templates

import (
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// parseUsualHead reads the lines before a literal block, if they are only a file's mode and path, or a unit's
// name and enablement. The head ends in the block's key. It returns nil for any other head.
func parseUsualHead(head string, margin int, content string) *doc.Node {
	const inlineIndent = 2
	settings, isFile := strings.CutSuffix(head, "\ncontents:\n  inline")
	isUnit := false
	if !isFile {
		settings, isUnit = strings.CutSuffix(head, "\ncontents")
	}
	if !isUnit && (!isFile || margin <= inlineIndent) {
		return nil
	}
	root := doc.Node{Kind: doc.Map, Line: 1}
	line := int32(1)
	for text := range strings.SplitSeq(settings, "\n") {
		setting, ok := usualSetting(text)
		if !ok || root.Get(setting.Key) != nil {
			return nil
		}
		setting.Line = line
		root = root.With(setting, setting.Key)
		line++
	}
	contents := doc.Node{Kind: doc.String, Literal: true, Line: line, Text: content}
	if isFile {
		contents.Key, contents.Line = "inline", line+1
		contents = doc.Node{Kind: doc.Map, Line: line, Items: []doc.Node{contents}}
	}
	root = root.With(contents, "contents")
	return &root
}

// usualSetting reads a line that YAML can read in only one way.
func usualSetting(line string) (doc.Node, bool) {
	key, value, _ := strings.Cut(line, ": ")
	switch key {
	case "mode":
		mode, err := strconv.ParseUint(value, 8, 16)
		isOctal := err == nil && value[0] == '0'
		return doc.Node{Key: key, Kind: doc.Number, Text: strconv.FormatUint(mode, 10)}, isOctal
	case "enabled":
		return doc.Node{Key: key, Kind: doc.Bool, Text: value}, value == "true" || value == "false"
	case "path", "name":
		if len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"' {
			value = value[1 : len(value)-1]
		}
		return doc.Node{Key: key, Kind: doc.String, Text: value}, isPathOrService(value)
	}
	return doc.Node{}, false
}

func isPathOrService(text string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
	return strings.Trim(text, allowed) == "" && (strings.HasPrefix(text, "/") || strings.HasSuffix(text, ".service"))
}
