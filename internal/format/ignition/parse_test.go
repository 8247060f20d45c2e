package ignition

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

func TestAReleaseReadsOnlyItsOwnSpecs(t *testing.T) {
	for name, newest := range map[string]string{"4.16": "3.4.0", "4.18": "3.4.0", "4.19": "3.5.0", "5.0": "3.5.0"} {
		for spec := range strings.FieldsSeq("2.0.0 2.1.0 2.2.0 2.3.0 3.0.0 3.1.0 3.2.0 3.3.0 3.4.0 3.5.0 3.6.0") {
			config, _ := Read([]byte(`{"ignition": {"version": "`+spec+`"}}`), release.For(name))
			if want := spec != "2.3.0" && spec <= newest; (config != nil) != want {
				t.Errorf("%s reads spec %s: %t", name, spec, !want)
			}
		}
	}
}

func TestAComplaintQuotesNoContent(t *testing.T) {
	for _, sections := range []string{
		`"systemd": {"units": [{"name": "a.service", "contents": "[Unit hunter2"}]}`,
		`"storage": {"files": [{"filesystem": "root", "path": "/a", "contents": {"source": "data:hunter2"}}]}`,
		`"storage": {"files": [{"filesystem": "root", "path": "/a", "contents": {"source": "%hunter2"}}]}`,
	} {
		for _, spec := range []string{"2.0.0", "2.2.0", "3.2.0"} {
			config, said := ReadRendered([]byte(`{"ignition": {"version": "` + spec + `"}, ` + sections + `}`))
			if config != nil {
				t.Errorf("spec %s passes %s", spec, sections)
			}
			for _, remark := range said.Errors {
				if strings.Contains(remark.Message, "hunter2") {
					t.Errorf("spec %s: %s", spec, remark.Message)
				}
			}
		}
	}
}

func FuzzWhatIsReadCanBeReadAgain(f *testing.F) {
	f.Add(`{"ignition": {"version": "2.2.0"}, "storage": {"files": [{"filesystem": "root", "path": "/a"}]}}`)
	f.Add(`{"ignition": {"version": "3.2.0"}, "systemd": {"units": [{"name": "a.service", "mask": true}]}}`)
	f.Fuzz(func(t *testing.T, raw string) {
		config, _ := ReadRendered([]byte(raw))
		if config == nil {
			return
		}
		if again, said := ReadRendered(doc.Encode(config).JSON()); again == nil {
			t.Errorf("%s is read, but what it gives is not: %v", raw, said.Errors)
		}
	})
}
