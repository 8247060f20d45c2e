package doc

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Problem is a field that did not decode. It never quotes the value.
type Problem struct {
	Field string
	// Key is set if the key is unknown, and Known then lists the valid ones.
	Key   string
	Known []string
	// Message and Remedy are set if the value is of the wrong type or form.
	Message, Remedy string
}

// Mode says how lenient Decode is.
type Mode uint8

// The modes.
const (
	// Exact is an API server's way: keys match by case, and types must be right.
	Exact Mode = iota
	// AnyCase is encoding/json's way: keys match in any case.
	AnyCase
	// Loose is AnyCase, and takes numbers and booleans for strings.
	Loose
)

// Decode fills the value that target points to, and returns every problem.
// An absent list stays nil and an empty one does not: upstream tells them apart.
func Decode(n *Node, target any, mode Mode) []Problem {
	d := decoder{mode: mode}
	d.value(n, reflect.ValueOf(target).Elem())
	return d.problems
}

type decoder struct {
	mode     Mode
	path     []step
	problems []Problem
}

// step is a key, or else an index.
type step struct {
	key   string
	index int
}

func (d *decoder) report(p Problem) {
	const plenty = 1000
	if len(d.problems) >= plenty && (p.Message == "" || len(d.problems) >= 2*plenty) {
		return
	}
	for _, s := range d.path {
		if s.index < 0 {
			p.Field = Join(p.Field, s.key)
		} else {
			p.Field = Index(p.Field, s.index)
		}
	}
	d.problems = append(d.problems, p)
}

func (d *decoder) is(n *Node, want Kind) bool {
	if n.Kind == want {
		return true
	}
	remedy := "write " + want.String()
	switch {
	case want == String && (n.Kind == Bool || n.Kind == Number):
		remedy = "put the value in quotes"
	case n.Kind == String && (want == Bool || want == Number):
		remedy += " without quotes"
	}
	d.report(Problem{Message: "holds " + n.Kind.String() + " where " + want.String() + " belongs", Remedy: remedy})
	return false
}

func (d *decoder) value(n *Node, v reflect.Value) {
	if n.Kind == Null {
		return
	}
	if u, ok := v.Addr().Interface().(json.Unmarshaler); ok {
		if err := u.UnmarshalJSON(n.JSON()); err != nil {
			d.report(Problem{Message: err.Error(), Remedy: "correct the value"})
		}
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(n, v.Elem())
	case reflect.Struct:
		if d.is(n, Map) {
			d.structure(n, v)
		}
	case reflect.Map:
		if d.is(n, Map) {
			v.Set(reflect.MakeMapWithSize(v.Type(), len(n.Items)))
			for i := range n.Items {
				item := reflect.New(v.Type().Elem()).Elem()
				d.descend(step{n.Items[i].Key, -1}, &n.Items[i], item)
				v.SetMapIndex(reflect.ValueOf(n.Items[i].Key), item)
			}
		}
	case reflect.Slice:
		d.slice(n, v)
	case reflect.String:
		if (d.mode == Loose && n.Kind < String) || d.is(n, String) {
			v.SetString(asString(n))
		}
	case reflect.Bool:
		if d.is(n, Bool) {
			v.SetBool(n.Text == "true")
		}
	default:
		if d.is(n, Number) && !setNumber(v, n.Text) {
			remedy := "write a number that fits " + v.Kind().String()
			d.report(Problem{Message: "is not a whole number, or is out of range", Remedy: remedy})
		}
	}
}

func (d *decoder) descend(s step, n *Node, v reflect.Value) {
	d.path = append(d.path, s)
	d.value(n, v)
	d.path = d.path[:len(d.path)-1]
}

func (d *decoder) slice(n *Node, v reflect.Value) {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		if d.is(n, String) {
			data, err := base64.StdEncoding.DecodeString(n.Text)
			if err != nil {
				d.report(Problem{Message: "is not base64", Remedy: "encode the value with base64 -w0"})
			}
			v.SetBytes(data)
		}
		return
	}
	if d.is(n, List) {
		v.Set(reflect.MakeSlice(v.Type(), len(n.Items), len(n.Items)))
		for i := range n.Items {
			d.descend(step{index: i}, &n.Items[i], v.Index(i))
		}
	}
}

func (d *decoder) structure(n *Node, v reflect.Value) {
	l := layoutOf(v.Type())
	other := map[string]json.RawMessage{}
	for i := range n.Items {
		item := &n.Items[i]
		f := l.find(item.Key, d.mode != Exact)
		if f != nil {
			d.descend(step{item.Key, -1}, item, v.FieldByIndex(f.index))
		}
		switch {
		case f != nil && f.name == item.Key, slices.Contains(l.dropped, item.Key):
		case l.other != nil && l.find(item.Key, true) == nil:
			other[item.Key] = item.JSON()
		default:
			d.path = append(d.path, step{item.Key, -1})
			d.report(Problem{Key: item.Key, Known: l.names()})
			d.path = d.path[:len(d.path)-1]
		}
	}
	if len(other) > 0 {
		v.FieldByIndex(l.other).Set(reflect.ValueOf(other))
	}
}

// asString spells a fraction as Kubernetes' YAML library does: with a float32's precision.
func asString(n *Node) string {
	if n.Kind != Number || !strings.ContainsAny(n.Text, ".eE") {
		return n.Text
	}
	f, _ := strconv.ParseFloat(n.Text, 64) // it is valid JSON
	return strconv.FormatFloat(f, 'g', -1, 32)
}

func setNumber(v reflect.Value, text string) bool {
	switch {
	case v.CanInt():
		i, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(i)
		return err == nil
	case v.CanUint():
		u, err := strconv.ParseUint(text, 10, v.Type().Bits())
		v.SetUint(u)
		return err == nil
	}
	f, err := strconv.ParseFloat(text, 64)
	v.SetFloat(f)
	return err == nil
}
