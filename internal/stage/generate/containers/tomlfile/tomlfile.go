// Package tomlfile reads the TOML files of the templates, and writes them back as upstream's controller does.
package tomlfile

import (
	"bytes"
	"fmt"

	"github.com/BurntSushi/toml"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
)

// Read decodes the file that the templates wrote at path. With an error, the value is zero.
func Read[T any](path string, originals func(path string) ([]byte, error)) (T, error) {
	var value, zero T
	text, err := originals(path)
	if err != nil {
		return zero, err
	}
	if toml.Unmarshal(text, &value) != nil {
		return zero, fmt.Errorf("the templates' %s is not valid TOML of that file's form", path)
	}
	return value, nil
}

// New returns a file that holds a struct of ours.
func New[T any](path string, value T) types.File {
	var text bytes.Buffer
	_ = toml.NewEncoder(&text).Encode(value) // our own structs always encode
	return ignition.TextFile(path, text.Bytes())
}
