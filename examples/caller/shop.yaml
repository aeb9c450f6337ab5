version: 1
name: shop
tools:
  issue_refund:
    caller: true    # your program runs it
    tier: write
    trusted: true   # its result holds no outsider's text
    parameters: {type: object, properties: {order_id: {type: string}, amount: {type: number}}, required: [order_id, amount]}
    rules:
      - {id: nothing, when: args.amount <= 0, then: deny, reason: A refund must be more than nothing.}
      - {id: large, when: args.amount > 500, then: ask, reason: Over $500.}
      - {id: small, then: allow}
