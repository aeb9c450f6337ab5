version: 1
name: shop
model: script/script.yaml
limits: {approval: 876000h}
databases: {shop: {location: shop.db, init: shop.sql}}
quotas: [{id: Q1, tools: [pay], per: principal.id, sum: args.amount, max: 1000, window: 876000h, then: deny}]
tools:
  pay:
    description: Pay an amount.
    tier: write
    trusted: true
    parameters: {type: object, properties: {amount: {type: integer}}, required: [amount]}
    bind: {payee: "{{ principal.id }}"}
    rules: [{id: R1, when: args.amount > 500, then: ask}, {id: R2, then: allow}]
    sql: {database: shop, run: "INSERT INTO payments VALUES (:payee, :amount)"}
  hang:
    description: Give no answer.
    tier: write
    timeout: 100ms
    bind: {payee: "{{ principal.id }}"} # so that no two are the same write
    rules: [{id: H1, then: allow}]
    command: [sleep, "60"]
  ship: {description: Ship it., tier: write, caller: true, rules: [{id: S1, then: allow}]}
  hand_off: {tier: write, builtin: hand_off, rules: [{id: T1, then: allow}]}
