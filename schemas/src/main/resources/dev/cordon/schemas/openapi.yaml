openapi: "3.1.0"
info:
  title: Cordon
  version: "1"
  summary: Governed, sandboxed runs for coding agents.
  description: |
    A 2xx answer to a write means that it is stored. A body that is described as JSON may be YAML too, whatever its content type. One text may stand for a list of one, and an unknown key is an error.

    Answers may gain fields, and their lists of words may gain words. A field with no value is null. A list is `{items, next}`: pass `next` back as `after` until it is null.

    `x-right` is the right that an operation asks of its caller, and `x-line` the schema of each line of JSON lines. `x-other-routes` names the routes that this description leaves out.
servers: [{url: /}]
security: [{token: []}]
tags:
  - {name: runs, description: "A task, from its acceptance to its clean-up."}
  - {name: commands, description: "What runs in a sandbox. Only a run with `agent: external` takes commands."}
  - {name: files, description: Files as the sandbox sees them.}
  - {name: previews, description: "What a sandbox serves, and its browser."}
  - {name: review, description: Approvals and the review gate.}
  - {name: evidence, description: What outlives a workspace. What retention has let go answers 410.}
  - {name: policies, description: "Stored policies, and who gets which."}
  - {name: auditing, description: Questions about many runs. An unknown parameter is refused.}
  - {name: identity, description: Tokens and sessions.}
  - {name: operation, description: "Nodes, storage, dead letters, trackers and health."}
