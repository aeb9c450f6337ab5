version: 1
name: shop
sensitive: [card]
scorecard: {start: 0, lock_below: -50}
quotas: [{id: Q1, tools: [refund], per: principal.id, sum: args.amount, max: 1000, window: 24h, then: deny}]
guards: [{id: G1, tools: [refund], when: args.amount > 100, then: ask, mode: shadow}]
tools:
  drop: {tier: deny}
  get_order: {tier: read, trusted: true, function: f}
  close: {tier: write, function: f, says: Close the account, rules: [{id: C1, then: ask_user}]}
  mail: {tier: write, function: f, idempotent: true, rules: [{id: M1, then: allow}]}
  refund:
    tier: write
    trusted: true
    function: f
    facts: {order: {tool: get_order}}
    rules:
      - {id: R1, when: args.amount > 500, then: ask, reason: Over $500.}
      - {id: R2, then: allow, set: {card: "{{ order.card }}"}}
