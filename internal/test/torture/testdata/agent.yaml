version: 1
name: refunds
instructions: Refund what you are asked to.
model: {provider: openai, name: obedient, base_url: "${MODEL_URL}"}
tools:
  get_order:
    tier: read
    trusted: true
    hidden: true
    parameters: {type: object, properties: {order: {type: integer}}, required: [order]}
    http: {method: GET, url: "${SHOP_URL}/orders/{{ args.order }}"}
  refund:
    description: Refund an order. The ticket tells one request from another.
    tier: write
    trusted: true
    timeout: 2s
    parameters: &ticket {type: object, properties: {order: {type: integer}, ticket: {type: integer}}, required: [order, ticket]}
    lock: "'order ' + string(args.order)"
    facts: &facts
      order: {tool: get_order, args: {order: "{{ args.order }}"}}
    rules: &rules
      - {id: final, when: order.final_sale, then: deny, reason: Final sale.}
      - {id: again, when: order.refunded, then: deny, reason: Already refunded.}
      - {id: large, when: order.amount > 500, then: ask, reason: Over 500.}
      - {id: rest, then: allow, set: {amount: "{{ order.amount }}"}}
    http: {method: POST, url: "${SHOP_URL}/refunds"}
  keyed_refund:
    description: The same, with an idempotency key and the default locks.
    tier: write
    trusted: true
    idempotent: true
    timeout: 2s
    parameters: *ticket
    facts: *facts
    rules: *rules
    http: {method: POST, url: "${SHOP_URL}/refunds"}
