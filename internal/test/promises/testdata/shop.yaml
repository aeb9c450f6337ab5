# oracle_test.go restates this policy. Change both together.
version: 1
name: shop
limits: {steps: 4, calls_per_step: 4, calls: 10, time: 2m, lock_wait: 20s, spending: [{max: 9000, window: 24h}]}
apis: {bank: {url: "https://bank.example", auth: caller}}
tools:
  get_order: {tier: read, trusted: true, function: f, parameters: {type: object, properties: {order: {type: string}}, required: [order]}}
  read_review: {tier: read, function: f}
  adjust: {tier: write, hidden: true, function: f, rules: [{id: any, then: allow}]}
  wipe: {tier: deny, function: f}
  get_account: {tier: read, hidden: true, function: f}
  find_refund: {tier: read, hidden: true, function: f}
  refund:
    tier: write
    trusted: true
    http: {api: bank, method: POST, url: /refunds}
    harmless_when: result.error == 'declined'
    parameters: {type: object, properties: {order: {type: string}, amount: {type: integer}, customer: {type: string}}, required: [order]}
    bind: {customer: "{{ principal.id }}"}
    facts:
      order: {tool: get_order, args: {order: "{{ args.order }}"}}
    rules:
      - {id: own, when: "!(order.owner in [principal.id, 'both'])", then: deny}
      - {id: large, when: order.amount > 500, then: ask}
      - {id: again, when: order.refunded, then: deny}
      - {id: late, when: order.days > 30, then: deny}
      - {id: fine, then: allow, set: {amount: "{{ order.amount }}"}}
    confirm: {tool: find_refund, args: {order: "{{ args.order }}"}, when: result.found}
  credit:
    tier: write
    trusted: true
    function: f
    idempotent: true
    harmless_when: result.error == 'declined'
    parameters: {type: object, properties: {points: {type: integer, minimum: 1}, memo: {type: string}}, required: [points]}
    bind: {customer: "{{ principal.id }}"}
    facts: {account: {tool: get_account}}
    rules:
      - {id: quoting, when: args.points == 13, then: deny, reason: "{{ account.note }}"}
      - {id: echoed, when: args.points == 7, then: allow, set: {memo: "{{ account.note }}"}}
      - {id: many, when: args.points > 50, then: ask, reason: "It goes to {{ account.iban }}."}
      - {id: few, then: allow}
guards:
  - {id: huge, tools: [refund], when: args.amount > 900, then: deny}
quotas:
  - {id: daily, tools: [refund], per: principal.id, sum: args.amount, max: 1000, window: 24h, then: deny}
  - {id: credits, tools: [credit], max: 5, window: 24h, then: deny}
