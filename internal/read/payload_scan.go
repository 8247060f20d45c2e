package read

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
)

// A payload is some 9 MB in hundreds of files, of which a render needs about five. Any file may
// hold those under any name, so every file is read; but only its "kind:" lines are looked at.

// scanWindow is small enough to stay in the processor's cache, and to cost few page faults.
const scanWindow = 64 << 10

// AddPayload adds the files of a payload's folder that may hold an object that a render reads.
// It reports whether the folder could be listed.
func (s *Set) AddPayload(dir Location) bool {
	children := s.List(dir)
	if len(s.Findings) > 0 {
		return false
	}
	children = slices.DeleteFunc(children, func(e fs.DirEntry) bool {
		return e.IsDir() || formOf(e.Name()) != formManifests || isCompressed(e.Name()) || e.Name() == "images.json"
	})
	windows := sync.Pool{New: func() any { return new([scanWindow]byte) }}
	mayConcernUs := make([]bool, len(children))
	parallel.Each(len(children), func(i int) {
		window := windows.Get().(*[scanWindow]byte)
		defer windows.Put(window)
		mayConcernUs[i] = scan(dir.Join(children[i].Name()), children[i].Type(), window[:])
	})
	for i, child := range children {
		if mayConcernUs[i] {
			s.AddFile(dir.Join(child.Name()))
		}
	}
	return true
}

// scan reports whether a file is worth parsing. One that cannot be read is, so that the parser says why.
func scan(file Location, mode fs.FileMode, window []byte) bool {
	var signs payloadSigns
	if mode.IsRegular() {
		content, err := file.open(mode)
		if err != nil {
			return true
		}
		defer func() { _ = content.Close() }() // it was only read
		if err := eachWindow(content, window, signs.see); err != nil || !signs.isUnsure {
			return err != nil || signs.concernUs()
		}
	}
	text, err := file.read()
	signs = payloadSigns{}
	signs.see(text)
	return err != nil || signs.concernUs()
}

// eachWindow visits a file in runs of whole lines.
// A line that is longer than the window is visited in parts that overlap.
func eachWindow(r io.Reader, window []byte, visit func([]byte)) error {
	const overlap = 64
	for held, total := 0, 0; total <= doc.MaxSize; {
		n, err := io.ReadFull(r, window[held:])
		text := window[:held+n]
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			visit(text)
			return nil
		}
		if err != nil {
			return err
		}
		total += n
		// The line end is kept, so that the next window's first line is seen to start one.
		cut := bytes.LastIndexByte(text, '\n')
		if cut <= 0 {
			cut = len(text) - overlap
			visit(text)
		} else {
			visit(text[:cut])
		}
		held = copy(window, text[cut:])
	}
	return errTooBig
}

// payloadSigns gathers what tells, without parsing, whether a payload's file may hold an object that we read.
type payloadSigns struct {
	isStarted                          bool
	hasKind, hasOurKind, hasConfigMap  bool
	namesOurConfigMap, mentionsOurKind bool
	// isUnsure is set if a part of the file went by before it was known to need a closer look.
	isUnsure bool
}

func (s *payloadSigns) see(text []byte) {
	isFirst := !s.isStarted
	s.isStarted = true
	s.hasOurKind = s.hasOurKind || (isFirst && doc.IsUTF16(text))
	hadConfigMap := s.hasConfigMap
	const key = "kind:"
	for at := 0; ; at += len(key) {
		next := bytes.Index(text[at:], []byte(key))
		if next < 0 {
			break
		}
		at += next
		if startsLine(text[:at], isFirst) {
			line, _, _ := bytes.Cut(text[at:], []byte("\n"))
			s.hasKind = true
			s.hasOurKind = s.hasOurKind || mentionsPayloadKind(line) || mentions(line, "List")
			s.hasConfigMap = s.hasConfigMap || mentions(line, names.KindConfigMap)
		}
	}
	s.isUnsure = s.isUnsure || (!isFirst && s.hasConfigMap && !hadConfigMap)
	// JSON has no "kind:" line, and so any mention counts.
	if s.hasConfigMap || !s.hasKind {
		s.namesOurConfigMap = s.namesOurConfigMap || mentions(text, names.ImagesConfigMap, names.OSImageConfigMap)
	}
	if !s.hasKind {
		s.mentionsOurKind = s.mentionsOurKind || mentionsPayloadKind(text)
	}
}

func (s *payloadSigns) concernUs() bool {
	if !s.hasKind {
		return s.hasOurKind || s.mentionsOurKind || s.namesOurConfigMap
	}
	return s.hasOurKind || (s.hasConfigMap && s.namesOurConfigMap)
}

// startsLine is given the text before a place.
func startsLine(before []byte, isFileStart bool) bool {
	before = bytes.TrimSuffix(before, []byte("\uFEFF"))
	if len(before) == 0 {
		return isFileStart
	}
	return before[len(before)-1] == '\n'
}

func mentionsPayloadKind(text []byte) bool {
	return mentions(text, "FeatureGate", "ClusterImagePolicy", "Etcd")
}

func mentions(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}
