version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
  settings:
    misspell:
      locale: UK
      # CSS, JavaScript and systemd spell these so.
      ignore-rules: [color, center, analyze]
    gocognit:
      min-complexity: 25
    staticcheck:
      # ST1005 wants errors to be fragments, and the bridge's are sentences for players.
      checks: [all, -ST1005]
    depguard:
      rules:
        engine:
          files: ["**/engine/**"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge, desc: data flows from the engine outwards}
            - {pkg: github.com/pegwarden/pegwarden/companion, desc: data flows from the engine outwards}
        pure:
          files: ["**/engine/**", "**/bridge/internal/reader/**", "**/internal/pegs/**", "!$test"]
          deny:
            - {pkg: os, desc: the rules and the reader have no I/O}
            - {pkg: net, desc: the rules and the reader have no I/O}
            - {pkg: time, desc: the rules and the reader have no clock}
            - {pkg: crypto/rand, desc: a random source is handed in}
        seeing:
          files:
            - "**/bridge/internal/{picture,neural,seedice,thumbnail,throws,dicepicture}/*.go"
            - "**/bridge/internal/seedice/internal/**"
            - "!$test"
          deny:
            - {pkg: os, desc: what sees dice has no I/O}
            - {pkg: net, desc: what sees dice has no I/O}
            - {pkg: time, desc: what sees dice has no clock}
        bridge:
          files: ["**/bridge/**"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/companion, desc: the bridge knows nothing of HTTP}
            - {pkg: github.com/labstack/echo, desc: the bridge knows nothing of HTTP}
        shared:
          files: ["**/internal/pegs/**", "**/internal/lan/**", "**/internal/prose/**"]
          list-mode: lax
          allow: [github.com/pegwarden/pegwarden/internal/prose]
          deny:
            - {pkg: github.com/pegwarden/pegwarden, desc: everything may import these}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
