//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"
)

func questions() []question {
	var all []question
	for _, method := range []string{"GET", "HEAD", "POST", "OPTIONS"} {
		for path := range strings.FieldsSeq("/ /healthz /healthz/ /other /config /config/ /config/master " +
			"/config/master/ /config/a/master /config//master /config/master?a=b " +
			"/config/worker /config/arbiter /config/no") {
			all = append(all, question{"https", method, path, ""},
				question{"http", method, path, mediaType + ";version=9.0.0"})
		}
	}
	for version := range strings.FieldsSeq("1.0.0 2.1.0 2.2.0 2.2.0-a 2.4.0 3.0.0 3.1.0 3.2.0 3.2.9 3.3.0 " +
		`3.3.0-experimental 3.4.0 3.5.0 3.6.0 4.0.0 3.2 "3.2.0" v3.2.0 x;version=3.1.0 3.1.0;version=3.2.0`) {
		accept := mediaType + ";version=" + version
		for _, header := range []string{
			accept + ", */*;q=0.1", strings.ToUpper(accept), accept + "," + mediaType + ";version=3.1.0",
			accept + "; q=0.5, " + mediaType + "; version=3.3.0; q=x",
		} {
			all = append(all, question{"http", "GET", "/config/master", header})
		}
	}
	return all
}

// compareAnswers holds statuses and headers to be the same, and configs to be the same as JSON.
func compareAnswers(theirs, ours *peer) error {
	var differences []error
	configs := 0
	for _, q := range questions() {
		var want, got bytes.Buffer
		wantHead, wantErr := theirs.ask(q, &want)
		gotHead, gotErr := ours.ask(q, &got)
		if err := errors.Join(wantErr, gotErr); err != nil {
			return err
		}
		if diff := cmp.Diff([]any{wantHead, asData(want.Bytes())}, []any{gotHead, asData(got.Bytes())}); diff != "" {
			differences = append(differences, fmt.Errorf("%v (-upstream +ours):\n%.2000s", q, diff))
		}
		if json.Valid(want.Bytes()) {
			configs++
		}
	}
	fmt.Printf("%d of %d answers are the same; upstream sent a config in %d\n",
		len(questions())-len(differences), len(questions()), configs)
	return errors.Join(differences...)
}

func asData(body []byte) (data any) {
	if json.Unmarshal(body, &data) != nil {
		return string(body)
	}
	return data
}
