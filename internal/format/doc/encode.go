package doc

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"strconv"
)

// Encode turns a value into a tree by its json tags. Unlike encoding/json, it
// leaves out an "omitempty" struct whose fields are all empty, as upstream's
// encoder does with Ignition configs.
func Encode(value any) *Node {
	n := encode(reflect.ValueOf(value))
	return &n
}

// Equal reports whether two values encode alike.
func Equal(a, b any) bool { return bytes.Equal(Encode(a).JSON(), Encode(b).JSON()) }

// Marshal writes a value as YAML.
func Marshal(value any) ([]byte, error) { return Encode(value).YAML() }

func encode(v reflect.Value) Node {
	if kind := v.Kind(); (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && v.IsNil() {
		return Node{}
	}
	if v.Type().Implements(reflect.TypeFor[json.Marshaler]()) || v.CanFloat() {
		return encodeByJSON(v)
	}
	switch v.Kind() {
	case reflect.Pointer:
		return encode(v.Elem())
	case reflect.Struct:
		return encodeStruct(v)
	case reflect.Map:
		return Node{Kind: Map, Items: sortKeys(entries(v), nil)}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return Node{Kind: String, Text: base64.StdEncoding.EncodeToString(v.Bytes())}
		}
		items := make([]Node, v.Len())
		for i := range items {
			items[i] = encode(v.Index(i))
		}
		return Node{Kind: List, Items: items}
	case reflect.String:
		return Node{Kind: String, Text: v.String()}
	case reflect.Bool:
		return Node{Kind: Bool, Text: strconv.FormatBool(v.Bool())}
	}
	if v.CanUint() {
		return Node{Kind: Number, Text: strconv.FormatUint(v.Uint(), 10)}
	}
	return Node{Kind: Number, Text: strconv.FormatInt(v.Int(), 10)}
}

// encodeByJSON gives null for a value that has no JSON form.
func encodeByJSON(v reflect.Value) Node {
	var data []byte
	if m, ok := v.Interface().(json.Marshaler); ok {
		data, _ = m.MarshalJSON() // spares raw JSON a second scan
	} else {
		data, _ = json.Marshal(v.Interface())
	}
	n, err := ParseJSON(data)
	if err != nil {
		return Node{}
	}
	return *n
}

func entries(m reflect.Value) []Node {
	items := make([]Node, 0, m.Len())
	for key, value := range m.Seq2() {
		item := encode(value)
		item.Key = key.String()
		items = append(items, item)
	}
	return items
}

func encodeStruct(v reflect.Value) Node {
	l := layoutOf(v.Type())
	items := make([]Node, 0, len(l.fields))
	for _, f := range l.fields {
		value := v.FieldByIndex(f.index)
		if f.omitEmpty && isEmpty(value) {
			continue
		}
		item := encode(value)
		item.Key = f.name
		items = append(items, item)
	}
	if l.other != nil {
		items = sortKeys(append(entries(v.FieldByIndex(l.other)), items...), nil)
	}
	return Node{Kind: Map, Items: items}
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map:
		return v.Len() == 0
	case reflect.Struct:
		for i := range v.NumField() {
			if !isEmpty(v.Field(i)) {
				return false
			}
		}
		return true
	}
	return v.IsZero()
}
