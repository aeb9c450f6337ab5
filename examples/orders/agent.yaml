version: 1
name: orders
instructions: |
  You help a shop's support staff with orders. Look an order up before you change it.
  Answer questions about shipping, returns and warranty from search_kb.

# A scripted stand-in, so that this runs with no key. For a real model write `model: PROVIDER/NAME`.
model: script/script.yaml

databases:
  shop: {location: shop.db, init: shop.sql}

documents: {path: kb, top_k: 2}

tools:
  query_order: # Not trusted: customers type the address.
    description: Look up one order.
    tier: read
    parameters: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
    sql: {database: shop, one: true, run: "SELECT * FROM orders WHERE order_id = :order_id"}

  search_kb: {tier: read, builtin: answer_from_documents}

  update_address:
    description: Change the delivery address of an order that has not shipped.
    tier: write
    says: Delivery of order {{ args.order_id }} to {{ args.address }}
    parameters:
      type: object
      properties: {order_id: {type: string}, address: {type: string, minLength: 1, maxLength: 200}}
      required: [order_id, address]
    lock: args.order_id # Any member of staff may change any order, so the lock is the order's.
    facts: &order
      order: {tool: query_order, args: {order_id: "{{ args.order_id }}"}}
    rules:
      - &too_late {id: too_late, when: order.status != 'placed', then: deny, reason: The order has shipped or been cancelled.}
      - {id: address, then: ask, reason: A person checks every change of address.}
    sql: {database: shop, must_change: true, run: "UPDATE orders SET address = :address WHERE order_id = :order_id"}

  cancel_order:
    description: Cancel an order that has not shipped.
    tier: write
    says: Cancellation of order {{ args.order_id }} ({{ args.reason }})
    parameters:
      type: object
      properties: {order_id: {type: string}, reason: {type: string, maxLength: 200}}
      required: [order_id, reason]
    lock: args.order_id
    facts: *order
    rules:
      - *too_late
      - {id: cancelling, then: ask, reason: A person checks every cancellation.}
    sql:
      database: shop
      must_change: true
      run: UPDATE orders SET status = 'cancelled', cancel_reason = :reason WHERE order_id = :order_id

  drop_table: {tier: deny}
