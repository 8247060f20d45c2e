// Package cpuset reads and writes lists of CPUs such as "0-3,8", as Linux and Kubernetes spell them.
package cpuset

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// limit is eight times as many CPUs as Linux can be built for.
const limit = 1 << 16

// Set is a set of CPUs. The zero value is empty, and no method changes one.
type Set struct{ bits big.Int }

// Parse reads a list. The empty text is the empty set, and so is what comes with an error.
func Parse(text string) (*Set, error) {
	set := &Set{}
	if text == "" {
		return set, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		}
		low, errLow := strconv.Atoi(first)
		high, errHigh := strconv.Atoi(last)
		if errLow != nil || errHigh != nil || low > high {
			return &Set{}, fmt.Errorf("%.40q is neither a CPU's number nor a rising range of them", part)
		}
		if high >= limit {
			return &Set{}, fmt.Errorf("no machine has a CPU %d", high)
		}
		span := new(big.Int).Sub(bit(high+1), bit(low))
		set.bits.Or(&set.bits, span)
	}
	return set, nil
}

func bit(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// Union returns the CPUs that are in either set.
func (s *Set) Union(other *Set) *Set {
	union := &Set{}
	union.bits.Or(&s.bits, &other.bits)
	return union
}

// Intersection returns the CPUs that are in both sets.
func (s *Set) Intersection(other *Set) *Set {
	common := &Set{}
	common.bits.And(&s.bits, &other.bits)
	return common
}

// Highest returns -1 for the empty set.
func (s *Set) Highest() int { return s.bits.BitLen() - 1 }

// Hex returns the mask in which bit N stands for CPU N, with no leading zeros.
func (s *Set) Hex() string { return s.bits.Text(16) }

// Each lists every CPU by itself, as "0,1,2,3,8".
func (s *Set) Each() string {
	var cpus []string
	for cpu := range s.bits.BitLen() {
		if s.has(cpu) {
			cpus = append(cpus, strconv.Itoa(cpu))
		}
	}
	return strings.Join(cpus, ",")
}

// String returns the shortest list, as "0-3,8".
func (s *Set) String() string {
	var parts []string
	for cpu := 0; cpu <= s.Highest(); cpu++ {
		if !s.has(cpu) {
			continue
		}
		part := strconv.Itoa(cpu)
		if s.has(cpu + 1) {
			for s.has(cpu + 1) {
				cpu++
			}
			part += "-" + strconv.Itoa(cpu)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

func (s *Set) has(cpu int) bool { return s.bits.Bit(cpu) == 1 }
