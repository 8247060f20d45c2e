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
		field := fields[f.Path]
		if len(f.Append) > 0 {
			c.log.Add(finding.CodeAppend, c.at(field+".append"), "a running node refuses a file with append, and degrades", "write the whole file, or a file in a drop-in folder")
		}
		if f.Path == names.ForcePath {
			c.log.Add(finding.CodePathClash, c.at(field+".path"), "a running node refuses a config that writes this file", "remove it")
		}
		if f.Contents.Source != nil {
			c.checkContent(f, field+".contents")
		} else if written := c.root.At(field + ".contents"); len(f.Append) == 0 && len(written.Without("compression", "verification").Items) == 0 {
			c.log.Add(finding.CodeOddContent, c.at(field+".contents"), "the file has no source, which Ignition refuses once upstream has set overwrite", `an empty file is source: "data:,"`)
		}
	}
}

func (c *configCheck) checkMode(written *doc.Node, field string, isFile bool) {
	if written == nil || written.Kind != doc.Number {
		return
	}
	mode, _ := strconv.Atoi(written.Text) // it has been decoded once already
	meant, looksOctal := ignition.MeantAsOctal(mode)
	message := fmt.Sprintf("the mode %d is decimal, which is octal %#o", mode, mode)
	remedy := fmt.Sprintf("if you meant 0%d, write that, or %d in JSON", mode, meant)
	switch {
	case mode > 0o777 && looksOctal:
		c.log.Add(finding.CodeDecimalMode, c.at(field), message, remedy)
	case mode > 0o777 && (isFile || c.root.Str("ignition", "version") < "3.4"):
		c.log.Add(finding.CodeOddMode, c.at(field), fmt.Sprintf("the mode %#o has setuid, setgid or sticky bits, which are dropped", mode), "set them from a unit or a tmpfiles.d file")
	case slices.Contains([]int{400, 440, 444, 500}, mode):
		// The other decimals below 512 that read as octal, such as 420, are common modes as they are.
		c.log.Add(finding.CodeOddMode, c.at(field), message, remedy)
	}
}

func (c *configCheck) checkContent(f types.File, field string) {
	if c.decoded.Load() > doc.MaxTotal {
		return
	}
	data, err := ignition.Decode(f.Contents)
	size := int64(len(data))
	switch {
	case errors.Is(err, ignition.ErrTooBig):
		c.log.Add(finding.CodeLimit, c.at(field+".source"), err.Error(), "ship large files in an image")
		c.decoded.Add(doc.MaxTotal + 1) // refuse at once
		return
	case errors.Is(err, ignition.ErrNotGzip):
		c.log.Add(finding.CodeCompression, c.at(field+".compression"), "it says gzip, but "+err.Error(), "remove compression, or gzip the content before encoding it")
	case *f.Contents.Source == "":
		c.log.Add(finding.CodeFileSource, c.at(field+".source"), "an empty source is not a data URL, and a running node degrades on it", `an empty file is "data:,"`)
	case err != nil:
		c.log.Add(finding.CodeFileSource, c.at(field+".source"), err.Error()+", and a running node reads nothing else", `embed the content as "data:;base64,..."`)
	case !hashMatches(ignition.Value(f.Contents.Verification.Hash), data):
		c.log.Add(finding.CodeHashMismatch, c.at(field+".verification.hash"), "the content has another hash, so a new node fails to boot", "hash the uncompressed content again")
	case bytes.HasPrefix(data, []byte("\x1f\x8b\x08")) && !strings.HasSuffix(f.Path, "gz"):
		c.log.Add(finding.CodeOddContent, c.at(field+".compression"), "the content is gzip, and lands on the node still compressed", "add compression: gzip")
	case bytes.HasPrefix(data, []byte("#!")) && bytes.HasSuffix(data[:max(0, bytes.IndexByte(data, '\n'))], []byte("\r")):
		c.log.Add(finding.CodeOddContent, c.at(field+".source"), "the script has CRLF line ends, so its interpreter will not be found", "save it with LF, and encode it again")
	}
	if c.decoded.Add(size) > doc.MaxTotal {
		c.log.Add(finding.CodeLimit, c.at(field+".source"), fmt.Sprintf("the decoded contents are past the limit of %d MiB in all", doc.MaxTotal>>20), "ship large files in an image")
	}
}

func hashMatches(hash string, data []byte) bool {
	switch function, sum, _ := strings.Cut(hash, "-"); function {
	case "sha256":
		return strings.EqualFold(sum, fmt.Sprintf("%x", sha256.Sum256(data)))
	case "sha512":
		return strings.EqualFold(sum, fmt.Sprintf("%x", sha512.Sum512(data)))
	}
	return true
}
