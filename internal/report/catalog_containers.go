package report

func containersCodes() []Entry { return nil }
