package quantity_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
)

// Each row has a text, and the spelling and value that Kubernetes 1.36's ParseQuantity gave it.
func TestParseAgreesWithKubernetes(t *testing.T) {
	table, err := os.ReadFile("testdata/kubernetes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(table)) {
		text, want, _ := strings.Cut(strings.TrimSuffix(row, "\n"), "\t")
		got := "refused"
		if q, err := quantity.Parse(text); err == nil {
			got = fmt.Sprintf("%s\t%d", q.Text, q.Value)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// Kubernetes' parser takes these for zero or lets them overflow. No use of them is meant.
func TestParseRefusesNoDigitsAndTooMany(t *testing.T) {
	for _, text := range []string{"", "Gi", "+", ".", "10E", "1e99", "1e999999999"} {
		if got, err := quantity.Parse(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"010Gi", "-1.500G", "12e-6", "9Ei", "0.1Ki"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := quantity.Parse(text)
		if err != nil {
			return
		}
		if second, err := quantity.Parse(first.Text); err != nil || second.Value != first.Value {
			t.Errorf("%q gives %v, which gives %v and the error %v", text, first, second, err)
		}
	})
}

// The values are those that upstream's controller for 4.20 wrote as log_size_max.
func TestReportedOverflowsAsKubernetesDoes(t *testing.T) {
	for text, want := range map[string]int64{
		"-1": -1, "-0.5": -1, "-1.5Ki": -1536, "-1.5Gi": -1610612736, "-9Ei": -9223372036854775807,
		"-0.1Ki": -101, "-1.0000000001": 0,
		"-0.5Ti": 3646508324, "-20.5Gi": -3564963317, "-100Ti": -8568098290, "-1Pi": -2882303760,
	} {
		if got, err := quantity.Parse(text); err != nil || got.Reported != want {
			t.Errorf("%s: got %d and the error %v, want %d", text, got.Reported, err, want)
		}
	}
}

// The sums are those that the Node Tuning Operator of 4.20 wrote as a profile's reserved memory.
func TestSumAgreesWithKubernetes(t *testing.T) {
	for amounts, want := range map[string]string{
		"500Mi 1.1Gi 100Mi": "1810261606400m", "500m 1000M 100Mi": "1104857600500m", "1e9 1Gi 100Mi": "2178599424",
		"0 2.5Gi 0.5Gi": "3Gi", "1.1Gi 0.9Gi 1Gi": "3Gi", "1G 1500M 500M": "3G",
		// These have no sum here.
		"1Gi 5%": "", "1Gi -1Mi": "", "9E 9E": "",
	} {
		if got, err := quantity.Sum(strings.Fields(amounts)...); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q and %v, want %q", amounts, got, err, want)
		}
	}
}
