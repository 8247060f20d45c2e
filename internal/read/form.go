package read

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// form is what an entry is, as far as its name tells. Its content has the last word: manifests
// that do not parse for a template's actions are a template, and a file that the user names is read whatever its name.
type form uint8

const (
	formOther form = iota
	formManifests
	formButane
	formTemplate
	formArchive
	formLog
	formBackup
)

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func isCompressed(name string) bool { return hasExtension(name, ".gz", ".xz", ".zst", ".bz2") }

func formOf(name string) form {
	name = path.Base(name)
	if isCompressed(name) {
		name = stem(name)
	}
	switch {
	case isBackup(name):
		return formBackup
	case hasExtension(name, ".yaml", ".yml", ".json"):
		return formManifests
	case hasExtension(name, ".bu"):
		return formButane
	case hasExtension(name, ".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".gotmpl", ".jsonnet", ".libsonnet"):
		return formTemplate
	case hasExtension(name, ".tar", ".tgz", ".txz", ".zip", ".7z", ".rar"):
		return formArchive
	case hasExtension(name, ".log"):
		return formLog
	}
	return formOther
}

// isHidden covers .git, swap files, and the "..data" folders of a mounted ConfigMap.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isBackup(name string) bool {
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") || hasExtension(name,
		".bak", ".backup", ".orig", ".old", ".rej", ".save", ".swp", ".swo", ".tmp", ".disabled",
		".rpmsave", ".rpmnew", ".dpkg-old")
}

// startsAsManifest is given the first bytes of a file.
func startsAsManifest(head []byte) bool {
	for line := range bytes.Lines(head) {
		line = bytes.TrimLeft(line, "\uFEFF \t\r\n-{\"")
		if len(line) > 0 && line[0] != '#' {
			return hasAnyPrefix(line, "apiVersion", "kind:", "variant: openshift")
		}
	}
	return false
}

func hasAnyPrefix(text []byte, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return bytes.HasPrefix(text, []byte(start)) })
}

// isTable knows what oc get prints without -o yaml.
func isTable(text []byte) bool { return hasAnyPrefix(text, "NAME  ", "NAMESPACE  ") }

// isClientError knows what oc and kubectl print in place of objects.
func isClientError(text []byte) bool {
	text = bytes.TrimSpace(text)
	isError := hasAnyPrefix(text,
		"error: ", "Error from server", "Unable to connect to the server", "The connection to the server")
	isDiscoveryLog := bytes.HasPrefix(text, []byte("E")) && bytes.Contains(text, []byte("] ")) &&
		bytes.Contains(text, []byte("couldn't get current server API group list"))
	return isError || isDiscoveryLog
}

func hasAction(text string) bool { return strings.Contains(text, "{{") || strings.Contains(text, "{%") }

// hasActionInStructure looks for an action that is no part of a "|" or ">" block, a quoted text or a comment.
// An action on a line of its own that is indented less than a block's text has ended the block.
func hasActionInStructure(text []byte) bool {
	const noBlock = -1
	blockParent := noBlock
	for line := range strings.Lines(string(text)) {
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " -"))
		if content == "" || content[0] == '#' || (blockParent != noBlock && indent > blockParent) {
			continue
		}
		unquoted := content
		if quote := strings.IndexAny(content, `"'`); quote >= 0 {
			unquoted = content[:quote]
		}
		if hasAction(unquoted) || strings.HasPrefix(content, "{#") || hasQuotesInAction(content) {
			return true
		}
		blockParent = noBlock
		opener := strings.TrimRight(content, "+-0123456789")
		if strings.HasSuffix(opener, " |") || strings.HasSuffix(opener, " >") {
			blockParent = indent
		}
	}
	return false
}

// hasQuotesInAction knows a value such as "{{ include "name" . }}", whose inner quotes end the outer.
func hasQuotesInAction(line string) bool {
	_, action, found := strings.Cut(line, `"{{`)
	action, _, isClosed := strings.Cut(action, "}}")
	return found && isClosed && strings.Contains(strings.ReplaceAll(action, `\"`, ""), `"`)
}
