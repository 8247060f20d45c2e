package report

func compareCodes() []Entry { return nil }
