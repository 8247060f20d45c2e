package merge

import (
	"bufio"
	"crypto/md5"
	"encoding/hex"
	"errors"
	"io"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Name returns the name that a pool's spec is rendered under.
func Name(pool string, spec manifests.MachineConfigSpec) (string, error) {
	return hashedName(pool, doc.Encode(spec))
}

// salt is part of the format of a rendered name.
const salt = "\x10\x7c\xce\xe4\x8b\x38\xaf\xaf\x4f\xe5\x86\x76\x9d\x9a\xd3\x6e\x19\x5d\x2f\xfd" +
	"\xac\x6a\x25\x07\xae\x0d\xa0\xb9\x6e\x11\x57\x34\xdb\x83\x0c\xce\xda\x8d\x74\x87" +
	"\xbc\xb5\xc0\x97\xe9\x3e\x7e\xa5\x40\x53\xb3\x77\x0f\xa8\xd0\xc5\x92\x6b\x3a\xe3" +
	"\x85\xbc\xee\x1a\x21\x1a\xeb\xca\x20\xad\x1f\xea\x29\x90\x94\x4f\x06\xce\x17\x16"

var errNoMD5 = errors.New("a rendered name holds an MD5, which GODEBUG=fips140=only forbids in this build")

func hashedName(pool string, spec *doc.Node) (name string, err error) {
	allowingMD5(func() {
		hash := md5.New() // a name, not a safeguard
		if _, err = io.WriteString(hash, salt); err != nil {
			err = errNoMD5
			return
		}
		text := bufio.NewWriter(hash)
		if err = errors.Join(spec.WriteYAML(text), text.Flush()); err == nil {
			name = "rendered-" + pool + "-" + hex.EncodeToString(hash.Sum(nil))
		}
	})
	return name, err
}

// CheckName reports a merge that has no name, because it holds text that YAML cannot carry.
func (m *Merged) CheckName(log *report.Log) {
	if m.nameErr == nil {
		return
	}
	if errors.Is(m.nameErr, errNoMD5) {
		const remedy = "build bootstrap-render with Go 1.26 or later, or set GODEBUG=fips140=on"
		log.Add(finding.CodeInvalidValue, finding.Place{}, m.nameErr.Error(), remedy)
		return
	}
	at := m.Pool.At("")
	for _, f := range m.Fragments {
		if _, err := Name("", f.Spec); err != nil {
			at = f.At("spec")
		}
	}
	log.Add(finding.CodeInvalidValue, at, m.nameErr.Error(), "remove it, or put the text in a file as a data URL")
}

// WarnIfEdited reports a rendered MachineConfig whose name is not the hash of its spec.
func WarnIfEdited(rendered *manifests.MachineConfig, log *report.Log) {
	// The lists were empty when the name was made, whether or not a dump has kept them.
	spec := rendered.Spec
	spec.KernelArguments = append([]string{}, spec.KernelArguments...)
	spec.Extensions = append([]string{}, spec.Extensions...)
	name, err := Name(names.PoolOf(rendered.Name), spec)
	if err != nil || name != rendered.Name {
		log.Add(finding.CodeEditedDump, rendered.At("metadata.name"),
			"the dump was scrubbed or edited: this is not the hash of the spec, so names from it will differ",
			"compare contents with diff, or use a dump as the cluster gave it")
	}
}
