package inject

import (
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"debug/buildinfo"
	"debug/elf"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"net"
	"net/url"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkBinary refuses a program that cannot run on a node of the given architecture. Empty means any.
func checkBinary(program read.Blob, architecture string, log *report.Log) {
	remedy := "give bootstrap-render for Linux with --binary"
	if architecture != "" {
		remedy = "give bootstrap-render for linux/" + architecture + " with --binary"
	}
	file, err := elf.NewFile(bytes.NewReader(program.Data))
	if err != nil || !isForLinux(file, program.Data) {
		log.Add(finding.CodeWrongBinary, program.From, "this is not a Linux program, so the node cannot run it", remedy)
		return
	}
	if own := architectureOf(file); own == "" || (architecture != "" && own != architecture) {
		message := fmt.Sprintf("this program is for another architecture (%s) than the bootstrap node's", file.Machine)
		log.Add(finding.CodeWrongBinary, program.From, message, remedy)
		return
	}
	if !bytes.Contains(program.Data, []byte("bootstrap-render")) {
		log.Add(finding.CodeInstallAtRisk, program.From, "this program does not look like bootstrap-render", remedy)
	}
	if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		found := report.New(finding.CodeInstallAtRisk, program.From,
			"this program is linked dynamically; if the node's C library is too old for it, "+
				"the node will use machine-config-operator instead",
			"use a released binary, or build with CGO_ENABLED=0")
		found.Severity = finding.Note
		log.Append(found)
	}
}

func isForLinux(file *elf.File, data []byte) bool {
	info, err := buildinfo.Read(bytes.NewReader(data))
	if err == nil {
		for _, setting := range info.Settings {
			if setting.Key == "GOOS" && setting.Value != "linux" {
				return false
			}
		}
	}
	isProgram := file.Type == elf.ET_EXEC || file.Type == elf.ET_DYN
	return isProgram && (file.OSABI == elf.ELFOSABI_NONE || file.OSABI == elf.ELFOSABI_LINUX)
}

// architectureOf returns the name that an install-config has for it, or "" if OpenShift runs on no such machine.
func architectureOf(file *elf.File) string {
	switch {
	case file.Class != elf.ELFCLASS64:
	case file.Machine == elf.EM_X86_64:
		return "amd64"
	case file.Machine == elf.EM_AARCH64:
		return "arm64"
	case file.Machine == elf.EM_S390:
		return "s390x"
	case file.Machine == elf.EM_PPC64 && file.ByteOrder == binary.LittleEndian:
		return "ppc64le"
	}
	return ""
}

// checkURL quotes nothing of the address, which may hold a token.
func checkURL(address string, log *report.Log) {
	schemes := []string{"https", "http", "tftp", "s3", "gs"}
	at := finding.Place{Field: "--binary-url"}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || !slices.Contains(schemes, parsed.Scheme) {
		log.Add(finding.CodeInvalidValue, at, "Ignition cannot download from this URL",
			"give one that starts with https://, http://, tftp://, s3:// or gs://")
	} else if host := parsed.Hostname(); host == "localhost" || net.ParseIP(host).IsLoopback() {
		log.Add(finding.CodeInstallAtRisk, at,
			"on the node, this address is the node itself, so the download will fail and the node will not boot",
			"give the address at which the node reaches your web server")
	}
}

// downloaded has Ignition fetch the program, and stop the boot if it gets another.
func downloaded(address string, program []byte) types.Resource {
	sum := sha512.Sum512(program)
	hash := "sha512-" + hex.EncodeToString(sum[:])
	return types.Resource{Source: &address, Verification: types.Verification{Hash: &hash}}
}

func compressed(data []byte) types.Resource {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data) // a Buffer never fails
	_ = writer.Close()
	resource := inline(packed.Bytes())
	resource.Compression = optional.Of("gzip")
	return resource
}
