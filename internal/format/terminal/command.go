package terminal

import (
	"fmt"
	"strings"
)

// Command joins words, so that bash hands each to the program as it is.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}

func shellWord(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%+=:,./_-"
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case Cell(word) == word:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	// A control character would be printed as its escape, which only this form of quoting undoes.
	var b strings.Builder
	for i := range len(word) {
		if strings.IndexByte(plain, word[i]) >= 0 {
			b.WriteByte(word[i])
		} else {
			fmt.Fprintf(&b, `\x%02x`, word[i])
		}
	}
	return "$'" + b.String() + "'"
}
