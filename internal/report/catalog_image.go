package report

func imageCodes() []Entry { return nil }
