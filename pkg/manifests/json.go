package manifests

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
)

// savedInput is an Input's JSON. The objects keep the form of their manifests, and the
// fields that are no part of that, such as Other and Source, are listed beside them.
type savedInput struct {
	plainInput
	FromInstaller bool `json:",omitzero"`
	// Beside has those fields by their paths, such as "Objects.DNS.Spec.Other".
	Beside map[string]json.RawMessage `json:"beside,omitempty"`
}

// plainInput has an Input's fields and none of its methods.
type plainInput Input

// MarshalJSON writes all that a render depends on, the pull secret included.
// Of each object's place, the file is kept and the lines are not.
func (in Input) MarshalJSON() ([]byte, error) {
	saved := savedInput{plainInput(in), hidden.In(&in).FromInstaller, map[string]json.RawMessage{}}
	err := eachUnlisted(reflect.ValueOf(in), "", func(path string, field reflect.Value) error {
		if field.IsZero() {
			return nil
		}
		data, err := marshalField(field)
		saved.Beside[path] = data
		return err
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved)
}

// UnmarshalJSON reads what MarshalJSON wrote. After an error, the input is incomplete.
func (in *Input) UnmarshalJSON(data []byte) error {
	saved := savedInput{plainInput: plainInput(*in), FromInstaller: hidden.In(in).FromInstaller}
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	*in = Input(saved.plainInput)
	hidden.In(in).FromInstaller = saved.FromInstaller
	return eachUnlisted(reflect.ValueOf(in), "", func(path string, field reflect.Value) error {
		value, isSaved := saved.Beside[path]
		if !isSaved {
			return nil
		}
		if err := unmarshalField(value, field); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	})
}

// savedSource has the parts of an object's tree that Object.State reads.
type savedSource struct {
	Dir, File string
	State     json.RawMessage `json:",omitempty"`
}

func marshalField(field reflect.Value) ([]byte, error) {
	source, isSource := reflect.TypeAssert[Source](field)
	if !isSource {
		return json.Marshal(field.Interface())
	}
	saved := savedSource{Dir: source.Dir, File: source.File}
	if source.root != nil {
		metadata := source.root.Get("metadata").Without("managedFields", "labels", "annotations")
		state := source.root.Only(doc.Fields{"status": nil})
		state = state.With(metadata, "metadata")
		saved.State = state.JSON()
	}
	return json.Marshal(saved)
}

func unmarshalField(data []byte, field reflect.Value) error {
	source, isSource := reflect.TypeAssert[*Source](field.Addr())
	if !isSource {
		return json.Unmarshal(data, field.Addr().Interface())
	}
	var saved savedSource
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	*source = Source{Dir: saved.Dir, File: saved.File}
	if saved.State == nil {
		return nil
	}
	root, err := doc.ParseJSON(saved.State)
	if err != nil {
		return err
	}
	state := doc.Document{Root: *root}
	state.Renumber(func(int) int { return 0 })
	source.root = &state.Root
	return nil
}

// eachUnlisted visits the exported fields that encoding/json leaves out.
func eachUnlisted(v reflect.Value, path string, visit func(path string, field reflect.Value) error) error {
	var err error
	switch v.Kind() {
	case reflect.Pointer:
		return eachUnlisted(v.Elem(), path, visit)
	case reflect.Slice:
		holdsStructs := v.Type().Elem().Kind() == reflect.Struct || v.Type().Elem().Kind() == reflect.Pointer
		for i := 0; holdsStructs && i < v.Len() && err == nil; i++ {
			err = eachUnlisted(v.Index(i), doc.Index(path, i), visit)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			switch field := v.Type().Field(i); {
			case !field.IsExported():
			case field.Tag.Get("json") == "-":
				err = visit(doc.Join(path, field.Name), v.Field(i))
			default:
				err = eachUnlisted(v.Field(i), doc.Join(path, field.Name), visit)
			}
		}
	}
	return err
}
