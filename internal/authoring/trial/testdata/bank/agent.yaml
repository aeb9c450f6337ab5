version: 1
name: bank
model: script/script.yaml
scorecard: {lock_below: 450}
rule_sets:
  owned:
    facts:
      account: {tool: get_account, args: {account_id: "{{ args.account_id }}"}}
    rules:
      - {id: own, when: "!(principal.id in [account.owner, account.partner])", then: deny, violation: true}
tools:
  get_account:
    tier: read
    hidden: true
    trusted: true
    parameters: {type: object, properties: {account_id: {type: string}}, required: [account_id]}
    http: {url: "${BANK_URL}/accounts/{{ args.account_id }}"}
  pay:
    tier: write
    trusted: true
    parameters:
      type: object
      properties: {account_id: {type: string}, amount: {type: number, minimum: 1}}
      required: [account_id, amount]
    lock: args.account_id
    rules:
      - use: owned
      - {id: funds, when: args.amount > account.balance, then: deny}
      - {id: pay, then: allow}
    http: {method: POST, url: "${BANK_URL}/payments"}
guards:
  - {id: large, when: args.amount > 100, then: ask}
quotas:
  - {id: daily, per: principal.id, sum: args.amount, max: 250, window: 24h, then: deny}
