package doc

import "encoding/binary"

// plainPrefix returns a length up to which the text is printable ASCII with no space, quote or backslash, and so
// needs no care in JSON or YAML. Nearly all of a MachineConfig is data URLs, which are such text to their end,
// so it looks at eight bytes at a time. It may stop up to seven bytes early.
func plainPrefix(text string) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	// below sets a high bit if any byte of the word is below the limit.
	below := func(word, limit uint64) uint64 { return (word - limit*ones) &^ word }
	length := 0
	for ; length+8 <= len(text); length += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[length : length+8]))
		pastTilde := word | (word + ones)
		if (pastTilde|below(word, '!')|below(word^'"'*ones, 1)|below(word^'\\'*ones, 1))&highBits != 0 {
			break
		}
	}
	return length
}
