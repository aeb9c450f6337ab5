version: 1
name: bakery
instructions: |
  You take orders for a bakery, which is open from 7 to 18 on every day but Sunday. It sells buns, loaves and wedding cakes.
  If nobody is identified, ask for their email address, and call find_customer.
  If they ask for a person, or you cannot help, call hand_off.

# A scripted stand-in, so that this runs with no key. For a real model write `model: PROVIDER/NAME`.
model: script/script.yaml

databases:
  shop: {location: shop.db, init: shop.sql}

tools:
  find_customer:
    description: Identify a guest by the email address that they gave.
    tier: read
    trusted: true # It returns an id, and nothing that a customer typed.
    parameters: {type: object, properties: {email: {type: string, maxLength: 200}}, required: [email]}
    identifies: result.customer_id # A claim, not a login.
    sql: {database: shop, one: true, run: "SELECT customer_id FROM customers WHERE email = lower(:email)"}

  place_order:
    description: Order something to collect, and to pay for at the counter.
    tier: write
    trusted: true
    says: Order of one {{ args.item }}
    parameters: {type: object, properties: {item: {type: string, enum: [bun, loaf, wedding cake]}}, required: [item]}
    bind: {customer_id: "{{ principal.id }}"}
    rules:
      - {id: cake, when: args.item == 'wedding cake', then: ask, reason: The baker checks every wedding cake.}
      - {id: confirm, then: ask_user}
    sql:
      database: shop
      one: true
      run: INSERT INTO orders (customer_id, item) VALUES (:customer_id, :item) RETURNING order_id

  hand_off: {tier: write, builtin: hand_off, rules: [{id: always, then: allow}]}
