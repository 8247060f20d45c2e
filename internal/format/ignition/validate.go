package ignition

import (
	"reflect"
	"strings"
	"sync"

	"github.com/coreos/ignition/v2/config/validate"
	"github.com/coreos/vcontext/path"
	vreport "github.com/coreos/vcontext/report"
	vvalidate "github.com/coreos/vcontext/validate"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
)

// Ignition's own walk visits every field of its schema twice, set or not, and that was a third of the time to read
// a small MachineConfig. This one takes Ignition's checks only to what was written. BenchmarkValidate shows what
// that earns, and TestValidationSaysWhatIgnitionSays that it changes nothing.

// validation is what the checks have said so far.
type validation struct{ values, duplicates vreport.Report }

func validated(config any) vreport.Report {
	var said validation
	said.check(reflect.ValueOf(config), path.ContextPath{Tag: "json"})
	said.values.Merge(said.duplicates)
	return said.values
}

func (said *validation) check(v reflect.Value, at path.ContextPath) {
	v = reflect.Indirect(v)
	if v.NumMethod() > 0 {
		said.values.Merge(vvalidate.DefaultValidator(withoutSoundData(v), at))
	}
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			said.check(v.Index(i), at.Append(i))
		}
	case reflect.Struct:
		said.checkFields(v, at)
	}
}

// withoutSoundData spares Ignition a resource's data URL that is known to decode, which it would decode the slow way.
func withoutSoundData(v reflect.Value) reflect.Value {
	if v.Type().Name() != "Resource" {
		return v
	}
	source, _ := v.FieldByName("Source").Interface().(*string)
	if _, isSound := decodeUsualURL(optional.Value(source)); !isSound {
		return v
	}
	const standIn = "tftp:" // like a data URL, it takes no headers; unlike one, Ignition looks no further
	spared := reflect.New(v.Type()).Elem()
	spared.Set(v)
	spared.FieldByName("Source").Set(reflect.ValueOf(optional.Of(standIn)))
	return spared
}

func (said *validation) checkFields(v reflect.Value, at path.ContextPath) {
	fields, listed := fieldsOf(v.Type()), 0
	for _, f := range fields {
		if value := v.FieldByIndex(f.index); value.Kind() == reflect.Slice {
			listed += value.Len()
		}
	}
	if listed > 1 {
		said.duplicates.Merge(validate.ValidateDups(v, at))
	}
	for _, f := range fields {
		if value := v.FieldByIndex(f.index); !value.IsZero() {
			said.check(value, at.Append(f.key))
		}
	}
}

type schemaField struct {
	key   string
	index []int
}

// schemaFields remembers a pure function of each type.
var schemaFields sync.Map

func fieldsOf(t reflect.Type) []schemaField {
	if known, ok := schemaFields.Load(t); ok {
		return known.([]schemaField)
	}
	var fields []schemaField
	for _, f := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); !f.Anonymous {
			fields = append(fields, schemaField{key, f.Index})
		}
	}
	schemaFields.Store(t, fields)
	return fields
}
