package ignition

import (
	"math/rand/v2"
	"reflect"
	"testing"

	v30 "github.com/coreos/ignition/v2/config/v3_0/types"
	v31 "github.com/coreos/ignition/v2/config/v3_1/types"
	v32 "github.com/coreos/ignition/v2/config/v3_2/types"
	v33 "github.com/coreos/ignition/v2/config/v3_3/types"
	v34 "github.com/coreos/ignition/v2/config/v3_4/types"
	"github.com/coreos/ignition/v2/config/validate"
)

// fill sets some of a value's fields, to texts that are valid in some places and not in others.
func fill(v reflect.Value, random *rand.Rand) {
	texts := []string{
		"", "/a", "/a/b", "a", "a.service", "a@b.service", "a.conf", "gzip", "http://a", "xfs",
		"data:,a", "data:,%zz", "data:,a#%", "data:;base64,YQ==", "data:;base64,YQ", "data:;base64,Y\nQ==",
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if random.IntN(2) == 0 {
				fill(v.Field(i), random)
			}
		}
	case reflect.Slice:
		size := random.IntN(4)
		v.Set(reflect.MakeSlice(v.Type(), size, size))
		for i := range size {
			fill(v.Index(i), random)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case reflect.String:
		v.SetString(texts[random.IntN(len(texts))])
	case reflect.Int:
		v.SetInt(random.Int64N(3) * 0o4000)
	case reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	}
}

// spoken returns a validator's words. Ignition panics on some configs, and then both must.
func spoken(say func() string) (words string) {
	defer func() {
		if recover() != nil {
			words = "a panic"
		}
	}()
	return say()
}

func TestValidationSaysWhatIgnitionSays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, empty := range []any{v30.Config{}, v31.Config{}, v32.Config{}, v33.Config{}, v34.Config{}, Config{}} {
		for range 1000 {
			v := reflect.New(reflect.TypeOf(empty)).Elem()
			fill(v, random)
			v.FieldByName("Ignition").FieldByName("Version").SetString("3.2.0") // a config without one is not validated
			config := v.Interface()
			got := spoken(func() string { return validated(config).String() })
			want := spoken(func() string { return validate.ValidateWithContext(config, nil).String() })
			if got != want {
				t.Fatalf("%T: got\n%s\nwant\n%s", config, got, want)
			}
		}
	}
}

func BenchmarkValidate(b *testing.B) {
	var config Config
	config.Ignition.Version = newestSpec
	config.Storage.Files = append(config.Storage.Files, TextFile("/etc/motd", []byte("hello")))
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			validated(config)
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			validate.ValidateWithContext(config, nil)
		}
	})
}
