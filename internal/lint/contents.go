package lint

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkFiles reports the files that Ignition accepts but that harm a node.
func (c *configCheck) checkFiles(config *ignition.Config) {
	// Spec 2 reorders files, and older specs lose mode bits: go by what was written.
	fields := map[string]string{}
	for _, list := range []string{"files", "directories"} {
		for i, entry := range c.root.Each("storage", list) {
			field := doc.Index("storage."+list, i)
			fields[entry.Str("path")] = field
			c.checkMode(entry.Get("mode"), field+".mode", list == "files")
		}
	}
	for _, f := range config.Storage.Files {
		c.checkFile(f, fields[f.Path])
	}
}

func (c *configCheck) checkFile(f types.File, field string) {
	if len(f.Append) > 0 {
		c.report(finding.CodeAppend, field+".append", "a running node refuses a file with append, and degrades",
			"write the whole file, or a file in a drop-in folder")
	}
	if f.Path == names.ForcePath {
		c.report(finding.CodePathClash, field+".path", "a running node refuses a config that writes "+f.Path,
			"remove it")
	}
	if f.Contents.Source != nil {
		c.checkContent(f, field+".contents")
		return
	}
	// A field that Ignition does not know, such as Butane's inline, has a finding of its own.
	others := c.root.At(field+".contents").Without("compression", "verification").Items
	if len(f.Append) == 0 && len(others) == 0 {
		const message = "the file has no source, which Ignition refuses because the Machine Config Operator sets " +
			"overwrite"
		c.report(finding.CodeOddContent, field+".contents", message, `an empty file is source: "data:,"`)
	}
}

func (c *configCheck) checkMode(written *doc.Node, field string, isFile bool) {
	if written == nil || written.Kind != doc.Number {
		return
	}
	mode, _ := strconv.Atoi(written.Text) // it has been decoded once already
	meant, looksOctal := ignition.MeantAsOctal(mode)
	reportDecimal := func(code string) {
		message := fmt.Sprintf("the mode %d is decimal, which is octal %#o", mode, mode)
		c.report(code, field, message, fmt.Sprintf("if you meant 0%d, write that, or %d in JSON", mode, meant))
	}
	switch {
	case mode > 0o777 && looksOctal:
		reportDecimal(finding.CodeDecimalMode)
	case mode > 0o777 && (isFile || (c.rules.DropsSpecialModeBits() && c.root.Str("ignition", "version") < "3.4")):
		message := fmt.Sprintf("the mode %#o has setuid, setgid or sticky bits, which are dropped", mode)
		c.report(finding.CodeOddMode, field, message, "set them from a unit or a tmpfiles.d file")
	case slices.Contains([]int{400, 440, 444, 500}, mode):
		// The other decimals below 512 that read as octal, such as 420, are common modes as they are.
		reportDecimal(finding.CodeOddMode)
	}
}

func (c *configCheck) checkContent(f types.File, field string) {
	const useImage = "ship large files in an image"
	if c.decoded.Load() > doc.MaxTotal {
		return
	}
	data, err := ignition.Decode(f.Contents)
	switch {
	case errors.Is(err, ignition.ErrTooBig):
		c.report(finding.CodeLimit, field+".source", err.Error(), useImage)
		c.decoded.Add(doc.MaxTotal + 1) // refuse at once
		return
	case errors.Is(err, ignition.ErrNotGzip):
		c.report(finding.CodeCompression, field+".compression", "it says gzip, but "+err.Error(),
			"remove compression, or gzip the content before encoding it")
	case *f.Contents.Source == "":
		const message = "an empty source is not a data URL, and a running node degrades on it"
		c.report(finding.CodeFileSource, field+".source", message, `an empty file is "data:,"`)
	case err != nil:
		c.report(finding.CodeFileSource, field+".source", err.Error()+", and a running node reads nothing else",
			`embed the content as "data:;base64,..."`)
	default:
		c.checkDecoded(f, data, field)
	}
	if total := c.decoded.Add(int64(len(data))); total > doc.MaxTotal {
		message := fmt.Sprintf("the decoded contents are past the limit of %d MiB in all", doc.MaxTotal>>20)
		c.report(finding.CodeLimit, field+".source", message, useImage)
	}
}

func (c *configCheck) checkDecoded(f types.File, data []byte, field string) {
	const gzipMagic = "\x1f\x8b\x08"
	switch {
	case !hashMatches(optional.Value(f.Contents.Verification.Hash), data):
		c.report(finding.CodeHashMismatch, field+".verification.hash",
			"the content has another hash, so a new node fails to boot", "hash the uncompressed content again")
	case bytes.HasPrefix(data, []byte(gzipMagic)) && !strings.HasSuffix(f.Path, "gz"):
		c.report(finding.CodeOddContent, field+".compression",
			"the content is gzip, and lands on the node still compressed", "add compression: gzip")
	case isScriptWithCRLF(data):
		c.report(finding.CodeOddContent, field+".source",
			"the script has CRLF line ends, so its interpreter will not be found",
			"save it with LF, and encode it again")
	}
}

func isScriptWithCRLF(data []byte) bool {
	first, _, hasEnd := bytes.Cut(data, []byte("\n"))
	return hasEnd && bytes.HasPrefix(first, []byte("#!")) && bytes.HasSuffix(first, []byte("\r"))
}

func hashMatches(hash string, data []byte) bool {
	function, sum, _ := strings.Cut(hash, "-")
	switch function {
	case "sha256":
		return strings.EqualFold(sum, fmt.Sprintf("%x", sha256.Sum256(data)))
	case "sha512":
		return strings.EqualFold(sum, fmt.Sprintf("%x", sha512.Sum512(data)))
	}
	return true
}
