package doc

import (
	"strings"
	"testing"
)

func TestPlainPrefixStopsBeforeEachByteThatNeedsCare(t *testing.T) {
	for c := range 256 {
		for at := range 16 {
			text := []byte(strings.Repeat("~!", 8))
			text[at] = byte(c)
			want := at / 8 * 8
			if c > ' ' && c <= '~' && c != '"' && c != '\\' {
				want = len(text)
			}
			if got := plainPrefix(string(text)); got != want {
				t.Fatalf("%q: got %d, want %d", text, got, want)
			}
		}
	}
}