paths:
  /v1/runs:
    post:
      operationId: createRun
      tags: [runs]
      summary: Start a run
      description: "409 when the id has other content, and 429 past the submitter's quota."
      x-right: submit
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
      responses:
        "201": {description: The new run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "200":
          description: The run that has this id and content already.
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listRuns
      tags: [runs]
      summary: List runs
      x-right: read
      parameters:
        - {$ref: "#/components/parameters/of_state"}
        - {$ref: "#/components/parameters/after"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: Newest first., content: {application/json: {schema: {$ref: "#/components/schemas/RunList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getRun
      tags: [runs]
      summary: Show a run
      x-right: read
      responses:
        "200": {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/stream:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: streamRun
      tags: [runs]
      summary: Follow a run
      description: "A stream that ends before `RunClosed` was cut: ask again with `after`."
      x-right: read
      parameters:
        - {name: after, in: query, schema: {type: integer, minimum: 0}, description: The last `seq` that was seen.}
        - {name: follow, in: query, schema: {type: boolean}, description: "With false, end once all there is has been given."}
      responses:
        "200":
          description: Its events, with each command's output in its place. An empty line keeps a quiet stream open.
          content: {application/x-ndjson: {x-line: {$ref: "#/components/schemas/StreamLine"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/finish:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: finishRun
      tags: [runs]
      summary: End an external agent's work, run the checks and go to review
      x-right: drive
      responses:
        "200": {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/cancel:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: cancelRun
      tags: [runs]
      summary: End a run and clean up
      description: "409 once delivery has started or the run has ended otherwise."
      x-right: drive
      responses:
        "200": {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/continue:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: continueRun
      tags: [runs]
      summary: Tell an agent more
      x-right: own
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [message], properties: {message: {type: string}}}}}
      responses:
        "200": {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "201":
          description: For a run that has ended, its fork.
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/pause:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: pauseRun
      tags: [runs]
      summary: Pause a persistent run
      x-right: drive
      responses:
        "200": {description: "The run, once that is so.", content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "202": {description: "The run, after 50 s.", content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/resume:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: resumeRun
      tags: [runs]
      summary: Let a paused run go on
      x-right: drive
      requestBody: {content: {application/json: {schema: {type: object, properties: {node: {type: string}}}}}}
      responses:
        "200": {description: "The run, once that is so.", content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "202": {description: "The run, after 50 s.", content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/rewind:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: rewindRun
      tags: [runs]
      summary: Go back to a snapshot
      x-right: drive
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [snapshot], properties: {snapshot: {type: integer, minimum: 1}}}}}
      responses:
        "200": {description: "The run, once that is so.", content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "202": {description: "The run, after 50 s.", content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/fork:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: forkRun
      tags: [runs]
      summary: Start a run from a snapshot
      description: "410 once the snapshots are removed."
      x-right: own
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ForkRequest"}}}}
      responses:
        "201": {description: The new run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "200":
          description: The run that has this id and content already.
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/snapshots:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: listSnapshots
      tags: [runs]
      summary: List a run's snapshots
      x-right: read
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: Oldest first., content: {application/json: {schema: {$ref: "#/components/schemas/SnapshotList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/commands:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: runCommand
      tags: [commands]
      summary: Run a command
      x-right: drive
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CommandRequest"}}}}
      responses:
        "200":
          description: "It has ended, or was refused: see `state`."
          content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}
        "202":
          description: "It still waits or runs: after 50 s, once it has started in the background, or at once with `wait: false`."
          content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listCommands
      tags: [commands]
      summary: List a run's commands
      x-right: read
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: Oldest first., content: {application/json: {schema: {$ref: "#/components/schemas/CommandList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/commands/{command}:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/command"}]
    get:
      operationId: getCommand
      tags: [commands]
      summary: Show a command
      x-right: read
      parameters: [{name: wait, in: query, schema: {type: boolean}, description: "Answer once it ends, or after 50 s."}]
      responses:
        "200": {description: The command., content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/commands/{command}/trace:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/command"}]
    get:
      operationId: getTrace
      tags: [commands]
      summary: Show what a command started and read
      x-right: read
      responses:
        "200": {description: "Its trace, once it has ended.", content: {application/json: {schema: {$ref: "#/components/schemas/Trace"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/commands/{command}/signal:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/command"}]
    post:
      operationId: signalCommand
      tags: [commands]
      summary: Signal every process of a command
      x-right: drive
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [signal], properties: {signal: {$ref: "#/components/schemas/SignalName"}}}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/commands/{command}/kill:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/command"}]
    post:
      operationId: killCommand
      tags: [commands]
      summary: End a command, or drop one that waits for approval
      x-right: drive
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/commands/{command}/input:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/command"}]
    put:
      operationId: writeInput
      tags: [commands]
      summary: Give a command up to 1 MB of input
      x-right: drive
      parameters: [{name: close, in: query, schema: {type: boolean}, description: Then end its input.}]
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/commands/{command}/terminal:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/command"}]
    put:
      operationId: resizeTerminal
      tags: [commands]
      summary: Resize a command's terminal
      x-right: drive
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Terminal"}}}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/processes:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: listProcesses
      tags: [commands]
      summary: List a sandbox's processes
      x-right: read
      responses:
        "200": {description: Those that are alive., content: {application/json: {schema: {$ref: "#/components/schemas/ProcessList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/ports/{port}:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/port"}]
    get:
      operationId: getPort
      tags: [commands]
      summary: Try a port
      x-right: inspect
      parameters: [{name: wait, in: query, schema: {type: boolean}, description: "Answer once it is open, or after 25 s."}]
      responses:
        "200":
          description: Whether it takes connections.
          content:
            application/json: {schema: {type: object, required: [port, open], properties: {port: {type: integer}, open: {type: boolean}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/files:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: readFile
      tags: [files]
      summary: Read a file
      x-right: drive
      parameters: [{$ref: "#/components/parameters/path"}]
      responses:
        "200": {description: Its bytes., content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: writeFile
      tags: [files]
      summary: Write a file
      x-right: drive
      parameters: [{$ref: "#/components/parameters/path"}]
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200": {description: What was written., content: {application/json: {schema: {$ref: "#/components/schemas/File"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: removeFile
      tags: [files]
      summary: Remove a file or a folder
      x-right: drive
      parameters: [{$ref: "#/components/parameters/path"}]
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/files/stat:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: statFile
      tags: [files]
      summary: Describe a file
      x-right: drive
      parameters: [{$ref: "#/components/parameters/path"}]
      responses:
        "200": {description: The file., content: {application/json: {schema: {$ref: "#/components/schemas/FileEntry"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/files/list:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: listFiles
      tags: [files]
      summary: List a folder
      x-right: drive
      parameters:
        - {name: path, in: query, schema: {type: string}, description: The folder; the checkout if left out.}
        - {name: depth, in: query, schema: {type: integer, minimum: 1}, description: How many levels; 1 if left out.}
      responses:
        "200": {description: What is in it., content: {application/json: {schema: {$ref: "#/components/schemas/FileEntryList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/files/watch:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: watchFiles
      tags: [files]
      summary: Watch a folder
      x-right: drive
      parameters:
        - {name: path, in: query, schema: {type: string}, description: The folder; the checkout if left out.}
        - {name: recursive, in: query, schema: {type: boolean}, description: Watch the folders in it too.}
      responses:
        "200":
          description: Its changes. The first empty line says that the watch is in place.
          content: {application/x-ndjson: {x-line: {$ref: "#/components/schemas/WatchLine"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/files/folder:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: makeFolder
      tags: [files]
      summary: Make a folder
      x-right: drive
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [path], properties: {path: {type: string}}}}}
      responses:
        "200": {description: The folder., content: {application/json: {schema: {$ref: "#/components/schemas/FileEntry"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/files/move:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: moveFile
      tags: [files]
      summary: Move a file or a folder
      x-right: drive
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [path, to], properties: {path: {type: string}, to: {type: string}}}}}
      responses:
        "200": {description: "It, in its new place.", content: {application/json: {schema: {$ref: "#/components/schemas/FileEntry"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/clone:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: proposeClone
      tags: [files]
      summary: Make a clone in the sandbox the run's checkout
      x-right: drive
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CloneRequest"}}}}
      responses:
        "200": {description: It is adopted., content: {application/json: {schema: {$ref: "#/components/schemas/Clone"}}}}
        "202": {description: The node is still fetching it., content: {application/json: {schema: {$ref: "#/components/schemas/Clone"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/previews:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: openPreview
      tags: [previews]
      summary: Give a port a URL
      x-right: inspect
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PreviewRequest"}}}}
      responses:
        "201": {description: "The preview, with its URL.", content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listPreviews
      tags: [previews]
      summary: List a run's previews
      x-right: read
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: Oldest first., content: {application/json: {schema: {$ref: "#/components/schemas/PreviewList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/previews/{preview}:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/preview"}]
    get:
      operationId: getPreview
      tags: [previews]
      summary: Show a preview
      x-right: read
      parameters: [{name: wait, in: query, schema: {type: boolean}, description: "Answer once it has started, or after 50 s."}]
      responses:
        "200": {description: The preview., content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: closePreview
      tags: [previews]
      summary: Close a preview
      x-right: inspect
      responses:
        "200": {description: The preview., content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/browser:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: startBrowser
      tags: [previews]
      summary: Start the sandbox's browser
      x-right: drive
      responses:
        "200": {description: It runs., content: {application/json: {schema: {$ref: "#/components/schemas/Browser"}}}}
        "202": {description: It has not started yet., content: {application/json: {schema: {$ref: "#/components/schemas/Browser"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{run}/browser/{verb}:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/verb"}]
    post:
      operationId: driveBrowser
      tags: [previews]
      summary: Give the browser an order
      x-right: drive
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/BrowserOrder"}}}}
      responses:
        "200": {description: The page., content: {application/json: {schema: {$ref: "#/components/schemas/BrowserPage"}}}}
        "201":
          description: For `devtools`, a preview that leads to DevTools.
          content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/approvals:
    get:
      operationId: listApprovals
      tags: [review]
      summary: List approvals
      x-right: read
      parameters:
        - {name: run, in: query, schema: {type: string}, description: "Only this run's; left out, those of open runs."}
        - name: state
          in: query
          schema: {type: string, enum: [pending, approved, rejected, changes_requested, unanswered, withdrawn]}
          description: Only those in this state.
        - {$ref: "#/components/parameters/after"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: Oldest first., content: {application/json: {schema: {$ref: "#/components/schemas/ApprovalList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/approvals/{approval}:
    parameters: [{$ref: "#/components/parameters/approval"}]
    get:
      operationId: getApproval
      tags: [review]
      summary: Show an approval
      x-right: read
      responses:
        "200": {description: The approval., content: {application/json: {schema: {$ref: "#/components/schemas/Approval"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/approvals/{approval}/decision:
    parameters: [{$ref: "#/components/parameters/approval"}]
    post:
      operationId: decide
      tags: [review]
      summary: Answer an approval
      description: "409 on another digest, when it was settled otherwise, or when the change is blocked."
      x-right: review
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Answer"}}}}
      responses:
        "200":
          description: The approval, which stays `pending` while it needs more people.
          content: {application/json: {schema: {$ref: "#/components/schemas/Approval"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reviews/{run}:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getReview
      tags: [review]
      summary: Show a change's findings
      x-right: read
      parameters: [{name: round, in: query, schema: {type: integer, minimum: 1}, description: "Left out, the latest with a change."}]
      responses:
        "200": {description: The review., content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reviews/{run}/validation:
    parameters: [{$ref: "#/components/parameters/run"}]
    post:
      operationId: validateChange
      tags: [review]
      summary: Repeat the checks in a clean room
      x-right: validate
      responses:
        "202": {description: The review., content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/events:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getEvents
      tags: [evidence]
      summary: Get a run's events
      x-right: read
      responses:
        "200":
          description: The accepted ones, in order.
          content: {application/x-ndjson: {x-line: {$ref: "#/components/schemas/Event"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/patch:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getPatch
      tags: [evidence]
      summary: Get the latest captured change
      x-right: read
      responses:
        "200": {description: A patch for `git apply`., content: {text/x-diff: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/rounds/{round}/patch:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/round"}]
    get:
      operationId: getRoundPatch
      tags: [evidence]
      summary: Get a round's change
      x-right: read
      parameters: [{name: since, in: query, schema: {type: integer, minimum: 1}, description: Give what changed since this earlier round.}]
      responses:
        "200": {description: A patch for `git apply`., content: {text/x-diff: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/diff:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getDiff
      tags: [evidence]
      summary: Compare two snapshots
      x-right: read
      parameters:
        - {name: from, in: query, schema: {type: integer, minimum: 1}, description: "Left out, the snapshot before `to`."}
        - {name: to, in: query, schema: {type: integer, minimum: 1}, description: "Left out, the latest snapshot."}
        - {name: path, in: query, schema: {type: string}, description: Only this path of the checkout.}
      responses:
        "200": {description: A patch for `git apply`., content: {text/x-diff: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/artifacts:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getArtifact
      tags: [evidence]
      summary: Get an artifact
      x-right: read
      parameters: [{name: path, in: query, required: true, schema: {type: string}, description: As the run lists it.}]
      responses:
        "200": {description: Its bytes., content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/artifacts-left-out:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getArtifactsLeftOut
      tags: [evidence]
      summary: List the artifacts that were not kept
      x-right: read
      responses:
        "200": {description: Each with the reason., content: {application/x-ndjson: {x-line: {$ref: "#/components/schemas/LeftOut"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/traffic:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getTraffic
      tags: [evidence]
      summary: Get a run's connections, installs and uses of secrets
      x-right: read
      responses:
        "200": {description: Those so far., content: {application/x-ndjson: {x-line: {$ref: "#/components/schemas/TrafficLine"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/installs:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: listInstalls
      tags: [evidence]
      summary: List a run's installs
      x-right: read
      responses:
        "200": {description: "Those so far, by command.", content: {application/json: {schema: {$ref: "#/components/schemas/InstallList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/sbom:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getSbom
      tags: [evidence]
      summary: Get a run's installs as an SBOM
      x-right: read
      responses:
        "200": {description: CycloneDX 1.6., content: {application/vnd.cyclonedx+json: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/transcript:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getTranscript
      tags: [evidence]
      summary: Get an agent's transcript
      x-right: read
      responses:
        "200":
          description: What it has said and called so far.
          content: {application/x-ndjson: {x-line: {$ref: "#/components/schemas/TranscriptLine"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/bundle:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getBundle
      tags: [evidence]
      summary: Get a run's bundle
      description: "409 until the run is closed."
      x-right: read
      responses:
        "200": {description: A .tar.gz., content: {application/gzip: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/record:
    parameters: [{$ref: "#/components/parameters/run"}]
    get:
      operationId: getRecord
      tags: [evidence]
      summary: Look a run up in the index
      x-right: audit
      responses:
        "200":
          description: What the index says of the run.
          content: {application/json: {schema: {$ref: "#/components/schemas/EvidenceRecord"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/{run}/holds/{name}:
    parameters: [{$ref: "#/components/parameters/run"}, {$ref: "#/components/parameters/name"}]
    put:
      operationId: placeHold
      tags: [evidence]
      summary: Place a legal hold
      x-right: admin
      requestBody: {content: {application/json: {schema: {type: object, properties: {reason: {type: string}}}}}}
      responses:
        "200":
          description: What the index says of the run.
          content: {application/json: {schema: {$ref: "#/components/schemas/EvidenceRecord"}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: releaseHold
      tags: [evidence]
      summary: Release a legal hold
      x-right: admin
      requestBody: {content: {application/json: {schema: {type: object, properties: {reason: {type: string}}}}}}
      responses:
        "200":
          description: What the index says of the run.
          content: {application/json: {schema: {$ref: "#/components/schemas/EvidenceRecord"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence:
    get:
      operationId: listRecords
      tags: [evidence]
      summary: List the runs in the index
      x-right: audit
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: By id., content: {application/json: {schema: {$ref: "#/components/schemas/EvidenceRecordList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/index:
    get:
      operationId: getIndex
      tags: [evidence]
      summary: Get the signed index
      x-right: audit
      responses:
        "200":
          description: An envelope for each IndexEntry, ending with its head.
          content: {application/x-ndjson: {x-line: {$ref: "#/components/schemas/Envelope"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/key:
    get:
      operationId: getKey
      tags: [evidence]
      summary: Get the key that signs now
      x-right: signed_in
      responses:
        "200": {description: The public key., content: {application/x-pem-file: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/keys:
    get:
      operationId: listKeys
      tags: [evidence]
      summary: List the signing keys
      x-right: signed_in
      responses:
        "200":
          description: The one that signs now comes first.
          content: {application/json: {schema: {$ref: "#/components/schemas/KeyList"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: rotateKey
      tags: [evidence]
      summary: Rotate the signing key
      x-right: admin
      responses:
        "200": {description: The keys., content: {application/json: {schema: {$ref: "#/components/schemas/KeyList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evidence/gc:
    get:
      operationId: planRetention
      tags: [evidence]
      summary: Show what retention would do
      x-right: admin
      responses:
        "200": {description: What is due., content: {application/json: {schema: {$ref: "#/components/schemas/Collection"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: applyRetention
      tags: [evidence]
      summary: Apply retention
      x-right: admin
      responses:
        "200": {description: What was done., content: {application/json: {schema: {$ref: "#/components/schemas/Collection"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/policies:
    get:
      operationId: listPolicies
      tags: [policies]
      summary: List policies
      x-right: read
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200":
          description: The built-in and the stored ones.
          content: {application/json: {schema: {$ref: "#/components/schemas/StoredPolicyList"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/policies/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getPolicy
      tags: [policies]
      summary: Show a policy
      x-right: read
      responses:
        "200": {description: The policy., content: {application/json: {schema: {$ref: "#/components/schemas/StoredPolicy"}}}}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: putPolicy
      tags: [policies]
      summary: Store a policy
      description: Runs that have started keep the one that they pinned.
      x-right: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Policy"}}}}
      responses:
        "200": {description: The policy., content: {application/json: {schema: {$ref: "#/components/schemas/StoredPolicy"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/bindings:
    get:
      operationId: listBindings
      tags: [policies]
      summary: List bindings
      x-right: read
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: The bindings., content: {application/json: {schema: {$ref: "#/components/schemas/PolicyBindingList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: bind
      tags: [policies]
      summary: Bind a policy
      x-right: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BindingRequest"}}}}
      responses:
        "200": {description: The binding., content: {application/json: {schema: {$ref: "#/components/schemas/PolicyBinding"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: unbind
      tags: [policies]
      summary: Remove a binding
      x-right: admin
      parameters:
        - {name: repo, in: query, schema: {type: string}, description: As it was bound.}
        - {name: submitter, in: query, schema: {type: string}, description: As it was bound.}
      responses:
        "200":
          description: The binding that was removed.
          content: {application/json: {schema: {$ref: "#/components/schemas/PolicyBinding"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/policies/replay:
    post:
      operationId: replayPolicy
      tags: [auditing]
      summary: Try a policy on past runs
      x-right: audit
      parameters:
        - {$ref: "#/components/parameters/of_run"}
        - {$ref: "#/components/parameters/of_agent"}
        - {$ref: "#/components/parameters/of_repo"}
        - {$ref: "#/components/parameters/of_policy_name"}
        - {$ref: "#/components/parameters/of_state"}
        - {$ref: "#/components/parameters/of_since"}
        - {$ref: "#/components/parameters/of_until"}
        - {$ref: "#/components/parameters/after"}
        - {$ref: "#/components/parameters/limit"}
        - name: pinned
          in: query
          schema: {type: string, enum: ["true"]}
          description: With no body, replay each run under the policy that it pinned.
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Policy"}}}}
      responses:
        "200": {description: What it would decide otherwise., content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/policies/suggest:
    post:
      operationId: suggestRules
      tags: [auditing]
      summary: Suggest rules from past answers
      x-right: audit
      parameters:
        - {$ref: "#/components/parameters/of_run"}
        - {$ref: "#/components/parameters/of_agent"}
        - {$ref: "#/components/parameters/of_repo"}
        - {$ref: "#/components/parameters/of_policy_name"}
        - {$ref: "#/components/parameters/of_state"}
        - {$ref: "#/components/parameters/of_since"}
        - {$ref: "#/components/parameters/of_until"}
        - {name: name, in: query, schema: {type: string}, description: The file's name in the diff.}
        - name: min_runs
          in: query
          schema: {type: integer, minimum: 1, maximum: 1000}
          description: How many runs must agree; 3 if left out.
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 10000}
          description: The most runs to read; 1000 if left out.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Policy"}}}}
      responses:
        "200":
          description: The rules, and the policy with them.
          content: {application/json: {schema: {$ref: "#/components/schemas/Suggestions"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/audit/search:
    get:
      operationId: search
      tags: [auditing]
      summary: Search past runs
      x-right: audit
      parameters:
        - {$ref: "#/components/parameters/of_run"}
        - {$ref: "#/components/parameters/of_agent"}
        - {$ref: "#/components/parameters/of_repo"}
        - {$ref: "#/components/parameters/of_policy_name"}
        - {$ref: "#/components/parameters/of_state"}
        - {$ref: "#/components/parameters/of_since"}
        - {$ref: "#/components/parameters/of_until"}
        - {name: package, in: query, schema: {type: string}, description: "`[MANAGER:]NAME[@VERSION]`, with `*` for any characters."}
        - {name: host, in: query, schema: {type: string}, description: A host.}
        - {name: secret, in: query, schema: {type: string}, description: A secret's name.}
        - {name: path, in: query, schema: {type: string}, description: A changed path.}
        - {name: approved_by, in: query, schema: {type: string}, description: A reviewer.}
        - {$ref: "#/components/parameters/after"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000}, description: "100 if left out."}
      responses:
        "200": {description: A run's rows stay on one page., content: {application/json: {schema: {$ref: "#/components/schemas/HitList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/audit/agents:
    get:
      operationId: compareAgents
      tags: [auditing]
      summary: Compare agents
      x-right: audit
      parameters:
        - {$ref: "#/components/parameters/of_run"}
        - {$ref: "#/components/parameters/of_agent"}
        - {$ref: "#/components/parameters/of_repo"}
        - {$ref: "#/components/parameters/of_policy_name"}
        - {$ref: "#/components/parameters/of_state"}
        - {$ref: "#/components/parameters/of_since"}
        - {$ref: "#/components/parameters/of_until"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000}, description: The most failures; 100 if left out.}
      responses:
        "200": {description: The comparison., content: {application/json: {schema: {$ref: "#/components/schemas/Comparison"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/audit/rebuild:
    post:
      operationId: rebuildTables
      tags: [auditing]
      summary: Rebuild the tables from Kafka
      x-right: admin
      responses:
        "200":
          description: What was read, once the new tables are in use.
          content:
            application/json:
              schema:
                type: object
                required: [runs, events]
                properties:
                  runs: {type: integer, format: int64}
                  events: {type: integer, format: int64}
        default: {$ref: "#/components/responses/Problem"}
  /v1/whoami:
    get:
      operationId: whoami
      tags: [identity]
      summary: Show whom the token proves
      x-right: signed_in
      responses:
        "200": {description: The caller., content: {application/json: {schema: {$ref: "#/components/schemas/Identity"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tokens:
    post:
      operationId: createToken
      tags: [identity]
      summary: Make a token
      description: A submitter can make only an agent's token for their own run.
      x-right: submit
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TokenRequest"}}}}
      responses:
        "201": {description: "The token, with its secret.", content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listTokens
      tags: [identity]
      summary: List tokens
      x-right: signed_in
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200":
          description: All for an admin or an auditor, else the caller's own.
          content: {application/json: {schema: {$ref: "#/components/schemas/TokenList"}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: revokeTokens
      tags: [identity]
      summary: Revoke all of a principal's tokens
      x-right: signed_in
      parameters: [{name: name, in: query, required: true, schema: {type: string}, description: The principal.}]
      responses:
        "200": {description: Those that were revoked., content: {application/json: {schema: {$ref: "#/components/schemas/TokenList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tokens/{token}:
    parameters: [{$ref: "#/components/parameters/token"}]
    delete:
      operationId: revokeToken
      tags: [identity]
      summary: Revoke a token
      x-right: signed_in
      responses:
        "200": {description: The token., content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sign-in-links:
    post:
      operationId: createSignInLink
      tags: [identity]
      summary: Make a code that signs a browser in
      x-right: signed_in
      responses:
        "201":
          description: The code.
          content:
            application/json:
              schema:
                type: object
                required: [code, expires_at]
                properties:
                  code: {type: string}
                  expires_at: {type: string, format: date-time}
        default: {$ref: "#/components/responses/Problem"}
  /v1/nodes:
    get:
      operationId: listNodes
      tags: [operation]
      summary: List nodes
      x-right: audit
      responses:
        "200": {description: By name., content: {application/json: {schema: {$ref: "#/components/schemas/NodeList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/nodes/{node}/drain:
    parameters: [{$ref: "#/components/parameters/node"}]
    post:
      operationId: drainNode
      tags: [operation]
      summary: Give a node no new runs
      x-right: admin
      responses:
        "200": {description: The node., content: {application/json: {schema: {$ref: "#/components/schemas/Node"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/nodes/{node}/resume:
    parameters: [{$ref: "#/components/parameters/node"}]
    post:
      operationId: resumeNode
      tags: [operation]
      summary: Take a node back into service
      x-right: admin
      responses:
        "200": {description: The node., content: {application/json: {schema: {$ref: "#/components/schemas/Node"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/nodes/{node}/evict:
    parameters: [{$ref: "#/components/parameters/node"}]
    post:
      operationId: evictNode
      tags: [operation]
      summary: Give a node up as lost
      x-right: admin
      responses:
        "200": {description: The node., content: {application/json: {schema: {$ref: "#/components/schemas/Node"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/storage:
    get:
      operationId: listStorage
      tags: [operation]
      summary: Show what takes space
      x-right: admin
      parameters: [{$ref: "#/components/parameters/older_than"}]
      responses:
        "200": {description: By kind., content: {application/json: {schema: {$ref: "#/components/schemas/UsageList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/storage/gc:
    post:
      operationId: reclaimStorage
      tags: [operation]
      summary: Remove what has expired
      x-right: admin
      parameters: [{$ref: "#/components/parameters/older_than"}]
      responses:
        "200": {description: By kind., content: {application/json: {schema: {$ref: "#/components/schemas/UsageList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/branches:
    get:
      operationId: listBranches
      tags: [operation]
      summary: List superseded branches
      x-right: admin
      parameters: [{$ref: "#/components/parameters/older_than"}]
      responses:
        "200": {description: The branches., content: {application/json: {schema: {$ref: "#/components/schemas/BranchList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/branches/gc:
    post:
      operationId: deleteBranches
      tags: [operation]
      summary: Delete superseded branches
      x-right: admin
      parameters: [{$ref: "#/components/parameters/older_than"}]
      responses:
        "200": {description: The branches., content: {application/json: {schema: {$ref: "#/components/schemas/BranchList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/dead-letters:
    get:
      operationId: listDeadLetters
      tags: [operation]
      summary: List dead letters
      x-right: audit
      parameters: [{$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: Newest first., content: {application/json: {schema: {$ref: "#/components/schemas/DeadLetterList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/dead-letters/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getDeadLetter
      tags: [operation]
      summary: Show a dead letter
      x-right: audit
      responses:
        "200": {description: The dead letter., content: {application/json: {schema: {$ref: "#/components/schemas/WholeDeadLetter"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/dead-letters/{id}/resend:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: resendDeadLetter
      tags: [operation]
      summary: Send a dead letter again
      x-right: admin
      responses:
        "200": {description: The dead letter., content: {application/json: {schema: {$ref: "#/components/schemas/DeadLetter"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/forges:
    get:
      operationId: checkForges
      tags: [operation]
      summary: Check the forges, trackers and notifications
      x-right: admin
      responses:
        "200": {description: What is configured., content: {application/json: {schema: {$ref: "#/components/schemas/Forges"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /webhooks/{tracker}:
    parameters: [{$ref: "#/components/parameters/tracker"}]
    post:
      operationId: receiveWebhook
      tags: [operation]
      summary: Take a tracker's webhook
      description: The body is the tracker's own, and its signature stands in place of a token.
      x-right: open
      security: []
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: It is settled., content: {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}}
        "202":
          description: It is stored, and will be settled.
          content: {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}
        default: {$ref: "#/components/responses/Problem"}
  /healthz:
    get:
      operationId: getHealth
      tags: [operation]
      summary: Ask whether the process is alive
      x-right: open
      security: []
      responses:
        "200":
          description: It is.
          content: {application/json: {schema: {type: object, required: [alive], properties: {alive: {type: boolean}}}}}
        default: {$ref: "#/components/responses/Problem"}
  /readyz:
    get:
      operationId: getReadiness
      tags: [operation]
      summary: Ask whether the process can serve
      x-right: open
      security: []
      responses:
        "200": {description: It can., content: {application/json: {schema: {$ref: "#/components/schemas/Readiness"}}}}
        "503": {description: It cannot., content: {application/json: {schema: {$ref: "#/components/schemas/Readiness"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /metrics:
    get:
      operationId: getMetrics
      tags: [operation]
      summary: Get this process's metrics
      x-right: audit
      responses:
        "200": {description: In Prometheus's text format., content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /openapi.json:
    get:
      operationId: getDescription
      tags: [operation]
      summary: Get this description
      x-right: open
      security: []
      responses:
        "200": {description: "It, with the task and policy schemas included.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
x-other-routes:
  mcp: {description: "The Model Context Protocol, by streamable HTTP.", routes: [POST /mcp]}
  sdks:
    description: What the E2B and Novita SDKs call, as E2B's specifications have it.
    routes: [POST /sandboxes, POST /v2/sandboxes, GET /sandboxes, GET /v2/sandboxes, "GET /sandboxes/{run}", "DELETE /sandboxes/{run}",
      "POST /sandboxes/{run}/connect", "POST /v2/sandboxes/{run}/connect", "POST /sandboxes/{run}/timeout", "POST /sandboxes/{run}/pause",
      GET /health, GET /files, POST /files, POST /process.Process/Start, POST /process.Process/Connect, POST /process.Process/List,
      POST /process.Process/SendInput, POST /process.Process/StreamInput, POST /process.Process/CloseStdin, POST /process.Process/Update,
      POST /process.Process/SendSignal, POST /filesystem.Filesystem/Stat, POST /filesystem.Filesystem/ListDir,
      POST /filesystem.Filesystem/MakeDir, POST /filesystem.Filesystem/Move, POST /filesystem.Filesystem/Remove,
      POST /filesystem.Filesystem/WatchDir, POST /filesystem.Filesystem/CreateWatcher, POST /filesystem.Filesystem/GetWatcherEvents,
      POST /filesystem.Filesystem/RemoveWatcher, GET /sandboxes/quota, GET /sandboxes/events, "ANY /sandboxes/{sandbox}/{call}",
      ANY /snapshots, "ANY /templates/{*rest}", "ANY /v2/templates/{*rest}", ANY /v3/templates, "ANY /volumes/{*rest}",
      "ANY /volumecontent/{*rest}", "ANY /secrets/{*rest}"]
  pages:
    description: The web pages, for people.
    routes: [GET /, GET /runs, "GET /runs/{run}", "GET /runs/{run}/file", "GET /runs/{run}/image", "GET /runs/{run}/patch",
      "GET /runs/{run}/artifact", "GET /runs/{run}/commands/{command}", "GET /runs/{run}/commands/{command}/output",
      "POST /runs/{run}/validation", "GET /approvals/{approval}", "POST /approvals/{approval}", "GET /assets/{name}", GET /login,
      POST /login, GET /login/oidc, GET /login/oidc/callback, GET /token, POST /token, POST /logout]
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: A local server's first token is in $CORDON_HOME/token.}
  parameters:
    run: {name: run, in: path, required: true, description: A run's id., schema: {type: string}}
    command: {name: command, in: path, required: true, description: A command's id., schema: {type: string}}
    approval: {name: approval, in: path, required: true, description: An approval's id., schema: {type: string}}
    preview: {name: preview, in: path, required: true, description: A preview's id., schema: {type: string}}
    token: {name: token, in: path, required: true, description: "A token's id, not its secret.", schema: {type: string}}
    node: {name: node, in: path, required: true, description: A node's name., schema: {type: string}}
    name: {name: name, in: path, required: true, description: "Up to 63 letters, digits, `-` or `_`.", schema: {type: string}}
    id: {name: id, in: path, required: true, description: A dead letter's id., schema: {type: string}}
    port:
      name: port
      in: path
      required: true
      description: A port of the sandbox's loopback.
      schema: {type: integer, minimum: 1, maximum: 65535}
    round: {name: round, in: path, required: true, description: A round., schema: {type: integer, minimum: 1}}
    tracker: {name: tracker, in: path, required: true, description: An entry of `trackers` in config.yaml., schema: {type: string}}
    verb:
      name: verb
      in: path
      required: true
      description: What the browser is to do.
      schema: {type: string, enum: [navigate, read, click, type, press, scroll, screenshot, devtools]}
    after: {name: after, in: query, description: The `next` of the page before., schema: {type: string}}
    limit:
      name: limit
      in: query
      description: The most items in a page; 100 if left out.
      schema: {type: integer, minimum: 1, maximum: 1000}
    path:
      name: path
      in: query
      required: true
      description: A path in the sandbox, or relative to the checkout.
      schema: {type: string}
    older_than:
      name: older_than
      in: query
      description: In place of the configured periods.
      schema: {$ref: "#/components/schemas/Duration"}
    of_run: {name: run, in: query, description: Only this run., schema: {type: string}}
    of_agent: {name: agent, in: query, description: Only this agent's runs; `commands` for those with none., schema: {type: string}}
    of_repo: {name: repo, in: query, description: "Only these repositories, with `*` for any characters.", schema: {type: string}}
    of_policy_name: {name: policy_name, in: query, description: Only runs that pinned this stored policy., schema: {type: string}}
    of_state: {name: state, in: query, description: Only runs in this state., schema: {$ref: "#/components/schemas/RunState"}}
    of_since: {name: since, in: query, description: "Only runs from this age, date or time on.", schema: {type: string}}
    of_until: {name: until, in: query, description: "Only runs before this age, date or time.", schema: {type: string}}
  responses:
    Problem:
      description: The request was not served. After 429, 503 or 507, try again.
      headers: {Retry-After: {description: "Seconds to wait, if waiting helps.", schema: {type: integer}}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    Problem:
      description: Why a request was not served, by RFC 9457.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string, description: "The cause, as a word for programs."}
        status: {type: integer}
        detail: {type: string, description: "What happened and what to do, for a person."}
    Duration: {description: A time with a unit., type: string, examples: ["90s", "1h30m"]}
    Task: {$ref: task.schema.json}
    Policy: {$ref: policy.schema.json}
    Run:
      description: A run as it stands.
      type: object
      required: [id, state, round, seq, submitter, created_at, updated_at, source, repo, ref, prompt, agent, conversation, claim, commands,
        uncommitted, deliver, policy, queue, node, base_commit, branch, clone_folder, sandbox, ready, approvals, checks, tree, change,
        tests, artifacts, feedback, approved, delivery, failure, warnings, parent, validates, snapshots, owner, expires_at, cleaned]
      properties:
        id: {type: string}
        state: {$ref: "#/components/schemas/RunState"}
        round: {type: integer, description: From 1.}
        seq: {type: integer, description: The last event's place in the stream.}
        submitter: {type: string}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
        source: {anyOf: [{$ref: "#/components/schemas/TaskSource"}, {type: "null"}]}
        repo: {type: [string, "null"]}
        ref: {type: [string, "null"]}
        prompt: {type: [string, "null"]}
        agent: {type: [string, "null"]}
        conversation: {anyOf: [{$ref: "#/components/schemas/Conversation"}, {type: "null"}]}
        claim: {anyOf: [{$ref: "#/components/schemas/Claim"}, {type: "null"}]}
        commands: {type: array, items: {type: string}, description: "The task's, each cut at 200 characters."}
        uncommitted: {type: boolean}
        deliver: {$ref: "#/components/schemas/DeliveryKind"}
        policy: {anyOf: [{$ref: "#/components/schemas/PinnedPolicy"}, {type: "null"}]}
        queue: {anyOf: [{$ref: "#/components/schemas/QueuePlace"}, {type: "null"}]}
        node: {type: [string, "null"]}
        base_commit: {type: [string, "null"]}
        branch: {type: string}
        clone_folder: {type: [string, "null"], description: "For a run that adopted a clone, the folder that is its checkout."}
        sandbox: {anyOf: [{$ref: "#/components/schemas/SandboxStarted"}, {type: "null"}]}
        ready: {type: boolean, description: Whether set-up is done and an external agent's commands run now.}
        approvals: {type: array, items: {type: string}, description: The ids of those that wait.}
        checks: {type: array, items: {$ref: "#/components/schemas/Check"}, description: This round's.}
        tree: {type: [string, "null"], description: The captured git tree.}
        change: {anyOf: [{$ref: "#/components/schemas/Change"}, {type: "null"}]}
        tests: {anyOf: [{$ref: "#/components/schemas/TestResults"}, {type: "null"}]}
        artifacts: {type: array, items: {$ref: "#/components/schemas/File"}}
        feedback: {type: [string, "null"], description: "The reviewer's comment that started this round, or that rejected the change."}
        approved: {type: boolean, description: "Whether the change was approved, even if its delivery then failed."}
        delivery: {anyOf: [{$ref: "#/components/schemas/ChangeDelivered"}, {type: "null"}]}
        failure: {anyOf: [{$ref: "#/components/schemas/Failure"}, {type: "null"}]}
        warnings: {type: array, items: {type: string}}
        parent: {anyOf: [{$ref: "#/components/schemas/ForkParent"}, {type: "null"}]}
        validates: {type: [string, "null"], description: "For a clean room, the run whose change it tries."}
        snapshots: {type: integer, description: How many it has.}
        owner: {type: [string, "null"], description: "Whose a paused run is, or a failed one that is kept."}
        expires_at: {type: [string, "null"], format: date-time, description: When that run is removed.}
        cleaned: {type: boolean, description: Whether the sandbox and the workspace are gone and the evidence is closed.}
    Conversation:
      description: The work of an agent inside the sandbox.
      type: object
      required: [id, turns, tokens, resumptions]
      properties:
        id: {type: [string, "null"]}
        turns: {type: integer}
        tokens: {$ref: "#/components/schemas/TokenUsage"}
        resumptions: {type: array, items: {$ref: "#/components/schemas/Resumed"}}
    Resumed:
      description: Why an agent was started again.
      type: object
      required: [session, round, cause, by, message]
      properties:
        session: {type: string}
        round: {type: integer}
        cause: {$ref: "#/components/schemas/ResumptionCause"}
        by: {type: [string, "null"]}
        message: {type: [string, "null"]}
    PinnedPolicy:
      description: A run's policy. An inline one has no name.
      type: object
      required: [name, digest]
      properties:
        name: {type: [string, "null"]}
        digest: {type: string}
    QueuePlace:
      description: Why a run waits for a node.
      type: object
      required: [place, reason, message]
      properties:
        place: {type: integer}
        reason: {type: string}
        message: {type: string}
    ForkParent:
      description: What a fork goes on from.
      type: object
      required: [run, snapshot]
      properties:
        run: {type: string}
        snapshot: {type: integer}
    Check:
      description: One of a task's checks.
      type: object
      required: [id, command, state, exit_code, passed]
      properties:
        id: {type: string}
        command: {type: string}
        state: {$ref: "#/components/schemas/CommandState"}
        exit_code: {type: [integer, "null"]}
        passed: {type: boolean}
    Change:
      description: A captured change.
      type: object
      required: [files, added, removed, paths, risk, findings, blocks]
      properties:
        files: {type: integer}
        added: {type: integer, format: int64}
        removed: {type: integer, format: int64}
        paths: {type: array, items: {$ref: "#/components/schemas/ChangedPath"}, description: May hold fewer than `files`.}
        risk: {anyOf: [{$ref: "#/components/schemas/Risk"}, {type: "null"}]}
        findings: {type: array, items: {type: string}}
        blocks: {type: array, items: {type: string}, description: Why it cannot be approved. Empty if it can.}
    File:
      description: A file by its path, size and digest.
      type: object
      required: [path, size, digest]
      properties:
        path: {type: string}
        size: {type: integer, format: int64}
        digest: {type: string}
    Event:
      description: An accepted event.
      type: object
      required: [seq, type, run, id, at, epoch, round, by, body]
      properties:
        seq: {type: integer, description: From 1.}
        type: {type: string}
        run: {type: string}
        id: {type: string}
        at: {type: string, format: date-time}
        epoch: {type: integer}
        round: {type: integer}
        by: {type: string}
        body: {type: object, description: "The fields of the Avro record that `type` names, with bytes in base64."}
    OutputStreamName: {description: One of a command's two output streams., type: string, enum: [stdout, stderr]}
    OutputChunk:
      description: Bytes that a command wrote, exactly as written.
      type: object
      required: [type, command, sequence, stream, skipped, data]
      properties:
        type: {type: string, enum: [OutputChunk]}
        command: {type: string, description: The command's id.}
        sequence: {type: integer, description: "The chunk's place in the command's output, from 0, over both streams."}
        stream: {$ref: "#/components/schemas/OutputStreamName", description: The stream that was written to.}
        skipped:
          type: integer
          format: int64
          description: How many bytes of this stream were left out just before this chunk, past the output limit.
        data: {type: string, contentEncoding: base64, description: The bytes. A character may be split between chunks.}
    StreamLine: {oneOf: [{$ref: "#/components/schemas/Event"}, {$ref: "#/components/schemas/OutputChunk"}]}
    SnapshotKind:
      description: "Why a snapshot was taken: before the first command, after commands, or for a pause."
      type: string
      enum: [start, checkpoint, pause]
    PathChange: {description: What a change does to a path., type: string, enum: [added, modified, deleted, renamed]}
    WrittenPath:
      description: A file or link of the checkout that differs from the snapshot before.
      type: object
      required: [path, change]
      properties:
        path: {type: string, description: "The path, relative to the checkout."}
        change: {$ref: "#/components/schemas/PathChange", description: What happened to it.}
    Snapshot:
      description: The node stored the workspace and the agent's home. The bytes are encrypted, and in no bundle.
      type: object
      required: [number, kind, seq, root, files, bytes, secrets, commands, written, paths, warnings, at]
      properties:
        number: {type: integer, description: "The snapshot's number in the run, from 1."}
        kind: {$ref: "#/components/schemas/SnapshotKind", description: Why it was taken.}
        seq: {type: integer, description: How many of the run's events had happened when it was begun.}
        root:
          type: [string, "null"]
          description: Where it is in the snapshot store, and the digest over all that it holds; none when it could not be taken.
        files: {type: integer, format: int64, description: How many files and links it holds.}
        bytes: {type: integer, format: int64, description: Their size.}
        secrets: {type: array, items: {type: string}, description: The names of the secrets that were available to the run.}
        commands:
          type: array
          items: {type: string}
          description: The commands that ran since the snapshot before, one or more of which wrote these paths.
        written: {type: integer, format: int64, description: How many paths were written since the snapshot before.}
        paths:
          type: array
          items: {$ref: "#/components/schemas/WrittenPath"}
          description: The first of those paths, as many as fit an event.
        warnings: {type: array, items: {type: string}, description: "What it passed over, or why it could not be taken."}
        at: {type: string, format: date-time}
    ForkRequest:
      description: What is to differ from the parent's task.
      type: object
      properties:
        id: {type: string}
        snapshot: {type: integer, minimum: 1, description: "Left out, the latest."}
        prompt: {type: string}
        agent: {type: string}
        commands: {type: array, items: {type: string}}
        checks: {type: array, items: {type: string}}
        deliver: {$ref: "#/components/schemas/DeliveryKind"}
      additionalProperties: false
    CommandRequest:
      description: A command for a fresh Bash.
      type: object
      required: [command]
      properties:
        command: {type: string}
        id: {type: string, description: The same id again is the same command.}
        cwd: {type: string, description: "Relative to the run's checkout, which is the default."}
        env: {type: object, additionalProperties: {type: string}, description: The log holds only the names.}
        stdin: {type: string}
        timeout: {$ref: "#/components/schemas/Duration"}
        background: {type: boolean, description: "The run does not wait for it, and it ends with the sandbox."}
        stream_input: {type: boolean, description: Its input comes by the input route.}
        terminal: {$ref: "#/components/schemas/Terminal"}
        wait: {type: boolean, description: "With false, the answer comes at once."}
      additionalProperties: false
    Terminal:
      description: A terminal's size.
      type: object
      required: [columns, rows]
      properties:
        columns: {type: integer, minimum: 1, maximum: 65535}
        rows: {type: integer, minimum: 1, maximum: 65535}
      additionalProperties: false
    Command:
      description: A command as it stands.
      type: object
      required: [id, seq, kind, round, command, cwd, state, decision, rule, reason, approval, exit_code, pid, started_at, duration_ms,
        stdout, stderr, stdout_bytes, stderr_bytes, truncated, background, alive]
      properties:
        id: {type: string}
        seq: {type: integer}
        kind: {$ref: "#/components/schemas/CommandKind"}
        round: {type: integer}
        command: {type: string}
        cwd: {type: string}
        state: {$ref: "#/components/schemas/CommandState"}
        decision: {anyOf: [{$ref: "#/components/schemas/Decision"}, {type: "null"}]}
        rule: {type: [string, "null"]}
        reason: {type: [string, "null"], description: "Why it was held, refused or ended."}
        approval: {type: [string, "null"]}
        exit_code: {type: [integer, "null"]}
        pid: {type: [integer, "null"]}
        started_at: {type: [string, "null"], format: date-time}
        duration_ms: {type: [integer, "null"], format: int64}
        stdout: {type: string, description: "As text. In a list, at most the last 4 KB."}
        stderr: {type: string, description: "As text. In a list, at most the last 4 KB."}
        stdout_bytes: {type: integer, format: int64}
        stderr_bytes: {type: integer, format: int64}
        truncated: {type: boolean}
        background: {type: boolean}
        alive: {type: boolean, description: Whether any of its processes still runs.}
    Trace:
      description: A command's process tree, and the workspace files that it read.
      type: object
      required: [programs, reads, left_out]
      properties:
        programs: {type: array, items: {$ref: "#/components/schemas/Program"}}
        reads: {type: array, items: {type: string}}
        left_out: {type: integer, format: int64}
    Process:
      description: A live process of the sandbox.
      type: object
      required: [command, pid, parent, arguments]
      properties:
        command: {type: [string, "null"]}
        pid: {type: integer}
        parent: {type: integer}
        arguments: {type: array, items: {type: string}}
    FileEntry:
      description: A file as the sandbox sees it.
      type: object
      required: [path, type, size, mode, owner, group, modified, target]
      properties:
        path: {type: string}
        type: {type: string, enum: [file, folder, link, other]}
        size: {type: integer, format: int64}
        mode: {type: integer}
        owner: {type: string}
        group: {type: string}
        modified: {type: string, format: date-time}
        target: {type: [string, "null"], description: Where a link leads.}
    FileChange:
      description: A change in a watched folder.
      type: object
      required: [type, name, entry]
      properties:
        type: {type: string, enum: [create, write, remove, rename, chmod]}
        name: {type: string}
        entry: {anyOf: [{$ref: "#/components/schemas/FileEntry"}, {type: "null"}]}
    WatchLine:
      oneOf:
        - {$ref: "#/components/schemas/FileChange"}
        - {description: Why the watch ends., type: object, required: [ended], properties: {ended: {type: string}}}
    CloneRequest:
      description: A clone that was made in the sandbox.
      type: object
      required: [repo, folder]
      properties:
        repo: {type: string}
        folder: {type: string}
        ref: {type: string}
        commit: {type: string}
        deliver: {$ref: "#/components/schemas/DeliveryKind"}
      additionalProperties: false
    Clone:
      description: What became of a clone.
      type: object
      required: [state, repo, commit, folder]
      properties:
        state: {type: string, enum: [adopted, pending]}
        repo: {type: string}
        commit: {type: [string, "null"]}
        folder: {type: string}
    Browser:
      description: The command that is a sandbox's browser.
      type: object
      required: [command, state]
      properties:
        command: {type: string}
        state: {$ref: "#/components/schemas/CommandState"}
    BrowserOrder:
      description: Each verb takes only its own keys.
      type: object
      properties:
        url: {type: string, description: navigate}
        selector: {type: string, description: "click, type, read"}
        x: {type: integer, minimum: 0, maximum: 100000, description: "click, scroll"}
        "y": {type: integer, minimum: 0, maximum: 100000, description: "click, scroll"}
        button: {type: string, enum: [left, right, middle], description: click}
        count: {type: integer, minimum: 1, maximum: 3, description: click}
        text: {type: string, description: type}
        submit: {type: boolean, description: type}
        key: {type: string, description: press}
        dx: {type: integer, minimum: -100000, maximum: 100000, description: scroll}
        dy: {type: integer, minimum: -100000, maximum: 100000, description: scroll}
        offset: {type: integer, minimum: 0, description: read}
        viewport:
          anyOf:
            - {type: string, examples: ["1280x800"]}
            - type: object
              required: [width, height]
              properties:
                width: {type: integer, minimum: 200, maximum: 4000}
                height: {type: integer, minimum: 200, maximum: 4000}
          description: screenshot
        full_page: {type: boolean, description: screenshot}
        ttl: {$ref: "#/components/schemas/Duration", description: devtools}
      additionalProperties: false
    BrowserPage:
      description: The page after an order.
      type: object
      properties:
        url: {type: string}
        title: {type: string}
        status: {type: integer}
        width: {type: integer}
        height: {type: integer}
        scroll_y: {type: integer}
        page_height: {type: integer}
        loading: {type: boolean}
        dialog: {type: string}
        text: {type: string, description: read}
        next_offset: {type: integer, description: "read, if there is more text"}
        controls: {type: array, items: {$ref: "#/components/schemas/Control"}, description: read}
        more_controls: {type: integer, description: read}
        artifact: {type: string, description: screenshot}
        size: {type: integer, format: int64, description: screenshot}
        digest: {type: string, description: screenshot}
    Control:
      description: A link, a button or a field.
      type: object
      required: [kind, label, selector]
      properties:
        kind: {type: string}
        label: {type: string}
        selector: {type: string}
    PreviewRequest:
      description: A port to give a URL.
      type: object
      required: [port]
      properties:
        port: {type: integer, minimum: 1, maximum: 65535}
        ttl: {$ref: "#/components/schemas/Duration", description: "An hour if left out, and at most a day."}
        commands: {type: array, items: {type: string}, description: "During review, the ids of the commands that serve the port."}
      additionalProperties: false
    Preview:
      description: A URL for a port of the sandbox.
      type: object
      required: [id, port, state, url, opened_by, opened_at, expires_at, tree, commands, reason]
      properties:
        id: {type: string}
        port: {type: integer}
        state: {type: string, enum: [starting, open, closed]}
        url: {type: [string, "null"], description: Only in the answer that opens it.}
        opened_by: {type: string}
        opened_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        tree: {type: [string, "null"]}
        commands: {type: array, items: {type: string}}
        reason: {type: [string, "null"], description: Why it closed.}
    Approval:
      description: A question for a reviewer.
      type: object
      required: [id, run, kind, state, summary, details, digest, action, round, requested_at, deadline, decided_by, decided_at, comment,
        needs, approved_by, blocks, scopes, scope, rule, draft, cannot_approve]
      properties:
        id: {type: string}
        run: {type: string}
        kind: {$ref: "#/components/schemas/ApprovalKind"}
        state: {type: string, enum: [pending, approved, rejected, changes_requested, unanswered, withdrawn]}
        summary: {type: string}
        details: {type: object, additionalProperties: {type: string}}
        digest: {type: string, description: Of exactly what is shown. An answer repeats it.}
        action: {type: [string, "null"]}
        round: {type: integer}
        requested_at: {type: string, format: date-time}
        deadline: {type: string, format: date-time}
        decided_by: {type: [string, "null"]}
        decided_at: {type: [string, "null"], format: date-time}
        comment: {type: [string, "null"]}
        needs: {type: array, items: {$ref: "#/components/schemas/Need"}}
        approved_by: {type: array, items: {$ref: "#/components/schemas/Approver"}}
        blocks: {type: array, items: {type: string}, description: Why nobody can approve it.}
        scopes: {type: array, items: {$ref: "#/components/schemas/ApprovalScope"}}
        scope: {anyOf: [{$ref: "#/components/schemas/ApprovalScope"}, {type: "null"}]}
        rule: {type: [string, "null"], description: The rule that approved it in place of people.}
        draft: {type: boolean}
        cannot_approve: {type: [string, "null"], description: Why this caller cannot.}
    Need:
      description: Who must approve.
      type: object
      required: [approvals, group, reason, given]
      properties:
        approvals: {type: integer}
        group: {type: [string, "null"]}
        reason: {type: string}
        given: {type: integer}
    Approver:
      description: Who has approved.
      type: object
      required: [name, groups, at, comment]
      properties:
        name: {type: string}
        groups: {type: array, items: {type: string}}
        at: {type: string, format: date-time}
        comment: {type: [string, "null"]}
    Answer:
      description: A reviewer's answer.
      type: object
      required: [decision, digest]
      properties:
        decision: {type: string, enum: [approve, reject, request_changes]}
        digest: {type: string}
        comment: {type: string}
        scope: {$ref: "#/components/schemas/ApprovalScope"}
      additionalProperties: false
    Review:
      description: What leads a change's review.
      type: object
      required: [run, round, tree, risk, findings, blocks, approval, validation, sent_back]
      properties:
        run: {type: string}
        round: {type: integer}
        tree: {type: string}
        risk: {anyOf: [{$ref: "#/components/schemas/Risk"}, {type: "null"}]}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        blocks: {type: array, items: {type: string}}
        approval: {anyOf: [{$ref: "#/components/schemas/Approval"}, {type: "null"}]}
        validation: {anyOf: [{$ref: "#/components/schemas/Validation"}, {type: "null"}]}
        sent_back: {anyOf: [{$ref: "#/components/schemas/SentBack"}, {type: "null"}]}
    SentBack:
      description: The request for changes that started this round.
      type: object
      required: [round, by, comment]
      properties:
        round: {type: integer}
        by: {type: string}
        comment: {type: [string, "null"]}
    Validation:
      description: A clean room.
      type: object
      required: [number, requested_by, requested_at, state, reason, before_run, after_run, checks, fixed_tests, broken_tests]
      properties:
        number: {type: integer}
        requested_by: {type: string}
        requested_at: {type: string, format: date-time}
        state: {type: string, enum: [running, stopped, reproduced, not_reproduced, inconclusive]}
        reason: {type: [string, "null"]}
        before_run: {type: string}
        after_run: {type: string}
        checks: {type: array, items: {$ref: "#/components/schemas/CheckComparison"}}
        fixed_tests: {type: array, items: {type: string}}
        broken_tests: {type: array, items: {type: string}}
    LeftOut:
      description: A file that was not kept.
      type: object
      required: [path, size, reason]
      properties:
        path: {type: string}
        size: {type: integer, format: int64}
        reason: {type: string}
    ConnectionLine:
      description: One connection, or one request where the proxy reads requests.
      type: object
      required: [type, sandbox, at, command, host, port, method, path, purpose, allowed, rule, action, problem, status, sent, received,
        duration_ms]
      properties:
        type: {type: string, enum: [connection]}
        sandbox: {type: integer}
        at: {type: string, format: date-time, description: When it began.}
        command: {type: [string, "null"], description: "The command that made it, where that is known."}
        host: {type: string, description: The host.}
        port: {type: integer, description: The port.}
        method: {type: [string, "null"], description: The request's method.}
        path: {type: [string, "null"], description: "The request's path, without its query."}
        purpose: {type: [string, "null"], description: The purpose of the rule that let it through.}
        allowed: {type: boolean, description: Whether it was let through.}
        rule: {type: string, description: The rule that decided.}
        action: {type: [string, "null"], description: The action whose decision or grant covers it.}
        problem: {type: [string, "null"], description: "Why it was refused, or what broke."}
        status: {type: [integer, "null"], description: The answer's HTTP status.}
        sent: {type: integer, format: int64, description: "Bytes from the sandbox; for a request, its body."}
        received: {type: integer, format: int64, description: "Bytes to the sandbox; for a request, the answer's body."}
        duration_ms: {type: integer, format: int64, description: How long it took.}
    PackageFile:
      description: One file of a package, and every fact that its decision uses.
      type: object
      required: [manager, name, version, locked, age_ms, scripts]
      properties:
        manager: {type: string, description: "The package manager, such as npm."}
        name: {type: string, description: The package's name.}
        version: {type: string, description: Its version.}
        locked:
          type: boolean
          description: Whether a lockfile that the run started with names this version; true where the manager has no lockfile.
        age_ms:
          type: [integer, "null"]
          format: int64
          description: How long ago it was released; none when the registry does not say or no rule asks.
        scripts: {type: array, items: {type: string}, description: "The install scripts that it carries, by name."}
    InstallRecord:
      description: A package's file came through whole.
      type: object
      required: [command, registry, download, file, digest, approved_by]
      properties:
        command: {type: [string, "null"], description: "The command that fetched it, where that is known."}
        registry: {type: string, description: The registry's address.}
        download: {$ref: "#/components/schemas/PackageFile", description: The package.}
        file: {type: string, description: The file's name.}
        digest: {type: string, description: The SHA-256 of the bytes that came through.}
        approved_by: {type: array, items: {type: string}, description: "Who approved it, if anyone had to."}
    InstallLine:
      description: The fields of InstallRecord, as a line of traffic.
      type: object
      required: [type, sandbox, command, registry, download, file, digest, approved_by]
      properties:
        type: {type: string, enum: [install]}
        sandbox: {type: integer}
        command: {type: [string, "null"]}
        registry: {type: string}
        download: {$ref: "#/components/schemas/PackageFile"}
        file: {type: string}
        digest: {type: string}
        approved_by: {type: array, items: {type: string}}
    ScriptRun:
      description: The exec gate saw a package's install script start. Secrets in it are masked.
      type: object
      required: [command, manager, name, version, script, text]
      properties:
        command: {type: string, description: The command that it ran in.}
        manager: {type: string, description: The package manager.}
        name: {type: string, description: The package's name.}
        version: {type: [string, "null"], description: "Its version, where that is known."}
        script:
          type: string
          description: The script, as its manager or PackageFile names it; unknown when neither the package's manifest nor its file tells.
        text: {type: string, description: "The start of what ran, as shell text."}
    ScriptLine:
      description: The fields of ScriptRun, as a line of traffic.
      type: object
      required: [type, sandbox, command, manager, name, version, script, text]
      properties:
        type: {type: string, enum: [script]}
        sandbox: {type: integer}
        command: {type: string}
        manager: {type: string}
        name: {type: string}
        version: {type: [string, "null"]}
        script: {type: string}
        text: {type: string}
    LockfileChange:
      description: A lockfile of the checkout is not as it was when last looked at. Secrets in it are masked.
      type: object
      required: [command, manager, path, before, after, added, removed, unlisted]
      properties:
        command: {type: [string, "null"], description: The command at whose end that was found; none when it was found between commands.}
        manager: {type: string, description: The package manager.}
        path: {type: string, description: "The path, relative to the checkout."}
        before: {type: [string, "null"], description: The SHA-256 of its bytes before; none for a new file.}
        after: {type: [string, "null"], description: The same now; none for a file that is gone.}
        added:
          type: array
          items: {type: string}
          description: The first versions that it names now and did not before, as NAME@VERSION.
        removed: {type: array, items: {type: string}, description: The first that it names no longer.}
        unlisted: {type: integer, description: How many more were added or removed.}
    LockfileLine:
      description: The fields of LockfileChange, as a line of traffic.
      type: object
      required: [type, sandbox, command, manager, path, before, after, added, removed, unlisted]
      properties:
        type: {type: string, enum: [lockfile]}
        sandbox: {type: integer}
        command: {type: [string, "null"]}
        manager: {type: string}
        path: {type: string}
        before: {type: [string, "null"]}
        after: {type: [string, "null"]}
        added: {type: array, items: {type: string}}
        removed: {type: array, items: {type: string}}
        unlisted: {type: integer}
    SecretLine:
      description: A secret was given to a command, or sent to a host.
      type: object
      required: [type, sandbox, name, command, host]
      properties:
        type: {type: string, enum: [secret]}
        sandbox: {type: integer}
        name: {type: string, description: The secret's name.}
        command: {type: [string, "null"], description: "The command, where that is known."}
        host: {type: [string, "null"], description: The host that the proxy sent it to; none when the command got the value.}
    TrafficLine:
      oneOf:
        - {$ref: "#/components/schemas/ConnectionLine"}
        - {$ref: "#/components/schemas/InstallLine"}
        - {$ref: "#/components/schemas/ScriptLine"}
        - {$ref: "#/components/schemas/LockfileLine"}
        - {$ref: "#/components/schemas/SecretLine"}
    Install:
      description: What one command fetched, ran or locked.
      type: object
      required: [command, text, approved_by, packages, scripts, lockfiles]
      properties:
        command: {type: [string, "null"]}
        text: {type: [string, "null"]}
        approved_by: {type: array, items: {type: string}}
        packages: {type: array, items: {$ref: "#/components/schemas/InstallRecord"}}
        scripts: {type: array, items: {$ref: "#/components/schemas/ScriptRun"}}
        lockfiles: {type: array, items: {$ref: "#/components/schemas/LockfileChange"}}
    TranscriptLine:
      description: What an agent said or called.
      type: object
      required: [session, round, kind, tool, text]
      properties:
        session: {type: string}
        round: {type: integer}
        kind: {type: string, enum: [prompt, message, thinking, call, result, notice]}
        tool: {type: [string, "null"]}
        text: {type: string}
    Key:
      description: A key that checks signatures, and the time in which it signed.
      type: object
      required: [id, pem, created_at, retired_at]
      properties:
        id: {type: string}
        pem: {type: string}
        created_at: {type: [string, "null"], format: date-time}
        retired_at: {type: [string, "null"], format: date-time}
    EvidenceRecord:
      description: A run as the index has it.
      type: object
      required: [run, state, closed_at, bundle, holds, entries]
      properties:
        run: {type: string}
        state: {anyOf: [{$ref: "#/components/schemas/RunState"}, {type: "null"}]}
        closed_at: {type: [string, "null"], format: date-time}
        bundle: {type: string, enum: [not_closed, kept, removed, missing]}
        holds: {type: array, items: {type: string}}
        entries: {type: array, items: {$ref: "#/components/schemas/IndexEntry"}}
    IndexEntry:
      description: A signed fact. It has only the fields of its kind.
      type: object
      required: [version, seq, previous, at, kind]
      properties:
        version: {type: integer}
        seq: {type: integer, format: int64}
        previous: {type: string}
        at: {type: string, format: date-time}
        kind: {type: string, enum: [closed, follow_up, held, released, archived, removed, key_rotated, head]}
        run: {type: string}
        by: {type: string}
        closed: {$ref: "#/components/schemas/Closing"}
        follow_up: {type: object, description: The fields of the Avro record FollowUp.}
        hold: {$ref: "#/components/schemas/Hold"}
        reason: {type: string}
        key: {type: string}
    Closing:
      description: How a run closed, with the digests of its attestation and its bundle.
      type: object
      required: [state, at, attestation, bundle]
      properties:
        state: {$ref: "#/components/schemas/RunState"}
        at: {type: string, format: date-time}
        attestation: {type: string}
        bundle: {type: string}
    Hold:
      description: A legal hold.
      type: object
      required: [name]
      properties:
        name: {type: string}
    Envelope:
      description: A DSSE envelope.
      type: object
      required: [payloadType, payload, signatures]
      properties:
        payloadType: {type: string}
        payload: {type: string, contentEncoding: base64}
        signatures: {type: array, items: {$ref: "#/components/schemas/Signature"}}
    Signature:
      description: An Ed25519 signature.
      type: object
      required: [keyid, sig]
      properties:
        keyid: {type: [string, "null"]}
        sig: {type: string, contentEncoding: base64}
    Collection:
      description: What a pass of retention does, as lists of runs.
      type: object
      required: [removed, held, archived, damaged, cut_records]
      properties:
        removed: {type: array, items: {type: string}}
        held: {type: array, items: {type: string}}
        archived: {type: array, items: {type: string}}
        damaged: {type: array, items: {type: string}}
        cut_records: {type: integer, format: int64}
    StoredPolicy:
      description: A policy as it was written, and as a run would pin it.
      type: object
      required: [name, digest, source, expanded]
      properties:
        name: {type: string}
        digest: {type: string}
        source: {type: string}
        expanded: {type: string}
    BindingRequest:
      description: Needs `repo`, `submitter` or both.
      type: object
      required: [policy]
      properties:
        repo: {type: string, description: "A URL or its start, `none` or `*`."}
        submitter: {type: string, description: A name or `group:NAME`.}
        policy: {type: string}
        shared: {type: boolean, description: Whether any run may read these repositories.}
      additionalProperties: false
    Replay:
      description: How a policy would have decided past runs.
      type: object
      required: [changed, unsure, runs, decided, next]
      properties:
        changed: {type: array, items: {$ref: "#/components/schemas/Difference"}}
        unsure: {type: array, items: {$ref: "#/components/schemas/Unsure"}}
        runs: {type: integer}
        decided: {type: integer, format: int64}
        next: {type: [string, "null"]}
    Difference:
      description: An action that is now decided otherwise.
      type: object
      required: [run, action, was, now, kind, id, rule, reason, times]
      properties:
        run: {type: string}
        action: {type: string}
        was: {type: string}
        now: {type: string}
        kind: {type: string}
        id: {type: string}
        rule: {type: string}
        reason: {type: string}
        times: {type: integer}
    Unsure:
      description: An action that cannot be decided again.
      type: object
      required: [run, action, reason]
      properties:
        run: {type: string}
        action: {type: string}
        reason: {type: string}
    Suggestions:
      description: Rules for what reviewers keep answering alike.
      type: object
      required: [suggestions, left, expanded, diff, policy]
      properties:
        suggestions: {type: array, items: {$ref: "#/components/schemas/Suggestion"}}
        left: {type: array, items: {$ref: "#/components/schemas/NotSuggested"}}
        expanded: {type: boolean}
        diff: {type: string}
        policy: {type: string}
    Suggestion:
      description: One rule, and the runs that speak for it.
      type: object
      required: [action, decision, why, edits, runs]
      properties:
        action: {type: string}
        decision: {$ref: "#/components/schemas/Decision"}
        why: {type: string}
        edits: {type: array, items: {$ref: "#/components/schemas/Edit"}}
        runs: {type: array, items: {type: string}}
    Edit:
      description: One item more in a list of the policy.
      type: object
      required: [key, item, except_to]
      properties:
        key: {type: string}
        item: {type: string}
        except_to: {type: [string, "null"]}
    NotSuggested:
      description: An action that gets no rule.
      type: object
      required: [action, reason, runs]
      properties:
        action: {type: string}
        reason: {type: string}
        runs: {type: array, items: {type: string}}
    Hit:
      description: A fact of a run that a search matches.
      type: object
      required: [run, created_at, state, agent, repo, kind, match, detail, command, event]
      properties:
        run: {type: string}
        created_at: {type: string, format: date-time}
        state: {type: string}
        agent: {type: string}
        repo: {type: string}
        kind: {type: string}
        match: {type: string}
        detail: {type: string}
        command: {type: string}
        event: {type: [integer, "null"]}
    Comparison:
      description: How agents fared.
      type: object
      required: [agents, failures, failures_left_out]
      properties:
        agents: {type: array, items: {$ref: "#/components/schemas/AgentSummary"}}
        failures: {type: array, items: {$ref: "#/components/schemas/FailedRun"}}
        failures_left_out: {type: integer}
    AgentSummary:
      description: One agent's runs.
      type: object
      required: [agent, runs, outcomes, median_worked_ms, tokens, approvals, changes_requested, causes]
      properties:
        agent: {type: string}
        runs: {type: integer}
        outcomes: {type: object, additionalProperties: {type: integer, format: int64}}
        median_worked_ms: {type: integer, format: int64}
        tokens: {anyOf: [{$ref: "#/components/schemas/TokenSummary"}, {type: "null"}]}
        approvals: {type: integer, format: int64}
        changes_requested: {type: integer, format: int64}
        causes: {type: object, additionalProperties: {type: integer, format: int64}}
    TokenSummary:
      description: A model's tokens over many runs.
      type: object
      required: [input, output, median_per_run, runs]
      properties:
        input: {type: integer, format: int64}
        output: {type: integer, format: int64}
        median_per_run: {type: integer, format: int64}
        runs: {type: integer}
    FailedRun:
      description: A run that delivered nothing.
      type: object
      required: [run, agent, state, causes]
      properties:
        run: {type: string}
        agent: {type: string}
        state: {type: string}
        causes: {type: array, items: {$ref: "#/components/schemas/Cause"}}
    Cause:
      description: Why, and the events that show it.
      type: object
      required: [cause, detail, events]
      properties:
        cause: {type: string, enum: [missing_dependency, denied_action, timeout_or_limit, flaky_check, failing_check, no_change, unknown]}
        detail: {type: string}
        events: {type: array, items: {$ref: "#/components/schemas/EventPointer"}}
    EventPointer:
      description: An event by its place.
      type: object
      required: [run, seq, type]
      properties:
        run: {type: string}
        seq: {type: integer}
        type: {type: string}
    Usage:
      description: The space that one kind of thing takes.
      type: object
      required: [kind, count, bytes, expired_count, expired_bytes]
      properties:
        kind: {type: string}
        count: {type: integer}
        bytes: {type: integer, format: int64}
        expired_count: {type: integer}
        expired_bytes: {type: integer, format: int64}
    Branch:
      description: A superseded branch.
      type: object
      required: [run, repo, branch, reason, deleted, problem]
      properties:
        run: {type: string}
        repo: {type: string}
        branch: {type: string}
        reason: {type: string}
        deleted: {type: boolean}
        problem: {type: [string, "null"]}
    Node:
      description: A node.
      type: object
      required: [name, state, health, capacity, used, runs, runtimes, unavailable, heard_at]
      properties:
        name: {type: string}
        state: {type: string, enum: [active, draining, drained, evicted]}
        health: {type: string, enum: [up, silent, dead]}
        capacity: {type: integer}
        used: {type: integer}
        runs: {type: array, items: {type: string}, description: Those whose files are there and nowhere else.}
        runtimes: {type: array, items: {type: string}}
        unavailable: {type: object, additionalProperties: {type: string}, description: Why each other runtime is missing.}
        heard_at: {type: [string, "null"], format: date-time}
    DeadLetter:
      description: A record that could not be read.
      type: object
      required: [id, at, topic, origin, identity, key, bytes, reason]
      properties:
        id: {type: string}
        at: {type: string, format: date-time}
        topic: {type: string}
        origin: {type: string}
        identity: {type: [string, "null"]}
        key: {type: [string, "null"]}
        bytes: {type: integer}
        reason: {type: string}
    WholeDeadLetter:
      description: A dead letter with its bytes.
      type: object
      required: [letter, headers, key_base64, value_base64, cannot_resend]
      properties:
        letter: {$ref: "#/components/schemas/DeadLetter"}
        headers: {type: object, additionalProperties: {type: string}}
        key_base64: {type: [string, "null"], contentEncoding: base64}
        value_base64: {type: [string, "null"], contentEncoding: base64}
        cannot_resend: {type: [string, "null"]}
    Role: {type: string, enum: [admin, submitter, reviewer, auditor, agent]}
    Identity:
      description: Whom a token proves.
      type: object
      required: [name, roles, groups, run]
      properties:
        name: {type: string}
        roles: {type: array, items: {$ref: "#/components/schemas/Role"}}
        groups: {type: array, items: {type: string}}
        run: {type: [string, "null"], description: "For an agent, its run."}
    TokenRequest:
      description: Either `name` and `roles`, or `run` for an agent's token.
      type: object
      properties:
        name: {type: string}
        roles: {type: array, items: {$ref: "#/components/schemas/Role"}}
        groups: {type: array, items: {type: string}}
        run: {type: string}
        expires_in: {type: string, description: "A time with a unit, or `never`."}
      additionalProperties: false
    Token:
      description: A credential.
      type: object
      required: [id, kind, name, roles, groups, run, state, created_by, created_at, expires_at, revoked_by, revoked_at]
      properties:
        id: {type: string}
        kind: {type: string, enum: [token, session, link, sandbox]}
        name: {type: string}
        roles: {type: array, items: {$ref: "#/components/schemas/Role"}}
        groups: {type: array, items: {type: string}}
        run: {type: [string, "null"]}
        state: {type: string, enum: [active, expired, revoked]}
        created_by: {type: string}
        created_at: {type: string, format: date-time}
        expires_at: {type: [string, "null"], format: date-time}
        revoked_by: {type: [string, "null"]}
        revoked_at: {type: [string, "null"], format: date-time}
        token: {type: string, description: "The secret, only in the answer that makes it."}
    Forges:
      description: What is configured, and which calls keep failing.
      type: object
      required: [forges, trackers, notifications, retrying]
      properties:
        forges: {type: array, items: {$ref: "#/components/schemas/Forge"}}
        trackers: {type: array, items: {$ref: "#/components/schemas/Tracker"}}
        notifications: {type: array, items: {$ref: "#/components/schemas/Notification"}}
        retrying: {type: array, items: {$ref: "#/components/schemas/Retry"}}
    Forge:
      description: A forge.
      type: object
      required: [name, kind, url, api_url, projects]
      properties:
        name: {type: string}
        kind: {type: string, enum: [github, gitlab]}
        url: {type: string}
        api_url: {type: string}
        projects: {type: array, items: {type: string}}
    Tracker:
      description: A tracker.
      type: object
      required: [name, webhook_url]
      properties:
        name: {type: string}
        webhook_url: {type: string}
    Notification:
      description: Where notifications go.
      type: object
      required: [name, host]
      properties:
        name: {type: string}
        host: {type: string}
    Retry:
      description: A call that keeps failing.
      type: object
      required: [kind, id, due, problem]
      properties:
        kind: {type: string}
        id: {type: string}
        due: {type: [string, "null"], format: date-time}
        problem: {type: string}
    Receipt:
      description: What became of a webhook.
      type: object
      required: [result, run, reason]
      properties:
        result: {type: string, enum: [taken, duplicate, queued, ignored, refused]}
        run: {type: [string, "null"]}
        reason: {type: [string, "null"]}
    Readiness:
      description: Each check, as `ok` or what is wrong.
      type: object
      required: [ready, checks, warnings]
      properties:
        ready: {type: boolean}
        checks: {type: object, additionalProperties: {type: string}}
        warnings: {type: array, items: {type: string}}
    RunList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Run"}}
        next: {type: [string, "null"]}
    SnapshotList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Snapshot"}}
        next: {type: [string, "null"]}
    CommandList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Command"}}
        next: {type: [string, "null"]}
    ProcessList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Process"}}
        next: {type: [string, "null"]}
    FileEntryList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/FileEntry"}}
        next: {type: [string, "null"]}
    PreviewList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Preview"}}
        next: {type: [string, "null"]}
    ApprovalList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Approval"}}
        next: {type: [string, "null"]}
    InstallList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Install"}}
        next: {type: [string, "null"]}
    EvidenceRecordList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/EvidenceRecord"}}
        next: {type: [string, "null"]}
    KeyList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Key"}}
        next: {type: [string, "null"]}
    StoredPolicyList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/StoredPolicy"}}
        next: {type: [string, "null"]}
    PolicyBindingList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/PolicyBinding"}}
        next: {type: [string, "null"]}
    HitList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Hit"}}
        next: {type: [string, "null"]}
    TokenList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Token"}}
        next: {type: [string, "null"]}
    NodeList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Node"}}
        next: {type: [string, "null"]}
    UsageList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Usage"}}
        next: {type: [string, "null"]}
    BranchList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Branch"}}
        next: {type: [string, "null"]}
    DeadLetterList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/DeadLetter"}}
        next: {type: [string, "null"]}
    RunState:
      description: Where a run stands. The last six are ends.
      type: string
      enum: [queued, preparing, running, paused, capturing, in_review, delivering, delivered, unchanged, rejected, failed, cancelled,
        expired]
    TaskSource:
      description: Where a task came from. Cordon hands it back in each status.
      type: object
      required: [system, key, url]
      properties:
        system: {type: [string, "null"], description: "The tracker, such as jira."}
        key: {type: [string, "null"], description: The task's key in that tracker.}
        url: {type: [string, "null"], description: The task's page.}
    ClaimedFile:
      description: Why an agent says that it changed a file.
      type: object
      required: [path, why]
      properties:
        path: {type: string, description: "The path, as the agent wrote it."}
        why: {type: string, description: The reason.}
    Claim:
      description: An agent's own account of its work. Nothing has checked it.
      type: object
      required: [summary, files, still_failing, not_verified, structured]
      properties:
        summary: {type: string, description: "What it says that it did: all of its last message, if that was not in the form asked for."}
        files: {type: array, items: {$ref: "#/components/schemas/ClaimedFile"}, description: Why each file changed.}
        still_failing: {type: array, items: {type: string}, description: What still fails.}
        not_verified: {type: array, items: {type: string}, description: What it did not verify.}
        structured: {type: boolean, description: "Whether it came in the form asked for. If not, the empty lists say nothing."}
    DeliveryKind: {description: How an approved change leaves., type: string, enum: [patch, branch, pull_request]}
    SandboxStarted:
      description: The sandbox takes commands.
      type: object
      required: [sandbox, runtime, enforced, warnings]
      properties:
        sandbox: {type: integer, description: The sandbox's number.}
        runtime: {type: string, description: The runtime's name.}
        enforced:
          type: object
          additionalProperties: {type: string}
          description: Each limit or guard in force, and the means that enforces it.
        warnings: {type: array, items: {type: string}, description: What the policy names and the sandbox could not find.}
    ReportFormat: {description: How a test report is written., type: string, enum: [junit, tap]}
    TestCase:
      description: A test that failed or was skipped.
      type: object
      required: [suite, name, message]
      properties:
        suite: {type: string, description: "Its class, file or enclosing suites; empty when the report gives none."}
        name: {type: string, description: Its name.}
        message: {type: string, description: The start of what the report gives as the reason; empty when it gives none.}
    TestReport:
      description: What one report says. The sandbox wrote it, so it is a claim of the code under test.
      type: object
      required: [path, command, format, passed, failed, skipped, flaky, problem, failures, skips]
      properties:
        path: {type: [string, "null"], description: The artifact that it was read from.}
        command: {type: [string, "null"], description: Or the id of the check that printed it.}
        format: {$ref: "#/components/schemas/ReportFormat", description: How it is written.}
        passed: {type: integer, description: How many tests passed.}
        failed: {type: integer, description: "How many failed, or ended in an error."}
        skipped: {type: integer, description: "How many were skipped, or are marked as still to do."}
        flaky: {type: integer, description: How many of those that passed did so only when tried again.}
        problem: {type: [string, "null"], description: Why it cannot be read to its end. The counts are then of the part before that.}
        failures: {type: array, items: {$ref: "#/components/schemas/TestCase"}, description: The first tests that failed.}
        skips: {type: array, items: {$ref: "#/components/schemas/TestCase"}, description: The first tests that were skipped.}
    TestResults:
      description: A round's test reports. The counts cover them all; the lists hold as much as fits an event.
      type: object
      required: [passed, failed, skipped, flaky, unreadable, reports, reports_left_out]
      properties:
        passed: {type: integer, format: int64, description: How many tests passed.}
        failed: {type: integer, format: int64, description: How many failed.}
        skipped: {type: integer, format: int64, description: How many were skipped.}
        flaky: {type: integer, format: int64, description: How many of those that passed did so only when tried again.}
        unreadable: {type: integer, description: How many reports cannot be read to their end.}
        reports:
          type: array
          items: {$ref: "#/components/schemas/TestReport"}
          description: "The reports: the unreadable first, then those with failures."
        reports_left_out: {type: integer, description: How many more reports were counted and are not listed.}
    PullRequest:
      description: A pull request on GitHub, or a merge request on GitLab.
      type: object
      required: [project, number, url, base, draft]
      properties:
        project: {type: string, description: "The repository's path on the forge, such as acme/shop."}
        number: {type: integer, format: int64, description: Its number in that project.}
        url: {type: string, description: Its page.}
        base: {type: string, description: The branch that it would be merged into.}
        draft: {type: boolean, description: Whether it was a draft when the change arrived.}
    ChangeDelivered:
      description: The approved change has left.
      type: object
      required: [kind, tree, branch, commit, pull_request, warnings]
      properties:
        kind: {$ref: "#/components/schemas/DeliveryKind", description: How it left.}
        tree: {type: string, description: The delivered tree.}
        branch: {type: [string, "null"], description: The branch that was pushed.}
        commit: {type: [string, "null"], description: The commit that was pushed.}
        pull_request:
          anyOf: [{$ref: "#/components/schemas/PullRequest"}, {type: "null"}]
          description: The pull request that holds the commit.
        warnings:
          type: array
          items: {type: string}
          description: What did not stop the delivery and is worth knowing, such as a base that has moved on.
    Failure:
      description: Why a task was refused or a run failed.
      type: object
      required: [cause, message]
      properties:
        cause:
          type: string
          description: A word for programs, such as unknown_ref. docs/events.md leads to them all, and a later release may add more.
        message: {type: string, description: "What happened and what to do, for a person."}
    TokenUsage:
      description: Tokens, as the model's provider reported them to the proxy.
      type: object
      required: [input, cached_input, output]
      properties:
        input: {type: integer, format: int64, description: Tokens sent that were not read from a cache.}
        cached_input: {type: integer, format: int64, description: Tokens sent that were read from a cache.}
        output: {type: integer, format: int64, description: Tokens received.}
    ResumptionCause:
      description: Why an agent takes up its conversation again.
      type: string
      enum: [resumed, restarted, changes_requested, continued]
    CommandState:
      description: Where a command stands. All but pending and running are ends.
      type: string
      enum: [pending, running, exited, denied, rejected, unanswered, timed_out, out_of_memory, killed, not_started, lost]
    ChangedPath:
      description: One path of a change.
      type: object
      required: [path, from, change, added, removed, binary]
      properties:
        path: {type: string, description: "The path, relative to the checkout; for a rename, the new one."}
        from: {type: [string, "null"], description: "For a rename, the old path."}
        change: {$ref: "#/components/schemas/PathChange", description: What happened to it.}
        added: {type: integer, description: Lines added.}
        removed: {type: integer, description: Lines removed.}
        binary: {type: boolean, description: Whether it was compared as bytes and not as lines.}
    Risk: {description: How much care a change needs., type: string, enum: [low, medium, high]}
    CommandKind:
      description: "Why a command runs: the task's set-up, the work itself, a check of the work, one of the task's services, or the agent's own program."
      type: string
      enum: [setup, command, check, service, agent]
    Decision: {description: The policy's answer to an action., type: string, enum: [allow, ask, deny]}
    Program:
      description: A program that a command starts. Every text is the sandbox's, and may hold anything.
      type: object
      required: [pid, parent, path, file, cwd, arguments, truncated]
      properties:
        pid: {type: integer, description: "The process id, as the sandbox sees it."}
        parent: {type: integer, description: The nearest ancestor that started a program of its own; 1 for an orphan.}
        path: {type: string, description: The program as its caller named it.}
        file: {type: string, description: "The same as an absolute path, with every link followed."}
        cwd: {type: string, description: The working directory.}
        arguments: {type: array, items: {type: string}, description: "Its words, the name that it is given first."}
        truncated: {type: boolean, description: Whether the words were cut short.}
    ApprovalKind: {description: What an approval is for., type: string, enum: [command, network, change, tool]}
    ApprovalScope:
      description: "What the approval of an action covers: that action alone, or the same again for the rest of the run."
      type: string
      enum: [once, run]
    FindingKind:
      description: What a finding is about.
      type: string
      enum: [sensitive_path, dependency_change, check_failed, check_skipped, check_missing, tests_failed, tests_skipped, tests_changed,
        tests_deleted, changed_after_checks, action_denied, action_approved, broad_network, secret_used, secret_held_back,
        packages_fetched, not_reproduced, forked]
    Finding:
      description: One thing that a reviewer should look at before the diff. Paths and items are the agent's text.
      type: object
      required: [kind, risk, message, category, paths, commands, items, count]
      properties:
        kind: {$ref: "#/components/schemas/FindingKind", description: What it is about.}
        risk: {$ref: "#/components/schemas/Risk", description: The least risk of a change that has it.}
        message: {type: string, description: The finding as a sentence.}
        category: {type: [string, "null"], description: "For a sensitive path, its kind, such as ci."}
        paths: {type: array, items: {type: string}, description: The first paths that it is about.}
        commands: {type: array, items: {type: string}, description: The ids of the first commands that it is about.}
        items:
          type: array
          items: {type: string}
          description: "The first other things that it is about: dependencies, tests, actions, hosts or secrets' names."
        count: {type: integer, description: How many paths or other things there are in all.}
    CheckResult:
      description: How one check ended.
      type: object
      required: [passed, result]
      properties:
        passed: {type: boolean, description: Whether it exited with 0.}
        result: {type: string, description: "How it ended, in a few words."}
    CheckComparison:
      description: One check, in the run itself and in the clean room.
      type: object
      required: [command, agent, before, after]
      properties:
        command: {type: string, description: The start of the check's text.}
        agent: {$ref: "#/components/schemas/CheckResult", description: In the run's own sandbox.}
        before:
          anyOf: [{$ref: "#/components/schemas/CheckResult"}, {type: "null"}]
          description: On the base alone; none when it did not get that far.
        after:
          anyOf: [{$ref: "#/components/schemas/CheckResult"}, {type: "null"}]
          description: On the base with the change; none when it did not get that far.
    PolicyBinding:
      description: "The value of cordon.bindings: which policy some submitters' tasks on some repositories get."
      type: object
      required: [repo, submitter, policy, shared, by, at]
      properties:
        repo:
          type: string
          description: A repository or all under a prefix, in canonical form; * for every task; none for tasks without one.
        submitter: {type: string, description: "A principal's name, group:NAME, or * for anyone."}
        policy: {type: string, description: The stored policy's name.}
        shared: {type: boolean, description: "Whether runs under other policies may read these repositories, as references or submodules."}
        by: {type: string, description: Who bound it.}
        at: {type: string, format: date-time, description: When it was bound.}
    SignalName:
      description: The signals that a command can be sent.
      type: string
      enum: [HUP, INT, QUIT, KILL, USR1, USR2, TERM, CONT, STOP]
