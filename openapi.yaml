openapi: 3.1.0
info:
  title: gridward
  version: 1.2.0
  description: |
    Places cameras, sensors and access points on plans in metres, and guardians on boards with holes,
    each with a proven bound. It also draws maps with exactly k islands.

    A parameter has one name: in the query, as a member of a JSON body, and as a flag. An unknown,
    repeated or out-of-range parameter is a 400. Booleans are `true`, `false`, `1` or `0`. A JSON
    `null` is a parameter left out. A list is parted by commas, or in JSON may be an array.

    The reply's form comes from `format`, else from `Accept`, else it is JSON. Where text was asked
    for, an error is one line of text. Rows and columns in messages count from 1, and a position is
    `[row, column]` from 0. HEAD works wherever GET does. An unknown path is a 404, a wrong method
    a 405 with `Allow`, and a target or head that is too long a 414 or a 431. Every reply has
    `X-Request-Id`: the client's own, if that is up to 64 letters, digits and `._:-`.
servers:
  - url: /
security:
  - {}
  - token: []
tags:
  - name: solving
    description: Boards, plans and maps.
  - name: checking
    description: Judging someone else's answer, and showing how an input was read.
  - name: operating
    description: Health, metrics and fixed files. These never need the token.

paths:
  /guardians:
    post:
      operationId: placeGuardians
      tags: [solving]
      summary: Place guardians on a board
      description: |
        Guardians keep their spacing, pinned guardians stay, and the goal is met. With no parameter,
        that is the most guardians of which no two are neighbours. The board's form is told from its
        bytes, not from `Content-Type`.
      parameters:
        - $ref: "#/components/parameters/goal"
        - $ref: "#/components/parameters/neighbors"
        - $ref: "#/components/parameters/radius"
        - $ref: "#/components/parameters/spacing"
        - $ref: "#/components/parameters/shape"
        - $ref: "#/components/parameters/walls"
        - $ref: "#/components/parameters/budget"
        - { name: method, in: query, schema: { $ref: "#/components/schemas/Method" } }
        - { name: certificate, in: query, schema: { $ref: "#/components/schemas/WithCertificate" } }
        - { name: ways, in: query, schema: { $ref: "#/components/schemas/WithWays" } }
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/threshold"
        - $ref: "#/components/parameters/invert"
        - $ref: "#/components/parameters/cell"
        - $ref: "#/components/parameters/outside"
        - $ref: "#/components/parameters/min_part"
        - $ref: "#/components/parameters/layer"
        - $ref: "#/components/parameters/open_values"
        - $ref: "#/components/parameters/time_limit"
        - $ref: "#/components/parameters/effort"
        - $ref: "#/components/parameters/threads"
        - $ref: "#/components/parameters/seed"
        - { name: format, in: query, schema: { $ref: "#/components/schemas/PlacementFormat" } }
        - $ref: "#/components/parameters/scale"
        - { name: include, in: query, style: form, explode: false, schema: { $ref: "#/components/schemas/Include" } }
        - $ref: "#/components/parameters/note"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: "#/components/schemas/GuardiansRequest"
                - $ref: "#/components/schemas/Rows"
                - $ref: "#/components/schemas/Placement"
                - $ref: "#/components/schemas/Map"
            examples:
              proof:
                value: { grid: ["...##", ".###.", "..#.."], certificate: true }
              counted:
                value: { grid: [[1, 1, 1], [1, 1, 1]], goal: fewest, ways: true }
              weighted:
                value: { grid: ["..."], weights: [[1, 5, 2]] }
              sensors:
                value: { grid: [".....#...", ".....#..."], goal: fewest, radius: 3, walls: sight, sites: ["#########", "##.######"], pins: [[0, 7]], start: null, include: [positions] }
              budget:
                value: { grid: ["......."], goal: cover, budget: 1, demand: [[1, 1, 1, 1, 2, 5, 2]], seed: null }
              seats:
                value: { grid: ["......."], spacing: 3, include: positions }
              attackingPins:
                value: ["GG"]
              outOfReach:
                value: { grid: ["....."], goal: fewest, sites: [".####"] }
          text/plain:
            schema:
              type: string
              description: A king.in, a drawing, a table of 0 and 1, a Moving AI map or an ESRI ASCII grid.
            examples:
              kingIn:
                value: "3 5\n1 1 1 0 0\n1 0 0 0 1\n1 1 0 1 1\n"
              strayCharacter:
                value: "..\n.x\n"
          application/octet-stream: &boardFile
            schema: { type: string, format: binary, description: "A PNG, JPEG, TIFF, PBM, PGM, PPM or NumPy `.npy` file." }
          multipart/form-data: &boardUpload
            schema:
              type: object
              description: One part, of any name, holds a board in any form. A part named after a layer is that layer.
              properties:
                board: { type: string, format: binary }
                sites: { type: string, format: binary, description: "A board in any form." }
                targets: { type: string, format: binary, description: "A board in any form." }
                weights: { type: string, format: binary, description: "A table in any form." }
                demand: { type: string, format: binary, description: "A table in any form." }
                pins: { type: string, format: binary, description: "Positions, a drawing with `G`, or an earlier reply." }
                start: { type: string, format: binary, description: "Like `pins`." }
      responses:
        "200":
          description: The placement.
          headers:
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Placement" }
              examples:
                proof:
                  value:
                    h: 3
                    w: 5
                    guardians: 5
                    optimal: true
                    bound: 5
                    method: matching
                    grid: [".G.##", "G###G", ".G#G."]
                    certificate: ["v><##", "^###v", "><#.^"]
                counted:
                  value:
                    { h: 2, w: 3, guardians: 2, targets: 6, defended: 6, optimal: true, bound: 2, method: dp, ways: "2", grid: ["..G", "G.."] }
                weighted:
                  value:
                    { h: 1, w: 3, guardians: 1, weight: 5, optimal: true, bound: 5, method: mincut, grid: [".G."] }
                sensors:
                  value:
                    h: 2
                    w: 9
                    guardians: 2
                    pinned: 1
                    targets: 16
                    defended: 16
                    optimal: true
                    bound: 2
                    method: search
                    grid: [".....#.G.", "..G..#..."]
                    positions: [[0, 7], [1, 2]]
                budget:
                  value:
                    { h: 1, w: 7, guardians: 1, weight: 9, targets: 7, defended: 3, optimal: true, bound: 9, method: search, grid: [".....G."] }
                seats:
                  value:
                    { h: 1, w: 7, guardians: 3, optimal: true, bound: 3, method: search, grid: ["G..G..G"], positions: [[0, 0], [0, 3], [0, 6]] }
            text/plain:
              schema: { type: string, description: "king.out: the count, then the rows." }
              examples:
                kingIn:
                  value: "5\n.G.##\nG###G\n.G#G.\n"
            image/svg+xml:
              schema: { type: string }
            image/png:
              schema: { type: string, format: binary }
            text/csv:
              schema:
                type: string
                description: |
                  `row,column,pinned`, then a guardian a line, with `pinned` as 1 or 0. Where the board was
                  a picture, `x,y` follow: the pixel at the centre of the guardian's cell.
              examples:
                sensors:
                  value: "row,column,pinned\n0,7,1\n1,2,0\n"
            text/event-stream:
              schema:
                type: string
                description: |
                  Server-sent events. `progress` comes at most five times a second during a search. Its data
                  is JSON with `value`, `bound`, `seconds`, and with `include=positions` the best placement so
                  far, or with `include=coverage` what it defends. The last event is `result` with the JSON reply, or `error` with the problem. A request
                  that is refused before the first event gets its usual status. Hanging up stops the work.
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/CannotBeDone" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/DeadlinePassed" }

  /board:
    post:
      operationId: readBoard
      tags: [checking]
      summary: Show a board and its layers as they were read
      description: Nothing is solved. The JSON reply is a body that `/guardians` takes.
      parameters:
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/threshold"
        - $ref: "#/components/parameters/invert"
        - $ref: "#/components/parameters/cell"
        - $ref: "#/components/parameters/outside"
        - $ref: "#/components/parameters/min_part"
        - $ref: "#/components/parameters/layer"
        - $ref: "#/components/parameters/open_values"
        - { name: format, in: query, schema: { $ref: "#/components/schemas/VerdictFormat" } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: "#/components/schemas/BoardRequest"
                - $ref: "#/components/schemas/Rows"
                - $ref: "#/components/schemas/Placement"
                - $ref: "#/components/schemas/Map"
            examples:
              layered:
                value: { grid: [[1, 1, 0]], pins: [[0, 0]], weights: "3,4,0\n" }
          text/plain:
            schema: { type: string, description: A board in any text form. }
          application/octet-stream: *boardFile
          multipart/form-data: *boardUpload
      responses:
        "200":
          description: The board, and each layer that was given.
          headers:
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReadBoard" }
              examples:
                layered:
                  value: { grid: ["G.#"], weights: [[3, 4, 0]] }
            text/plain:
              schema: { type: string, description: The board's rows. }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/DeadlinePassed" }

  /coverage:
    post:
      operationId: coverPlan
      tags: [solving]
      summary: Place cameras, sensors or access points on a plan
      description: |
        With no `share` or `budget`, the answer is the cheapest set of devices that covers all the floor
        that can be covered. Lengths in parameters and areas in replies are in metres. Coordinates are the
        plan's own, and a heading is in degrees clockwise from up. A parameter in the query takes the place
        of the body's member of that name.
      parameters:
        - $ref: "#/components/parameters/units"
        - $ref: "#/components/parameters/layers"
        - $ref: "#/components/parameters/close"
        - $ref: "#/components/parameters/resolution"
        - $ref: "#/components/parameters/relief"
        - $ref: "#/components/parameters/trace"
        - $ref: "#/components/parameters/title"
        - { name: model, in: query, schema: { $ref: "#/components/schemas/Model" } }
        - { name: range, in: query, schema: { $ref: "#/components/schemas/Range" } }
        - { name: fov, in: query, schema: { $ref: "#/components/schemas/Fov" } }
        - { name: mount, in: query, schema: { $ref: "#/components/schemas/Mount" } }
        - { name: cost, in: query, schema: { $ref: "#/components/schemas/Cost" } }
        - { name: power, in: query, schema: { $ref: "#/components/schemas/Power" } }
        - { name: frequency, in: query, schema: { $ref: "#/components/schemas/Frequency" } }
        - { name: min_signal, in: query, schema: { $ref: "#/components/schemas/MinSignal" } }
        - { name: types, in: query, schema: { $ref: "#/components/schemas/Types" } }
        - { name: height, in: query, schema: { $ref: "#/components/schemas/Height" } }
        - { name: target_height, in: query, schema: { $ref: "#/components/schemas/TargetHeight" } }
        - { name: need, in: query, schema: { $ref: "#/components/schemas/Need" } }
        - { name: share, in: query, schema: { $ref: "#/components/schemas/Share" } }
        - { name: budget, in: query, schema: { $ref: "#/components/schemas/CostBudget" } }
        - { name: step, in: query, schema: { $ref: "#/components/schemas/Step" } }
        - { name: search, in: query, schema: { $ref: "#/components/schemas/Search" } }
        - $ref: "#/components/parameters/time_limit"
        - $ref: "#/components/parameters/effort"
        - $ref: "#/components/parameters/threads"
        - $ref: "#/components/parameters/seed"
        - { name: format, in: query, schema: { $ref: "#/components/schemas/CoverageFormat" } }
        - { name: include, in: query, style: form, explode: false, schema: { $ref: "#/components/schemas/CoverageInclude" } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: "#/components/schemas/CoverageRequest"
                - $ref: "#/components/schemas/Map"
            examples:
              camera:
                value:
                  type: FeatureCollection
                  units: m
                  range: 10
                  fov: 90
                  mount: wall
                  features:
                    - { type: Feature, properties: { kind: floor }, geometry: &room { type: Polygon, coordinates: [[[0, 0], [6, 0], [6, 4], [0, 4], [0, 0]]] } }
              mixed:
                value:
                  type: FeatureCollection
                  units: m
                  types: [{ name: dome, range: 2 }, { name: bullet, range: 5, fov: 60, cost: 1.5 }]
                  budget: 3
                  effort: 20
                  features:
                    - { type: Feature, properties: null, geometry: *room }
                    - type: Feature
                      properties: { kind: wall, material: brick }
                      geometry: { type: LineString, coordinates: [[3, 0], [3, 4]] }
                    - type: Feature
                      properties: { kind: device, type: bullet, heading: 45, name: Entrance }
                      geometry: { type: Point, coordinates: [0.1, 0.1] }
              signal:
                value: { type: Polygon, coordinates: [[[0, 0], [60, 0], [60, 40], [0, 40]]], units: ft, model: signal, min_signal: -60.5 }
          application/octet-stream: &planFile
            schema: { type: string, format: binary, description: "A picture, a GeoTIFF or an ESRI grid." }
          multipart/form-data: &planUpload
            schema:
              type: object
              properties:
                plan: { type: string, format: binary, description: "GeoJSON, a picture or heights." }
                picture: { type: string, format: binary, description: A picture or heights to go with GeoJSON. }
                frame: { type: string, format: binary, description: "A world file, or a ROS map's YAML." }
      responses:
        "200":
          description: The devices, and what they cover.
          headers:
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Coverage" }
            text/plain:
              schema: { type: string, description: A table to read. }
            text/csv:
              schema: { type: string, description: "`id,type,x,y,heading,cost,existing`, then a device a line, with `existing` as 1 or 0." }
            application/geo+json:
              schema: { $ref: "#/components/schemas/CoverageRequest" }
            image/svg+xml:
              schema: { type: string, description: An A4 sheet. }
            text/event-stream:
              schema:
                type: string
                description: |
                  As for `/guardians`. The data of `progress` has `count`, `cost`, `bound`, an estimate of
                  `covered`, `seconds`, and with `include=devices` the best `devices` so far.
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/CannotBeDone" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/DeadlinePassed" }

  /coverage/plan:
    post:
      operationId: readPlan
      tags: [checking]
      summary: Show a plan as it was understood
      description: Every feature has its `kind`. Traced walls and the floor that was found are there, to be corrected and sent back. It may have `unenclosed`, as a reply of `/coverage` does.
      parameters:
        - $ref: "#/components/parameters/units"
        - $ref: "#/components/parameters/layers"
        - $ref: "#/components/parameters/close"
        - $ref: "#/components/parameters/resolution"
        - $ref: "#/components/parameters/relief"
        - $ref: "#/components/parameters/trace"
        - $ref: "#/components/parameters/title"
        - { name: format, in: query, schema: { $ref: "#/components/schemas/PlanFormat" } }
        - { name: include, in: query, style: form, explode: false, schema: { $ref: "#/components/schemas/PlanInclude" } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: "#/components/schemas/PlanRequest"
                - $ref: "#/components/schemas/Map"
            examples:
              drawing:
                value:
                  type: FeatureCollection
                  units: mm
                  layers: "*WALL:brick"
                  features:
                    - type: Feature
                      properties: { Layer: A-WALL }
                      geometry: { type: LineString, coordinates: [[900, 0], [6000, 0], [6000, 4000], [0, 4000], [0, 0]] }
          application/octet-stream: *planFile
          multipart/form-data: *planUpload
      responses:
        "200":
          description: The plan.
          headers:
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
          content:
            application/geo+json:
              schema: { $ref: "#/components/schemas/PlanRequest" }
            image/svg+xml:
              schema: { type: string, description: An A4 sheet. }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/CannotBeDone" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/DeadlinePassed" }

  /islands:
    get:
      operationId: drawIslands
      tags: [solving]
      summary: Draw a map with exactly k islands
      description: |
        Every island is connected by edges, and no two touch even at a corner. A request that names
        its `style` gives the same grid on every platform and in every release.
      parameters:
        - name: h
          in: query
          required: true
          schema: { $ref: "#/components/schemas/Side" }
          examples: { lattice: { value: 2 }, impossible: { value: 2 } }
        - name: w
          in: query
          required: true
          schema: { $ref: "#/components/schemas/Side" }
          examples: { lattice: { value: 4 }, impossible: { value: 4 } }
        - name: k
          in: query
          required: true
          schema: { $ref: "#/components/schemas/IslandCount" }
          examples: { lattice: { value: 2 }, impossible: { value: 3 } }
        - name: style
          in: query
          description: Coasts and varied sizes; single cells in reading order; or a game's world, with heights.
          schema: { type: string, enum: [natural, lattice, terrain], default: natural }
          examples: { lattice: { value: lattice } }
        - name: land
          in: query
          description: |
            Exactly `land * h * w` land cells, rounded half up. It is read to 6 decimals. The default
            is about 0.3, or what fits. Not for `lattice`.
          schema: { type: number, minimum: 0, maximum: 1 }
        - name: min_size
          in: query
          description: The cells of the smallest island. `lattice` takes only the default.
          schema: { type: integer, minimum: 1, maximum: 268435456, default: 1 }
        - name: sizes
          in: query
          description: With `equal`, the largest has at most 10%, or one cell, more than the smallest. `lattice` takes only the default.
          schema: { type: string, enum: [varied, equal], default: varied }
        - $ref: "#/components/parameters/gap"
        - $ref: "#/components/parameters/border"
        - name: layout
          in: query
          description: How the islands lie. Only `terrain` takes another value than the default.
          schema: { type: string, enum: [scattered, clusters, chain], default: scattered }
        - name: roughness
          in: query
          description: From smooth shores to fjords. Only `terrain` takes another value than the default.
          schema: { type: number, minimum: 0, maximum: 1, default: 0.5 }
        - name: lakes
          in: query
          description: "For `terrain`: exactly this many lakes, or a 422. The default suits the islands."
          schema: { type: integer, format: int64, minimum: 0, maximum: 9007199254740991 }
        - name: starts
          in: query
          description: "For `terrain`: fair places for this many players to start, or a 422. It changes the islands' sizes."
          schema: { type: integer, minimum: 2, maximum: 16 }
        - name: climate
          in: query
          description: Which biomes there are. Only `terrain` takes another value than the default.
          schema: { type: string, enum: [temperate, tropical, arid, polar], default: temperate }
        - $ref: "#/components/parameters/seed"
        - name: include
          in: query
          style: form
          explode: false
          description: More members of a JSON reply; from `heights` on they need `terrain`. GeoJSON takes `rivers`. A map with `starts` always shows them.
          schema: { type: array, items: { type: string, enum: [islands, labels, heights, biomes, rivers, starts] } }
        - name: format
          in: query
          description: |
            `tiled` is a Tiled JSON map, whose image is `/tiles.png`, or `/terrain.png` for `terrain`.
            `geojson` has a polygon for each island, with x a column and y a row. `heightmap`, for
            `terrain` only, is a 16-bit grey PNG with sea level at 32768. `raw` is the same samples as
            16-bit little-endian rows.
          schema: { type: string, enum: [json, text, svg, png, tiled, geojson, heightmap, raw] }
        - $ref: "#/components/parameters/scale"
        - { name: If-None-Match, in: header, schema: { type: string } }
        - { name: If-Match, in: header, schema: { type: string } }
      responses:
        "200":
          description: The map, or the answer that there is none.
          headers:
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
            ETag:
              description: One for each format.
              schema: { type: string }
            Cache-Control:
              description: A year where `style` is named, else `no-cache`; private under a token.
              schema: { type: string }
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Map"
                  - $ref: "#/components/schemas/NoMap"
                  - $ref: "#/components/schemas/TiledMap"
              examples:
                lattice:
                  value:
                    { h: 2, w: 4, k: 2, possible: true, max_islands: 2, style: lattice, seed: 0, land_cells: 2, grid: ["#.#.", "...."] }
                impossible:
                  value: { h: 2, w: 4, k: 3, possible: false, max_islands: 2 }
            text/plain:
              schema: { type: string, description: "The rows, or `IMPOSSIBLE`." }
              examples:
                impossible: { value: "IMPOSSIBLE\n" }
            image/svg+xml:
              schema: { type: string }
            image/png:
              schema: { type: string, format: binary }
            application/geo+json:
              schema: { $ref: "#/components/schemas/Outlines" }
            application/octet-stream:
              schema: { type: string, format: binary }
        "304":
          description: "`If-None-Match` holds the reply's ETag."
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "412": { $ref: "#/components/responses/PreconditionFailed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/CannotBeDone" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/DeadlinePassed" }

  /guardians/check:
    post:
      operationId: checkGuardians
      tags: [checking]
      summary: Judge a placement
      description: |
        It takes the rules and layers of `/guardians`. A bad board or parameter is a 400. A bad answer
        is a verdict.
      parameters:
        - $ref: "#/components/parameters/goal"
        - $ref: "#/components/parameters/neighbors"
        - $ref: "#/components/parameters/radius"
        - $ref: "#/components/parameters/spacing"
        - $ref: "#/components/parameters/shape"
        - $ref: "#/components/parameters/walls"
        - $ref: "#/components/parameters/budget"
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/threshold"
        - $ref: "#/components/parameters/invert"
        - $ref: "#/components/parameters/cell"
        - $ref: "#/components/parameters/outside"
        - $ref: "#/components/parameters/min_part"
        - $ref: "#/components/parameters/layer"
        - $ref: "#/components/parameters/open_values"
        - $ref: "#/components/parameters/time_limit"
        - $ref: "#/components/parameters/effort"
        - $ref: "#/components/parameters/threads"
        - { name: format, in: query, schema: { $ref: "#/components/schemas/VerdictFormat" } }
        - $ref: "#/components/parameters/note"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: "#/components/schemas/CheckRequest"
                - $ref: "#/components/schemas/Placement"
            examples:
              poor:
                value: { grid: ["..."], answer: "1\n.G.\n" }
              positions:
                value: { grid: ["......."], goal: cover, budget: 1, radius: 2, answer: [[0, 1]] }
          text/plain:
            schema: { type: string, description: "A king.out, which implies its board." }
            examples:
              right: { value: "5\nG.G##\n.###G\nG.#G.\n" }
          multipart/form-data:
            schema:
              type: object
              properties:
                board: { type: string, format: binary, description: A board in any form. }
                sites: { type: string, format: binary, description: "A board in any form." }
                targets: { type: string, format: binary, description: "A board in any form." }
                weights: { type: string, format: binary, description: "A table in any form." }
                demand: { type: string, format: binary, description: "A table in any form." }
                pins: { type: string, format: binary, description: "Positions, a drawing with `G`, or an earlier reply." }
                answer: { type: string, format: binary, description: "A king.out, a reply in JSON or CSV, its grid, or positions." }
      responses:
        "200":
          description: The verdict.
          headers:
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PlacementVerdict" }
              examples:
                poor:
                  value:
                    { verdict: wrong, reason: "valid but not optimal: it has 1, and 2 is possible", guardians: 1, bound: 2 }
                positions:
                  value:
                    verdict: wrong
                    reason: "valid but not optimal: it has 4 targets defended, and 5 is possible"
                    guardians: 1
                    targets: 7
                    defended: 4
                    bound: 5
            text/plain:
              schema: { type: string, description: "The verdict, a colon and the reason." }
              examples:
                right: { value: "accepted: 5 guardians: valid and optimal\n" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/DeadlinePassed" }

  /islands/check:
    post:
      operationId: checkIslands
      tags: [checking]
      summary: Judge a map, or count its islands
      description: |
        Land that touches by an edge or a corner is one island. Without `h`, `w` and `k` it only
        counts, and a malformed map is then a 400. `gap` and `border` need those three.
      parameters:
        - { name: h, in: query, schema: { $ref: "#/components/schemas/Side" }, examples: { lake: { value: 6 } } }
        - { name: w, in: query, schema: { $ref: "#/components/schemas/Side" }, examples: { lake: { value: 7 } } }
        - { name: k, in: query, schema: { $ref: "#/components/schemas/IslandCount" }, examples: { lake: { value: 4 } } }
        - $ref: "#/components/parameters/gap"
        - $ref: "#/components/parameters/border"
        - { name: format, in: query, schema: { $ref: "#/components/schemas/VerdictFormat" } }
      requestBody:
        required: true
        content:
          text/plain:
            schema: { type: string, description: "Rows of `.` and `#`, or `IMPOSSIBLE`." }
            examples:
              lake: { value: "#.#####\n..#...#\n#.#.#.#\n#.#...#\n#..####\n.#..###\n" }
              count: { value: "#.##\n" }
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Map"
                - $ref: "#/components/schemas/NoMap"
      responses:
        "200":
          description: The verdict, the count, or both.
          headers:
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MapVerdict" }
              examples:
                lake:
                  value: { verdict: accepted, reason: the map has 4 islands, islands: 4, sizes: [18, 4, 1, 1] }
                count:
                  value: { islands: 2, sizes: [2, 1] }
            text/plain:
              schema: { type: string, description: "The verdict, a colon and the reason; or the count." }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/DeadlinePassed" }

  /health:
    get:
      operationId: getHealth
      tags: [operating]
      summary: Liveness
      security: []
      responses:
        "200":
          description: The server runs, however busy it is.
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                properties:
                  status: { type: string, const: ok }
                  version: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }

  /ready:
    get:
      operationId: getReady
      tags: [operating]
      summary: Readiness
      security: []
      responses:
        "200":
          description: The server is not draining.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: { type: string, const: ready }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /metrics:
    get:
      operationId: getMetrics
      tags: [operating]
      summary: Prometheus metrics
      security: []
      responses:
        "200":
          description: Every name starts with `gridward_`.
          content:
            text/plain:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }

  /openapi.yaml:
    get:
      operationId: getOpenApi
      tags: [operating]
      summary: This description
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }

  /tiles.png:
    get:
      operationId: getTiles
      tags: [operating]
      summary: The tile set of Tiled maps
      security: []
      responses:
        "200":
          description: Sea, land, shallows and beach, each 16 pixels square.
          content:
            image/png:
              schema: { type: string, format: binary }
        "400": { $ref: "#/components/responses/BadRequest" }

  /terrain.png:
    get:
      operationId: getTerrainTiles
      tags: [operating]
      summary: The tile set of Tiled maps in the style `terrain`
      security: []
      responses:
        "200":
          description: "288 tiles of 16 pixels: seven bands from deep water to snow, with every shape of their edges."
          content:
            image/png:
              schema: { type: string, format: binary }
        "400": { $ref: "#/components/responses/BadRequest" }

  /:
    get:
      operationId: getPlayground
      tags: [operating]
      summary: The playground
      security: []
      responses:
        "200":
          description: A page that calls this API.
          content:
            text/html:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }

  /playground/{file}:
    get:
      operationId: getPlaygroundFile
      tags: [operating]
      summary: A file of the playground
      description: These are for the page alone, and their names may change.
      security: []
      parameters:
        - { name: file, in: path, required: true, schema: { type: string }, examples: { script: { value: main.js } } }
      responses:
        "200":
          description: A script, a style sheet or the icon.
          content:
            text/javascript:
              schema: { type: string }
            text/css:
              schema: { type: string }
            image/svg+xml:
              schema: { type: string }
        "404":
          description: There is no such file.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed only where the server has `GRIDWARD_TOKEN` set.

  parameters:
    goal: { name: goal, in: query, schema: { $ref: "#/components/schemas/Goal" } }
    neighbors: { name: neighbors, in: query, schema: { $ref: "#/components/schemas/Neighbors" } }
    radius: { name: radius, in: query, schema: { $ref: "#/components/schemas/Radius" } }
    spacing: { name: spacing, in: query, schema: { $ref: "#/components/schemas/Spacing" } }
    shape: { name: shape, in: query, schema: { $ref: "#/components/schemas/Shape" } }
    walls: { name: walls, in: query, schema: { $ref: "#/components/schemas/Walls" } }
    budget: { name: budget, in: query, schema: { $ref: "#/components/schemas/Budget" } }
    open: { name: open, in: query, schema: { $ref: "#/components/schemas/Open" } }
    threshold: { name: threshold, in: query, schema: { $ref: "#/components/schemas/Threshold" } }
    invert: { name: invert, in: query, schema: { $ref: "#/components/schemas/Invert" } }
    cell: { name: cell, in: query, schema: { $ref: "#/components/schemas/Cell" } }
    outside: { name: outside, in: query, schema: { $ref: "#/components/schemas/Outside" } }
    min_part: { name: min_part, in: query, schema: { $ref: "#/components/schemas/MinPart" } }
    layer: { name: layer, in: query, schema: { $ref: "#/components/schemas/TileLayer" } }
    open_values: { name: open_values, in: query, schema: { $ref: "#/components/schemas/OpenValues" } }
    time_limit: { name: time_limit, in: query, schema: { $ref: "#/components/schemas/TimeLimit" } }
    effort: { name: effort, in: query, schema: { $ref: "#/components/schemas/Effort" } }
    threads: { name: threads, in: query, schema: { $ref: "#/components/schemas/Threads" } }
    seed: { name: seed, in: query, schema: { $ref: "#/components/schemas/Seed" } }
    scale: { name: scale, in: query, schema: { $ref: "#/components/schemas/Scale" } }
    note: { name: note, in: query, schema: { $ref: "#/components/schemas/Note" } }
    units: { name: units, in: query, schema: { $ref: "#/components/schemas/Units" } }
    layers: { name: layers, in: query, schema: { $ref: "#/components/schemas/Layers" } }
    close: { name: close, in: query, schema: { $ref: "#/components/schemas/Close" } }
    resolution: { name: resolution, in: query, schema: { $ref: "#/components/schemas/Resolution" } }
    relief: { name: relief, in: query, schema: { $ref: "#/components/schemas/Relief" } }
    trace: { name: trace, in: query, schema: { $ref: "#/components/schemas/Trace" } }
    title: { name: title, in: query, schema: { $ref: "#/components/schemas/Title" } }
    gap:
      name: gap
      in: query
      description: The least sea between two islands, corners included.
      schema: { type: integer, minimum: 1, maximum: 2147483647, default: 1 }
    border:
      name: border
      in: query
      description: A frame of sea.
      schema: { type: integer, minimum: 0, maximum: 2147483647, default: 0 }

  headers:
    Server-Timing:
      description: "`queue`, `parse`, `solve` and `render`, in milliseconds."
      schema: { type: string }

  responses:
    BadRequest:
      description: Malformed input or parameter, or a combination that is not offered.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            strayCharacter:
              value:
                type: urn:gridward:problem:invalid_board
                status: 400
                code: invalid_board
                title: Invalid board
                detail: "line 2, column 2: unknown character 'x'; a drawing uses . (cell), # (removed) and G (pin), or else only 1 and 0. To read other characters, name those that are cells with open="
                line: 2
                column: 2
        text/plain: &line
          schema: { type: string, description: The detail alone. }
    Unauthorized:
      description: A token is set, and the request lacks it.
      headers:
        WWW-Authenticate:
          description: '`Bearer realm="gridward"`, and also `error="invalid_token"` if a wrong token was sent.'
          schema: { type: string }
      content: &problem
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
        text/plain: *line
    PreconditionFailed:
      description: "`If-Match` does not hold the reply's ETag."
      content: *problem
    TooLarge:
      description: Past a limit on the body, cells, memory, picture or plan, which the message states.
      content: *problem
    CannotBeDone:
      description: Well formed, but it cannot be done as asked. The message says what would work.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            attackingPins:
              value:
                type: urn:gridward:problem:pins_attack
                status: 422
                code: pins_attack
                title: Pinned guardians attack each other
                detail: the pinned guardians at row 1, column 1 and row 1, column 2 attack each other; unpin one, or allow neighbours with spacing=0
            outOfReach:
              value:
                type: urn:gridward:problem:unreachable
                status: 422
                code: unreachable
                title: No site reaches a target
                detail: >-
                  3 targets are out of reach of every site, the first at row 1, column 3. Add sites, use a
                  larger radius, leave them out of targets, or use goal=cover to defend what can be reached
        text/plain: *line
    Unavailable:
      description: The queue, the memory budget or the connections are full, or it is shutting down.
      headers:
        Retry-After:
          description: Seconds.
          schema: { type: integer }
      content: *problem
    DeadlinePassed:
      description: The request took longer than the server's timeout.
      content: *problem

  schemas:
    Side: { type: integer, minimum: 1, maximum: 65536 }
    IslandCount: { type: integer, minimum: 0, maximum: 9007199254740991 }
    Goal:
      type: string
      enum: [most, fewest, cover]
      description: |
        `most`, the default, fits the most guardians under `spacing`. `fewest` defends every target with
        the fewest. `cover` defends the most targets within `budget`.
    Neighbors:
      type: integer
      enum: [4, 8]
      description: With 8, cells that share a corner are neighbours too. The default is 4.
    Radius:
      type: number
      minimum: 0
      maximum: 64
      description: A guardian defends the cells at this distance or less. The default is 1. Not for `goal=most`.
    Spacing:
      type: number
      minimum: 0
      maximum: 64
      description: Two guardians are at least this far apart; 0 and 1 set no rule. Left out, they are not neighbours.
    Shape:
      type: string
      enum: [circle, diamond, square]
      description: |
        The distance between cell centres: straight, rows plus columns, or the larger of the two. The
        default is `circle`, and `square` with `neighbors=8`. Not for `walls=walk`.
    Walls:
      type: string
      enum: [ignore, sight, walk]
      description: |
        What removed cells do to `radius` and to a given `spacing`: nothing (the default), block the line
        between centres, or make the distance a number of steps around them.
    Budget:
      type: integer
      minimum: 0
      maximum: 9007199254740991
      description: "Required with `goal=cover`: the most guardians to place, besides the pins."
    Method:
      type: string
      enum: [auto, matching, mincut, dp, search]
      description: |
        The default, `auto`, chooses by estimated work. `matching` and `mincut` need `goal=most` and
        `neighbors=4`, and `matching` no weights. `dp` is exact, and a 422 on wide boards. Only `search`
        takes another radius or spacing, or `goal=cover`.
    WithCertificate:
      type: boolean
      description: Add the proof of optimality. Only where `matching` solves it, and not for text.
    WithWays:
      type: boolean
      description: Count the optimal placements. Only without weights, in JSON; 422 on wide boards.
    Open:
      type: string
      minLength: 1
      maxLength: 255
      pattern: &printable "^[^\\x00-\\x1f]*$"
      description: These characters are the cells, and all others are removed. A drawn `G` stays a pin unless listed.
    Threshold:
      type: number
      minimum: 0
      maximum: 1
      description: In a picture, a pixel is light, and so a cell, at this grey level or above. The default is 0.81.
    Invert:
      type: boolean
      description: Swap light and dark in the board's picture.
    Cell:
      type: integer
      minimum: 1
      maximum: 65536
      description: In a picture, a cell is a square of so many pixels a side, and is removed if any is dark. The default is 1.
    Outside:
      type: string
      enum: [keep, remove]
      description: With `remove`, the cells that connect by edges to the board's rim are removed. The default is `keep`.
    MinPart:
      type: integer
      minimum: 1
      maximum: 268435456
      description: Connected parts of fewer cells are removed. The default is 1.
    TileLayer:
      type: string
      minLength: 1
      maxLength: 255
      description: The tile layer to read, of a Tiled map that has several. gridward's own maps need none.
    OpenValues:
      type: string
      minLength: 1
      maxLength: 255
      description: "In a table, an array or a Tiled map, these numbers or ranges are the cells: `12`, `-1,3`, `128..255`."
    TimeLimit:
      type: number
      minimum: 0
      maximum: 86400
      description: |
        Seconds for which a search improves its first placement. On a plan, reading and geometry count too.
        The default is 2; more than the server's timeout is a 400.
    Effort:
      type: integer
      minimum: 1
      maximum: 1000000
      description: |
        In place of `time_limit`: units of work for a search, each about a millisecond. The same
        request then gives the same placement within a release. More than the server's timeout in
        milliseconds is a 400, and a search that still runs out of time is a 504.
    Threads:
      type: integer
      minimum: 1
      maximum: 1024
      description: |
        For a search, up to the server's workers. The default is 1. Only idle workers are lent. The
        placement under `effort` does not depend on it.
    Seed:
      type: integer
      minimum: 0
      maximum: 9007199254740991
      description: Varies a search or a map. The default is 0.
    Scale:
      type: integer
      minimum: 1
      maximum: 64
      description: Pixels for each cell, for `png` and `svg`. The default suits the size.
    Include:
      type: array
      description: More members of a JSON reply.
      items: { type: string, enum: [positions, coverage] }
    Note:
      type: string
      minLength: 0
      maxLength: 200
      pattern: *printable
      description: A remark of your own, such as the plan's scale. It changes nothing.
    PlacementFormat: { type: string, enum: [json, text, svg, png, csv, events] }
    VerdictFormat: { type: string, enum: [json, text] }

    Rows:
      description: Row strings of `.#G` or of `10`, or rows of booleans or of numbers, which are 1 and 0 unless `open_values` is given.
      anyOf:
        - { type: array, minItems: 1, items: { type: string } }
        - { type: array, minItems: 1, items: { type: array, items: { type: [number, boolean] } } }
    Board:
      anyOf:
        - $ref: "#/components/schemas/Rows"
        - { type: string, description: A board in any text form. }
    Position:
      type: array
      description: "`[row, column]`, from 0."
      minItems: 2
      maxItems: 2
      items: { type: integer, minimum: 0 }
    Amounts:
      anyOf:
        - { type: array, items: { type: array, items: { type: integer, minimum: 0, maximum: 1000000000 } } }
        - { type: string, description: The same table in any text form. }
    Guardians:
      anyOf:
        - { type: array, items: { $ref: "#/components/schemas/Position" } }
        - { type: array, items: { type: string }, description: "A drawing's rows, with `G`." }
        - { type: string, description: "A drawing, a king.out or CSV." }
        - $ref: "#/components/schemas/Placement"
    Sites:
      $ref: "#/components/schemas/Board"
      description: Its cells are where a guardian may stand. The default is all. A pin may stand anywhere on the board.
    Targets:
      $ref: "#/components/schemas/Board"
      description: Its cells are those to defend. The default is all. Not for `goal=most`.
    Weights:
      $ref: "#/components/schemas/Amounts"
      description: The cost or worth of a guardian on each cell, whose total is optimised. Not for `goal=cover`.
    Demand:
      $ref: "#/components/schemas/Amounts"
      description: "For `goal=cover`: the worth of defending each cell."
    Pins:
      $ref: "#/components/schemas/Guardians"
      description: Guardians that must stay, besides those drawn on the board.
    Start:
      $ref: "#/components/schemas/Guardians"
      description: Where a search begins. What does not fit is dropped. If it is valid, the answer is never worse.
    GuardiansRequest:
      type: object
      description: Every layer has the board's size.
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Board" }
        sites: { anyOf: [{ $ref: "#/components/schemas/Sites" }, { type: "null" }] }
        targets: { anyOf: [{ $ref: "#/components/schemas/Targets" }, { type: "null" }] }
        weights: { anyOf: [{ $ref: "#/components/schemas/Weights" }, { type: "null" }] }
        demand: { anyOf: [{ $ref: "#/components/schemas/Demand" }, { type: "null" }] }
        pins: { anyOf: [{ $ref: "#/components/schemas/Pins" }, { type: "null" }] }
        start: { anyOf: [{ $ref: "#/components/schemas/Start" }, { type: "null" }] }
        goal: { anyOf: [{ $ref: "#/components/schemas/Goal" }, { type: "null" }] }
        neighbors: { anyOf: [{ $ref: "#/components/schemas/Neighbors" }, { type: "null" }] }
        radius: { anyOf: [{ $ref: "#/components/schemas/Radius" }, { type: "null" }] }
        spacing: { anyOf: [{ $ref: "#/components/schemas/Spacing" }, { type: "null" }] }
        shape: { anyOf: [{ $ref: "#/components/schemas/Shape" }, { type: "null" }] }
        walls: { anyOf: [{ $ref: "#/components/schemas/Walls" }, { type: "null" }] }
        budget: { anyOf: [{ $ref: "#/components/schemas/Budget" }, { type: "null" }] }
        method: { anyOf: [{ $ref: "#/components/schemas/Method" }, { type: "null" }] }
        certificate: { anyOf: [{ $ref: "#/components/schemas/WithCertificate" }, { type: "null" }] }
        ways: { anyOf: [{ $ref: "#/components/schemas/WithWays" }, { type: "null" }] }
        open: { anyOf: [{ $ref: "#/components/schemas/Open" }, { type: "null" }] }
        threshold: { anyOf: [{ $ref: "#/components/schemas/Threshold" }, { type: "null" }] }
        invert: { anyOf: [{ $ref: "#/components/schemas/Invert" }, { type: "null" }] }
        cell: { anyOf: [{ $ref: "#/components/schemas/Cell" }, { type: "null" }] }
        outside: { anyOf: [{ $ref: "#/components/schemas/Outside" }, { type: "null" }] }
        min_part: { anyOf: [{ $ref: "#/components/schemas/MinPart" }, { type: "null" }] }
        layer: { anyOf: [{ $ref: "#/components/schemas/TileLayer" }, { type: "null" }] }
        open_values: { anyOf: [{ $ref: "#/components/schemas/OpenValues" }, { type: array, items: { type: [number, string] } }, { type: "null" }] }
        time_limit: { anyOf: [{ $ref: "#/components/schemas/TimeLimit" }, { type: "null" }] }
        effort: { anyOf: [{ $ref: "#/components/schemas/Effort" }, { type: "null" }] }
        threads: { anyOf: [{ $ref: "#/components/schemas/Threads" }, { type: "null" }] }
        seed: { anyOf: [{ $ref: "#/components/schemas/Seed" }, { type: "null" }] }
        format: { anyOf: [{ $ref: "#/components/schemas/PlacementFormat" }, { type: "null" }] }
        scale: { anyOf: [{ $ref: "#/components/schemas/Scale" }, { type: "null" }] }
        include: { anyOf: [{ $ref: "#/components/schemas/Include" }, { type: string }, { type: "null" }] }
        note: { anyOf: [{ $ref: "#/components/schemas/Note" }, { type: "null" }] }
    CheckRequest:
      type: object
      required: [grid, answer]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Board" }
        answer:
          $ref: "#/components/schemas/Guardians"
          description: Positions, a JSON reply, its `grid`, or as a string the text of a king.out.
        sites: { anyOf: [{ $ref: "#/components/schemas/Sites" }, { type: "null" }] }
        targets: { anyOf: [{ $ref: "#/components/schemas/Targets" }, { type: "null" }] }
        weights: { anyOf: [{ $ref: "#/components/schemas/Weights" }, { type: "null" }] }
        demand: { anyOf: [{ $ref: "#/components/schemas/Demand" }, { type: "null" }] }
        pins: { anyOf: [{ $ref: "#/components/schemas/Pins" }, { type: "null" }] }
        goal: { anyOf: [{ $ref: "#/components/schemas/Goal" }, { type: "null" }] }
        neighbors: { anyOf: [{ $ref: "#/components/schemas/Neighbors" }, { type: "null" }] }
        radius: { anyOf: [{ $ref: "#/components/schemas/Radius" }, { type: "null" }] }
        spacing: { anyOf: [{ $ref: "#/components/schemas/Spacing" }, { type: "null" }] }
        shape: { anyOf: [{ $ref: "#/components/schemas/Shape" }, { type: "null" }] }
        walls: { anyOf: [{ $ref: "#/components/schemas/Walls" }, { type: "null" }] }
        budget: { anyOf: [{ $ref: "#/components/schemas/Budget" }, { type: "null" }] }
        open: { anyOf: [{ $ref: "#/components/schemas/Open" }, { type: "null" }] }
        threshold: { anyOf: [{ $ref: "#/components/schemas/Threshold" }, { type: "null" }] }
        invert: { anyOf: [{ $ref: "#/components/schemas/Invert" }, { type: "null" }] }
        cell: { anyOf: [{ $ref: "#/components/schemas/Cell" }, { type: "null" }] }
        outside: { anyOf: [{ $ref: "#/components/schemas/Outside" }, { type: "null" }] }
        min_part: { anyOf: [{ $ref: "#/components/schemas/MinPart" }, { type: "null" }] }
        layer: { anyOf: [{ $ref: "#/components/schemas/TileLayer" }, { type: "null" }] }
        open_values: { anyOf: [{ $ref: "#/components/schemas/OpenValues" }, { type: array, items: { type: [number, string] } }, { type: "null" }] }
        time_limit: { anyOf: [{ $ref: "#/components/schemas/TimeLimit" }, { type: "null" }] }
        effort: { anyOf: [{ $ref: "#/components/schemas/Effort" }, { type: "null" }] }
        threads: { anyOf: [{ $ref: "#/components/schemas/Threads" }, { type: "null" }] }
        format: { anyOf: [{ $ref: "#/components/schemas/VerdictFormat" }, { type: "null" }] }
        note: { anyOf: [{ $ref: "#/components/schemas/Note" }, { type: "null" }] }

    BoardRequest:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Board" }
        sites: { anyOf: [{ $ref: "#/components/schemas/Sites" }, { type: "null" }] }
        targets: { anyOf: [{ $ref: "#/components/schemas/Targets" }, { type: "null" }] }
        weights: { anyOf: [{ $ref: "#/components/schemas/Weights" }, { type: "null" }] }
        demand: { anyOf: [{ $ref: "#/components/schemas/Demand" }, { type: "null" }] }
        pins: { anyOf: [{ $ref: "#/components/schemas/Pins" }, { type: "null" }] }
        start: { anyOf: [{ $ref: "#/components/schemas/Start" }, { type: "null" }] }
        open: { anyOf: [{ $ref: "#/components/schemas/Open" }, { type: "null" }] }
        threshold: { anyOf: [{ $ref: "#/components/schemas/Threshold" }, { type: "null" }] }
        invert: { anyOf: [{ $ref: "#/components/schemas/Invert" }, { type: "null" }] }
        cell: { anyOf: [{ $ref: "#/components/schemas/Cell" }, { type: "null" }] }
        outside: { anyOf: [{ $ref: "#/components/schemas/Outside" }, { type: "null" }] }
        min_part: { anyOf: [{ $ref: "#/components/schemas/MinPart" }, { type: "null" }] }
        layer: { anyOf: [{ $ref: "#/components/schemas/TileLayer" }, { type: "null" }] }
        open_values: { anyOf: [{ $ref: "#/components/schemas/OpenValues" }, { type: array, items: { type: [number, string] } }, { type: "null" }] }
        format: { anyOf: [{ $ref: "#/components/schemas/VerdictFormat" }, { type: "null" }] }
    ReadBoard:
      type: object
      required: [grid]
      properties:
        grid: { type: array, items: { type: string }, description: "`.` a cell, `#` removed, `G` a pin." }
        sites: { type: array, items: { type: string } }
        targets: { type: array, items: { type: string } }
        start: { type: array, items: { type: string }, description: "A drawing with `G`." }
        weights: { type: array, items: { type: array, items: { type: integer } } }
        demand: { type: array, items: { type: array, items: { type: integer } } }

    Units:
      type: string
      enum: [m, cm, mm, ft, in, degrees]
      description: Of the coordinates. Left out, a plan that fits in 0.1 degree of valid longitudes and latitudes is in degrees, and any other is a 400.
    Layers:
      type: string
      minLength: 1
      maxLength: 1000
      description: |
        `PATTERN:KIND,...` for a CAD drawing: the kind, or a wall's material, of each `Layer`. `*` is a
        wildcard, letter case is ignored, and the first pattern that fits decides. Other layers are ignored.
    Close: { type: number, minimum: 0, maximum: 100, description: "With no floor, it is what the walls and doors enclose once gaps up to this wide are closed. The default is 1.5." }
    Resolution: { type: number, minimum: 0.000001, maximum: 100000, description: "The metres in a picture's pixel, or in a cell of heights." }
    Relief: { type: number, minimum: 0.000001, maximum: 100000, description: "For a reply of `/islands`: the metres of height 32767." }
    Trace: { type: boolean, description: "With `false`, the picture is only a backdrop, even where the plan has no walls." }
    Title: { type: string, minLength: 0, maxLength: 200, pattern: *printable, description: The heading of the SVG sheet. }
    Model:
      type: string
      enum: [sight, signal, walk]
      description: A clear straight line (the default); enough radio signal; or the shortest walk around walls.
    Range: { type: number, minimum: 0.000001, maximum: 1000000, description: "The farthest that a device reaches. Required except for `signal`." }
    Fov: { type: number, minimum: 1, maximum: 360, description: "A device's field of view in degrees, for `sight`. The default is 360." }
    Mount:
      type: string
      enum: [any, wall, sites]
      description: Anywhere on the floor (the default); within 0.1 m of a wall or the floor's edge, and not on a door; or on features of kind `site`.
    Cost: { type: number, minimum: 0.000001, maximum: 1000000000, description: "Of one device. The default is 1." }
    Power: { type: number, minimum: -100, maximum: 100, description: "For `signal`, in dBm. The default is 14." }
    Frequency: { type: number, minimum: 1, maximum: 1000000, description: "For `signal`, in MHz. The default is 5200." }
    MinSignal: { type: number, minimum: -200, maximum: 0, description: "The weakest signal that covers, in dBm. The default is -67." }
    Types:
      type: string
      minLength: 1
      maxLength: 2000
      description: An array of up to 8 `DeviceType` objects, in JSON. What one leaves out comes from the request.
    DeviceType:
      type: object
      required: [name]
      additionalProperties: false
      properties:
        name: { type: string, minLength: 1, maxLength: 60 }
        range: { $ref: "#/components/schemas/Range" }
        fov: { $ref: "#/components/schemas/Fov" }
        mount: { $ref: "#/components/schemas/Mount" }
        cost: { $ref: "#/components/schemas/Cost" }
        power: { $ref: "#/components/schemas/Power" }
    Height: { type: number, minimum: 0, maximum: 100000, description: "On ground with heights, a device's height above it. The default is 2." }
    TargetHeight: { type: number, minimum: 0, maximum: 100000, description: "The same for what is to be seen. The default is 0." }
    Need: { type: integer, minimum: 1, maximum: 4, description: "How many devices, at different places, must reach a point. The default is 1." }
    Share: { type: number, minimum: 0.000001, maximum: 1, description: "The cheapest devices that cover this share, or a 422 that gives the most possible." }
    CostBudget: { type: number, minimum: 0, maximum: 1000000000000, description: "The most that this cost covers. 0 reports on the devices that are there. Not with `share`." }
    Step: { type: number, minimum: 0.000001, maximum: 1000000, description: "How finely floor and places are sampled. The default suits the plan and the range." }
    Search: { type: boolean, description: "With `false`, the `placed` devices are the answer as they stand." }
    CoverageFormat: { type: string, enum: [json, text, csv, geojson, svg, events] }
    CoverageInclude: { type: array, description: More members of `progress` events., items: { type: string, enum: [devices] } }
    PlanFormat: { type: string, enum: [geojson, svg] }
    PlanInclude:
      type: array
      description: "`backdrop` adds that member: `href`, a data URL, and the picture's top left, top right and bottom left `corners`."
      items: { type: string, enum: [backdrop] }
    PlanFeature:
      type: object
      required: [type, geometry]
      unevaluatedProperties: true
      properties:
        type: { type: string, const: Feature }
        geometry: { type: [object, "null"], additionalProperties: true }
        properties:
          type: [object, "null"]
          additionalProperties: true
          properties:
            kind:
              type: string
              enum: [floor, wall, door, void, zone, site, device, placed, reach, gap]
              description: Left out, a polygon is floor, a line is a wall, and a point is ignored.
            name: { type: string }
            material: { type: string, enum: [glass, drywall, wood, brick, concrete, metal], description: Of a wall or a door. }
            loss: { type: number, minimum: 0, maximum: 1000, description: "In dB, in place of the material's." }
            traced: { type: boolean, description: It was traced from a picture. }
            need: { type: integer, minimum: 0, maximum: 4, description: In a zone. }
            worth: { type: number, minimum: 0, maximum: 1000000, description: Of a square metre of a zone. }
            mount: { type: boolean, description: "With `false`, no device stands in the zone." }
            type: { type: string, description: "A device's name among `types`." }
            heading: { type: number }
            id: { type: integer, description: "In a reply: a device's number, which its `reach` shares." }
            signal: { type: number, description: "In a reply: the least strength within a `reach`, in dBm." }
    PlanRequest:
      type: object
      description: GeoJSON, with parameters as further members. Other members are ignored.
      required: [type]
      unevaluatedProperties: true
      properties:
        type:
          type: string
          enum: [FeatureCollection, Feature, GeometryCollection, Point, MultiPoint, LineString, MultiLineString, Polygon, MultiPolygon]
        features: { type: array, items: { $ref: "#/components/schemas/PlanFeature" } }
        units: { anyOf: [{ $ref: "#/components/schemas/Units" }, { type: "null" }] }
        layers: { anyOf: [{ $ref: "#/components/schemas/Layers" }, { type: array, items: { type: string } }, { type: "null" }] }
        close: { anyOf: [{ $ref: "#/components/schemas/Close" }, { type: "null" }] }
        resolution: { anyOf: [{ $ref: "#/components/schemas/Resolution" }, { type: "null" }] }
        relief: { anyOf: [{ $ref: "#/components/schemas/Relief" }, { type: "null" }] }
        trace: { anyOf: [{ $ref: "#/components/schemas/Trace" }, { type: "null" }] }
        title: { anyOf: [{ $ref: "#/components/schemas/Title" }, { type: "null" }] }
        format: { anyOf: [{ $ref: "#/components/schemas/PlanFormat" }, { type: "null" }] }
        include: { anyOf: [{ $ref: "#/components/schemas/PlanInclude" }, { type: string }, { type: "null" }] }
    CoverageRequest:
      type: object
      description: |
        GeoJSON, with parameters as further members. Other members are ignored. A reply in this form also
        has `result`, with the figures of `Coverage`, and features of the kinds `placed`, `reach` and `gap`.
      required: [type]
      unevaluatedProperties: true
      properties:
        type:
          type: string
          enum: [FeatureCollection, Feature, GeometryCollection, Point, MultiPoint, LineString, MultiLineString, Polygon, MultiPolygon]
        features: { type: array, items: { $ref: "#/components/schemas/PlanFeature" } }
        units: { anyOf: [{ $ref: "#/components/schemas/Units" }, { type: "null" }] }
        layers: { anyOf: [{ $ref: "#/components/schemas/Layers" }, { type: array, items: { type: string } }, { type: "null" }] }
        close: { anyOf: [{ $ref: "#/components/schemas/Close" }, { type: "null" }] }
        resolution: { anyOf: [{ $ref: "#/components/schemas/Resolution" }, { type: "null" }] }
        relief: { anyOf: [{ $ref: "#/components/schemas/Relief" }, { type: "null" }] }
        trace: { anyOf: [{ $ref: "#/components/schemas/Trace" }, { type: "null" }] }
        title: { anyOf: [{ $ref: "#/components/schemas/Title" }, { type: "null" }] }
        model: { anyOf: [{ $ref: "#/components/schemas/Model" }, { type: "null" }] }
        range: { anyOf: [{ $ref: "#/components/schemas/Range" }, { type: "null" }] }
        fov: { anyOf: [{ $ref: "#/components/schemas/Fov" }, { type: "null" }] }
        mount: { anyOf: [{ $ref: "#/components/schemas/Mount" }, { type: "null" }] }
        cost: { anyOf: [{ $ref: "#/components/schemas/Cost" }, { type: "null" }] }
        power: { anyOf: [{ $ref: "#/components/schemas/Power" }, { type: "null" }] }
        frequency: { anyOf: [{ $ref: "#/components/schemas/Frequency" }, { type: "null" }] }
        min_signal: { anyOf: [{ $ref: "#/components/schemas/MinSignal" }, { type: "null" }] }
        types: { anyOf: [{ $ref: "#/components/schemas/Types" }, { type: array, minItems: 1, maxItems: 8, items: { $ref: "#/components/schemas/DeviceType" } }, { type: "null" }] }
        height: { anyOf: [{ $ref: "#/components/schemas/Height" }, { type: "null" }] }
        target_height: { anyOf: [{ $ref: "#/components/schemas/TargetHeight" }, { type: "null" }] }
        need: { anyOf: [{ $ref: "#/components/schemas/Need" }, { type: "null" }] }
        share: { anyOf: [{ $ref: "#/components/schemas/Share" }, { type: "null" }] }
        budget: { anyOf: [{ $ref: "#/components/schemas/CostBudget" }, { type: "null" }] }
        step: { anyOf: [{ $ref: "#/components/schemas/Step" }, { type: "null" }] }
        search: { anyOf: [{ $ref: "#/components/schemas/Search" }, { type: "null" }] }
        time_limit: { anyOf: [{ $ref: "#/components/schemas/TimeLimit" }, { type: "null" }] }
        effort: { anyOf: [{ $ref: "#/components/schemas/Effort" }, { type: "null" }] }
        threads: { anyOf: [{ $ref: "#/components/schemas/Threads" }, { type: "null" }] }
        seed: { anyOf: [{ $ref: "#/components/schemas/Seed" }, { type: "null" }] }
        format: { anyOf: [{ $ref: "#/components/schemas/CoverageFormat" }, { type: "null" }] }
        include: { anyOf: [{ $ref: "#/components/schemas/CoverageInclude" }, { type: string }, { type: "null" }] }
    Coverage:
      type: object
      required: [count, cost, bound, optimal, area, covered, step, units, devices, gaps]
      properties:
        count: { type: integer, description: "Like `cost`, without the existing devices." }
        cost: { type: number }
        bound: { type: number, description: "Limits `cost` from below, or under a `budget` limits `covered` from above, among the places and headings tried." }
        optimal: { type: boolean, description: True when the bound is met. }
        area: { type: number, description: "Of the floor that is to be covered, in square metres." }
        covered: { type: number, description: "The share of `area` that is covered, by worth. It is true to 0.002, or 0.01 on ground with heights." }
        step: { type: number }
        units: { $ref: "#/components/schemas/Units" }
        traced: { type: boolean, const: true, description: Walls were traced from a picture. }
        unenclosed: { type: number, description: "The square metres that `close=4` would add to the floor that walls enclose, if that is more than a tenth." }
        devices:
          type: array
          description: The existing ones, then the rest in reading order.
          items:
            type: object
            required: [id, x, y, area]
            properties:
              id: { type: integer, minimum: 1 }
              x: { type: number }
              y: { type: number }
              heading: { type: number, description: With a field of view below 360 degrees. }
              type: { type: string, description: With `types`. }
              name: { type: string, description: The one that the plan gave it. }
              area: { type: number, description: The floor that it reaches. }
              existing: { type: boolean, const: true }
        gaps:
          type: array
          description: Uncovered patches, largest first.
          maxItems: 100
          items:
            type: object
            required: [x, y, area, reachable]
            properties:
              x: { type: number }
              y: { type: number }
              area: { type: number }
              reachable: { type: boolean, description: Whether more devices at allowed places would cover it. }

    Placement:
      type: object
      required: [h, w, guardians, optimal, bound, method, grid]
      properties:
        h: { type: integer }
        w: { type: integer }
        guardians: { type: integer, description: The pins included. }
        pinned: { type: integer, description: "How many guardians were pins, if any were." }
        weight: { type: integer, format: int64, description: "The total of the guardians' `weights`, or of the defended `demand`." }
        targets: &targets
          type: integer
          description: "For `goal=fewest` and `goal=cover`: how many cells are to be defended."
        defended: &defended { type: integer, description: How many of those are defended. }
        optimal: { type: boolean, description: True exactly when the value meets `bound`. }
        bound: { type: integer, format: int64, description: "A proven limit on the best value: `weight` if there is one, else `defended` for `goal=cover`, else `guardians`." }
        method:
          type: string
          enum: [matching, mincut, dp, search]
          description: "`search` if any part was searched."
        ways: { type: string, pattern: "^[1-9][0-9]*$", description: The number of optimal placements. }
        grid:
          type: array
          description: "`G` guardian, `.` empty, `#` removed."
          items: { type: string, pattern: "^[G.#]+$" }
        positions:
          type: array
          description: With `include=positions`, the guardians in reading order.
          items: { $ref: "#/components/schemas/Position" }
        coverage:
          type: array
          description: "With `include=coverage`: `+` for a defended cell, `.` for another, `#` for a removed one. Not for `goal=most`."
          items: { type: string, pattern: "^[+.#]+$" }
        certificate:
          type: array
          description: |
            The board cut into dominoes (`><`, and `v` above `^`) and single cells (`.`), as many as
            there are guardians. No piece can hold two. A pin is a single cell; what it attacks is `x`.
          items: { type: string, pattern: "^[><v^.#x]+$" }
    Map:
      type: object
      required: [h, w, k, possible, max_islands, style, seed, land_cells, grid]
      properties:
        h: { type: integer }
        w: { type: integer }
        k: { type: integer }
        possible: { type: boolean, const: true }
        max_islands: { type: integer }
        style: { type: string }
        seed: { type: integer, format: int64 }
        land_cells: { type: integer }
        grid:
          type: array
          description: "`#` land, `.` sea."
          items: { type: string, pattern: "^[.#]+$" }
        lakes: { type: integer, description: Only for `terrain`. }
        islands: { type: array, description: Largest first., items: { $ref: "#/components/schemas/Island" } }
        labels:
          type: array
          description: Island ids, and 0 for water.
          items: { type: array, items: { type: integer } }
        heights:
          type: array
          description: Above 0 exactly on land.
          items: { type: array, items: { type: integer, minimum: -32768, maximum: 32767 } }
        starts: { type: array, items: { $ref: "#/components/schemas/Position" } }
        shares: { type: array, description: "For each start, the land that is fewer steps from it than from any other.", items: { type: integer } }
        biomes: { type: array, description: A letter for each cell., items: { type: string } }
        legend: { type: object, description: The biome of each letter., additionalProperties: { type: string } }
        rivers:
          type: array
          description: Paths, source first. Each ends beside water or on an earlier river.
          items: { type: array, items: { $ref: "#/components/schemas/Position" } }
        flows:
          type: array
          description: For each position of `rivers`, the cells that drain through it.
          items: { type: array, items: { type: integer } }
    Island:
      type: object
      required: [id, cells, box, centre]
      properties:
        id: { type: integer, minimum: 1 }
        cells: { type: integer }
        box: { type: array, description: "`[top, left, bottom, right]`, inclusive.", minItems: 4, maxItems: 4, items: { type: integer } }
        centre:
          $ref: "#/components/schemas/Position"
          description: Its cell that is farthest from water and from the map's rim.
    Outlines:
      type: object
      description: GeoJSON, with a polygon for each island and its lakes as holes, then any rivers and starts.
      required: [type, features]
      properties:
        type: { type: string, const: FeatureCollection }
        features:
          type: array
          items:
            type: object
            required: [type, properties, geometry]
            properties:
              type: { type: string, const: Feature }
              id: { type: integer }
              properties:
                oneOf:
                  - $ref: "#/components/schemas/Island"
                  - { type: object, required: [river, flows], properties: { river: { type: integer }, flows: { type: array, items: { type: integer } } } }
                  - { type: object, required: [start, share], properties: { start: { type: integer }, share: { type: integer } } }
              geometry:
                type: object
                required: [type, coordinates]
                properties:
                  type: { type: string, enum: [Polygon, LineString, Point] }
                  coordinates: { type: array, items: {} }
    NoMap:
      type: object
      description: "`k` is more than `fit(h) * fit(w)`, where `fit(n) = ceil(max(0, n - 2 * border) / (gap + 1))`."
      required: [h, w, k, possible, max_islands]
      properties:
        h: { type: integer }
        w: { type: integer }
        k: { type: integer, format: int64 }
        possible: { type: boolean, const: false }
        max_islands: { type: integer }
    TiledMap:
      type: object
      description: Tiled's JSON map format, with the layers `terrain` and `coast`, and for `terrain` also `islands`, `biome edges`, `biomes`, `rivers` and `starts`.
      required: [type, width, height, layers, tilesets]
      unevaluatedProperties: true
      properties:
        type: { type: string, const: map }
        possible: { type: boolean, const: false, description: "Never sent. It is listed so that a typed client can single out a `Map` by `possible`." }
        width: { type: integer }
        height: { type: integer }
        layers: { type: array, items: { type: object, additionalProperties: true } }
        tilesets: { type: array, items: { type: object, additionalProperties: true } }
    Verdict:
      type: string
      enum: [accepted, wrong, malformed, unproven]
      description: "`unproven` is valid, but its optimality could not be decided."
    PlacementVerdict:
      type: object
      required: [verdict, reason]
      properties:
        verdict: { $ref: "#/components/schemas/Verdict" }
        reason: { type: string }
        guardians: { type: integer, description: "In the answer, if that could be read." }
        weight: { type: integer, format: int64, description: "With `weights` or `demand`, the answer's total." }
        targets: *targets
        defended: *defended
        bound: { type: integer, format: int64, description: "A proven limit, if the board is known and has a valid placement." }
    MapVerdict:
      type: object
      properties:
        verdict: { $ref: "#/components/schemas/Verdict" }
        reason: { type: string }
        islands: { type: integer, description: If the answer is a map. }
        sizes: { type: array, items: { type: integer }, description: Largest first. }
    Problem:
      type: object
      description: RFC 9457. Later releases may add codes.
      required: [type, status, code, title, detail]
      properties:
        type: { type: string, format: uri, description: "`urn:gridward:problem:` and the code." }
        status: { type: integer }
        code:
          type: string
          enum:
            - unknown_parameter
            - repeated_parameter
            - missing_parameter
            - invalid_parameter
            - conflicting_parameters
            - invalid_board
            - invalid_json
            - invalid_map
            - invalid_plan
            - line_ends_missing
            - invalid_upload
            - invalid_request
            - unauthorized
            - not_found
            - method_not_allowed
            - precondition_failed
            - body_too_large
            - too_many_cells
            - too_much_memory
            - picture_too_large
            - plan_too_large
            - target_too_long
            - pins_attack
            - too_wide
            - unreachable
            - no_placement
            - wish_unmet
            - impossible
            - no_floor
            - share_unmet
            - head_too_large
            - internal_error
            - queue_full
            - memory_full
            - connections_full
            - shutting_down
            - deadline_passed
        title: { type: string }
        detail: { type: string }
        line: { type: integer }
        column: { type: integer }
