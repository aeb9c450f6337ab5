version: 1
name: files

# A scripted stand-in, so that `bridle run` needs no key. Behind `bridle mcp` the host has its own model.
model: script/script.yaml

servers:
  filesystem:
    command: [npx, -y, "@modelcontextprotocol/server-filesystem@2026.8.31", shared]
    env: {PATH: "${PATH}"} # The server gets nothing else.

rule_sets:
  open_path:
    rules:
      - id: secret
        when: args.path.matches('(?i)(^|/)\\.[^./]|secret|credential|password|id_(rsa|ecdsa|ed25519)|\\.(env|key|pem)($|[./])')
        then: deny
        reason: That may be a secret file. Work without it.
      # A rule sees a path as it was spelt, so only one spelling gets past. drafts/../notes.md does not.
      - id: plain
        when: args.path != '.' && !(args.path + '/').matches('^([\\pL\\pN_]([\\pL\\pN_ .-]*[\\pL\\pN_])?/)+$')
        then: deny
        reason: Give a plain path from the top of the shared folder, such as drafts/plan.md, or . for the folder itself.
  in_drafts:
    rules:
      - use: open_path
      - {id: outside, when: "!args.path.startsWith('drafts/')", then: deny, reason: Only files in drafts/ can be changed. Write there.}
      - {id: draft, then: ask, reason: This changes a draft.}

# `bridle import mcp` wrote each pin. The server's other tools are not listed, so they do not exist.
tools:
  list_directory:
    description: List a folder. Paths start from the top of the shared folder, which is ".".
    tier: read
    outward: false # A path goes to the local disk and no further. Without this, plan.md could be taken for an address.
    timeout: 2m # The first call waits for npx to fetch the server.
    parameters: {type: object, properties: {path: {type: string}}, required: [path]}
    rules: [{use: open_path}]
    mcp: {server: filesystem, pin: 0d8a17e4e0809ce15b3219c3202ef787-fc64d952de15bbe83e841a79d32385e4}

  read_text_file:
    description: Read a text file, or only so many lines from its head or tail.
    tier: read
    outward: false
    timeout: 2m
    parameters: {type: object, properties: {path: {type: string}, head: {type: number}, tail: {type: number}}, required: [path]}
    rules: [{use: open_path}]
    mcp: {server: filesystem, pin: a7cd25e7cff3300d98ff37567d9eac32-d035cd0c9ce05f046ecb5eefa5c6c6c3}

  write_file:
    description: Make or replace a file in drafts/. A person must approve.
    tier: write
    says: Writing {{ args.path }}
    timeout: 2m
    parameters: {type: object, properties: {path: {type: string}, content: {type: string}}, required: [path, content]}
    lock: "'files:' + args.path.lowerAscii()"
    rules: [{use: in_drafts}]
    mcp: {server: filesystem, pin: f26109c30283a0292f884b3cd58c2b97-ce17c85e8a5883552a11555f9b893de4}

  edit_file:
    description: Replace passages of a file in drafts/. A person must approve.
    tier: write
    says: Editing {{ args.path }}
    timeout: 2m
    parameters:
      type: object
      properties:
        path: {type: string}
        edits:
          type: array
          items: {type: object, properties: {oldText: {type: string}, newText: {type: string}}, required: [oldText, newText]}
      required: [path, edits]
    lock: "'files:' + args.path.lowerAscii()"
    rules: [{use: in_drafts}]
    mcp: {server: filesystem, pin: c5940dcf5ace3043afa3718ba0f166bf-88459ef670b139a12a3e0335ae0a4584}

  move_file: {tier: deny} # It could give a secret file a harmless name.
