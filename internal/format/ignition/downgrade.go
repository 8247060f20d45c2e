package ignition

import (
	"errors"

	"github.com/coreos/ign-converter/translate/v32tov22"
	"github.com/coreos/ign-converter/translate/v32tov31"
	"github.com/coreos/ign-converter/translate/v33tov32"
	"github.com/coreos/ign-converter/translate/v34tov33"
	"github.com/coreos/ign-converter/translate/v35tov34"
)

// Downgrade returns a config in the type of spec 2.2.0, or of one from 3.1.0 to 3.5.0.
// It fails if the config uses something that the spec lacks.
func Downgrade(config Config, spec string) (converted any, err error) {
	defer func() {
		// The converters copy by reflection, and panic on what they do not expect.
		if recover() != nil {
			err = errors.New("the converter fails on this config")
		}
	}()
	config.Ignition.Version = "3.5.0"
	if spec == config.Ignition.Version {
		return config, nil
	}
	v34, err := v35tov34.Translate(config)
	if err != nil || spec == "3.4.0" {
		return v34, err
	}
	v33, err := v34tov33.Translate(v34)
	if err != nil || spec == "3.3.0" {
		return v33, err
	}
	v32, err := v33tov32.Translate(v33)
	if err != nil || spec == "3.2.0" {
		return v32, err
	}
	if spec == "3.1.0" {
		return v32tov31.Translate(v32)
	}
	return v32tov22.Translate(v32)
}
