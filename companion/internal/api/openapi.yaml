openapi: 3.0.3
info:
  title: Pegwarden
  version: "1"
  description: |
    Games refereed at one table. Later releases may add routes and fields, so ignore what you do not know.
    A body may be 64 KiB, one that starts a game 512 KiB, and a record 4 MiB. A body with a field that its route does not take is refused.
    A list comes in pages of 200, and a full page has `next`, the address of the one after it.
  license: {name: MIT}
security:
  - bearer: []
paths:
  /healthz:
    get:
      summary: Whether the bridge is ready
      security: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {type: string, enum: [ready]}}}
  /api/v1/openapi.yaml:
    get:
      summary: This file
      responses:
        "200": {description: This file., content: {application/yaml: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games:
    post:
      summary: Start a game, or import a record as a new one
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game]
              properties:
                game: {type: string, example: sixgods}
                options: {type: object, additionalProperties: {type: string}, example: {pieces: "2"}, description: "For a file, such as `map`, its text."}
                names: {type: object, additionalProperties: {type: string, maxLength: 80}, description: Names by seat.}
                coach: {type: object, additionalProperties: {$ref: "#/components/schemas/Strength"}, description: "The seats that the coach plays, which must not be all."}
                hardware: {type: boolean, description: "Give the game the idle devices that it can use, and those that connect later. If none is idle, it takes those of the game under way that was played longest ago, unless the table has a host and this is not the host."}
                virtual: {type: boolean, description: Give the game virtual devices instead.}
                rules: {type: integer, minimum: 1, description: "The version of the game's rules. It is the latest unless you give one, so give it if your program has its moves written out."}
                printedCards: {type: boolean, description: "The players draw from printed decks. The view's `draw` then asks which card was drawn."}
                consent: {type: boolean, description: Every call of `undo` waits for another seat to agree.}
                realPieces: {type: boolean, description: "Have every view say which pieces to move, and the coach wait for them. Only for Gem Guardian, The Eye of the World and Good Vs Bad."}
          text/plain:
            schema: {type: string, description: A record.}
      responses:
        "201": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      summary: The games, newest first
      parameters:
        - {name: before, in: query, schema: {type: integer, minimum: 0}, description: Only games with a lower number.}
        - {name: player, in: query, schema: {type: string}, description: "Only this player's games, under any name that counts as theirs."}
        - {name: game, in: query, schema: {type: string, example: sixgods}, description: Only games of this kind.}
        - {name: state, in: query, schema: {type: string, enum: [playing, finished, abandoned, deleted]}, description: "A `finished` game has a winner, and an `abandoned` one has none. A game in an event goes by the result that its host has entered, if there is one. Deleted games are listed only under `deleted`."}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [games]
                properties:
                  games: {type: array, items: {$ref: "#/components/schemas/Summary"}}
                  next: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      summary: What the token may know of a game
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Delete a game, which can be brought back for 30 days
      description: |
        The game leaves every list and counts for no player. Its devices become free, its streams end, and its routes answer 404.
        If the table has a host, anybody else may delete only a game in which no other token has a seat, and which is not an event's.
      responses:
        "204": {description: It has been deleted.}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/events:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      summary: Follow a game
      description: |
        Server-sent events, never compressed: `view` at once and after every change, and `ping` after five idle
        seconds. A client that falls behind skips to the later ones. With 900 streams open, another gets 503.
      responses:
        "200": {description: The stream., content: {text/event-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/record:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      summary: The record
      description: For a game with secrets, 403 until it is over.
      responses:
        "200": {description: The record., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/log:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      summary: What has happened, newest first
      parameters:
        - {name: before, in: query, schema: {type: integer, minimum: 0}, description: Only entries with a lower number.}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [log]
                properties:
                  log: {type: array, items: {$ref: "#/components/schemas/LogEntry"}}
                  next: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/rematch:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Start the next game, or get it if it has started
      description: Takes a seat token, once the game is over (409 before). Tokens, names and devices carry over, and the other side starts.
      responses:
        "201": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/restore:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Bring back a deleted game, without its devices
      description: Whoever may delete the game may bring it back. A game that has not been deleted is left as it is.
      responses:
        "204": {description: The game is back.}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/players:
    get:
      summary: Everyone who has a result, with the most wins first
      description: A game counts once it has a winner, unless it is a trial or an import, or has been deleted. The coach is listed apart.
      responses:
        "200":
          description: The standings.
          content:
            application/json:
              schema:
                type: object
                required: [players, coach]
                properties:
                  players: {type: array, items: {$ref: "#/components/schemas/Player"}}
                  coach: {type: array, items: {$ref: "#/components/schemas/CoachResults"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/players/one:
    get:
      summary: All that is known of one player
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}, description: "Any name that counts as theirs, in any case or spacing."}
      responses:
        "200":
          description: The player.
          content: {application/json: {schema: {$ref: "#/components/schemas/PlayerProfile"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/players/rename:
    post:
      summary: Give a player a new name
      description: Their games keep the old name, which still counts as theirs. A name that another player has is refused with 409. If the table has a host, only the host may.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, to]
              properties:
                name: {type: string}
                to: {type: string}
      responses:
        "204": {description: It is done.}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/players/merge:
    post:
      summary: Make one player's games another's
      description: The player called `to` keeps their name. A game that only those two played then counts for nobody. If the table has a host, only the host may.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, to]
              properties:
                name: {type: string}
                to: {type: string}
      responses:
        "204": {description: It is done.}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/players/separate:
    post:
      summary: Take back a renaming or a merge
      description: The name, which must be among a player's `otherNames`, becomes a player of its own again. If the table has a host, only the host may.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
      responses:
        "204": {description: It is done.}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/seats/{seat}:
    parameters: [$ref: "#/components/parameters/id", $ref: "#/components/parameters/seat"]
    post:
      summary: Take a seat
      description: 409 if it is taken, unless `invite` or `takeOver` is given.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string, maxLength: 80}
                invite: {type: string, description: "A holder's code, to join as a teammate. 403 if it is wrong."}
                takeOver: {type: boolean, description: "Unseat its holders, and tell everyone. For a seat with secrets, or at a table with a host, it only makes the view's `claim`."}
                code: {type: string, description: "With `takeOver`, what `pegwarden takeover` prints for a claim. 403 if it is wrong."}
      responses:
        "201":
          description: The seat token. It outlives restarts, and cannot be asked for again.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Token"}
        "202":
          description: The token that will hold the seat if its holder agrees.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Token"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      summary: Name a seat that the token holds
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string, maxLength: 80}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Leave a seat
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/seats/{seat}/invite:
    parameters: [$ref: "#/components/parameters/id", $ref: "#/components/parameters/seat"]
    post:
      summary: Get the code that adds a teammate to a seat that the token holds
      responses:
        "200":
          description: The code. It lasts until the seat is taken over or left empty.
          content:
            application/json:
              schema: {type: object, required: [invite], properties: {invite: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/claim:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Grant or refuse the view's claim to a seat that the token holds, or withdraw one's own
      description: 409 if the claim with that tag is no longer open.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [tag, agree], properties: {tag: {type: string}, agree: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/host:
    get:
      summary: Whether the table has a host
      responses:
        "200": {$ref: "#/components/responses/Hosting"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      summary: Become the host, or one more of the host's devices
      description: 403 for a wrong code. After five of those from one address, 429 until `Retry-After` has passed.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [code], properties: {code: {type: string, description: What `pegwarden host` prints.}}}
      responses:
        "201":
          description: The host's token. It is a new one if the request had the table key, and otherwise the request's own.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Token"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Step down
      description: Takes a host's token. When the last one has stepped down, the table has no host.
      parameters:
        - {name: everywhere, in: query, schema: {type: boolean}, description: Step down on all the host's devices.}
      responses:
        "200": {$ref: "#/components/responses/Hosting"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/host/code:
    post:
      summary: Renew the host code
      description: Takes a host's token. Every other token stops being the host's.
      responses:
        "200":
          description: The new code.
          content:
            application/json:
              schema: {type: object, required: [code], properties: {code: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/host/backup:
    post:
      summary: Download a backup, which holds every secret
      description: Takes a host's token, so a table with no host refuses it. The players of each unfinished game with secrets are told. 409 while another is being sent.
      responses:
        "200": {description: A file for `pegwarden restore`., content: {application/vnd.sqlite3: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/host/games/{id}/claim:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Grant or refuse the view's claim, as the host
      description: Takes a host's token. The game's players are told. 409 if the claim with that tag is no longer open.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [tag, agree], properties: {tag: {type: string}, agree: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/host/games/{id}/seats/{seat}:
    parameters: [$ref: "#/components/parameters/id", $ref: "#/components/parameters/seat"]
    delete:
      summary: Free a seat, as the host
      description: Takes a host's token. The game's players are told. 409 for a seat with secrets, which can only be given to a claim.
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/watch-link:
    get:
      summary: The watch-only link
      description: At a table with a host, this route and the two below take a host's token.
      responses:
        "200": {$ref: "#/components/responses/WatchLink"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      summary: Make a new watch-only link, and withdraw any old one
      responses:
        "200": {$ref: "#/components/responses/WatchLink"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Withdraw the watch-only link
      description: Each stream that is open by it gets the event `withdrawn`, and ends.
      responses:
        "200": {$ref: "#/components/responses/WatchLink"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/moves:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Make a move
      description: |
        Takes a seat token, and answers once the move is on disk. In the order that they are checked: 403 with no
        seat, 409 for a stale `version`, 403 if the choice is another seat's, 422 if the move is illegal.
        `resign SEAT` and `abandon` may be sent at any time. A move settles any question too.
        While `toMove` is `dice`, any seat may send all the faces (`roll 3 5`), or `roll` for the app to throw those still wanted.
        It may send one of the view's `results` instead. While `toMove` is `deck`, the move names a card from the view's `draw`.
        Only the app throws for the coach.
        The `finisher` of a series may send `roll all`, for the app to throw the whole of it.
        In Six Gods' Wrath, either seat may send an `arrange` move at any time. The answer is 202 while another seat's consent is awaited.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [move]
              properties:
                move: {type: string, example: place dark lyssa}
                version: {$ref: "#/components/schemas/Version"}
      responses:
        "200": {$ref: "#/components/responses/View"}
        "202": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/undo:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Take back the last move that the token knows of, and the coach's answers to it
      description: Takes a seat token. 202 while another seat's consent is awaited; 409 if there is no move, or `version` is stale.
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {version: {$ref: "#/components/schemas/Version"}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        "202": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/consent:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Agree to a waiting undo, change to a throw or position, refuse it, or withdraw one's own
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [agree], properties: {agree: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/printed-cards:
    parameters: [$ref: "#/components/parameters/id"]
    put:
      summary: Use printed cards, or have the app deal
      description: Takes a seat token. The log tells the table. Printed cards are refused in a game with no cards, or one that the coach plays in.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [printed], properties: {printed: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/answer:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Answer the view's question
      description: Takes any of the game's seat tokens. 409 if that question is no longer the open one.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [question, answer]
              properties:
                question: {type: integer, description: The question's `id`.}
                answer: {type: integer, minimum: 0, description: "An index into its `answers`, from 0."}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/misread:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Say what is really in a hole that the wired board or the camera misreads
      description: >-
        Takes any of the game's seat tokens, and never makes a move. On a wired board it holds until that peg comes out, and is 409 if the hole reads as empty.
        On a camera's board only the shade counts, and it holds until `really` is `?` or what the camera sees. If only the shade was wrong, it also ends when the counter leaves.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [hole, really]
              properties:
                hole: {type: integer, minimum: 0, maximum: 35}
                really: {type: string, pattern: "^[gkbmldGKBMLD.?]$", description: "As in the wire protocol's `pegs`. Only a camera's board takes `?`."}
                was: {type: string, description: "The hole's character in the board's `holes`, as you saw it. 409 if that has changed."}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/seats/{seat}/coach:
    parameters: [$ref: "#/components/parameters/id", $ref: "#/components/parameters/seat"]
    put:
      summary: Give a free seat to the coach, or change its strength there
      description: Takes a seat token. 409 if a person holds the seat. To unseat the coach, take the seat with `takeOver`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [strength], properties: {strength: {$ref: "#/components/schemas/Strength"}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/pieces:
    parameters: [$ref: "#/components/parameters/id"]
    put:
      summary: Say whether the game is played with real pieces
      description: Takes a seat token. While it is, every view has `realPieces`, which begins by setting out the whole position.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [real], properties: {real: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/pieces/match:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Say that the table matches, for every player
      description: Takes a seat token. Whatever has changed since the lists with that version stays to be done.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [version], properties: {version: {type: integer, minimum: 0, description: "The `realPieces.version` of the lists that were done, and not the view's own."}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/pieces/later:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Let the coach play on although the table does not match
      description: Takes a seat token. It lasts until a person next makes a choice in a turn of their own.
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {version: {$ref: "#/components/schemas/Version"}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/coach/pause:
    parameters: [$ref: "#/components/parameters/id"]
    put:
      summary: Pause the coach, or let it play on
      description: Takes a seat token.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [paused], properties: {paused: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/coach/step:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Let the coach make one move that everyone can see, and leave it paused
      description: Takes a seat token. The move comes in a later view. 409 unless the coach is to move.
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {version: {$ref: "#/components/schemas/Version"}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/hints/consent:
    parameters: [$ref: "#/components/parameters/id"]
    put:
      summary: Agree to hints and warnings for every player, or stop them
      description: Takes a seat token. They are given once every seat that a person holds has agreed.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [agree], properties: {agree: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/hints:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Get a hint, as the view's `help.hint`, and have that logged
      description: Takes the token of a seat that must choose, and about a second. 403 unless the table has agreed to hints.
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {version: {$ref: "#/components/schemas/Version"}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/review:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      summary: The coach's review of a game of Six Gods' Wrath
      description: It takes a few seconds the first time. 409 until the game is over, and 404 for the other games.
      responses:
        "200": {description: The review., content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/virtual/holes:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Put a peg into the virtual board, or take one out
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [hole, peg]
              properties:
                hole: {type: integer, minimum: 0, maximum: 35}
                peg: {type: string, pattern: "^[gkbmldGKBMLD.]$", description: As in the wire protocol's `pegs`.}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/games/{id}/virtual/press:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      summary: Press Yes or No on the virtual board
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: ["yes"], properties: {"yes": {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/View"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/hardware:
    get:
      summary: The ports and devices
      responses:
        "200": {$ref: "#/components/responses/Hardware"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/hardware/devices/{serial}:
    parameters:
      - {name: serial, in: path, required: true, schema: {type: string}}
    put:
      summary: Attach one device to a game under way
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [game], properties: {game: {type: string, description: "A game's ID, or empty for none."}}}
      responses:
        "200": {$ref: "#/components/responses/Hardware"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/hardware/ports:
    post:
      summary: Open one of the listed USB ports, now and after restarts, or close it
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [path, open], properties: {path: {type: string}, open: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/Hardware"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/rolls:
    get:
      summary: The dice log, oldest first
      parameters:
        - {name: after, in: query, schema: {type: integer, minimum: 0}, description: Only rolls with a higher number.}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [rolls]
                properties:
                  rolls: {type: array, items: {$ref: "#/components/schemas/Roll"}}
                  next: {type: string}
        default: {$ref: "#/components/responses/Problem"}
    post:
      summary: Log one throw, typed or thrown by the app
      description: With `game` it takes one of that game's seat tokens, and counts just as a throw from its cauldron would.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                faces: {$ref: "#/components/schemas/Faces"}
                colour: {type: string, enum: [black, white, any], description: "By default white for one face, and otherwise black. With `game`, `any` takes as many of the awaited roll's dice as are sent, and the answer is the last throw that they are logged as."}
                game: {type: string}
                after: {type: integer, description: "The number of the game's `lastRoll` as the thrower saw it, or 0. 409 if there has been another."}
      responses:
        "201": {$ref: "#/components/responses/Roll"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/rolls/{number}:
    parameters:
      - {name: number, in: path, required: true, schema: {type: integer}}
    patch:
      summary: Correct a throw, or disown it
      description: |
        If the throw made a game's latest move, this takes a seat token, and the move is made again or taken back.
        202 while another seat's consent is awaited, in a game with secrets or one that needs consent for every undo.
        409 if play has gone on from it in a game that is not over, for a correction to a throw of the app's, or for the coach's roll. Correcting a disowned throw restores it to the log.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: One of the two.
              properties: {faces: {$ref: "#/components/schemas/Faces"}, disowned: {type: boolean, enum: [true]}}
      responses:
        "200": {$ref: "#/components/responses/Roll"}
        "202": {$ref: "#/components/responses/Roll"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/rolls/{number}/picture:
    parameters:
      - {name: number, in: path, required: true, schema: {type: integer}}
    get:
      summary: A throw's dice as a camera saw them, each cut out by itself
      responses:
        "200": {description: "96 pixels high, and as wide for each die.", content: {image/jpeg: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/rolls.csv:
    get:
      summary: The whole dice log, for a spreadsheet
      parameters:
        - {name: separator, in: query, schema: {type: string, enum: [comma, semicolon], default: comma}, description: What stands between the cells.}
      responses:
        "200": {description: A heading and a row for each throw., content: {text/csv: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events:
    get:
      summary: The events, with those under way first
      description: It comes whole, and not in pages. An event that ended before its first round is left out.
      responses:
        "200":
          description: The list.
          content:
            application/json:
              schema: {type: object, required: [events], properties: {events: {type: array, items: {$ref: "#/components/schemas/EventSummary"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      summary: Start an event, which has no round yet
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game, players, system]
              properties:
                name: {type: string, maxLength: 80, description: "The game's title, if it is left out."}
                game: {type: string, example: sixgods}
                options: {type: object, additionalProperties: {type: string}, description: "As for a game, but not who starts or how many play."}
                players: {type: array, minItems: 2, maxItems: 256, items: {type: string, maxLength: 80}, description: "In the first Swiss round, the top half meets the bottom half."}
                system: {type: string, enum: [swiss, round-robin]}
                rounds: {type: integer, minimum: 0, maximum: 255, description: "How many Swiss rounds are planned, or 0 to suit the number of players."}
                minutes: {type: integer, minimum: 0, maximum: 1440, description: "The length of a round, or 0 for no clock."}
                paper: {type: boolean, description: "Begin no games, so that every result is typed."}
                hardware: {type: boolean, description: Give table 1 the idle devices that it can use.}
                consent: {type: boolean, description: As for a game.}
                realPieces: {type: boolean, description: As for a game.}
                printedCards: {type: boolean, description: As for a game.}
      responses:
        "201": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}:
    parameters: [$ref: "#/components/parameters/event"]
    get:
      summary: An event, with its rounds and standings
      responses:
        "200": {$ref: "#/components/responses/Event"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      summary: End an event, or reopen it
      description: While it is ended, its results no longer follow their games, but can still be corrected.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ended]
              properties: {ended: {type: boolean}}
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/standings.csv:
    parameters: [$ref: "#/components/parameters/event"]
    get:
      summary: The standings, for a spreadsheet
      description: A name that a spreadsheet could take for a formula, a number or a date has an apostrophe before it.
      parameters:
        - {name: separator, in: query, schema: {type: string, enum: [comma, semicolon], default: comma}, description: "With semicolons, numbers have a decimal comma."}
      responses:
        "200": {description: A heading and a row for each player., content: {text/csv: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/players:
    parameters: [$ref: "#/components/parameters/event"]
    post:
      summary: Add all of some players, or none
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [players]
              properties: {players: {type: array, items: {type: string, maxLength: 80}}}
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/players/{player}:
    parameters: [$ref: "#/components/parameters/event", $ref: "#/components/parameters/entrant"]
    patch:
      summary: Change a player
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string, maxLength: 80}
                away: {type: boolean, description: "Keeps them out of later rounds. Their results stay, and so does any game that they have now."}
                forgetPhone: {type: boolean, description: Lets another token be this player. It takes no seat from the old one.}
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Take somebody off the list who has never been paired
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/players/{player}/phone:
    parameters: [$ref: "#/components/parameters/event", $ref: "#/components/parameters/entrant"]
    post:
      summary: Get the token that holds a player's seat in each of their games
      description: 409 if the player has one already. It is given a seat in the present round only if that seat is free.
      responses:
        "201":
          description: The seat token.
          content: {application/json: {schema: {type: object, required: [token], properties: {token: {type: string}}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Say that the caller's token is not this player after all
      responses:
        "200": {$ref: "#/components/responses/Event"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/rounds/{round}:
    parameters: [$ref: "#/components/parameters/event", $ref: "#/components/parameters/round"]
    post:
      summary: Pair the next round, and begin its games
      description: 409 unless this is the next round, and every table of the one before has a result. So sending it twice pairs only one.
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/rounds/{round}/tables:
    parameters: [$ref: "#/components/parameters/event", $ref: "#/components/parameters/round"]
    post:
      summary: Add tables to the round that is being played, for those who are `waiting`
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/rounds/{round}/tables/{table}/result:
    parameters: [$ref: "#/components/parameters/event", $ref: "#/components/parameters/round", $ref: "#/components/parameters/table"]
    put:
      summary: Type a result, or correct one, in any round
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [result]
              properties:
                result: {type: string, description: "An EventResult, or empty to go by the game again."}
                was: {type: string, description: "If it is given, 409 unless the table still has this result. Empty means none."}
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events/{event}/rounds/{round}/clock:
    parameters: [$ref: "#/components/parameters/event", $ref: "#/components/parameters/round"]
    post:
      summary: Change the clock of the round that is being played
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, enum: [pause, resume, add, set], description: "`add` gives five more minutes. `set` starts the clock again, and gives later rounds the same length."}
                minutes: {type: integer, minimum: 0, maximum: 1440, description: "For `set`. 0 takes the clock away."}
      responses:
        "200": {$ref: "#/components/responses/Event"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/shelf:
    get:
      summary: List the saved content files, in order of name, without their text
      parameters:
        - {name: game, in: query, schema: {type: string}, example: spellbook}
        - {name: option, in: query, schema: {type: string}, example: spells}
      responses:
        "200":
          description: The files, of which there are 500 at most.
          content:
            application/json:
              schema: {type: object, required: [files], properties: {files: {type: array, items: {$ref: "#/components/schemas/SavedFile"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      summary: Save a content file by name
      description: A file that its game would refuse is refused with 422, and the problem has its `line`. So is a name that another file for that option has.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game, option, name, text]
              properties:
                game: {type: string}
                option: {type: string, description: The key of the option that takes the file.}
                name: {type: string}
                text: {type: string}
      responses:
        "201": {$ref: "#/components/responses/SavedFile"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/shelf/{file}:
    parameters: [$ref: "#/components/parameters/file"]
    get:
      summary: Read a saved file
      description: To play with it, give its `text` to its `option` when you start a game.
      responses:
        "200": {$ref: "#/components/responses/SavedFile"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      summary: Change a saved file's name and text
      description: No game changes. It is refused with 409 unless the file is still at `revision`. If the table has a host, only the host and the token that first saved the file may.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [revision, name, text]
              properties:
                revision: {type: integer}
                name: {type: string}
                text: {type: string}
      responses:
        "200": {$ref: "#/components/responses/SavedFile"}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Delete a saved file for good
      description: No game changes. If the table has a host, only the host and the token that first saved the file may.
      parameters:
        - {name: revision, in: query, schema: {type: integer}, description: "If it is given, a file that is at another revision is kept, and the answer is 409."}
      responses:
        "204": {description: It is done.}
        "403": {$ref: "#/components/responses/Problem"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/shelf/{file}/download:
    parameters: [$ref: "#/components/parameters/file"]
    get:
      summary: Download a saved file's text
      responses:
        "200":
          description: The file, as `--file` takes it.
          content: {application/toml: {}}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: "The table key, a seat token, a host's token, or the watch key, which can only GET what docs/api.md lists."}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    seat: {name: seat, in: path, required: true, schema: {type: string}, example: light}
    event: {name: event, in: path, required: true, schema: {type: string}}
    entrant: {name: player, in: path, required: true, schema: {type: integer}, description: The player's number in the event.}
    round: {name: round, in: path, required: true, schema: {type: integer}}
    table: {name: table, in: path, required: true, schema: {type: integer}}
    file: {name: file, in: path, required: true, schema: {type: string}, description: The ID of a file on the shelf.}
  responses:
    SavedFile:
      description: The file.
      content: {application/json: {schema: {$ref: "#/components/schemas/SavedFile"}}}
    Event:
      description: The event.
      content: {application/json: {schema: {$ref: "#/components/schemas/Event"}}}
    View:
      description: The view.
      content: {application/json: {schema: {$ref: "#/components/schemas/View"}}}
    Hosting:
      description: Whether the table has a host, and whether this token is the host's.
      content:
        application/json:
          schema: {type: object, required: [hosted, yours], properties: {hosted: {type: boolean}, yours: {type: boolean}}}
    WatchLink:
      description: The watch-only link, and the watch key that is in it. The object is empty if the table has no such link.
      content:
        application/json:
          schema: {type: object, properties: {key: {type: string}, link: {type: string}}}
    Roll:
      description: The throw, as it is now logged.
      content: {application/json: {schema: {$ref: "#/components/schemas/Roll"}}}
    Hardware:
      description: The ports and devices.
      content:
        application/json:
          schema:
            type: object
            required: [ports, devices]
            properties:
              ports: {type: array, items: {$ref: "#/components/schemas/Port"}}
              devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
    Problem:
      description: |
        400 a malformed request; 401 no key; 403 somebody else's choice, the host's job, more than a watcher may do, or a request from another site; 404 no
        such thing; 409 the table is not as supposed; 413 too large; 422 against the rules; 429 too many
        requests, wrong keys or wrong host codes; 503 too many streams; 507 the disk or the database failed, or has its limit of games.
        Nothing was changed.
      content:
        application/problem+json:
          schema:
            type: object
            required: [type, title, status, detail]
            properties:
              type: {type: string}
              title: {type: string}
              status: {type: integer}
              detail: {type: string, description: A sentence for the player.}
              ruling: {type: string, description: The ruling that refuses a move., example: SG-6}
              option: {type: string, description: The option of a new game that was refused., example: stage}
              line: {type: integer, description: "Where a record, or that option's file, was refused."}
  schemas:
    Version: {type: integer, minimum: 0, description: Grows with each move or undo that this viewer can see.}
    Faces: {type: array, items: {type: integer, minimum: 1, maximum: 6}}
    Strings: {type: array, items: {type: string}}
    Token: {type: object, required: [token], properties: {token: {type: string}}}
    Strength: {type: string, enum: [gentle, steady, ruthless], description: They differ only in Six Gods' Wrath.}
    Turns: {type: integer, description: "The most played turns that a proved result takes: both sides', this one included and skipped ones not."}
    PieceLists:
      type: object
      description: Present while the game is played with real pieces. Doing `earlier`, `answered` and `changes` in that order makes the table match. Every viewer has the same.
      required: [version]
      properties:
        version: {type: integer, description: "Names these lists, for `pieces/match`."}
        changes: {$ref: "#/components/schemas/PieceChanges"}
        due: {type: boolean, description: "`changes` has more than people's own moves, so the coach waits for it."}
        setUp: {type: boolean, description: "`changes` begins from an empty table."}
        answered: {$ref: "#/components/schemas/PieceChanges"}
        earlier: {$ref: "#/components/schemas/PieceChanges"}
        written: {$ref: "#/components/schemas/PieceChanges"}
    PieceChanges:
      type: array
      items:
        type: object
        description: One thing for hands to do. Its words are for people, and may change.
        required: [subject, task]
        properties:
          subject: {type: string, example: Kandor}
          task: {type: string, example: "take off 2 Light, put on 1 Dark"}
          result: {type: string, description: "All the counted pieces that the place then has, if some of them were there before."}
          spots: {$ref: "#/components/schemas/Strings"}
    Help:
      type: object
      description: Present once anybody has asked for hints.
      required: [awaiting]
      properties:
        awaiting: {type: array, items: {type: string}, description: The seats that have still to agree.}
        hint:
          type: object
          required: [move, forcedWin]
          properties:
            move: {type: string}
            forcedWin: {type: boolean}
            forcedLoss: {type: boolean}
            turns: {$ref: "#/components/schemas/Turns"}
            line: {$ref: "#/components/schemas/Strings"}
        traps:
          type: array
          description: The viewer's moves that are proved to lose; others may lose too. They come a moment after the position, in a view with the same version.
          items: {type: object, required: [move, turns], properties: {move: {type: string}, turns: {$ref: "#/components/schemas/Turns"}}}
    Review:
      type: object
      required: [positions]
      properties:
        lostAt: {type: integer, description: "The loser's move from which the winner had a proved win to the end. It is proved to be at fault only if the loser is the `winner` of the position before it."}
        costliest: {type: integer, description: "The loser's worst move as the coach guesses, after a resignation with no win proved."}
        positions:
          type: array
          description: The start and the position after each move, or the last 400 of them.
          items:
            type: object
            required: [after, lead]
            properties:
              after: {type: integer, description: The moves made.}
              lead: {type: number, minimum: -1, maximum: 1, description: "1 if Light can force a win, -1 if Dark can, and in between a guess."}
              winner: {type: string, description: The seat that is proved able to force a win.}
              turns: {$ref: "#/components/schemas/Turns"}
              best: {type: string}
              line: {$ref: "#/components/schemas/Strings"}
              missed: {type: boolean, description: "The next move gave up a forced win of at most seven played turns. A slower one may remain, unless the other seat is the next position's `winner`."}
    View:
      type: object
      required: [game, toMove, waiting, winner, legal, state, id, version, options, seats, chores, devices]
      properties:
        game: {type: string}
        toMove: {type: string, nullable: true, description: "The seat that must choose, `dice`, `deck` while a printed card is awaited, `clock` during a pause, or null once the game is over."}
        waiting: {$ref: "#/components/schemas/Strings"}
        prompt: {type: string, description: What is being chosen.}
        dice:
          type: object
          description: The roll that is awaited.
          required: [seat, count, colour, why]
          properties:
            seat: {type: string}
            count: {type: integer}
            colour: {type: string, description: "`black`, `white` or `any`."}
            why: {type: string}
            series: {type: integer, description: "The same for rolls that follow one another with no choice between, as in a battle."}
            finisher: {type: string, description: The seat that may send `roll all`.}
            summed: {type: boolean, description: "Only the total matters, so a move such as `roll total 11` will do."}
        results:
          type: array
          description: |
            The ways in which the fight that the awaited roll belongs to can end. Players who fight it on the table send one in place
            of its dice: its `move`, and then a number for each of its `counts`, as in `fought won 5`.
          items:
            type: object
            required: [move, text]
            properties:
              move: {type: string}
              text: {type: string}
              counts:
                type: array
                items: {type: object, required: [question, least, most], properties: {question: {type: string}, least: {type: integer}, most: {type: integer}}}
        draw:
          type: object
          description: The printed card that is awaited. Its drawer sends the `move` of the card that they drew. Any seat may, unless it is `secret`.
          required: [seat, what]
          properties:
            seat: {type: string}
            secret: {type: boolean}
            what: {type: string, description: "The card as it stands in a sentence, such as `an Item card`."}
            cards:
              type: array
              description: What it could be. A secret draw has these only in its drawer's view.
              items: {type: object, required: [move, name], properties: {move: {type: string}, name: {type: string}}}
        pause: {type: integer, description: The length in seconds of the pause that the game is in. The bridge ends it.}
        left: {type: array, items: {type: string}, description: "The seats that resigned, in a game that goes on without them."}
        allies: {type: array, items: {type: string}, description: The other seats that have won together with the winner.}
        winner: {type: string, nullable: true}
        legal: {$ref: "#/components/schemas/Strings"}
        ranges:
          type: array
          description: |
            Present only if there are over 10,000 legal moves. Each stands for the moves that are `move`, a space, and a
            number from `least` to `most`. All of them are legal, but `legal` lists only those two.
          items: {type: object, required: [move, least, most], properties: {move: {type: string}, least: {type: integer}, most: {type: integer}}}
        state: {oneOf: [$ref: "#/components/schemas/SixGods", $ref: "#/components/schemas/Spellbook", $ref: "#/components/schemas/GemGuardian", $ref: "#/components/schemas/EyeOfTheWorld", $ref: "#/components/schemas/GoodVsBad"]}
        id: {type: string}
        version: {$ref: "#/components/schemas/Version"}
        options: {type: object, additionalProperties: {type: string}, description: "Without files or, until a game with secrets is over, free text."}
        seats: {type: array, items: {$ref: "#/components/schemas/Seat"}}
        last: {$ref: "#/components/schemas/Move"}
        chores: {type: array, items: {type: string}, description: "What hands must do to make the board match, one move a peg."}
        question:
          type: object
          required: [id, text, answers]
          properties:
            id: {type: integer}
            text: {type: string}
            answers:
              type: array
              description: Where there are two, they are the board's Yes and No.
              items:
                type: object
                description: It takes back `undo` moves, and then makes `moves`.
                required: [text, undo, moves]
                properties: {text: {type: string}, undo: {type: integer}, moves: {$ref: "#/components/schemas/Strings"}}
        warning: {type: string}
        pending: {type: string, description: "Set while a peg is not recorded until the next one shows what it was. It says so to the players."}
        misread:
          type: array
          description: The holes for which the players' word is taken over the board's. The board's `holes` has what they said.
          items:
            type: object
            required: [hole, reads, really]
            properties: {hole: {type: integer}, reads: {type: string}, really: {type: string}}
        devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
        gathered: {$ref: "#/components/schemas/Faces"}
        lastRoll: {$ref: "#/components/schemas/Roll"}
        earlyRoll: {type: boolean, description: "`lastRoll` has not counted, and will be offered if such a roll comes to be awaited."}
        printedCards: {type: boolean, description: "The players draw from printed decks, and say which card they drew."}
        undoNeeds: {type: string, description: "The one seat that can agree to the undo, if not just any other."}
        undoAskedBy: {type: string, description: The seat whose undo waits for consent.}
        amendment: {type: string, description: "What that seat asks for, if it is a change to a throw."}
        arranging: {type: string, description: "The `arrange` move that that seat asks for, if it asks to set the position."}
        claim:
          type: object
          description: A request to take over a seat with secrets.
          required: [seat, tag]
          properties: {seat: {type: string}, tag: {type: string}, yours: {type: boolean}}
        uncovered: {type: string, description: "For a browser with several seats that have secrets, the one that it is showing."}
        cover: {type: string, description: "For such a browser, the seat that must be shown before it can choose."}
        help: {$ref: "#/components/schemas/Help"}
        rematch: {type: string, description: The ID of the game that followed.}
        event: {type: string, description: The ID of the event that the game belongs to.}
        realPieces: {$ref: "#/components/schemas/PieceLists"}
        coachPaused: {type: boolean, description: The players have stopped the coach.}
        coachWaits: {type: boolean, description: "The coach is to move, but is paused or is waiting for real pieces."}
        speaks: {type: boolean, description: This token's device reads the log aloud.}
    SixGods:
      type: object
      required: [pegs, claimants, turn, sides, upkeep]
      properties:
        pegs: {type: object, additionalProperties: {$ref: "#/components/schemas/Strings"}, description: The pieces in each domain.}
        claimants: {type: object, additionalProperties: {type: string}}
        turn: {type: string, description: Whose turn it is. A power may give the other side the move.}
        power: {type: string, description: The power being played., example: lyssa-2}
        sides:
          type: object
          additionalProperties:
            type: object
            properties:
              last: {type: string, description: Where its next turn placement may not go.}
              skips: {type: boolean}
              missedTurns: {type: integer, description: "How many turns it will miss, if that is more than one."}
              growth: {type: boolean}
              sheltered: {type: boolean}
              shelters: {type: object, additionalProperties: {type: integer}, description: "Its sheltered pieces, by domain."}
              bars: {type: object, additionalProperties: {type: integer}, description: "Domains barred to it, with the turns left."}
              newBars: {$ref: "#/components/schemas/Strings"}
              near: {type: array, items: {type: string}, description: Powers that one more piece would wake.}
        upkeep: {type: array, items: {type: string}, description: "What the last move did to the board, besides placing its piece."}
        reduced: {type: array, items: {type: string}, description: The pieces that the last move put into reduced domains.}
        houseRules:
          type: object
          description: How the option `powers` has changed the game. A power is known by its heading in that file, such as `furious-hammer`.
          properties:
            places: {type: object, additionalProperties: {type: string}, description: "What wakes at a god and a count, such as `grenth-2`: a power, or `none`."}
            names: {type: object, additionalProperties: {type: string}, description: What a god or a power is called.}
            optional: {type: object, additionalProperties: {type: boolean}}
            numbers: {type: object, additionalProperties: {type: integer}}
            rulings: {type: object, additionalProperties: {type: boolean}}
    SavedFile:
      type: object
      required: [id, game, option, name, revision, saved]
      properties:
        id: {type: string}
        game: {type: string}
        option: {type: string}
        name: {type: string, maxLength: 80}
        text: {type: string, description: The file as a record would hold it. A list leaves it out.}
        revision: {type: integer, description: It counts from 1 and goes up with each change.}
        saved: {type: string, format: date-time}
    Spellbook:
      type: object
      required: [turn, turnNumber, sides]
      properties:
        turn: {type: string}
        turnNumber: {type: integer}
        sides:
          type: object
          additionalProperties:
            type: object
            required: [reserve, wishes, invisible]
            properties:
              reserve: {type: object, additionalProperties: {type: integer}, description: How many of each spell.}
              wishes: {type: integer}
              invisible: {type: array, items: {type: integer}, description: The turns left to each unseen piece.}
              unlisted: {type: integer, description: "How many more unseen pieces there are, as `invisible` lists only 20 that have the same turns left."}
              inEffect:
                type: array
                description: The spells with a duration that it has cast, oldest first.
                items:
                  type: object
                  required: [spell, rounds, copies]
                  properties:
                    spell: {type: string}
                    rounds: {type: integer, description: "The rounds that are left, with the present one."}
                    copies: {type: integer}
        spells:
          type: array
          description: All 21 spells in the order of their dice, if the game has the option `spells`.
          items:
            type: object
            required: [dice, key, name, text]
            properties:
              dice: {$ref: "#/components/schemas/Faces"}
              key: {type: string, description: The spell as moves and the rest of the view write it.}
              name: {type: string}
              text: {type: string}
              replaced: {type: boolean, description: True if the text is not the author's.}
              symbol: {type: string}
              duration: {type: integer}
              uses: {type: integer}
        latest:
          type: object
          required: [kind]
          properties:
            kind: {type: string, enum: [thrown, cast, travel, fight, damage]}
            seat: {type: string}
            spell: {type: string}
            faces: {$ref: "#/components/schemas/Faces"}
            damage: {type: string, enum: [scratch, wounded, dead]}
    EyeOfTheWorld:
      type: object
      description: The Go package engine/eyeoftheworld describes each field.
      required: [stage, round, lastRound, turn, step, regionsPerArmy, copies, regions, territories, characters, sides, sets, triggers, objectives]
      properties:
        stage: {type: string}
        spoilers: {type: string}
        order: {$ref: "#/components/schemas/Strings"}
        claimer: {type: string}
        round: {type: integer}
        lastRound: {type: integer}
        turn: {type: string}
        step: {type: string}
        regionsPerArmy: {type: integer}
        copies: {type: integer}
        regions:
          type: array
          items:
            type: object
            required: [id, name, territory, at, neighbours, holder, armies]
            properties:
              id: {type: string}
              name: {type: string}
              territory: {type: string}
              at: {type: array, items: {type: number}}
              outline: {type: array, items: {type: array, items: {type: number}}}
              neighbours: {$ref: "#/components/schemas/Strings"}
              barred: {$ref: "#/components/schemas/Strings"}
              holder: {type: string}
              armies: {type: integer}
              truce: {type: boolean}
        territories:
          type: array
          items: {type: object, required: [name, bonus], properties: {name: {type: string}, bonus: {type: integer}, earner: {type: string}}}
        characters:
          type: array
          items:
            type: object
            required: [id, name, side, status, ability, meaning]
            properties:
              id: {type: string}
              name: {type: string}
              side: {type: string}
              serves: {type: string}
              status: {type: string}
              region: {type: string}
              marks: {type: integer}
              ability: {type: string}
              meaning: {type: string}
              attacks: {type: boolean}
              defends: {type: boolean}
              channeler: {type: boolean}
              roams: {type: boolean}
              relic: {type: boolean}
              carried: {type: boolean}
        sides:
          type: object
          additionalProperties:
            type: object
            required: [regions, income, reserve, cards]
            properties:
              regions: {type: integer}
              income: {type: integer}
              reserve: {type: integer}
              claims: {type: integer}
              allies: {$ref: "#/components/schemas/Strings"}
              out: {type: boolean}
              cards: {type: integer}
              hand: {$ref: "#/components/schemas/Strings"}
        sets:
          type: array
          items:
            type: object
            required: [id, cards, armies]
            properties: {id: {type: string}, cards: {$ref: "#/components/schemas/Strings"}, armies: {type: integer}}
        triggers:
          type: array
          items:
            type: object
            required: [effect, side, targets, by, text]
            properties:
              effect: {type: string}
              side: {type: string}
              targets: {$ref: "#/components/schemas/Strings"}
              by: {$ref: "#/components/schemas/Strings"}
              text: {type: string}
        objectives:
          type: array
          items:
            type: object
            required: [side, name, conditions]
            properties:
              side: {type: string}
              name: {type: string}
              supplied: {type: boolean}
              conditions:
                type: array
                items:
                  type: object
                  required: [kind, text, met]
                  properties: {kind: {type: string}, character: {type: string}, region: {type: string}, marks: {type: integer}, text: {type: string}, met: {type: boolean}}
        attacks: {type: array, items: {$ref: "#/components/schemas/EyeOfTheWorldBattle"}}
        onward: {type: array, items: {$ref: "#/components/schemas/EyeOfTheWorldBattle"}}
        battle: {$ref: "#/components/schemas/EyeOfTheWorldBattle"}
        group: {type: object, required: [from], properties: {from: {type: string}, committed: {$ref: "#/components/schemas/Strings"}}}
        ballot: {$ref: "#/components/schemas/Strings"}
    EyeOfTheWorldBattle:
      type: object
      required: [from, to, dice, chance, survivors]
      properties:
        from: {type: string}
        to: {type: string}
        dice: {type: integer}
        committed: {$ref: "#/components/schemas/Strings"}
        champion: {type: string}
        guard: {type: string}
        chance: {type: number, description: The exact probability that the attacker wins.}
        survivors: {type: number}
        attack: {$ref: "#/components/schemas/Faces"}
        defence: {$ref: "#/components/schemas/Faces"}
    GoodVsBad:
      type: object
      description: The Go package engine/goodvsbad describes each field.
      required: [board, spaces, round, handLimit, players, piles]
      properties:
        board: {type: string}
        spaces: {type: array, items: {$ref: "#/components/schemas/GoodVsBadSpace"}}
        round: {type: integer}
        turn: {type: string}
        step: {type: string}
        roll: {type: integer}
        handLimit: {type: integer}
        players: {type: array, items: {$ref: "#/components/schemas/GoodVsBadPlayer"}}
        landings: {type: array, items: {$ref: "#/components/schemas/GoodVsBadLanding"}}
        fight: {$ref: "#/components/schemas/GoodVsBadFight"}
        fought: {$ref: "#/components/schemas/Strings"}
        rules: {type: integer}
        announced: {$ref: "#/components/schemas/Strings"}
        monsters: {type: integer}
        open: {$ref: "#/components/schemas/Strings"}
        showdown: {type: boolean}
        piles: {type: array, items: {type: object, properties: {deck: {type: string}, left: {type: integer}, discards: {$ref: "#/components/schemas/Strings"}}}}
        cards: {type: array, items: {$ref: "#/components/schemas/GoodVsBadCard"}}
        spare: {type: array, items: {$ref: "#/components/schemas/GoodVsBadSpace"}}
        choices: {type: array, items: {$ref: "#/components/schemas/GoodVsBadChoice"}}
        ending: {type: string, enum: [tour, time, resignation]}
    GoodVsBadSpace:
      type: object
      required: [name, kind]
      properties:
        kind: {type: string, enum: [base, blank, encounter, good, bad]}
        deck: {type: string}
        level: {type: integer}
        rule: {type: string}
        marker: {type: string}
        name: {type: string}
    GoodVsBadPlayer:
      type: object
      required: [seat, ready, figures, handSize]
      properties:
        seat: {type: string}
        special: {type: string}
        ready: {type: boolean}
        left: {type: boolean}
        figures: {type: array, items: {$ref: "#/components/schemas/GoodVsBadFigure"}}
        handSize: {type: integer}
        hand: {type: array, items: {$ref: "#/components/schemas/GoodVsBadCard"}}
        handUp: {type: boolean}
        watching: {type: boolean}
    GoodVsBadFigure:
      type: object
      required: [name]
      properties:
        at: {type: string}
        stats: {type: array, items: {type: object, properties: {stat: {type: string}, name: {type: string}, value: {type: integer}, start: {type: integer}}}}
        items: {type: array, items: {$ref: "#/components/schemas/GoodVsBadCard"}}
        rest: {type: integer}
        jinxed: {type: boolean}
        leads: {type: boolean}
        tour: {$ref: "#/components/schemas/GoodVsBadTour"}
        name: {type: string}
    GoodVsBadTour:
      type: object
      required: [visited, toGo]
      properties:
        visited: {$ref: "#/components/schemas/Strings"}
        toGo: {type: integer}
    GoodVsBadCard:
      type: object
      required: [name, deck, kind, text]
      properties:
        deck: {type: string}
        kind: {type: string}
        text: {type: string}
        copies: {type: integer}
        unplayable: {type: string}
        name: {type: string}
    GoodVsBadLanding:
      type: object
      required: [move, figure, space, steps, waits]
      properties:
        move: {type: string}
        figure: {type: string}
        space: {type: string}
        steps: {type: integer}
        waits: {$ref: "#/components/schemas/Strings"}
        chance: {type: number}
        tour: {$ref: "#/components/schemas/GoodVsBadTour"}
    GoodVsBadFight:
      type: object
      required: [attackers]
      properties:
        attackers: {$ref: "#/components/schemas/Strings"}
        defenders: {$ref: "#/components/schemas/Strings"}
        stat: {type: string}
        card: {$ref: "#/components/schemas/GoodVsBadCard"}
        odds: {$ref: "#/components/schemas/GoodVsBadOdds"}
        chance: {type: number}
        toBeat: {type: integer}
    GoodVsBadOdds:
      type: object
      required: [dice, win, tie, lose]
      properties:
        dice: {type: array, items: {type: integer}}
        win: {type: number}
        tie: {type: number}
        lose: {type: number}
    GoodVsBadChoice:
      type: object
      required: [move, label]
      properties:
        move: {type: string}
        label: {type: string}
        card: {type: string}
        figure: {type: string}
        space: {type: string}
        stat: {type: string}
        odds: {$ref: "#/components/schemas/GoodVsBadOdds"}
    GemGuardian:
      type: object
      description: The Go package engine/gemguardian describes each field.
      required: [map, round, turn, pieces, sides]
      properties:
        map: {type: object, required: [name, rows], properties: {name: {type: string}, rows: {$ref: "#/components/schemas/Strings"}}}
        round: {type: integer}
        lastRound: {type: integer}
        turn: {type: string}
        roll: {type: integer, description: The turn's movement roll.}
        actions: {type: integer, description: How many are left. Only the side whose turn it is has it.}
        step: {type: string, description: What is awaited., example: act}
        subject: {type: string, description: The piece that the step concerns., example: north sword}
        rolled: {type: integer, description: The die that Time Reversal would replace.}
        rolledFor: {type: string}
        guardian: {type: string, description: "Only North has it, until the game is over."}
        pieces:
          type: array
          items:
            type: object
            required: [id, side, kind]
            properties:
              id: {type: string}
              side: {type: string}
              kind: {type: string}
              hero: {type: boolean}
              twin: {type: boolean}
              form: {type: string}
              square: {type: string, description: "Absent if it is dead, or invisible to the viewer."}
              from: {type: string, description: Where it was last seen to move from.}
              dead: {type: boolean}
              lost: {type: boolean}
              wounded: {type: boolean}
              water: {type: boolean}
              controlled: {type: boolean}
              effects: {type: object, additionalProperties: {type: integer}, description: The rounds left to each.}
        sides:
          type: object
          additionalProperties:
            type: object
            required: [reserve]
            properties:
              reserve: {$ref: "#/components/schemas/Strings"}
              unlisted: {type: object, additionalProperties: {type: integer}, description: "How many more there are of each spell that `reserve` lists 20 times, which is its most."}
              wishes: {type: integer}
              mines: {$ref: "#/components/schemas/Strings"}
              mineRounds: {type: integer}
        ice: {type: integer}
        blood: {$ref: "#/components/schemas/Strings"}
        fight:
          type: object
          required: [attacker, target, odds, faces]
          properties:
            attacker: {type: string}
            target: {type: string}
            spell: {type: string}
            odds: {$ref: "#/components/schemas/GemGuardianOdds"}
            faces: {type: array, items: {$ref: "#/components/schemas/Faces"}}
        choices:
          type: array
          description: The viewer's legal moves. One with `squares` is completed by a space and a square.
          items:
            type: object
            required: [move, verb]
            properties:
              move: {type: string}
              squares: {$ref: "#/components/schemas/Strings"}
              verb: {type: string}
              piece: {type: string}
              flier: {type: string}
              target: {type: string}
              spell: {type: string}
              option: {type: string}
              odds: {$ref: "#/components/schemas/GemGuardianOdds"}
              openings:
                type: array
                description: The squares from which the piece could then attack.
                items: {type: object, properties: {square: {type: string}, target: {type: string}, win: {type: number}}}
    GemGuardianOdds:
      type: object
      required: [dice, bonus, win, kill, die]
      properties:
        dice: {type: array, items: {type: integer}, description: "The attacker's, and then the defender's."}
        bonus: {type: array, items: {type: integer}}
        win: {type: number}
        kill: {type: number}
        die: {type: number}
        shielded: {type: boolean}
    Seat:
      type: object
      required: [seat, name, taken]
      properties: {seat: {type: string}, name: {type: string}, taken: {type: boolean}, yours: {type: boolean}, coach: {$ref: "#/components/schemas/Strength"}, sharesWin: {type: boolean, description: True of an ally that has won together with the winner.}}
    Move:
      type: object
      required: [number, seat, text, events]
      properties:
        number: {type: integer, description: Counts the moves that the viewer knows of.}
        seat: {type: string}
        text: {type: string, description: Empty if the move is secret.}
        aside: {type: boolean, description: "True for a request that needs no turn, such as a raised hand."}
        series: {type: integer, description: "That of the view's `dice`, for a roll that is one of a series."}
        events:
          type: array
          items:
            type: object
            required: [kind, text]
            properties: {kind: {type: string}, text: {type: string}, ruling: {type: string}}
    LogEntry:
      type: object
      required: [entry, at, source]
      properties:
        entry: {type: integer}
        at: {type: string, format: date-time}
        source: {type: string, description: "`phone`, `board`, `record`, `deck`, `clock`, `coach`, a roll's source, or `inferred` where the order was deduced."}
        move: {$ref: "#/components/schemas/Move"}
        note: {type: string}
        undone: {type: boolean}
        pictures: {type: array, items: {type: integer}, description: "The numbers of this roll's throws that have a picture."}
    Summary:
      type: object
      required: [id, game, number, created, updated, moves, over, winner, seats]
      properties:
        id: {type: string}
        game: {type: string}
        number: {type: integer}
        created: {type: string, format: date-time}
        updated: {type: string, format: date-time}
        moves: {type: integer}
        over: {type: boolean}
        winner: {type: string, nullable: true}
        seats: {type: array, items: {$ref: "#/components/schemas/Seat"}}
        damaged: {type: boolean, description: "True for a game that is known not to be as it was saved. Only its `id` and `number` can then be relied on."}
        event: {type: string, description: The ID of the event that the game belongs to.}
        deleted: {type: string, format: date-time, description: "When the game was deleted. It is erased 30 days later."}
    Player:
      type: object
      required: [name, played, won]
      properties:
        name: {type: string}
        played: {type: integer, description: Games against people. Those against only the coach are left out.}
        won: {type: integer}
        drawn: {type: integer, description: Only a result that was typed for an event can be a draw.}
        rating: {type: integer, description: "By Glicko-2. It is absent until the player has a result against another who has a name."}
        deviation: {type: integer, description: The rating is 95% likely to be right within twice this.}
    CoachResults:
      type: object
      required: [played, won]
      properties:
        strength: {$ref: "#/components/schemas/Strength"}
        played: {type: integer}
        won: {type: integer, description: The wins of whoever this is listed under.}
    PlayerResults:
      type: object
      required: [name, played, won, lost, drawn]
      properties:
        name: {type: string, description: "A game's ID, or an opponent's name."}
        played: {type: integer, description: "Against an opponent, this includes the games that a third player won."}
        won: {type: integer}
        lost: {type: integer}
        drawn: {type: integer}
    PlayerProfile:
      type: object
      required: [name, played, won, otherNames, games, opponents, againstCoach, ratings, favourites, dice]
      properties:
        name: {type: string}
        played: {type: integer}
        won: {type: integer}
        drawn: {type: integer}
        rating: {type: integer}
        deviation: {type: integer}
        otherNames: {type: array, items: {type: string}, description: The names that count as this player's since a renaming or a merge.}
        games: {type: array, items: {$ref: "#/components/schemas/PlayerResults"}}
        opponents: {type: array, items: {$ref: "#/components/schemas/PlayerResults"}}
        againstCoach: {type: array, items: {$ref: "#/components/schemas/CoachResults"}}
        ratings:
          type: array
          description: The rating after each rated game, oldest first, or after 100 of those games at even steps.
          items:
            type: object
            required: [at, game, rating, deviation]
            properties:
              at: {type: string, format: date-time, description: When the game began.}
              game: {type: integer, description: How many rated games the player had then played.}
              rating: {type: integer}
              deviation: {type: integer}
        favourites:
          type: array
          description: The most used come first.
          items:
            type: object
            required: [kind, name, times]
            properties:
              kind: {type: string, enum: [power, spell, card]}
              name: {type: string}
              times: {type: integer}
        dice: {type: array, minItems: 6, maxItems: 6, items: {type: integer}, description: "How many of their dice showed each face, from 1."}
        unread: {type: integer, description: "How many of their games `favourites` and `dice` do not cover yet. Ask again for the rest."}
    Port:
      type: object
      required: [path]
      properties:
        path: {type: string}
        openedBy: {type: string, description: "`flag`, `auto` or `page`. Absent if the port is not open."}
        device: {type: string}
        advice: {type: string}
    Device:
      type: object
      required: [kind, connected]
      properties:
        kind: {type: string, enum: [board, cauldron, camera]}
        watches: {type: string, enum: [dice, board], description: "What a camera looks at. One over a board has the kind `board`, except while a game uses its tray for dice."}
        name: {type: string, description: "What a camera is called."}
        serial: {type: string, description: Absent for a virtual device.}
        firmware: {type: string}
        connected: {type: boolean}
        advice: {type: string}
        game: {type: string}
        holes: {type: string}
        lights: {type: string}
        motion: {type: string}
        testing: {type: boolean, description: "A builder's test has the device, so nothing that it reads counts."}
    Roll:
      type: object
      required: [number, at, faces, colour, source]
      properties:
        number: {type: integer}
        at: {type: string, format: date-time}
        faces: {$ref: "#/components/schemas/Faces"}
        colour: {type: string}
        source: {type: string, enum: [cauldron, camera, typed, app]}
        game: {type: string}
        misread: {$ref: "#/components/schemas/Faces"}
        disowned: {type: boolean}
        picture: {type: boolean, description: "A picture of the dice is kept."}
        awaitsConsent: {type: boolean, description: "The change has only been asked for, and the throw is as it was."}
    EventSummary:
      type: object
      required: [id, name, game, system, round, created]
      properties:
        id: {type: string}
        name: {type: string}
        game: {type: string}
        system: {type: string, enum: [swiss, round-robin]}
        round: {type: integer, description: "The number of the latest, or 0 before the first."}
        created: {type: string, format: date-time}
        ended: {type: string, format: date-time}
    Event:
      type: object
      required: [id, name, game, system, round, created, seats, expectedRounds, canPair, canPairWaiting, waiting, players, rounds, tieBreaks, standings]
      properties:
        id: {type: string}
        name: {type: string}
        game: {type: string}
        system: {type: string, enum: [swiss, round-robin]}
        round: {type: integer, description: "The number of the latest, or 0 before the first."}
        created: {type: string, format: date-time}
        ended: {type: string, format: date-time}
        seats: {type: array, items: {type: string}, description: "The seat of each table's `first` player, and then that of its `second`."}
        expectedRounds: {type: integer, description: How many rounds there will be if nobody else comes or goes.}
        canPair: {type: boolean, description: Some two who are here have not met.}
        canPairWaiting: {type: boolean, description: Some two of `waiting` have not met.}
        waiting: {type: array, items: {$ref: "#/components/schemas/EventPlayer"}, description: "Those who are here, and have no game in the latest round."}
        players: {type: array, items: {$ref: "#/components/schemas/EventPlayer"}}
        rounds:
          type: array
          items:
            type: object
            required: [number, tables, byes]
            properties:
              number: {type: integer}
              tables: {type: array, items: {$ref: "#/components/schemas/EventPairing"}}
              byes: {type: array, items: {$ref: "#/components/schemas/EventPlayer"}, description: "A bye scores a point in a Swiss event, and nothing in a round robin."}
        tieBreaks: {type: array, items: {type: string, enum: [buchholz, sonneborn-berger, head-to-head, wins]}}
        standings:
          type: array
          items:
            type: object
            required: [place, player, points, won, drawn, lost, byes, tieBreaks]
            properties:
              place: {type: integer, description: Those whom no tie-break parts share one.}
              player: {$ref: "#/components/schemas/EventPlayer"}
              points: {type: number}
              won: {type: integer}
              drawn: {type: integer}
              lost: {type: integer}
              byes: {type: integer}
              tieBreaks: {type: array, items: {type: number}, description: A value for each of the event's.}
        minutes: {type: integer, description: The length of a round.}
        clock:
          type: object
          description: Present while a round that has a length is being played. Nothing happens when it runs out.
          required: [secondsLeft, running]
          properties: {secondsLeft: {type: number}, running: {type: boolean}}
    EventPlayer:
      type: object
      required: [number, name]
      properties:
        number: {type: integer, description: It never changes.}
        name: {type: string}
        away: {type: boolean}
        hasPhone: {type: boolean}
        paired: {type: boolean, description: They have had a game or a bye.}
    EventPairing:
      type: object
      required: [table, first, second]
      properties:
        table: {type: integer}
        first: {$ref: "#/components/schemas/EventPlayer"}
        second: {$ref: "#/components/schemas/EventPlayer"}
        game: {type: string, description: "The ID of its game, unless the event is on paper."}
        result: {$ref: "#/components/schemas/EventResult"}
        typed: {type: boolean, description: "The result was typed, and stands in place of `played`, which is the game's own."}
        played: {$ref: "#/components/schemas/EventResult"}
        trouble: {type: string, enum: [abandoned, deleted, damaged], description: Why the game cannot be played on.}
    EventResult: {type: string, enum: [first, second, draw, first-by-forfeit, second-by-forfeit, neither], description: "Who won. With `neither`, both forfeit."}
