package report

func diagnoseCodes() []Entry { return nil }
