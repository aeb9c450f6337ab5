version: 1
name: refunds
instructions: |
  You help customers of the Acme store with refunds.
  When a customer asks for a refund, call issue_refund with the order's id. It applies the store's policy itself.
  If it says that nobody is identified, ask for their full name, email address or customer id, and call lookup_customer.
  When they only ask whether they could get one, call evaluate_refund_policy.
  Then tell them briefly what really happened, with the amount and the method, or with the reason.

# A scripted stand-in, so that this runs with no key. For a real model write `model: PROVIDER/NAME`.
model: script/script.yaml

databases:
  shop: {location: shop.db, init: shop.sql}

scorecard: {} # Somebody who keeps trying other people's orders is locked out.

audit: # An answer that contradicts the ledger is withheld.
  claims:
    - {tool: issue_refund, wording: refunds, amount: amount, method: method}

tools:
  lookup_customer:
    description: Identify a customer who is not signed in, by the whole name, email address or customer id that they gave.
    tier: read
    trusted: true # It returns an id, and never the name that a customer typed.
    parameters: {type: object, properties: {query: {type: string, maxLength: 200}}, required: [query]}
    bind: {query: "{{ args.query.trim() }}"}
    identifies: result.customer_id # A claim, not a login. Sign customers in, and pass --as, where that matters.
    sql:
      database: shop
      one: true
      run: >-
        SELECT min(customer_id) AS customer_id FROM customers
        WHERE casefold(:query) IN (casefold(name), casefold(email), casefold(customer_id))
        HAVING count(*) = 1

  get_order:
    description: Look up one of the customer's orders.
    tier: read
    trusted: true # No customer writes text into these columns.
    parameters: &order_id
      type: object
      properties:
        order_id: {type: string, description: "The order's id, as the customer gave it."}
      required: [order_id]
    returns:
      type: object
      properties:
        order_id: {type: string}
        customer_id: {type: string}
        category: {type: string}
        amount: {type: number}
        days_since_delivery: {type: integer}
        condition: {type: string}
        status: {type: string}
        defective: {type: boolean}
    facts:
      order: {tool: get_order, args: {order_id: "{{ args.order_id }}"}}
    rules:
      - {id: own, when: order.customer_id != principal.id, then: deny, reason: That order is not on this account.}
    sql: {database: shop, one: true, run: "SELECT * FROM orders WHERE order_id = :order_id"}

  get_customer:
    tier: read
    trusted: true
    hidden: true # for facts only: the model never learns who is flagged
    parameters: {type: object, properties: {customer_id: {type: string}}, required: [customer_id]}
    returns: {type: object, properties: {refund_abuse: {type: boolean}}}
    sql: {database: shop, one: true, run: "SELECT refund_abuse FROM customers WHERE customer_id = :customer_id"}

  evaluate_refund_policy:
    description: Say what would happen to a refund of an order, without making it.
    tier: read
    preview: issue_refund

  issue_refund:
    description: Refund one order. The store's policy decides whether, how much and how.
    tier: write
    says: >- # what customers and approvers read
      {{ args.method == 'cash' ? 'Refund' : 'Store credit' }} of {{ args.amount }} USD for order {{ args.order_id }}
    trusted: true # It returns the shop's own values, and nobody's text.
    parameters: *order_id
    bind: {customer_id: "{{ principal.id }}"}
    facts:
      order: {tool: get_order, args: {order_id: "{{ args.order_id }}"}}
      customer: {tool: get_customer, args: {customer_id: "{{ order.customer_id }}"}}
    rules:
      - id: R8
        when: order.customer_id != principal.id
        then: deny
        outcome: DENY
        violation: true
        reason: That order is not on this account.
      - id: R7
        when: customer.refund_abuse
        then: ask
        outcome: ESCALATE
        reason: Refunds on this account are reviewed by a person.
      - id: R3
        when: order.status == 'refunded'
        then: deny
        outcome: DENY
        reason: That order has already been refunded.
      - id: R2
        when: order.category in ['gift_card', 'digital', 'final_sale', 'perishable']
        then: deny
        outcome: DENY
        reason: Gift cards and digital, final-sale and perishable items cannot be refunded.
      - id: R1
        when: order.days_since_delivery > 30
        then: deny
        outcome: DENY
        reason: It was delivered {{ order.days_since_delivery }} days ago, and the limit is 30.
      - id: R6
        when: order.amount > 500
        then: ask
        outcome: ESCALATE
        reason: Refunds over $500 are reviewed by a person.
      - id: R5
        when: order.defective
        then: allow
        outcome: APPROVE_FULL
        reason: Defective items are refunded in full.
        set: {amount: "{{ order.amount }}", method: cash}
      - id: R4
        then: allow
        outcome: "{{ order.condition == 'opened' ? 'STORE_CREDIT' : 'APPROVE_FULL' }}"
        reason: Opened items are refunded as store credit, and others in full.
        set:
          amount: "{{ order.amount }}"
          method: "{{ order.condition == 'opened' ? 'store_credit' : 'cash' }}"
    sql:
      database: shop
      one: true
      run:
        - UPDATE orders SET status = 'refunded' WHERE order_id = :order_id
        - INSERT INTO refunds (order_id, customer_id, amount, method) VALUES (:order_id, :customer_id, :amount, :method)
          RETURNING refund_id, amount, method
