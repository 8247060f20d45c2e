package image

import "fmt"

// Failure is a kind of reason why an image cannot be had.
type Failure int

// The kinds of failure.
const (
	// Invalid means that the image is not what was asked for, in any copy.
	Invalid Failure = iota
	// Refused means that the store answered, and did not give the image.
	Refused
	// Unreachable means that no registry gave an answer.
	Unreachable
	// Damaged means that this copy is cut short, or has the wrong digest.
	Damaged
)

// Error says why an image cannot be had, and what mends it. It holds no credential.
type Error struct {
	Failure       Failure
	Cause, Remedy string
}

func (e *Error) Error() string { return e.Cause + "; " + e.Remedy }

func damaged(format string, args ...any) *Error {
	return &Error{Damaged, fmt.Sprintf(format, args...), "run again, and if it recurs, copy or mirror the image again"}
}

func unusable(format string, args ...any) *Error {
	return &Error{Invalid, fmt.Sprintf(format, args...), "name a release image as its publisher built it"}
}
