package patch_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/patch"
)

func numbered(count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("ip link set dev port%d up\n", i)
	}
	return lines
}

func of(a, b []string, opts patch.Options) patch.Patch {
	return patch.Of("/a", []byte(strings.Join(a, "")), []byte(strings.Join(b, "")), opts)
}

// The wanted hunks are what GNU diff -u prints.
func TestUnifiedFormat(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"", "a\nb\n", "@@ -0,0 +1,2 @@\n+a\n+b\n"},
		{"a\n", "", "@@ -1 +0,0 @@\n-a\n"},
		{"a\n", "a", "@@ -1 +1 @@\n-a\n+a\n\\ No newline at end of file\n"},
		{"1\n2\n3\n4\n5\n6\n7\n8\n9\n", "x\n2\n3\n4\n5\n6\n7\n8\n",
			"@@ -1,4 +1,4 @@\n-1\n+x\n 2\n 3\n 4\n@@ -6,4 +6,3 @@\n 6\n 7\n 8\n-9\n"},
		{"1\n2\n3\n4\n5\n6\n7\n8\n", "2\n3\n4\n5\n6\n7\n", "@@ -1,8 +1,6 @@\n-1\n 2\n 3\n 4\n 5\n 6\n 7\n-8\n"},
	} {
		if got := patch.Of("/a", []byte(c.a), []byte(c.b), patch.Options{}).Text; got != "--- a /a\n+++ b /a\n"+c.want {
			t.Errorf("%q to %q:\n%s", c.a, c.b, got)
		}
	}
}

func TestThreeEditsInALongFileAreThree(t *testing.T) {
	for _, before := range [][]string{numbered(1100), slices.Repeat([]string{"a\n", "b\n", "fi\n"}, 400)} {
		after := slices.Clone(before)
		after[6], after[501], after[1090] = "fi\n", "fi\n", "fi\n"
		if p := of(before, after, patch.Options{}); p.Added != 3 || p.Removed != 3 {
			t.Errorf("got %s", p.Counts())
		}
	}
}

// longestCommon is the textbook's table, and shares nothing with the search.
func longestCommon(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, line := range a {
		above := slices.Clone(row)
		for j := range b {
			row[j+1] = max(row[j], above[j+1])
			if line == b[j] {
				row[j+1] = above[j] + 1
			}
		}
	}
	return row[len(b)]
}

// apply follows a unified diff whose lines all end with a newline.
func apply(t *testing.T, before []string, text string) []string {
	t.Helper()
	var after []string
	next := 0
	for line := range strings.Lines(strings.TrimPrefix(text, "--- a /a\n+++ b /a\n")) {
		switch line[0] {
		case '@':
			start, count := 0, 1
			_, _ = fmt.Sscanf(line, "@@ -%d,%d", &start, &count) // a count of 1 is left out
			start -= min(count, 1)
			after = append(after, before[next:start]...)
			next = start
			continue
		case '+':
			after = append(after, line[1:])
			continue
		case ' ':
			after = append(after, line[1:])
		}
		if before[next] != line[1:] {
			t.Fatalf("line %d is %q, and the patch has %q", next+1, before[next], line)
		}
		next++
	}
	return append(after, before[next:]...)
}

func FuzzPatchIsMinimalAndApplies(f *testing.F) {
	f.Add([]byte("abcabba"), []byte("cbabac"))
	f.Add([]byte("aaaaaaaaaaab"), []byte("ba"))
	f.Add([]byte("ab"), []byte("bbbbbbbbbba"))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		lines := func(data []byte) (list []string) {
			for _, c := range data[:min(len(data), 300)] {
				list = append(list, fmt.Sprintln(c%5))
			}
			return list
		}
		a, b := lines(first), lines(second)
		p, common := of(a, b, patch.Options{}), longestCommon(a, b)
		if p.Removed != len(a)-common || p.Added != len(b)-common || !slices.Equal(apply(t, a, p.Text), b) {
			t.Errorf("%q to %q have %d in common:\n%s", a, b, common, p.Text)
		}
	})
}

func shuffled(lines []string) []string {
	lines = slices.Clone(lines)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}

func TestPatchAppliesPastTheSearchLimit(t *testing.T) {
	before := numbered(3000)
	after := shuffled(before)
	if !slices.Equal(apply(t, before, of(before, after, patch.Options{}).Text), after) {
		t.Error("the patch does not give the second side")
	}
}

func TestWhatIsHidden(t *testing.T) {
	before, after := []string{"a\n", "token = old\n"}, []string{"a\n", "token = new\n"}
	for opts, want := range map[patch.Options]string{
		{}:                                 " a\n-token = <hidden>\n+token = <hidden>\n",
		{Private: true}:                    "@@ -2 +2 @@\n-<hidden>\n+<hidden>\n",
		{Private: true, ShowSecrets: true}: " a\n-token = old\n+token = new\n",
	} {
		if p := of(before, after, opts); !strings.HasSuffix(p.Text, want) || (p.Note == "") != opts.ShowSecrets {
			t.Errorf("%+v: got %+v", opts, p)
		}
	}
	if p := patch.Of("/etc/luks.key", nil, []byte{0, 1}, patch.Options{}); strings.Contains(p.Note, "sha256") {
		t.Errorf("a key's hash is told: %s", p.Note)
	}
}

func BenchmarkOf(b *testing.B) {
	before := numbered(100_000)
	edited := slices.Clone(before)
	edited[5], edited[50_000], edited[99_990] = "a\n", "b\n", "c\n"
	for name, after := range map[string][]string{"three-edits": edited, "shuffled": shuffled(before)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				of(before, after, patch.Options{})
			}
		})
	}
}
