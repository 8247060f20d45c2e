package cpuset

import "testing"

func TestSpellings(t *testing.T) {
	for text, want := range map[string][3]string{
		"":          {"", "", "0"},
		"3,0,1,2":   {"0-3", "0,1,2,3", "f"},
		"0-1,8,1-1": {"0-1,8", "0,1,8", "103"},
		"64":        {"64", "64", "10000000000000000"},
	} {
		set, err := Parse(text)
		if got := [3]string{set.String(), set.Each(), set.Hex()}; err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"0, 1", "3-1", "-1", "1,", "a", "0-99999999", "1-2-3"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("0-3,8,2-5")
	f.Fuzz(func(t *testing.T, text string) {
		set, _ := Parse(text)
		for _, spelled := range []string{set.String(), set.Each()} {
			if again, err := Parse(spelled); err != nil || again.Hex() != set.Hex() {
				t.Errorf("%q is written as %q, which reads as another set: %v", text, spelled, err)
			}
		}
	})
}
