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
            - "**/bridge/internal/{picture,neural,plane,followboard,seeboard,seedice,seepaper,thumbnail,throws,tray,dicepicture}/*.go"
            - "**/bridge/internal/seeboard/internal/**"
            - "**/bridge/internal/seedice/internal/**"
            - "!$test"
          deny:
            - {pkg: os, desc: what sees has no I/O}
            - {pkg: net, desc: what sees has no I/O}
            - {pkg: time, desc: what sees has no clock}
        bridge:
          files: ["**/bridge/**"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/companion, desc: the bridge knows nothing of HTTP}
            - {pkg: github.com/labstack/echo, desc: the bridge knows nothing of HTTP}
        # The bridge's packages, from the bottom up. docs/architecture.md has the diagram.
        bridge-basics:
          files: ["**/bridge/internal/{feed,immutable,panics,random,refusal,store,wire}/*.go", "!$test"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge, desc: every package of the bridge may import these}
        bridge-history:
          files: ["**/bridge/internal/history/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/pegwarden/pegwarden/bridge/internal/immutable$
            - github.com/pegwarden/pegwarden/bridge/internal/store$
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge, desc: history knows nothing of seats or dice}
        bridge-deciders:
          files: ["**/bridge/internal/{seating,dice,cards,consent,tabletop}/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/pegwarden/pegwarden/bridge/internal/dice$
            - github.com/pegwarden/pegwarden/bridge/internal/history$
            - github.com/pegwarden/pegwarden/bridge/internal/immutable$
            - github.com/pegwarden/pegwarden/bridge/internal/refusal$
            - github.com/pegwarden/pegwarden/bridge/internal/seating$
            - github.com/pegwarden/pegwarden/bridge/internal/store$
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge, desc: only table locks and saves}
        bridge-coaching:
          files: ["**/bridge/internal/coaching/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/pegwarden/pegwarden/bridge/internal/history$
            - github.com/pegwarden/pegwarden/bridge/internal/immutable$
            - github.com/pegwarden/pegwarden/bridge/internal/panics$
            - github.com/pegwarden/pegwarden/bridge/internal/random$
            - github.com/pegwarden/pegwarden/bridge/internal/refusal$
            - github.com/pegwarden/pegwarden/bridge/internal/seating$
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge, desc: coaching declares what it needs of a table}
        bridge-devices:
          files: ["**/bridge/internal/{devices,source}/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/pegwarden/pegwarden/bridge/internal/camera$
            - github.com/pegwarden/pegwarden/bridge/internal/doctor$
            - github.com/pegwarden/pegwarden/bridge/internal/reader$
            - github.com/pegwarden/pegwarden/bridge/internal/refusal$
            - github.com/pegwarden/pegwarden/bridge/internal/seating$
            - github.com/pegwarden/pegwarden/bridge/internal/seeboard$
            - github.com/pegwarden/pegwarden/bridge/internal/seedice$
            - github.com/pegwarden/pegwarden/bridge/internal/source$
            - github.com/pegwarden/pegwarden/bridge/internal/store$
            - github.com/pegwarden/pegwarden/bridge/internal/wire$
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge, desc: devices declares what it needs of a table and of ports}
        bridge-table:
          files: ["**/bridge/internal/table/*.go", "!$test"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/dicelog, desc: this uses table}
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/sightings, desc: this uses table}
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/devices, desc: the front joins this to table}
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/gamelist, desc: the front joins this to table}
        bridge-system:
          files: ["**/bridge/**", "!**/bridge/system.go", "!**/bridge/internal/{flash,gpio}/*.go", "!$test"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/journal, desc: only system.go brings in what a browser lacks}
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/link, desc: only system.go brings in what a browser lacks}
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/flash$, desc: only system.go brings in what a browser lacks}
            - {pkg: github.com/pegwarden/pegwarden/bridge/internal/gpio, desc: only system.go brings in what a browser lacks}
        bridge-pure:
          files: ["**/bridge/internal/{history,seating,dice,cards,consent,tabletop,pairing,standings,correspondence,turnlink}/*.go", "!$test"]
          deny:
            - {pkg: os, desc: these have no I/O}
            - {pkg: net, desc: these have no I/O}
            - {pkg: crypto/rand, desc: a random source is handed in}
        screens:
          files: ["**/companion/**", "!**/pages/{eyeoftheworld,gemguardian,goodvsbad,sixgods,spellbook}/**", "!**/pages/kits.go"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/companion/internal/pages/eyeoftheworld, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/companion/internal/pages/gemguardian, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/companion/internal/pages/goodvsbad, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/companion/internal/pages/sixgods, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/companion/internal/pages/spellbook, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/engine/eyeoftheworld, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/engine/gemguardian, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/engine/goodvsbad, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/engine/sixgods, desc: a screen reaches a game through its ui.Kit}
            - {pkg: github.com/pegwarden/pegwarden/engine/spellbook, desc: a screen reaches a game through its ui.Kit}
        shared:
          files: ["**/internal/{certificate,circuit,collection,handful,hostcode,houserules,indexeddb,keyvalue,lan,linkplay,mjpeg,names,paperboard,pegs,prose,puzzles,tomltext,yield}/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/pegwarden/pegwarden/internal/]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/, desc: everything may import these}
        testkit:
          files: ["!$test", "!**/internal/testkit/**", "!**/test/**"]
          deny:
            - {pkg: github.com/pegwarden/pegwarden/internal/testkit, desc: only tests may import it}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
