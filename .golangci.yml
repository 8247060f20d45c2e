version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, gocritic, lll, misspell, revive, unconvert, unparam, usestdlibvars]
  settings:
    lll: {line-length: 120, tab-width: 4}
    depguard:
      rules:
        importers:
          deny:
            - {pkg: k8s.io/, desc: importers inherit our dependencies}
        pure:
          files: ["**/pkg/render/*.go", "**/internal/**", "!**/internal/host/**", "!**/internal/read/**",
            "!**/internal/upstream/**", "!$test"]
          deny:
            - {pkg: os, desc: a render has no disk or environment}
            - {pkg: log, desc: a render returns findings}
            - {pkg: net/http, desc: a render has no network}
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: error-strings
        - name: var-naming
  exclusions:
    rules:
      # unused does not follow the generic accessor of internal/hidden.
      - {linters: [unused], text: "(field|type) hidden[A-Z]\\w+ is unused"}
      - {linters: [unused], path: internal/hidden/}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
